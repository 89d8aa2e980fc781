"""Finding the rows that say where and when a battle is fought."""

from collections.abc import Mapping
from typing import TypeVar

from oldensim.content.names import find
from oldensim.content.schema.battlefields import Arena, Hexes
from oldensim.content.schema.definitions import Pack
from oldensim.content.schema.passives import Row
from oldensim.engine import board
from oldensim.errors import BadInput, kind_name, located
from oldensim.speech import tr

Found = TypeVar("Found", bound=Row)


def row_of(kind: str, name: str, rows: Mapping[str, Found]) -> Found:
    if not rows:
        raise BadInput(tr("this content has no {kind}: those come from the game, so give --game", kind=kind_name(kind)))
    return rows[find(kind, name, rows)]


def arena_of(name: str, pack: Pack) -> Arena:
    arena = pack.arenas[find("arena", name, pack.arenas)]
    spawns = arena.left + arena.right
    others = (arena.left_zone, arena.right_zone, *arena.slots.values(), *(each.obstacles for each in arena.layouts))
    with located(f"arenas.{arena.id}"):
        if not all(spawns):
            raise BadInput("each list of starting hexes needs at least one")
        # Each hex once: the game's layouts name thousands, and every battle that opens asks again.
        for spot in sorted(set().union(*filter(None, (*spawns, *others)))):
            if board.cell_at(*spot) == board.NOWHERE:
                raise BadInput(tr("{hex} is off the board", hex=list(spot)))
    return arena


def starting_hexes(spawns: tuple[Hexes, ...], stacks: int) -> list[board.Hex]:
    """Of each slot in an army of so many stacks. `spawns` are one side's, in an arena."""
    spots = spawns[min(stacks, len(spawns)) - 1]
    return [spots[slot % len(spots)] for slot in range(stacks)]


def cells_of(spots: Hexes | list[tuple[int, int]]) -> board.Cells:
    cells = board.nothing()
    for spot in spots:
        cells = board.either(cells, board.only(board.cell_at(*spot)))
    return cells
