"""Random scenarios over the whole starter pack, and random play in them."""

import os
from random import Random

import oldensim
from oldensim.content.packs import starter


def random_scenario(seed, most_stacks=7):
    rng = Random(seed)
    return {
        "seed": seed,
        "rules": rng.choice(["0.81", "0.82"]),
        "arena": rng.choice(sorted(starter().arenas)),
        "left": random_army(rng, most_stacks),
        "right": random_army(rng, most_stacks),
    }


def random_army(rng, most_stacks):
    creatures = [creature for creature in starter().creatures.values() if creature.id != "plain"]
    stacks = [
        {"creature": creature.id, "count": max(1, rng.randint(300, 1500) // int(creature.stats["hp"]))}
        for creature in rng.choices(creatures, k=rng.randint(1, most_stacks))
    ]
    hero = {"hero": random_hero(rng)} if rng.random() < 0.8 else {}
    return {"stacks": stacks, "focus": rng.choice([0, 0, 6, 18])} | hero


def random_hero(rng):
    pack = starter()

    def some(rows, most):
        return rng.sample(sorted(rows), rng.randint(0, most))

    def levelled(rows, most):
        return {key: rng.randint(1, len(rows[key].levels)) for key in some(rows, most)}

    return {name: rng.randint(1, 15) for name in ("level", "attack", "defence", "spell_power", "knowledge")} | {
        "skills": levelled(pack.skills, 5),
        "subskills": some(pack.subskills, 3),
        "spells": levelled(pack.spells, 8),
        "artifacts": levelled(pack.artifacts, 5),
    }


def seeds(count):
    """OLDENSIM_MORE_SEEDS=100 runs a hundred times as many."""
    return range(count * int(os.environ.get("OLDENSIM_MORE_SEEDS", "1")))


def random_play(seed, most_stacks=7, most_actions=150):
    """A battle before each of its actions, with that action. Agents alternate by seed, so that all of it is reached."""
    battle, rng = oldensim.load(random_scenario(seed, most_stacks)), Random(seed)
    for _ in range(most_actions):
        if battle.outcome is not None:
            return
        if seed % 2 and rng.random() < 0.7:
            action = oldensim.agent("quick").act(battle.view(battle.to_act), rng)
        else:
            action = any_kind_of_action(battle, rng)
        yield battle, action
        battle.apply(action)


def any_kind_of_action(battle, rng):
    """Less of walking about than a uniform choice would be."""
    drawn = rng.choices(battle.legal_actions(), k=6)
    return rng.choice(list({(action.do, action.name): action for action in drawn}.values()))
