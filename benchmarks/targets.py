"""The speeds that the project holds itself to, each as a ratio within this run, on one core.

Run it on the compiled build, installed with the `dev` and `rl` extras: python benchmarks/targets.py [--game PATH]
"""

import argparse
import platform
import time
from random import Random
from statistics import fmean, harmonic_mean

import chess
from inputs import EXAMPLES
from learning import both_sides
from processes import BASELINE, TRIES, seconds
from speed import chess_game, drawn_scenario, in_mid_battle, rate

import oldensim
from oldensim.content.catalog import load_content
from oldensim.env import BattleAECEnv
from oldensim.lab.armies import Recruiter
from oldensim.lab.simulating.cases import opened

SLICE = 0.25  # seconds
# Each row's target, and whether that is a cost rather than a rate.
TARGETS = {
    "random play through simulate, actions a ply": (10, False),
    "random play from Python, actions a ply": (5, False),
    "PettingZoo with observation and mask, steps a ply": (1, False),
    "quick, no heroes, battles a 1,000 plies": (72, False),
    "clone() in round 3, plies": (0.08, True),
    "oldensim run, times the libraries' import": (3, True),
}


def simulating(scenario, game, agents, battles):
    """What `simulate` counts in a second of processor time, with its loading and its result."""
    opened.cache_clear()
    start = time.process_time()
    data = oldensim.simulate(scenario, n=battles, agents=agents, workers=1, game=game).to_json()
    spent = time.process_time() - start
    return {unit: data[unit] / spent for unit in ("battles", "actions")}


def from_python(start):
    def task(seed):
        battle, rng, actions = start.clone(), Random(seed), 0
        while battle.outcome is None:
            action = rng.choice(battle.legal_actions())
            battle.apply(action)
            actions += not action.more
        return actions

    return task


def of_armies(seed, recruiter, game, slices):
    """The first five rows, for one pair of armies. Each keeps the best of its slices, taken in turn with chess."""
    led, heroless = drawn_scenario(seed, recruiter), drawn_scenario(seed, recruiter, heroes=False)
    battle = oldensim.load(led, game=game)
    steps, clones = both_sides(BattleAECEnv(battle)), in_mid_battle([battle] * 10, lambda each: each.clone())
    timers = [
        lambda: rate(chess_game, SLICE, 10),
        lambda: simulating(led, game, "random", 1000)["actions"],
        lambda: rate(from_python(battle), SLICE),
        lambda: rate(steps, SLICE, 10),
        lambda: simulating(heroless, game, "quick", 4000)["battles"],
        lambda: rate(clones, SLICE),
    ]
    tries = [[timer() for timer in timers] for _ in range(slices)]
    plies, *best = map(max, zip(*tries, strict=True))
    simulated, driven, stepped, fought, cloned = (each / plies for each in best)
    return simulated, driven, stepped, 1000 * fought, 1 / cloned


def of_run(game):
    command = ["-m", "oldensim", "run", EXAMPLES / "reavers-strike-twice.toml", "--game", game]
    imports, runs = zip(*[(seconds(BASELINE), seconds(command)) for _ in range(TRIES)], strict=True)
    return [min(runs) / min(imports)]


def show(label, figures):
    """The mean is that of an equal amount of work on each pair of armies."""
    target, is_cost = TARGETS[label]
    mean = fmean(figures) if is_cost else harmonic_mean(figures)
    verdict = "met" if (mean <= target if is_cost else mean >= target) else "MISSED"
    bound = f"{'<=' if is_cost else '>='} {target}"
    print(f"{label:52}{bound:>8}{mean:8.3g}{min(figures):8.3g}{max(figures):8.3g}  {verdict}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", help="also measure this game, with armies drawn from all of it")
    parser.add_argument("--armies", type=int, default=8, help="drawn pairs of 7 stacks against 7")
    parser.add_argument("--first-seed", type=int, default=0, help="of the drawn armies")
    parser.add_argument("--slices", type=int, default=3, help="of each task, of which the best counts")
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.armies)
    build = "compiled" if oldensim.COMPILED else "UNCOMPILED"
    print(f"{build} build, Python {platform.python_version()}, python-chess {chess.__version__} in random play")
    for game in filter(None, ["starter", options.game]):
        recruiter = Recruiter(load_content(game).pack)
        title = f"{'The starter pack' if game == 'starter' else 'The game'}, on the {recruiter.arena} arena"
        print(f"\n{title:52}{'target':>8}{'mean':>8}{'least':>8}{'most':>8}")
        rows = zip(*[of_armies(seed, recruiter, game, options.slices) for seed in seeds], strict=True)
        for label, figures in zip(TARGETS, [*rows, of_run(game)], strict=True):
            show(label, figures)


if __name__ == "__main__":
    main()
