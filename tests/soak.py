"""Play seeded random battles of the whole game under the invariants, on all cores: `python tests/soak.py 200000`.

Writing and reading a record's definitions costs ten times its battle, so a run of seeds shares one scenario. Its first
battle is verified as a whole record; the others are replayed, step by step, from the start that this record gives.
"""

import argparse
import json
import os
import sys
import time
import traceback
from collections import Counter
from functools import cache
from pathlib import Path

from armies import random_battle
from invariants import check_end, check_events_redraw, check_position

import oldensim
from oldensim.content.catalog import load_content
from oldensim.engine.actions import describe
from oldensim.engine.dice import Dice
from oldensim.lab.workers import JobFailed, Workers
from oldensim.records.match import Match
from oldensim.records.scenario import Scripted, parse

_RANDOM_SHARES = (10, 30, 60)  # in a hundred actions; the others are `quick`'s, which brings a battle to an end
_content = cache(load_content)


def _play(battle, seed):
    """Gives the steps."""
    dice, share, steps = Dice(seed), _RANDOM_SHARES[seed % len(_RANDOM_SHARES)], []
    anything, quick, state = oldensim.agent("random"), oldensim.agent("quick"), battle.state
    while battle.outcome is None:
        choice = (anything if dice.below(100) < share else quick).choose_in_battle(state, dice)
        action = None if choice.more else describe(state, choice).to_json()
        events = battle.perform(choice)
        if action:
            steps.append((action, events, battle.draws))
            check_position(state)
    return steps


def _check_replay(start, steps):
    again = Match(start.state.clone())
    for number, (action, events, draws) in enumerate(steps, 1):
        assert (again.apply(parse(Scripted, action).action()), again.draws) == (events, draws), f"step {number} differs"
    return again


def battles(job):
    """Counts of how these seeds ended, and the faults by seed."""
    game, each, seeds = job
    counts, faults, began = Counter(), {}, time.process_time()
    opened = recorded = None
    for seed in seeds:
        try:
            opened = opened or random_battle(seed // each, _content(game))
            battle = opened.clone()
            steps, position = _play(battle, seed), battle.to_json()
            check_end(position)
            check_events_redraw([*battle.start.events, *(event for step in steps for event in step[1])], position)
            if recorded is None:
                again = oldensim.load(json.loads(json.dumps(battle.record())))
                recorded = again.start
            else:
                again = _check_replay(recorded, steps)
            assert again.to_json() == position, "the replay ends in another position"
            counts.update({battle.outcome: 1, "actions": len(steps)})
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            faults[seed] = f"{error!r:.200} at {Path(place.filename).name}:{place.lineno}"
    counts["seconds"] = time.process_time() - began
    return counts, faults


def soak(game, seeds, each, seconds, workers=None):
    """Gives what `battles` does for each scenario. One that hangs or kills its process costs only its own seeds."""
    runs = range(seeds.start // each, -(-seeds.stop // each))
    jobs = [(game, each, range(max(seeds.start, run * each), min(seeds.stop, (run + 1) * each))) for run in runs]
    done = 0
    while done < len(jobs):
        try:
            with Workers(workers) as pool:
                for result in pool.map(battles, jobs[done:], timeout=seconds):
                    done += 1
                    yield result
        except JobFailed as error:
            done += 1
            yield Counter(), dict.fromkeys(jobs[done - 1][2], f"this or a seed beside it: {error}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("battles", type=int)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--each", type=int, default=25, help="battles of one scenario; 1 verifies every record whole")
    parser.add_argument("--seconds", type=float, default=120, help="after which a scenario counts as hung")
    parser.add_argument("--workers", type=int)
    parser.add_argument("--game", default=os.environ.get("OLDENSIM_ARCHIVE"), help="by default OLDENSIM_ARCHIVE")
    given = parser.parse_args()
    if not given.game:
        parser.error("give --game, or set OLDENSIM_ARCHIVE")
    game = os.path.abspath(given.game)
    _content(game)  # the workers then find it in the cache
    os.environ["OLDENSIM_GAME"] = os.path.join(game, "no-such-game")  # a record that looked for the game would fail
    counts, failed = Counter(), 0
    seeds = range(given.first, given.first + given.battles)
    for more, faults in soak(game, seeds, given.each, given.seconds, given.workers):
        counts.update(more)
        failed += len(faults)
        for seed, fault in faults.items():
            print(f"seed {seed}: {fault}", flush=True)
    seconds, actions = counts.pop("seconds", 0), counts.pop("actions", 0)
    print(f"{counts.total():,} battles passed and {failed:,} failed, with {actions:,} actions: {dict(counts)}")
    print(f"{1000 * seconds / given.battles:.1f} ms of a core each; compiled: {oldensim.COMPILED}")
    return 1 if failed else 0


if __name__ == "__main__":
    import soak as importable  # the workers find `battles` by its module's name

    sys.exit(importable.main())
