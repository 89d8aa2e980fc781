"""The hex board, and sets of its hexes.

Rows hold 12 and 13 hexes in turn, and even rows sit half a hex to the right. A hex's *cell* counts along the rows
with one gap after each, which puts its neighbours at 1, 13 and 14 either side on both kinds of row. A set of
cells is three words of 49 bits: small enough to shift by 14 without touching the sign.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

Hex = tuple[int, ...]  # (column, row), as users write it
Cells = tuple[i64, i64, i64]

ROWS: Final = 11
CELLS: Final = 147
NOWHERE: Final = -1
FARTHEST: Final = 17
EAST: Final = 0
WEST: Final = 3
_WORD: Final = 49

_STEPS: Final = vec[i64]([1, -1, 14, -14, 13, -13])  # to the neighbours: level ones first, so routes run straight
# Clockwise from the right, with row 0 at the top, and the first once more.
_ACROSS: Final = vec[i64]([2, 1, -1, -2, -1, 1, 2])  # in half hexes
_DOWN: Final = vec[i64]([0, 1, 1, 0, -1, -1, 0])

_ROW: Final = vec[i64]([(2 * cell + 1) // 27 for cell in range(CELLS)])
_HALVES: Final = vec[i64]([(2 * cell + 1) % 27 for cell in range(CELLS)])  # from the left edge
HEXES: Final[list[Hex]] = [((2 * cell + 1) % 27 // 2, (2 * cell + 1) // 27) for cell in range(CELLS)]


def _cell(halves: i64, row: i64) -> i64:
    if row < 0 or row >= ROWS or halves < 0 or halves > 24:
        return NOWHERE
    return (27 * row + halves) >> 1


def cell_at(column: int, row: int) -> i64:
    """NOWHERE if the hex is off the board."""
    if not (0 <= column <= 12 and 0 <= row < ROWS):
        return NOWHERE
    return _cell(2 * column + 1 - row % 2, row)


def distance(a: i64, b: i64) -> i64:
    down = max(_ROW[a] - _ROW[b], _ROW[b] - _ROW[a])
    across = max(_HALVES[a] - _HALVES[b], _HALVES[b] - _HALVES[a])
    return max(down, (across + down) >> 1)


def direction(source: i64, target: i64) -> i64:
    """The nearest of the six directions."""
    across = _HALVES[target] - _HALVES[source]
    down = _ROW[target] - _ROW[source]
    best: i64 = 0
    most = 2 * across
    for way in range(i64(1), 6):
        along = _ACROSS[way] * across + 3 * _DOWN[way] * down
        if along > most:
            best, most = way, along
    return best


def shifted(cell: i64, way: i64, ahead: i64, aside: i64) -> i64:
    """So many steps in a direction, then so many in the next one clockwise. NOWHERE if that is off the board."""
    turned = way + 1
    halves = _HALVES[cell] + ahead * _ACROSS[way] + aside * _ACROSS[turned]
    return _cell(halves, _ROW[cell] + ahead * _DOWN[way] + aside * _DOWN[turned])


def nothing() -> Cells:
    zero: i64 = 0
    return zero, zero, zero


def only(cell: i64) -> Cells:
    zero: i64 = 0
    if cell < _WORD:
        return 1 << cell, zero, zero
    if cell < 2 * _WORD:
        return zero, 1 << (cell - _WORD), zero
    return zero, zero, 1 << (cell - 2 * _WORD)


def both(a: Cells, b: Cells) -> Cells:
    return a[0] & b[0], a[1] & b[1], a[2] & b[2]


def either(a: Cells, b: Cells) -> Cells:
    return a[0] | b[0], a[1] | b[1], a[2] | b[2]


def without(a: Cells, b: Cells) -> Cells:
    return a[0] & ~b[0], a[1] & ~b[1], a[2] & ~b[2]


def is_empty(cells: Cells) -> bool:
    return cells[0] | cells[1] | cells[2] == 0


def has(cells: Cells, cell: i64) -> bool:
    if cell < _WORD:
        return cells[0] >> cell & 1 != 0
    if cell < 2 * _WORD:
        return cells[1] >> (cell - _WORD) & 1 != 0
    return cells[2] >> (cell - 2 * _WORD) & 1 != 0


def _nibbles(word: i64) -> i64:
    """The ones in each four bits."""
    word -= (word >> 1) & 0x55555555555555
    return (word & 0x33333333333333) + ((word >> 2) & 0x33333333333333)


def _total(nibbles: i64) -> i64:
    octets = (nibbles & 0x0F0F0F0F0F0F0F) + (nibbles >> 4 & 0x0F0F0F0F0F0F0F)
    return (octets * 0x01010101010101 >> 48) & 0xFF


def _ones(word: i64) -> i64:
    return _total(_nibbles(word))


def size(cells: Cells) -> i64:
    return _total(_nibbles(cells[0]) + _nibbles(cells[1]) + _nibbles(cells[2]))


def _lowest(word: i64) -> i64:
    return _ones((word & -word) - 1)


def first(cells: Cells) -> i64:
    """In reading order."""
    if cells[0] != 0:
        return _lowest(cells[0])
    if cells[1] != 0:
        return _WORD + _lowest(cells[1])
    return 2 * _WORD + _lowest(cells[2])


def nth(cells: Cells, index: i64) -> i64:
    """Counting in reading order from 0."""
    word = cells[0]
    cell: i64 = 0
    if index >= _ones(word):
        index -= _ones(word)
        word = cells[1]
        cell = _WORD
        if index >= _ones(word):
            index -= _ones(word)
            word = cells[2]
            cell = 2 * _WORD
    for _skipped in range(index):
        word &= word - 1
    return cell + _lowest(word)


def _floor(word: int) -> i64:
    return sum(1 << bit for bit in range(_WORD) if _HALVES[word * _WORD + bit] <= 24)


# Three constants, because mypyc cannot keep a tuple of i64 as one.
_LOW: Final = _floor(0)
_MIDDLE: Final = _floor(1)
_HIGH: Final = _floor(2)


def everything() -> Cells:
    return _LOW, _MIDDLE, _HIGH


def spread(cells: Cells) -> Cells:
    """These hexes and their neighbours."""
    low, middle, high = cells
    # With its right neighbour, a hex reaches both of those in the row above or below by one shift.
    low_pairs, middle_pairs, high_pairs = low | low << 1, middle | middle << 1, high | high << 1
    low_near = low_pairs | low >> 1 | low_pairs << 13 | low_pairs >> 14
    middle_near = middle_pairs | middle >> 1 | middle_pairs << 13 | middle_pairs >> 14
    high_near = high_pairs | high >> 1 | high_pairs << 13 | high_pairs >> 14
    # What has run off the end of a word belongs to the next, and what fell off its start to the one before.
    return (
        (low_near | (middle_pairs & 0x3FFF) << 35 | (middle & 1) << 48) & _LOW,
        (middle_near | low_near >> _WORD | (high_pairs & 0x3FFF) << 35 | (high & 1) << 48) & _MIDDLE,
        (high_near | middle_near >> _WORD) & _HIGH,
    )


def _discs() -> vec[i64]:
    words: list[i64] = []
    discs = [only(cell) for cell in range(i64(CELLS))]
    for _ in range(FARTHEST + 1):  # by radius, so that the small ones, which are in most use, lie together
        words += [word for disc in discs for word in (disc[0], disc[1], disc[2])]
        discs = [spread(disc) for disc in discs]
    return vec[i64](words)


_DISCS: Final = _discs()


def within(cell: i64, radius: i64) -> Cells:
    at = 3 * (min(radius, i64(FARTHEST)) * CELLS + cell)
    return _DISCS[at], _DISCS[at + 1], _DISCS[at + 2]


def ring(cell: i64, radius: i64) -> Cells:
    return without(within(cell, radius), within(cell, radius - 1))


def nearest(cells: Cells, cell: i64) -> i64:
    """The first of the nearest in reading order, or NOWHERE if there are none."""
    for radius in range(i64(FARTHEST + 1)):
        near = both(cells, within(cell, radius))
        if not is_empty(near):
            return first(near)
    return NOWHERE


def neighbour_in(cells: Cells, cell: i64) -> i64:
    for step in _STEPS:
        other = cell + step
        if 0 <= other < CELLS and has(cells, other):
            return other
    return NOWHERE


def edge(side: i64, depth: i64) -> Cells:
    """The first hexes of each row, counted from that side's end."""
    cells = nothing()
    for cell in range(i64(CELLS)):
        inward = _HALVES[cell] if side == 0 else 24 - _HALVES[cell]
        if inward < 2 * depth:
            cells = either(cells, only(cell))
    return both(cells, everything())


def between(source: i64, target: i64) -> Cells:
    """The hexes that a straight line crosses. Where it runs along an edge, those on both sides of it."""
    cells = nothing()
    steps = distance(source, target)
    for step in range(i64(1), steps):
        # The point on the line, scaled by `steps` so that it stays whole.
        halves = _HALVES[source] * (steps - step) + _HALVES[target] * step
        rows = _ROW[source] * (steps - step) + _ROW[target] * step
        candidates = both(ring(source, step), ring(target, steps - step))
        nearest_gap: i64 = -1
        crossed = nothing()
        for index in range(size(candidates)):
            cell = nth(candidates, index)
            across, down = _HALVES[cell] * steps - halves, _ROW[cell] * steps - rows
            gap = across * across + 3 * down * down
            if nearest_gap < 0 or gap < nearest_gap:
                nearest_gap, crossed = gap, only(cell)
            elif gap == nearest_gap:
                crossed = either(crossed, only(cell))
        cells = either(cells, crossed)
    return cells


def hexes(cells: Cells) -> list[Hex]:
    return [HEXES[nth(cells, index)] for index in range(size(cells))]
