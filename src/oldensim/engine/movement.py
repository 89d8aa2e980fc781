"""A stack's own move. Each step: overwatch on leaving the hex, entering the next, then that hex's traps."""

from librt.vecs import vec
from mypy_extensions import i64

from oldensim.content.schema.modifiers import MOVED
from oldensim.content.schema.stats import BLINKS, FLIES, FLOATS, LOSES_TURN
from oldensim.engine import board, events, field, resolution, routes, selection, strikes, triggers
from oldensim.engine.state import LEFT, RIGHT, Piece, State, one_cell
from oldensim.engine.use import Use


def manner(stack: Piece) -> str:
    return "blink" if stack.has(BLINKS) else "fly" if stack.has(FLIES) else "walk"


def able(stack: Piece) -> bool:
    return stack.count > 0 and not stack.has(LOSES_TURN)


def travel(state: State, stack: Piece, path: vec[i64], how: str) -> bool:
    """False if a stop or a death cancels what was planned for the end of the route."""
    watched = routes.watched(state, stack)
    trapped = board.either(selection.traps_of(state, LEFT), selection.traps_of(state, RIGHT))
    told: i64 = 0  # a move is told in stretches, so that what interrupts it comes in order
    done: i64 = 0
    going = True
    while going and done < len(path):
        here, cell = stack.cell, path[done]
        if board.has(watched, here):
            told = _tell(state, stack, how, path, told, done)
            strikes.overwatch(state, stack)
        if not able(stack) or stack.cell != here or not board.has(state.free, cell):
            going = False
            break
        done += 1
        field.relocate(state, stack, cell)
        if board.has(trapped, cell) and (done == len(path) or not stack.has(FLOATS)):
            told = _tell(state, stack, how, path, told, done)
            going = not spring_traps(state, stack, done == len(path)) and able(stack) and stack.cell == cell
    _tell(state, stack, how, path, told, done)
    reached = stack.cell
    if done > 0 and stack.count > 0:
        triggers.fire(state, MOVED, stack)
    return going and able(stack) and stack.cell == reached


def _tell(state: State, stack: Piece, how: str, path: vec[i64], told: i64, done: i64) -> i64:
    if state.log is not None:
        events.moved(state, stack, how, path[told:done])
    return done


def spring_traps(state: State, stack: Piece, at_destination: bool) -> bool:
    """True if one of them stops the stack."""
    stopped = False
    cell = stack.cell
    for thing in state.objects:
        trap = thing.kit.trap
        if trap is None or thing.count == 0 or stack.count == 0 or not board.has(thing.footprint(), cell):
            continue
        if at_destination and trap.spares_destination:
            continue
        events.did(state, "trap", thing)
        thing.sprung += 1
        if thing.sprung == trap.charges:
            field.remove_object(state, thing, "used")
        use = Use(trap.ability, thing.kit.row.id, "trap", thing, state.hero(thing.side), thing.power)
        use.picks = one_cell(cell)
        resolution.resolve(state, use)
        stopped = stopped or trap.stops
    return stopped
