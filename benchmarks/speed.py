"""The engine's speed beyond `targets.py`, as a ratio to python-chess in random play, in one run on one core.

Run it on the compiled build, installed with the `dev` extra: python benchmarks/speed.py
"""

import argparse
import platform
import time
from pathlib import Path
from random import Random

import chess

import oldensim
from oldensim.agents.policy import play_out
from oldensim.content.packs import starter
from oldensim.engine.dice import Dice
from oldensim.lab.armies import Recruiter

EXAMPLE = Path(__file__).parents[1] / "examples" / "full-battle.toml"
SLICES = 7  # each task is timed in turn with chess this many times, and its best rate counts


def drawn_scenario(seed, recruiter, heroes=True):
    """Seven stacks of any creatures, of about equal cost; heroes have three skills, a sub-skill and six spells."""
    rng, spells = Random(seed), recruiter.pack.spells
    skills = [key for key in recruiter.skills if key != "skill_tactics"]

    def army():
        creatures = rng.sample(recruiter.creatures, 7)
        stacks = [{"creature": one.id, "count": max(1, 8000 // one.gold)} for one in creatures]
        hero = {"level": 10, "attack": 5, "defence": 5, "spell_power": 5, "knowledge": 10} | {
            "skills": dict.fromkeys(rng.sample(skills, 3), 2),
            "subskills": rng.sample(recruiter.subskills, 1),
            "spells": {key: rng.randint(1, len(spells[key].levels)) for key in rng.sample(recruiter.spells, 6)},
        }
        return {"stacks": stacks} | ({"hero": hero} if heroes else {})

    return {"seed": seed, "arena": recruiter.arena, "left": army(), "right": army()}


def drawn_battle(seed, game="starter"):
    """Of the starter pack's creatures, which the game has too."""
    return oldensim.load(drawn_scenario(seed, Recruiter(starter())), game=game)


def chess_game(seed):
    rng, board = Random(seed), chess.Board()
    while board.ply() < 300 and (moves := list(board.legal_moves)):
        board.push(rng.choice(moves))
    return board.ply()


def in_the_loop(battles, agent):
    policy = oldensim.agent(agent)

    def task(seed):
        state = battles[seed % len(battles)].state.clone()
        state.dice = Dice(seed)
        return play_out(state, policy, policy, Dice(seed + 2**40))

    return task


def in_mid_battle(battles, call):
    positions = [battle.clone() for battle in battles]
    for seed, battle in enumerate(positions):
        rng = Random(seed)
        while battle.round < 3 and battle.outcome is None:
            battle.apply(rng.choice(battle.legal_actions()))

    def task(_):
        for battle in positions:
            call(battle)
        return len(positions)

    return task


def previewing(battles):
    """Every attack of the active stack, in the first position from round 2 in which it has ten or more."""
    positions = []
    for seed, battle in enumerate(battle.clone() for battle in battles):
        rng = Random(seed)
        while battle.outcome is None and (battle.round < 2 or len(strikes(battle)) < 10):
            battle.apply(rng.choice(battle.legal_actions()))
        positions += [battle] * (battle.outcome is None)

    def all_attacks(seed):
        battle = positions[seed % len(positions)]
        view = battle.view(battle.to_act)
        return bool([oldensim.preview(view, action) for action in strikes(battle)])

    def odds(seed):
        battle = positions[seed % len(positions)]
        attacks = strikes(battle)
        return oldensim.odds(battle.view(battle.to_act), attacks[seed % len(attacks)], 2000, seed).samples / 2000

    return all_attacks, odds


def strikes(battle):
    """Plain attacks, and abilities that strike from a chosen hex."""
    return [action for action in battle.legal_actions() if action.do == "attack" or action.origin]


def rate(task, seconds, seeds=40):
    """Units a second of processor time. Every slice starts from seed 0, and plays whole sets of so many seeds."""
    done = seed = 0
    start = time.process_time()
    while (spent := time.process_time() - start) < seconds:
        done += sum(task(each) for each in range(seed, seed + seeds))
        seed += seeds
    return done / spent


def best_rates(tasks, seconds):
    best = dict.fromkeys(tasks, 0.0)
    for _ in range(SLICES):
        for name, task in tasks.items():
            best[name] = max(best[name], rate(task, seconds))
    return best


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=0.3, help="of each slice")
    parser.add_argument("--first-seed", type=int, default=0, help="of the 40 drawn armies")
    options = parser.parse_args()
    drawn = [drawn_battle(options.first_seed + at) for at in range(40)]
    tasks = {
        "python-chess, random play (plies)": chess_game,
        "random play, compiled loop, drawn armies (actions)": in_the_loop(drawn, "random"),
        "random play, compiled loop, the example (actions)": in_the_loop(
            [oldensim.load(EXAMPLE, game="starter")], "random"
        ),
        "quick against quick, with heroes (actions)": in_the_loop(drawn, "quick"),
        "view() in round 3": in_mid_battle(drawn, lambda battle: battle.view("left")),
    }
    tasks["previews of all attacks (positions)"], tasks["odds from 2,000 samples"] = previewing(drawn)
    best = best_rates(tasks, options.seconds)

    build = "compiled" if oldensim.COMPILED else "UNCOMPILED"
    print(f"{build} engine, Python {platform.python_version()}, python-chess {chess.__version__}, 7 stacks against 7")
    print(f"{'':52}{'a second':>12}{'a ply':>10}{'plies each':>12}")
    plies = next(iter(best.values()))
    for name, speed in best.items():
        print(f"{name:52}{speed:12,.0f}{speed / plies:10.3f}{plies / speed:12.2f}")


if __name__ == "__main__":
    main()
