"""Each entry of the starter pack equals the game's of the same id, as the engine would run it, or is listed here."""

import dataclasses

import pytest

from oldensim.content.packs import TABLES, starter, to_data
from oldensim.content.schema.abilities import Ability
from oldensim.content.schema.definitions import Creature, FieldObject
from oldensim.content.schema.effects import Move
from oldensim.content.schema.modifiers import Modifier
from oldensim.content.schema.passives import Grant
from oldensim.content.schema.stats import DEFAULTS
from oldensim.content.shapes import shapes

ABSENT = "the whole entry"

# By entry, each place where the two differ, and why.
DIFFERENCES = {
    "arenas.rocky": {ABSENT: "Its few layouts are our own. In the game the name stands for the standard arena."},
    "passives.hero": {"extras": "The game's hero has a catapult when besieging, and the starter pack has no town."},
}

# The importer gives most rows of these tables other ids, so they are also compared wherever a link leads to them.
FOLLOWED = ("abilities", "passives", "patterns")
UNORDERED = ("tags", "kinds")
NOT_RUN = ("id", "guesses", "variant")
REACH = ("to", "radius", "group", "strength", "per")

STARTER = starter()


def as_run(value, pack):
    """A definition as plain data, with its links followed and nothing that only tells how it was written."""
    if isinstance(value, tuple):
        return [as_run(item, pack) for item in value]
    if not dataclasses.is_dataclass(value):
        return value
    names = [field.name for field in dataclasses.fields(value) if field.init and field.name not in NOT_RUN]
    data = {name: _field(value, name, pack) for name in names}
    if isinstance(value, Ability):
        has_recipients = value.wave or any(isinstance(effect, Move) for effect in value.on_field)
        data["picks"] = as_run(value.choices, pack)
        data["hits"] = as_run(value.recipients, pack) if has_recipients else None
    if isinstance(value, Creature | FieldObject):
        data["passives"] = _as_one(value.passives, pack, DEFAULTS | data.pop("stats"))
    if isinstance(value, Creature):
        data["hero_passives"] = _as_one(value.hero_passives, pack, {})
        data["ability_ids"] = value.abilities  # scripts and records name these
    return data


def _field(definition, name, pack):
    value, table = getattr(definition, name), shapes()[type(definition)].links.get(name)
    if table in FOLLOWED and value:
        rows = getattr(pack, table)
        return as_run(rows[value] if isinstance(value, str) else tuple(rows[key] for key in value), pack)
    if name == "modifiers":
        return _summed(value)
    if name == "triggers":
        return _by_moment(value, pack)
    return sorted(value) if name in UNORDERED else as_run(value, pack)


def _as_one(keys, pack, stats):
    passives = [Grant(modifiers=(Modifier(add=stats),)), *(pack.passives[key] for key in keys)]
    lists = [field.name for field in dataclasses.fields(Grant) if field.default == ()]
    return as_run(Grant(**{name: sum((getattr(each, name) for each in passives), ()) for name in lists}), pack)


def _summed(modifiers):
    """Those that reach the same pieces on the same condition are added up."""
    sums = {}
    for modifier in modifiers:
        reach = {name: to_data(getattr(modifier, name)) for name in REACH if getattr(modifier, name)}
        total = sums.setdefault(str(reach or "own"), {})
        parts = ("add", "percent", "dealt", "taken", "against", "pierce")
        terms = [(f"{part} {name}", number) for part in parts for name, number in getattr(modifier, part).items()]
        terms += [(f"convert {each.of} {each.source} to {each.target}", each.share) for each in modifier.convert]
        for name, number in terms:
            if number:
                total[name] = round(total.get(name, 0) + number, 9)
        total |= {f"override {name}": number for name, number in modifier.override.items()}
        total |= dict.fromkeys([*modifier.flags, *modifier.immunities.names], True)
    return {reach: total for reach, total in sums.items() if total}


def _by_moment(triggers, pack):
    """Only among those of one moment does the order count."""
    moments = {}
    for trigger in triggers:
        for moment in trigger.on:
            moments.setdefault(moment, []).append(as_run(trigger, pack) | {"on": moment})
    return moments


def differences(ours, theirs, place=""):
    """By place, the two values."""
    if place.endswith("names"):
        ours, theirs = ({code: names[code] for code in ours.keys() & theirs.keys()} for names in (ours, theirs))
    if isinstance(ours, list) and isinstance(theirs, list) and len(ours) == len(theirs):
        ours, theirs = dict(enumerate(ours, 1)), dict(enumerate(theirs, 1))
    if not (isinstance(ours, dict) and isinstance(theirs, dict)):
        return {} if ours == theirs else {place: (ours, theirs)}
    found = {}
    for key in ours | theirs:
        found |= differences(ours.get(key), theirs.get(key), f"{place}.{key}".lstrip("."))
    return found


@pytest.mark.parametrize("table", [table for table in TABLES if getattr(STARTER, table)])
def test_the_starter_pack_differs_from_the_game_only_where_it_says(game, table):
    found, rows = {}, getattr(game.pack, table)
    for key, ours in getattr(STARTER, table).items():
        if key in rows:
            found[f"{table}.{key}"] = differences(as_run(ours, STARTER), as_run(rows[key], game.pack))
        elif table not in FOLLOWED:
            found[f"{table}.{key}"] = {ABSENT: (key, None)}
    named = {entry: places for entry, places in DIFFERENCES.items() if entry.startswith(f"{table}.")}
    assert _not_in(found, named) == {}, "these differences are not named"
    assert _not_in(named, found) == {}, "these are named, and no longer there"


def _not_in(these, those):
    return {
        f"{entry}: {place}": what
        for entry, places in these.items()
        for place, what in places.items()
        if place not in those.get(entry, ())
    }


@pytest.mark.parametrize(
    ("table", "key", "change", "place"),
    [
        ("patterns", "sweep", {"cells": ((0, 0, 1),)}, "attacks.1.area.cells"),
        ("abilities", "phoenix_counter", {"luck": "never"}, "counters.1.luck"),
        ("passives", "flying", {"modifiers": ()}, "passives.modifiers.own.flies"),
        ("passives", "dormant", {"triggers": ()}, "passives.triggers.battle_start"),
    ],
)
def test_the_comparison_sees_a_change_behind_a_link(table, key, change, place):
    rows = getattr(STARTER, table)
    changed = dataclasses.replace(STARTER, **{table: rows | {key: dataclasses.replace(rows[key], **change)}})
    phoenix = STARTER.creatures["phoenix"]
    assert place in differences(as_run(phoenix, STARTER), as_run(phoenix, changed))
