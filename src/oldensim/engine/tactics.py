"""The tactics phase: each side in turn moves or swaps its stacks within its zone, unseen by the other."""

from typing import Final

from mypy_extensions import i64

from oldensim.content.schema.stats import TACTICS_DEPTH
from oldensim.engine import board, events, field, selection, turns
from oldensim.engine.board import Cells
from oldensim.engine.state import LEFT, RIGHT, Piece, State, one_cell

DEPTH: Final = 2
MAX_DEPTH: Final = 6  # the zones must not meet, or one side could feel where the other stands
PLACEMENTS: Final = 64  # a side's phase then ends by itself, so that no agent can stall in it


def zone(state: State, side: i64) -> Cells:
    given = state.setting.zones[side]
    if given is not None:
        return given
    return board.edge(side, min(DEPTH + max(i64(0), state.hero(side).stat(TACTICS_DEPTH)), i64(MAX_DEPTH)))


def can_place(state: State, side: i64) -> bool:
    """Guards, who start outside the zone of their arena, stay where they are."""
    given = state.setting.zones[side]
    return given is None or all(board.has(given, stack.cell) for stack in state.pieces[2:] if stack.side == side)


def places(state: State, stack: Piece, in_zone: Cells) -> Cells:
    """Free hexes of the zone, and friends in it to swap with."""
    cells = state.free
    if board.has(in_zone, stack.cell):
        cells = board.either(cells, board.without(state.side(stack.side).cells, board.only(stack.cell)))
    return board.both(cells, in_zone)


def place(state: State, stack: Piece, cell: i64) -> None:
    friend = selection.standing_on(state, cell)
    if friend is None:
        field.relocate(state, stack, cell)
    else:
        field.swap(state, stack, friend)
        events.moved(state, friend, "place", one_cell(friend.cell))
    events.moved(state, stack, "place", one_cell(cell))
    state.side(stack.side).placements -= 1


def ready(state: State) -> None:
    state.side(state.to_act).placements = 0


def proceed(state: State) -> None:
    if state.left.placements > 0:
        state.to_act = LEFT
    elif state.right.placements > 0:
        state.to_act = RIGHT
    else:
        events.placed(state)
        turns.begin(state, 1)
