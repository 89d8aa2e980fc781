"""The shape of a pattern."""

from collections.abc import Iterable

from oldensim.content.describing.words.phrases import counted, percent
from oldensim.content.schema.selection import Pattern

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
    _FLANKS: "the hex on each side of {}",
    _FLANKS | _BEHIND: "the hexes beside and behind {}",
    _FLANKS | _BEHIND | {(1, -2), (-1, 2)}: "a cone of 7 hexes beside and behind {}",
    _around(1, _ATTACKER) - {_TARGET}: "every other hex next to the attacker",
    _around(1) | {(2 * x, 2 * y) for x, y in _around(1)}: "a star of six lines, 2 hexes long, from {}",
}


def area(pattern: Pattern, centre: str) -> str:
    by_factor: dict[float, set[tuple[int, int]]] = {}
    for ahead, aside, factor in sorted(pattern.cells, key=lambda cell: cell[:2] != _TARGET):
        by_factor.setdefault(factor, set()).add((ahead, aside))
    return (
        ", and ".join(
            _hexes(frozenset(cells), "it" if at else centre) + ("" if factor == 1 else f" at {percent(factor)} damage")
            for at, (factor, cells) in enumerate(by_factor.items())
        )
        or "nothing"
    )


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
        shape = f"everything within {counted(reach, 'hex')} of {{}}"
    elif rest == {(step, 0) for step in range(1, reach + 1)}:
        shape = f"{counted(reach, 'hex')} behind {{}}"
    else:
        shape = _SHAPES.get(rest) or f"the hexes at {offsets(sorted(rest))} from {{}}"
    return f"{centre} and {shape.format('it')}" if _TARGET in cells else shape.format(centre)
