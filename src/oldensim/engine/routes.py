"""Where a stack can go, and by which way. Only what its own side can see is read."""

from librt.vecs import append, vec
from mypy_extensions import i64

from oldensim.content.schema.stats import BLINKS, FLIES, FLOATS, LOSES_TURN, SPEED
from oldensim.engine import board, selection
from oldensim.engine.board import Cells
from oldensim.engine.state import Piece, State, one_cell


def walks(stack: Piece) -> bool:
    return not stack.has(FLIES | BLINKS)


def passable(state: State, stack: Piece) -> Cells:
    return board.either(state.free, state.side(stack.side).doors)


def reachable(state: State, stack: Piece) -> Cells:
    """The hexes that it can end a move on, other than its own."""
    if not walks(stack):
        return board.both(board.within(stack.cell, stack.stat(SPEED)), state.free)
    reached = front = board.only(stack.cell)
    floor = passable(state, stack)
    for _step in range(stack.stat(SPEED)):
        front = board.without(board.both(board.spread(front), floor), reached)
        if board.is_empty(front):
            break
        reached = board.either(reached, front)
    return board.both(reached, state.free)


def watches(watcher: Piece, stack: Piece) -> bool:
    return watcher.overwatch > 0 and watcher.side != stack.side and watcher.fights() and not watcher.has(LOSES_TURN)


def watched(state: State, stack: Piece) -> Cells:
    cells = board.nothing()
    if state.watchful:
        for watcher in state.pieces:
            if watches(watcher, stack):
                cells = board.either(cells, board.within(watcher.cell, 1))
    return cells


def harmful(state: State, stack: Piece) -> Cells:
    """Hexes that it costs something to pass through."""
    if stack.has(FLOATS):
        return watched(state, stack)
    return board.either(watched(state, stack), selection.threats(state, stack))


def route(state: State, stack: Piece, goal: i64) -> vec[i64]:
    """The hexes entered on the way to a reachable goal: through as few harmful ones as can be, then the shortest.

    Layer (harms, steps) holds the hexes from which the goal is within so many steps, so many of them harmful.
    """
    if not walks(stack):
        return one_cell(goal)
    speed = min(stack.stat(SPEED), i64(board.CELLS))
    harm = board.without(board.both(harmful(state, stack), state.free), board.only(goal))
    safe = board.without(passable(state, stack), harm)
    beside = board.within(stack.cell, 1)
    layers = vec[i64](capacity=3 * speed)
    for harms in range(speed):
        layer = board.only(goal)
        for steps in range(speed):
            layers = append(append(append(layers, layer[0]), layer[1]), layer[2])
            if not board.is_empty(board.both(layer, beside)):
                return _follow(layers, speed, harm, stack.cell, harms, steps)
            layer = board.either(layer, board.both(board.spread(layer), safe))
            if harms > 0:
                layer = board.either(layer, board.both(board.spread(_layer(layers, speed, harms - 1, steps)), harm))
    raise AssertionError("the goal is out of reach")


def _layer(layers: vec[i64], speed: i64, harms: i64, steps: i64) -> Cells:
    at = 3 * (harms * speed + steps)
    return layers[at], layers[at + 1], layers[at + 2]


def _follow(layers: vec[i64], speed: i64, harm: Cells, cell: i64, harms: i64, steps: i64) -> vec[i64]:
    path = vec[i64](capacity=steps + 1)
    while steps >= 0:
        cell = board.neighbour_in(_layer(layers, speed, harms, steps), cell)
        path = append(path, cell)
        steps -= 1
        if board.has(harm, cell):
            harms -= 1
    return path


def best_origin(state: State, stack: Piece, origins: Cells) -> i64:
    """Where to attack from when the player does not say: where it stands, or else the nearest hex with no trap."""
    if board.has(origins, stack.cell):
        return stack.cell
    return board.nearest(safest(state, stack.side, origins), stack.cell)


def safest(state: State, side: i64, cells: Cells) -> Cells:
    """Those with no trap that the side knows of or, if each has one, all of them."""
    safe = board.without(cells, selection.known_traps(state, side))
    return cells if board.is_empty(safe) else safe
