"""Where a battle is fought, and who guards the place."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Annotated, final

from annotated_types import Interval, Len, MinLen

from oldensim.content.schema.base import ArenaId, CreatureId, ObjectId, PassiveId, Share, Small
from oldensim.content.schema.passives import Row

Hexes = tuple[tuple[Small, Small], ...]
Positive = Annotated[int, Interval(ge=1, le=1_000_000)]


@final
@dataclass(frozen=True, kw_only=True)
class Layout:
    weight: Positive = 1
    obstacles: Hexes = ()


@final
@dataclass(frozen=True, kw_only=True)
class Arena(Row):
    left: Annotated[tuple[Hexes, ...], MinLen(1)]  # where an army of one stack starts, of two, and so on
    right: Annotated[tuple[Hexes, ...], MinLen(1)]
    left_zone: Hexes | None = None  # for the tactics phase; none: the columns at its edge
    right_zone: Hexes | None = None
    layouts: tuple[Layout, ...] = ()  # one is drawn for each battle
    slots: dict[str, Hexes] = field(default_factory=dict)  # where a town's defences stand


@final
@dataclass(frozen=True, kw_only=True)
class Terrain(Row):
    faction: str = ""  # whose home it is


@final
@dataclass(frozen=True, kw_only=True)
class Troop:
    creature: CreatureId
    count: Positive


@final
@dataclass(frozen=True, kw_only=True)
class Garrison:
    weight: Positive = 1
    stacks: Annotated[tuple[Troop, ...], Len(1, 7)]


@final
@dataclass(frozen=True, kw_only=True)
class Site(Row):
    """A guarded map object."""

    arena: ArenaId
    variants: Annotated[tuple[Garrison, ...], MinLen(1)]  # one is drawn for each battle
    scales: bool = False  # with the difficulty and the week


@final
@dataclass(frozen=True, kw_only=True)
class Difficulty(Row):
    guards: Share = 1.0  # a factor on their number
    growth: Share = 0.0  # more of them for each week after the first; 0.1 is +10%


@final
@dataclass(frozen=True, kw_only=True)
class Defence(Row):
    """A level of a town's walls, with one of the upgrades on offer."""

    works: dict[str, ObjectId] = field(default_factory=dict)  # by the arena's slot; a higher level's replace these
    passives: tuple[PassiveId, ...] = ()  # the defending side has these, with or without a hero
    militia: str = ""  # the slot on which the town's militia joins


@final
@dataclass(frozen=True, kw_only=True)
class Fortification:
    """These ids are no links, so that a battle takes only the rows that it picks."""

    arena: str
    upgrades: tuple[str, ...] = ()  # the town has one of these defences


@final
@dataclass(frozen=True, kw_only=True)
class Town(Row):
    faction: str = ""
    levels: Annotated[tuple[Fortification, ...], MinLen(1)]  # from 0
    militia: Troop | None = None
