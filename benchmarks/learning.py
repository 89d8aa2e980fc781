"""The learning environments' speed as a ratio to python-chess in random play, in one run on one core.

Run it on the compiled build, installed with the `dev` and `rl` extras: python benchmarks/learning.py
"""

import argparse
from random import Random

from speed import best_rates, chess_game

import oldensim
from oldensim.env import BattleAECEnv, BattleEnv


def any_step(observed, rng):
    allowed = observed["action_mask"].nonzero()[0]
    return allowed[int(rng.random() * len(allowed))]


def both_sides(env):
    def task(seed):
        rng, steps = Random(seed), 0
        env.reset(seed=seed)
        for _ in env.agent_iter():
            observed, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                break
            env.step(any_step(observed, rng))
            steps += 1
        return steps

    return task


def one_side(env):
    def task(seed):
        (observed, _), rng, steps, over = env.reset(seed=seed), Random(seed), 0, False
        while not over:
            observed, _, terminated, truncated, _ = env.step(any_step(observed, rng))
            steps, over = steps + 1, terminated or truncated
        return steps

    return task


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=0.3, help="of each slice")
    parser.add_argument("--game", default="starter", help="the content that fresh armies are drawn from")
    options = parser.parse_args()
    fresh = BattleAECEnv(game=options.game)
    tasks = {
        "python-chess, random play (plies)": chess_game,
        "PettingZoo, fresh armies, resets included (steps)": both_sides(fresh),
        "Gymnasium against quick, resets included (steps)": one_side(BattleEnv(game=options.game)),
        "reset() with fresh armies": lambda seed: fresh.reset(seed=seed) or 1,
    }
    best = best_rates(tasks, options.seconds)

    print(f"{'compiled' if oldensim.COMPILED else 'UNCOMPILED'} build; each step has its observation and mask")
    print(f"{'':52}{'a second':>12}{'a ply':>10}{'microseconds':>14}")
    for name, speed in best.items():
        print(f"{name:52}{speed:12,.0f}{speed / next(iter(best.values())):10.3f}{1e6 / speed:14.1f}")


if __name__ == "__main__":
    main()
