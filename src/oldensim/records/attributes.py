"""A hero's attributes as its screen shows them."""

import math
from dataclasses import replace

from oldensim.content.schema.heroes import NamedHero
from oldensim.content.schema.modifiers import Modifier
from oldensim.content.schema.passives import times_counted
from oldensim.content.schema.stats import DEFAULTS
from oldensim.engine import rounding
from oldensim.engine.kits import ATTRIBUTES
from oldensim.records.heroes import Hero

_GROWING = ("attack", "defence", "spell_power", "knowledge")


def innate(row: NamedHero, level: int) -> Modifier:
    """What a named hero is without its bonuses. Its level-ups give the whole points nearest to their average."""
    expected = [0.0] * len(_GROWING)
    for left in range(1, level):
        gains = next((each.gains for each in reversed(row.growth) if each.level <= left), ())
        more = row.specialty.growth + sum(
            extra.growth * times_counted(left, extra.start, extra.every) for extra in row.specialty.extras
        )
        points = sum(gains)
        for at, gain in enumerate(gains if points else ()):
            expected[at] += gain * max(0.0, points + more) / points
    whole = [math.floor(round(each, 6)) for each in expected]
    by_remainder = sorted(range(len(whole)), key=lambda at: round(whole[at] - expected[at], 6))
    for at in by_remainder[: round(sum(expected)) - sum(whole)]:
        whole[at] += 1
    grown = {name: row.stats.get(name, 0.0) + gain for name, gain in zip(_GROWING, whole, strict=True)}
    return Modifier(add=row.stats | grown, flags=row.flags)


def totals(hero: Hero, own: Modifier) -> dict[str, float]:
    """A stated one has the hero's own bonuses in it already."""
    shown: dict[str, float] = {}
    for name in ATTRIBUTES:
        total = getattr(hero, name)
        if total is None:
            total = rounding.nearest((DEFAULTS[name] + own.add.get(name, 0.0)) * (1.0 + own.percent.get(name, 0.0)))
        shown[name] = float(max(0, total) if name in _GROWING else total)
    return shown


def besides_totals(own: Modifier) -> list[Modifier]:
    """The rest of the hero's own modifier. What is simply added comes apart, so that the kit's sheet has it."""
    add, percent = ({name: by[name] for name in by if name not in ATTRIBUTES} for by in (own.add, own.percent))
    late = Modifier(percent=percent, convert=own.convert, override=own.override)
    return [replace(own, add=add, percent={}, convert=(), override={}), late]
