"""Random scenarios over the whole starter pack."""

from random import Random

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
