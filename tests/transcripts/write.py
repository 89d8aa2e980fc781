"""Write the stored transcripts. One that exists is replaced only after the rule revision has been raised."""

import json
import sys
from pathlib import Path

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parent))

from armies import random_play  # noqa: E402

from oldensim.engine.rulesets import REVISION  # noqa: E402

COUNT = 12
CANDIDATES = 400


def shows(event):
    """What an event exercises. A rule of the engine counts for more than a piece of content."""
    rule = tuple(event.get(key) for key in ("type", "cause", "how", "why", "luck", "prevented", "origin"))
    return {(rule, weight) for weight in range(5)} | {event.get("ability"), event.get("status")}


def main():
    stored = sorted(HERE.glob("*.json"))
    if any(json.loads(path.read_bytes())["rules"]["revision"] == REVISION for path in stored):
        sys.exit(f"The transcripts already pin revision {REVISION}. If a rule has changed, raise REVISION first.")
    battles = [[*random_play(seed, most_actions=70)][-1][0] for seed in range(CANDIDATES)]
    unseen = [(battle, set().union(*map(shows, battle.events()))) for battle in battles]
    for number in range(1, COUNT + 1):
        battle, shown = max(unseen, key=lambda pair: len(pair[1]))
        battle.save(HERE / f"battle-{number:02}.json")
        unseen = [(other, rest - shown) for other, rest in unseen]


if __name__ == "__main__":
    main()
