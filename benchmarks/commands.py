"""Whole commands, on a small and a large input, as a ratio to starting Python with the libraries that they need."""

import json
import os
import subprocess
import sys
import tempfile
import time
import tomllib
from pathlib import Path

from oldensim.content.packs import starter

EXAMPLES = Path(__file__).parents[1] / "examples"
BASELINE = ["-c", "import pydantic, typer, rich.console"]
TRIES = 7


def seconds(arguments):
    start = time.perf_counter()
    subprocess.run([sys.executable, *map(str, arguments)], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def endless(folder, rounds):
    """Fourteen stacks that cannot kill each other, so 14 actions a round."""
    army = {"stacks": [{"count": 1000, "stats": {"hp": 10**6, "speed": 5}}] * 7}
    path = folder / f"{rounds}.json"
    path.write_text(json.dumps({"seed": 1, "round_limit": rounds, "left": army, "right": army}))
    return path


def spellbook(folder):
    """Seven stacks against seven, and a hero with every spell of the starter pack."""
    scenario = tomllib.loads((EXAMPLES / "full-battle.toml").read_text(encoding="utf-8"))
    scenario["right"]["hero"] |= {
        "mana": 999,
        "spells": {key: len(row.levels) for key, row in starter().spells.items()},
    }
    path = folder / "spellbook.json"
    path.write_text(json.dumps(scenario))
    return path


def main():
    os.environ["OLDENSIM_GAME"] = "starter"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        commands = {
            "run, one exchange": ["run", EXAMPLES / "reavers-strike-twice.toml", "--script-only"],
            "run --save, 7 against 7": ["run", EXAMPLES / "full-battle.toml", "--save", folder / "full"],
            "replay of that": ["replay", folder / "full"],
            "run --save, 100 rounds": ["run", endless(folder, 100), "--save", folder / "long"],
            "run --save, 1,000 rounds": ["run", endless(folder, 1000), "--save", folder / "longest"],
            "replay, 1,000 rounds": ["replay", folder / "longest"],
            "preview, two stacks": ["preview", EXAMPLES / "middle-roll.toml"],
            "preview, 7 against 7, every spell": ["preview", spellbook(folder)],
            "preview --all of that": ["preview", spellbook(folder), "--all"],
            "duel": ["duel", "100 Reaver", "12 Phoenix"],
            "duel, 100,000 samples": ["duel", "100 Reaver", "12 Phoenix", "-n", 100_000],
            "rules": ["rules"],
        }
        tasks = {"import pydantic, typer, rich.console": BASELINE}
        tasks |= {label: ["-m", "oldensim", *command] for label, command in commands.items()}
        tries = [{label: seconds(task) for label, task in tasks.items()} for _ in range(TRIES)]
    best = {label: min(times[label] for times in tries) for label in tasks}
    for label, spent in best.items():
        print(f"{label:40}{spent * 1000:8.0f} ms{spent / next(iter(best.values())):8.1f}x")


if __name__ == "__main__":
    main()
