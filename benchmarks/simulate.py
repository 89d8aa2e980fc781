"""`simulate` as a ratio to python-chess on one core, its gain from two workers, and its memory.

Run it on the compiled build, installed with the `dev` extra: python benchmarks/simulate.py [--game PATH]
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
import tomllib
from pathlib import Path

from speed import chess_game, drawn_scenario, rate

import oldensim
from oldensim.content.packs import starter
from oldensim.lab.armies import Recruiter

UTOPIA = Path(__file__).parents[1] / "examples" / "game" / "dragon-utopia.toml"
# Unix only. The command runs in a child of its own, so that the peak is that of this run.
PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))
"""


def scenario(seed):
    """Seven stacks against seven, with no heroes, on an open field."""
    return drawn_scenario(seed, Recruiter(starter()), heroes=False) | {"arena": "open"}


def roughly(exact):
    stacks = [stack | {"count": [stack["count"], 2 * stack["count"]]} for stack in exact["left"]["stacks"]]
    return exact | {"arena": "rocky", "left": {"stacks": stacks}}


def against_chess(scenarios, agents, battles, game="starter"):
    """Battles and actions for each ply, in processor time, with loading and the result's JSON."""
    plies, played, actions = 0.0, 0, 0
    for each in scenarios:
        before, start = rate(chess_game, 0.1), time.process_time()
        data = oldensim.simulate(each, n=battles, agents=agents, workers=1, game=game).to_json()
        plies += (time.process_time() - start) * max(before, rate(chess_game, 0.1))
        played, actions = played + data["battles"], actions + data["actions"]
    return played / plies, actions / plies


def command(path, battles, workers):
    options = ["--game", "starter", "--agents", "quick", "-n", str(battles), "--workers", str(workers), "--json"]
    return [sys.executable, "-m", "oldensim", "simulate", str(path), *options]


def seconds(words):
    start = time.perf_counter()
    subprocess.run(words, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def megabytes(words):
    return float(subprocess.check_output([sys.executable, "-c", PEAK, *words]))


def speed(options):
    seeds, n = range(options.armies), options.battles
    plain = [scenario(seed) for seed in seeds]
    tasks = {
        "quick, on an open field": (plain, "quick", n),
        "with obstacles and counts drawn": ([roughly(each) for each in plain], "quick", n),
    }
    if options.game:
        utopia = tomllib.loads(UTOPIA.read_text(encoding="utf-8"))
        tasks["a Dragon Utopia, quick"] = ([utopia], "quick", n, options.game)
        tasks["the same, quick against guards"] = ([utopia], "quick,guards", n, options.game)
    print(f"{'':36}{'battles a 1,000 plies':>24}{'actions a ply':>16}")
    for name, task in tasks.items():
        battles, actions = against_chess(*task)
        print(f"{name:36}{1000 * battles:24.1f}{actions:16.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help="speed, workers or memory. Default: all")
    parser.add_argument("--game", help="also time a guarded object")
    parser.add_argument("--armies", type=int, default=8, help="drawn pairs of armies")
    parser.add_argument("--battles", type=int, default=4000, help="of each pair")
    options = parser.parse_args()
    parts = options.parts or ["speed", "workers", "memory"]
    print(f"{'compiled' if oldensim.COMPILED else 'UNCOMPILED'} engine, 7 stacks against 7")
    if "speed" in parts:
        speed(options)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "battle.json")
        if "workers" in parts:
            path.write_text(json.dumps(scenario(0)))
            tries = [[seconds(command(path, 40_000, workers)) for workers in (1, 2)] for _ in range(3)]
            one, two = map(min, zip(*tries, strict=True))
            print(f"40,000 battles, the whole command: {one:.1f} s; {two:.1f} s on two workers; {one / two:.2f}x")
        if "memory" in parts:
            path.write_text(json.dumps(roughly(scenario(0))))
            few, many = (megabytes([*command(path, n, 1), "--csv", f"{folder}/rows.csv"]) for n in (10_000, 100_000))
            print(f"Peak memory, with counts drawn and --csv: {few:.1f} MB at 10,000 battles, {many:.1f} at 100,000")


if __name__ == "__main__":
    main()
