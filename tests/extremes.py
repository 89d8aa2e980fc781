"""Battles with the largest numbers that a scenario and a pack may hold."""

from random import Random

from armies import any_kind_of_action, random_scenario

import oldensim
from oldensim.content.packs import parse_pack, to_data
from oldensim.content.schema.base import MAX_NUMBER, MAX_SHARE
from oldensim.content.schema.stats import SHARES, STATS
from oldensim.engine.state import MAX_COUNT
from oldensim.records.forms import MAX_ROUNDS
from oldensim.records.loading import start_scenario

TOP_HERO = {"level": 99, "luck": 99, "morale": 99, "mana": MAX_NUMBER}
TOP_HERO |= dict.fromkeys(["attack", "defence", "spell_power", "knowledge"], 999)
_STATS = sorted(STATS.keys() - {"focus_charges"})  # a cap that falls takes no Focus away, against the invariants
_LARGEST = dict.fromkeys(["base", "per_power", "per_attribute", "hp_per_power"], MAX_NUMBER)
_LARGEST |= dict.fromkeys(["share", "per_level", "most_temporary", "per_hex"], MAX_SHARE)


def _far(rng, largest):
    return largest * rng.choice([1, 1, 1, -1])


def _top_stats(rng, most):
    names = rng.sample(_STATS, rng.randint(1, most))
    return {name: _far(rng, MAX_SHARE if name in SHARES else MAX_NUMBER) for name in names}


def _top_modifier(rng):
    source, target = rng.sample(_STATS, 2)
    parts = {
        "add": _top_stats(rng, 12),
        "override": _top_stats(rng, 2),
        "percent": {name: _far(rng, MAX_SHARE) for name in _top_stats(rng, 12)},
        "convert": [{"source": source, "target": target, "share": _far(rng, MAX_SHARE)}],
        "dealt": {tag: _far(rng, MAX_SHARE) for tag in ("all", "basic_attack", "melee_attack")},
        "taken": {tag: _far(rng, MAX_SHARE) for tag in ("all", "magic_damage")},
        "per": {"count": "stacks", "who": {}, "radius": 999},
    }
    return dict(rng.sample(sorted(parts.items()), rng.randint(1, 4)))


def _inflate(data, rng):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        if isinstance(value, dict | list):
            _inflate(value, rng)
        elif key in _LARGEST and rng.random() < 0.5:
            data[key] = _far(rng, _LARGEST[key])


def extreme_battle(seed, most_stacks=4):
    """An even seed has a scenario's largest numbers on the starter pack, and an odd one a pack's too."""
    rng, scenario = Random(seed), random_scenario(seed, most_stacks) | {"round_limit": MAX_ROUNDS}
    stacks = scenario["left"]["stacks"] + scenario["right"]["stacks"]
    for side in ("left", "right"):
        scenario[side] |= {"hero": scenario[side].get("hero", {}) | TOP_HERO, "focus": 0}
    for stack in stacks:
        stats = {name: MAX_NUMBER for name in ("attack", "defence", "initiative") if rng.random() < 0.5}
        stats |= {"hp": MAX_NUMBER, "damage": [rng.choice([0, 1000]), rng.choice([1000, MAX_NUMBER])], "speed": 999}
        stats |= {name: {"all": _far(rng, MAX_SHARE)} for name in ("dealt", "taken") if rng.random() < 0.3}
        stack |= {"count": MAX_COUNT, "stats": stats}
    if seed % 2 == 0:
        return oldensim.load(scenario)
    pack = to_data(oldensim.load(scenario).start.used())
    _inflate(pack, rng)
    for number in range(3):
        give = {"do": "give", "status": f"top_{number}"}
        again = {"on": ["turn_start"], "then": {"effects": [give], "repeats": [1] * rng.choice([1, 20])}}
        modifiers = [_top_modifier(rng) for _ in range(rng.randint(1, 3))]
        status = {"stacking": rng.choice(["layers", "separate"]), "modifiers": modifiers}
        pack.setdefault("statuses", {})[give["status"]] = status
        pack["statuses"][f"gives_{number}"] = {"triggers": [again]}
        rng.choice(stacks).setdefault("statuses", []).append({"status": f"gives_{number}"})
    pack["passives"]["hero"].setdefault("modifiers", []).append(_top_modifier(rng))
    return start_scenario(scenario, parse_pack(pack, "extremes"), "extremes")


def extreme_play(seed, most_actions=40):
    battle, rng, quick = extreme_battle(seed), Random(seed), oldensim.agent("quick")
    for _ in range(most_actions):
        if battle.outcome is not None:
            break
        keen = rng.random() < 0.3
        battle.apply(quick.act(battle.view(battle.to_act), rng) if keen else any_kind_of_action(battle, rng))
    return battle


def on_each_turn(then, statuses=(), **keys):
    """Two stacks that cannot hurt each other. The left one, which goes first, does this as its turn starts."""
    stack = {"count": MAX_COUNT, "stats": {"hp": MAX_NUMBER, "attack": MAX_NUMBER}}
    scenario = {"seed": 1, "left": {"stacks": [stack]}, "right": {"stacks": [stack]}} | keys
    pack = to_data(oldensim.load(scenario).start.used())
    pack["statuses"] = {"busy": {"triggers": [{"on": ["turn_start"], "then": then}]}, **dict(statuses)}
    scenario["left"] = {"stacks": [stack | {"statuses": [{"status": "busy"}]}]}
    return start_scenario(scenario, parse_pack(pack, "extremes"), "extremes")
