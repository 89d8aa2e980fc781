"""Whether `optimise` beats the default deployment in close fights of the whole game, on seeds that it never saw.

Run it on the compiled build: python benchmarks/optimise.py Core.zip
"""

import argparse
import math
import time
from copy import deepcopy
from itertools import count, islice

import oldensim
from oldensim.content.catalog import load_content
from oldensim.lab.armies import Recruiter

FIRST = 5000  # of the fights' seeds; the search was tuned on those below 100
SCALING, JUDGING = 777_001, 777_002  # seeds of runs; the search takes its fight's
BATTLES = {"quick": 2000, "greedy": 200}


def scaled(scenario, factor):
    scenario = deepcopy(scenario)
    for stack in scenario["right"]["stacks"]:
        stack["count"] = max(1, round(stack["count"] * factor))
    return scenario


def close_fights(game, first):
    """Against guards and against an army in turn, each scaled until the default deployment wins about half."""
    recruiter = Recruiter(load_content(game).pack)
    for seed in count(first):
        drawn, low, high = (recruiter.even if seed % 2 else recruiter.guarded)(seed), 0.1, 10.0
        for _ in range(12):
            factor = math.sqrt(low * high)
            fight = scaled(drawn, factor)
            chance = oldensim.simulate(fight, n=200, seed=SCALING, game=game, workers=1).chance
            if abs(chance - 0.5) <= 0.1:
                yield fight
                break
            low, high = (factor, high) if chance > 0.5 else (low, factor)


def judge(fight, plan, player, game):
    """Whether the plan is clearly better, by wins or else by losses, and the figures."""
    agents = [player, "quick" if "hero" in fight["right"] else "guards"]
    own = oldensim.simulate(fight, plan, n=BATTLES[player], agents=agents, seed=JUDGING, game=game).to_json()
    (found,) = own["variants"]
    wins, gold = found["difference"]["chance"], found["difference"]["gold"]["left"]
    sign = (wins["low"] > 0) - (wins["high"] < 0) or (gold["high"] < 0) - (gold["low"] > 0)
    chances = [f"{each['chance']['left']['value']:4.0%}" for each in (own, found)]
    saved = gold["value"] / max(1, own["gold"]["left"]["mean"])
    return sign, f"{player} {' -> '.join(chances)}, losses {saved:+4.0%} {('worse', 'level', 'better')[sign + 1]:6}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive")
    parser.add_argument("--first", type=int, default=FIRST)
    parser.add_argument("--fights", type=int, default=10)
    options = parser.parse_args()
    signs = {player: [] for player in BATTLES}
    for fight in islice(close_fights(options.archive, options.first), options.fights):
        began = time.monotonic()
        result = oldensim.optimise(fight, game=options.archive)
        parts = [f"{fight['seed']} {time.monotonic() - began:4.1f} s {result.battles:6} battles {result.verdict:6}"]
        parts += ["hexes" if result.ground.zone else "slots"]
        for player, judged in signs.items():
            sign, figures = judge(fight, result.scenario(), player, options.archive)
            judged.append(sign)
            parts.append(figures)
        print(" | ".join(parts), flush=True)
    for player, judged in signs.items():
        print(f"with {player}: better in {judged.count(1)} of {len(judged)}, worse in {judged.count(-1)}")


if __name__ == "__main__":
    main()
