"""A stack's own move. Each step: overwatch on leaving the hex, entering the next, then that hex's traps."""

from librt.vecs import vec
from mypy_extensions import i64

from oldensim.content.schema.modifiers import MOVED
from oldensim.content.schema.stats import BLINKS, FLIES, FLOATS, LOSES_TURN, SPEED
from oldensim.engine import board, events, field, resolution, routes, selection, strikes, triggers
from oldensim.engine.board import NOWHERE
from oldensim.engine.state import LEFT, RIGHT, Piece, State, one_cell
from oldensim.engine.use import Use


def manner(stack: Piece) -> str:
    return "blink" if stack.has(BLINKS) else "fly" if stack.has(FLIES) else "walk"


def able(stack: Piece) -> bool:
    return stack.count > 0 and not stack.has(LOSES_TURN)


def _trapped(state: State) -> board.Cells:
    if len(state.objects) == 0:
        return board.nothing()
    return board.either(selection.traps_of(state, LEFT), selection.traps_of(state, RIGHT))


def route_matters(state: State, stack: Piece) -> bool:
    """Whether a plain move could meet anything on its way, or is told of."""
    eventful = board.either(routes.watched(state, stack), _trapped(state))
    return state.log is not None or not board.is_empty(
        board.both(eventful, board.within(stack.cell, stack.stat(SPEED)))
    )


def travel(state: State, stack: Piece, path: vec[i64], how: str) -> bool:
    """False if a stop or a death cancels what was planned for the end of the route."""
    watched = routes.watched(state, stack)
    trapped = _trapped(state)
    doors, origin = state.side(stack.side).doors, stack.cell
    done: i64 = 0
    going = True
    while going and done < len(path):
        here = stack.cell
        if board.has(watched, here):
            strikes.overwatch(state, stack)
        end = _stretch(state, path, done, board.either(watched, trapped), doors)
        going = able(stack) and stack.cell == here and end > done
        if going:
            cell = path[end - 1]
            events.moved(state, stack, how, path, done, end)
            field.relocate(state, stack, cell)
            done = end
            if board.has(trapped, cell) and (done == len(path) or not stack.has(FLOATS)):
                going = not spring_traps(state, stack, done == len(path), origin) and stack.cell == cell
    reached = stack.cell
    if done > 0 and stack.count > 0:
        triggers.fire(state, MOVED, stack)
    return going and able(stack) and stack.cell == reached


def _stretch(state: State, path: vec[i64], done: i64, eventful: board.Cells, doors: board.Cells) -> i64:
    """How far the path runs before something can happen. Something that has come into the way ends it."""
    end = done
    for step in range(done, len(path)):
        if board.has(state.free, path[step]):
            end = step + 1
            if board.has(eventful, path[step]):
                break
        elif not board.has(doors, path[step]):  # nothing stops in a doorway
            break
    return end


def spring_traps(state: State, stack: Piece, at_destination: bool, origin: i64) -> bool:
    """True if one of them stops the stack. `origin` is where its own move began, or NOWHERE."""
    stopped = False
    cell = stack.cell
    for thing in state.objects:
        trap = thing.kit.trap
        if (
            trap is None
            or thing.count == 0
            or stack.count == 0
            or stack.cell != cell
            or not board.has(thing.footprint(), cell)
        ):
            continue
        if (at_destination and trap.spares_destination) or not selection.springs(thing, trap, stack):
            continue
        events.sprung(state, thing)
        thing.sprung += 1
        if thing.sprung == trap.charges:
            field.remove_object(state, thing, "used")
        use = Use(trap.ability, thing.kit.row.id, "trap", thing, state.hero(thing.side), thing.power)
        use.picks, use.boost = one_cell(cell), thing.boost
        resolution.resolve(state, use)
        stopped = stopped or trap.stops or trap.sends_back
        if trap.sends_back and stack.count > 0 and origin != NOWHERE and board.has(state.free, origin):
            stack.actions = 0
            events.moved(state, stack, "return", one_cell(origin))
            field.relocate(state, stack, origin)
    return stopped
