"""All that a side's hero is granted in one battle, with every condition settled."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from oldensim.content.schema.definitions import Pack
from oldensim.content.schema.passives import Extra, Grant, Passive, times_counted
from oldensim.records.heroes import EVERY_HERO, Hero, has_skills, sets_worn


@dataclass(frozen=True)
class Stance:
    """A side, as far as its hero's bonuses depend on it."""

    hero: Hero | None
    creatures: list[str]
    siege: Literal["none", "besieging", "besieged"]
    own_land: bool
    given: list[Passive]  # by the week or the town, with or without a hero


class Counted(NamedTuple):
    grant: Grant
    times: int


def grants_of(side: Stance, pack: Pack) -> list[Counted]:
    """The passives come first and their extras after them, which is the order in which their triggers fire."""
    hero = side.hero or Hero()
    faction = pack.heroes[hero.name].faction if hero.name else None
    had, subskills = list(_passives(side, pack)), set(hero.subskills)
    extras: list[Counted] = []
    for passive, own_level in had:  # which grows as sub-skills are granted
        reached = {"hero_level": hero.level or 1, "own_level": own_level, "communion": hero.communion}
        held = [
            Counted(replace(extra, id=passive.id), times)
            for extra in passive.extras
            if (times := times_counted(reached[extra.scale], extra.start, extra.every))
            if has_skills(hero.skills, extra.skills) and _suits(extra, side, faction)
        ]
        extras += held
        for key in [*passive.subskills, *(key for extra, _ in held for key in extra.subskills)]:
            if key not in subskills:
                subskills.add(key)
                had.append((pack.subskills[key], 1))
    return [Counted(passive, 1) for passive, _ in had] + extras


def _suits(extra: Extra, side: Stance, faction: str | None) -> bool:
    return (
        (faction is None or extra.faction in ("", faction))
        and (extra.battle in ("any", side.siege) or (extra.battle == "siege" and side.siege != "none"))
        and extra.land in ("any", "own" if side.own_land else "foreign")
    )


def _passives(side: Stance, pack: Pack) -> Iterator[tuple[Passive, int]]:
    """Each with the level of the row that it comes from."""
    hero = side.hero
    if hero is None:
        yield from ((passive, 1) for passive in side.given)
        return
    from_army = [key for creature in side.creatures for key in pack.creatures[creature].hero_passives]
    yield from ((pack.passives[key], 1) for key in dict.fromkeys([EVERY_HERO, *from_army]))
    yield from ((passive, 1) for passive in side.given)
    yield from _at_levels(pack, "skills", hero)
    yield from ((pack.subskills[key], 1) for key in hero.subskills)
    yield from _at_levels(pack, "artifacts", hero)
    for key, pieces in sets_worn(hero, pack).items():
        yield from ((bonus.passive, 1) for bonus in pack.artifact_sets[key].bonuses if pieces >= bonus.pieces)
    yield from _at_levels(pack, "laws", hero)
    yield from ((pack.bonuses[key], 1) for key in hero.bonuses)
    if hero.name:
        yield pack.heroes[hero.name].specialty, 1
    if hero.subclass:
        yield pack.subclasses[hero.subclass].passive, 1


def _at_levels(pack: Pack, table: str, hero: Hero) -> Iterator[tuple[Passive, int]]:
    for key, level in getattr(hero, table).items():
        levels = getattr(pack, table)[key].levels
        yield levels[min(level, len(levels)) - 1], level
