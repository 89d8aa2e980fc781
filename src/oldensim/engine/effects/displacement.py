"""Pushes, pulls and teleports: every stack lands before any trap fires."""

from librt.vecs import append, vec
from mypy_extensions import i64

from oldensim.content.schema.effects import Move
from oldensim.engine import board, chance, events, field, movement, routes, selection
from oldensim.engine.board import NOWHERE
from oldensim.engine.effects import dispatch
from oldensim.engine.state import Piece, State, one_cell
from oldensim.engine.use import Use


def move(state: State, use: Use, effect: Move) -> None:
    landed = vec[Piece]()
    for stack in use.recipients:
        if not stack.fights() or not dispatch.reaches(use, effect, stack):
            continue
        if effect.how == "swap":
            other = use.actor if len(use.picks) < 2 else selection.standing_on(state, use.picks[1])
            if other is not None and other.fights() and other is not stack:
                field.swap(state, stack, other)
                landed = append(append(landed, stack), other)
            continue
        cell = _landing(state, use, effect, stack)
        if cell != NOWHERE and board.has(state.free, cell):
            field.relocate(state, stack, cell)
            landed = append(landed, stack)
    for stack in landed:
        events.moved(state, stack, effect.how, one_cell(stack.cell))
    for stack in landed:
        movement.spring_traps(state, stack, False, NOWHERE)


def _landing(state: State, use: Use, effect: Move, stack: Piece) -> i64:
    if effect.how == "scatter":
        reach = routes.reachable(state, stack)
        cells: list[int] = [board.nth(reach, at) for at in range(board.size(reach))]
        return cells[chance.one_of(state, stack, cells)] if len(cells) > 0 else NOWHERE
    aim = use.actor.cell
    if len(use.picks) > 0:
        aim = use.picks[len(use.picks) - 1]
    if effect.how == "teleport":
        return aim
    if aim == stack.cell:  # the main target goes to or from the user
        aim = use.actor.cell
    if aim == NOWHERE or board.distance(aim, stack.cell) <= effect.beyond:
        return NOWHERE
    way = board.direction(stack.cell, aim) if effect.how == "pull" else board.direction(aim, stack.cell)
    return board.shifted(stack.cell, way, 1, 0)
