"""Random scenarios over the whole starter pack or the whole game, and random play in them."""

import os
from random import Random

import oldensim
from oldensim.content.packs import starter
from oldensim.records.loading import start_scenario


def random_scenario(seed, most_stacks=7):
    rng = Random(seed)
    return {
        "seed": seed,
        "rules": rng.choice(["0.81", "0.82"]),
        "arena": rng.choice(sorted(starter().arenas)),
        "left": random_army(rng, most_stacks),
        "right": random_army(rng, most_stacks),
    }


def game_scenario(seed, pack, most_stacks=7):
    """A field battle, a guarded object or a siege, with anything that a hero can have."""
    rng = Random(seed)
    left, right = (random_army(rng, most_stacks, pack, game_hero) | {"focus": rng.choice([0, 6, 18])} for _ in "lr")
    scenario = {"seed": seed, "rules": rng.choice(["0.81", "0.82"]), "left": left, "right": right}
    scenario |= {"terrain": rng.choice(sorted(pack.terrains)), "astrology": rng.choice(sorted(pack.weeks))}
    kind = rng.random()
    if kind < 0.15:
        guards = {"difficulty": rng.choice(sorted(pack.difficulties)), "week": rng.randint(1, 8)}
        return scenario | guards | {"right": {"guards": rng.choice(sorted(pack.sites))}}
    if kind < 0.35:
        left.setdefault("hero", {})  # or nothing would break the walls
        siege = {"faction": rng.choice(sorted(pack.towns)), "fortification": rng.randint(0, 3)}
        return scenario | {"siege": siege | {"buildings": rng.randint(0, 25)}}
    fields = sorted(key for key, arena in pack.arenas.items() if not arena.slots)
    return scenario | {"arena": "standard" if kind < 0.8 else rng.choice(fields)}


def random_army(rng, most_stacks, pack=None, hero=None):
    pack, hero = pack or starter(), hero or random_hero
    creatures = [creature for creature in pack.creatures.values() if creature.id != "plain"]
    stacks = [
        {"creature": creature.id, "count": count_of(creature, rng.randint(300, 1500))}
        for creature in rng.choices(creatures, k=rng.randint(1, most_stacks))
    ]
    led = {"hero": hero(rng, pack)} if rng.random() < 0.8 else {}
    return {"stacks": stacks, "focus": rng.choice([0, 0, 6, 18])} | led


def count_of(creature, hp):
    return int(creature.stats.get("most_creatures", 0)) or max(1, hp // int(creature.stats["hp"]))


def some(rng, rows, most):
    return rng.sample(sorted(rows), rng.randint(0, most))


def levelled(rng, rows, most):
    return {key: rng.randint(1, len(rows[key].levels)) for key in some(rng, rows, most)}


def random_hero(rng, pack):
    return {name: rng.randint(1, 15) for name in ("level", "attack", "defence", "spell_power", "knowledge")} | {
        "skills": levelled(rng, pack.skills, 5),
        "subskills": some(rng, pack.subskills, 3),
        "spells": levelled(rng, pack.spells, 8),
        "artifacts": levelled(rng, pack.artifacts, 5),
    }


def game_hero(rng, pack):
    hero = random_hero(rng, pack)
    if rng.random() < 0.7:
        hero = {key: hero[key] for key in ("level", "skills", "spells", "artifacts")}
        hero |= {"name": rng.choice(sorted(pack.heroes)), "mana": rng.randint(0, 200)}
    if rng.random() < 0.3:
        hero["subclass"] = rng.choice(sorted(pack.subclasses))
    if rng.random() < 0.3:
        hero["artifacts"] |= dict.fromkeys(rng.choice(list(pack.artifact_sets.values())).artifacts, 1)
    return hero | {
        "subskills": some(rng, pack.subskills, 10),
        "laws": levelled(rng, pack.laws, 10),
        "bonuses": some(rng, pack.bonuses, 2),
        "communion": rng.randint(0, 5),
    }


def random_battle(seed, content=None, most_stacks=7):
    """`content` is the imported game, or None for the starter pack."""
    if content is None:
        return oldensim.load(random_scenario(seed, most_stacks))
    return start_scenario(game_scenario(seed, content.pack, most_stacks), content.pack, content.label)


def seeds(count):
    """OLDENSIM_MORE_SEEDS=100 runs a hundred times as many."""
    return range(count * int(os.environ.get("OLDENSIM_MORE_SEEDS", "1")))


def random_play(seed, most_stacks=7, most_actions=150, content=None):
    """A battle before each of its actions, with that action. Agents alternate by seed, so that all of it is reached."""
    battle, rng = random_battle(seed, content, most_stacks), Random(seed)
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
