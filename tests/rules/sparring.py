"""Stacks for tests of attacks. With no Attack or Defence on either side, a strike deals its stated damage."""

from rules.scenery import charms
from table import stack

HOME, FRONT, ABOVE, BELOW = (4, 5), (5, 5), (4, 4), (4, 6)  # the last three are a sweep from HOME to the right


def _holding(has, state):
    return {"statuses": [each if isinstance(each, dict) else {"status": each} for each in has]} | (state or {})


def striker(id="a", at=HOME, count=1, creature=None, *, has=(), state=None, **stats):
    """Acts first, and deals 100 a creature. `has` lists statuses, by id or in a scenario's words."""
    usual = {"hp": 1000, "attack": 0, "defence": 0, "damage": 100, "initiative": 30}
    return stack(id, at, count, creature, state=_holding(has, state), **usual | stats)


def guard(id="b", at=FRONT, count=1, creature=None, *, has=(), state=None, **stats):
    """Acts late, and counters for 10 a creature."""
    usual = {"hp": 9000, "attack": 0, "defence": 0, "damage": 10, "initiative": 1}
    return stack(id, at, count, creature, state=_holding(has, state), **usual | stats)


def dummy(id="b", at=FRONT, count=1, creature=None, **keys):
    """A guard that never counters."""
    return guard(id, at, count, creature, **{"counters": 0} | keys)


def traits(rounds=None, **modifiers):
    """A pack of statuses of one modifier each, with a spell of the same id that gives it."""
    return charms(rounds, **{id: {"modifiers": [modifier]} for id, modifier in modifiers.items()})


def flags(*names):
    """A pack with a status for each of these flags, under its name."""
    return traits(**{name: {"flags": [name]} for name in names})


def under(spell, level=1, **keys):
    return {"spell": spell, "level": level} | keys


def column(table, key):
    """One field of each of the latest packets."""
    return [event[key] for event in table.of_type("damage")]


def focus(table):
    pools = table.position["focus"]
    return pools["left"], pools["right"]
