"""The shape of a pattern."""

from collections.abc import Iterable

from oldensim.content.describing.words.phrases import (
    HEX,
    counted,
    listed,
    percent,
)
from oldensim.content.schema.selection import Pattern
from oldensim.speech import later, tr

Cells = frozenset[tuple[int, int]]
_TARGET, _ATTACKER = (0, 0), (-1, 0)


def _distance(cell: tuple[int, int], centre: tuple[int, int] = _TARGET) -> int:
    ahead, aside = cell[0] - centre[0], cell[1] - centre[1]
    return max(abs(ahead), abs(aside), abs(ahead + aside))


def _around(radius: int, centre: tuple[int, int] = _TARGET) -> Cells:
    span = range(-radius - 1, radius + 2)
    return frozenset((x, y) for x in span for y in span if 0 < _distance((x, y), centre) <= radius)


_FLANKS = frozenset([(0, -1), (-1, 1)])
_BEHIND = frozenset([(1, -1), (1, 0), (0, 1)])
# Each without the target's own hex.
_SHAPES: dict[Cells, str] = {
    _FLANKS: later("the hex on each side of {centre}"),
    _FLANKS | _BEHIND: later("the hexes beside and behind {centre}"),
    _FLANKS | _BEHIND | {(1, -2), (-1, 2)}: later("a cone of 7 hexes beside and behind {centre}"),
    _around(1, _ATTACKER) - {_TARGET}: later("every other hex next to the attacker"),
    _around(1) | {(2 * x, 2 * y) for x, y in _around(1)}: later("a star of six lines, 2 hexes long, from {centre}"),
}
_IT = later("centre::it")


def area(pattern: Pattern, centre: str) -> str:
    by_factor: dict[float, set[tuple[int, int]]] = {}
    for ahead, aside, factor in sorted(pattern.cells, key=lambda cell: cell[:2] != _TARGET):
        by_factor.setdefault(factor, set()).add((ahead, aside))
    parts: list[str] = []
    for factor, cells in by_factor.items():
        hexes = _hexes(frozenset(cells), tr(_IT) if parts else centre)
        parts.append(hexes if factor == 1 else tr("{hexes} at {share} damage", hexes=hexes, share=percent(factor)))
    return tr("areas::, and ").join(parts) or listed([])


def is_single(pattern: Pattern) -> bool:
    return pattern.cells == ((*_TARGET, 1),)


def offsets(cells: Iterable[tuple[int, int]]) -> str:
    return " ".join(f"[{ahead}, {aside}]" for ahead, aside in cells)


def _hexes(cells: Cells, centre: str) -> str:
    rest = cells - {_TARGET}
    if not rest:
        return centre
    reach = max(map(_distance, rest))
    if rest == _around(reach):
        shape = later("everything within {hexes} of {centre}")
    elif rest == {(step, 0) for step in range(1, reach + 1)}:
        shape = later("{hexes} behind {centre}")
    else:
        shape = _SHAPES.get(rest) or later("the hexes at {offsets} from {centre}")
    whole = _TARGET in cells
    around = tr(shape, hexes=counted(reach, HEX), offsets=offsets(sorted(rest)), centre=tr(_IT) if whole else centre)
    return tr("area::{centre} and {around}", centre=centre, around=around) if whole else around
