"""What the tests of spells share."""

import pytest
from content.dummies import dummy
from table import Table, army, mage

POWER = 10


def casting(spell, level, friends=None, foes=None, *, hero=None, focus=0, **keys):
    """The left side acts first, with `own` beside `foe` unless other stacks are given."""
    caster = mage(spell_power=POWER) | (hero or {})
    caster["spells"] = {spell: level} | caster.get("spells", {})
    left = army(*friends or [dummy("own", (5, 5), initiative=9)], hero=caster, focus=focus)
    return Table(left, foes or [dummy()], **keys)


def by_level(names, *rows):
    """One row of values for each level, from the first."""
    cases = [(level, *(row if isinstance(row, tuple) else (row,))) for level, row in enumerate(rows, 1)]
    return pytest.mark.parametrize(("level", *names.split()), cases)


def lasts(table, id):
    (held,) = table[id]["statuses"]
    return held["until"]
