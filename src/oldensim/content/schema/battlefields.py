"""Where a battle is fought, and who guards the place."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Annotated, final

from annotated_types import Interval, MinLen

from oldensim.content.schema.base import Small
from oldensim.content.schema.passives import Row

Hexes = tuple[tuple[Small, Small], ...]


@final
@dataclass(frozen=True, kw_only=True)
class Layout:
    weight: Annotated[int, Interval(ge=1, le=1_000_000)] = 1
    obstacles: Hexes = ()


@final
@dataclass(frozen=True, kw_only=True)
class Arena(Row):
    left: Annotated[tuple[Hexes, ...], MinLen(1)]  # where an army of one stack starts, of two, and so on
    right: Annotated[tuple[Hexes, ...], MinLen(1)]
    left_zone: Hexes | None = None  # for the tactics phase; none: the columns at its edge
    right_zone: Hexes | None = None
    layouts: tuple[Layout, ...] = ()  # one is drawn for each battle
