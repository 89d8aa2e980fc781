"""What the imported game costs: the first import, a later start, and a battle beside content that it does not use.

Run it on the compiled build, installed with the `dev` extra: python benchmarks/game.py Core.zip
"""

import argparse
import os
import tempfile
from pathlib import Path

from commands import EXAMPLES, TRIES, seconds
from speed import best_rates, drawn_battle, in_the_loop


def run(game, example, *options):
    return seconds(["-m", "oldensim", "run", EXAMPLES / example, "--game", game, *options])


def first_import(archive, home):
    os.environ["OLDENSIM_HOME"] = tempfile.mkdtemp(dir=home)
    return run(archive, "reavers-strike-twice.toml", "--script-only")


def compare(label, starter, game, unit):
    print(f"{label:36}{starter:12,.0f}{game:12,.0f} {unit:10}{game / starter:6.2f}x")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path)
    archive = parser.parse_args().archive
    with tempfile.TemporaryDirectory() as home:
        print(f"first import, with one exchange: {min(first_import(archive, home) for _ in range(3)):.2f} s")
        print(f"{'':36}{'starter':>12}{'game':>12}")
        for label, command in {
            "run, one exchange": ["reavers-strike-twice.toml", "--script-only"],
            "run, 7 against 7": ["full-battle.toml"],
        }.items():
            tries = [[run(game, *command) for game in ("starter", archive)] for _ in range(TRIES)]
            compare(label, *(1000 * min(times) for times in zip(*tries, strict=True)), "ms")
        same_armies = {
            game: in_the_loop([drawn_battle(seed, game=game) for seed in range(40)], "random")
            for game in ("starter", archive)
        }
        compare("random play, the same armies", *best_rates(same_armies, 0.3).values(), "actions/s")


if __name__ == "__main__":
    main()
