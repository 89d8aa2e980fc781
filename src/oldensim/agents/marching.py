"""Getting at the enemy, from what is public."""

from mypy_extensions import i64

from oldensim.content.schema.abilities import SHOT
from oldensim.content.schema.selection import STRUCTURE
from oldensim.content.schema.stats import FLOATS, SPEED
from oldensim.engine import board, routes, selection
from oldensim.engine.board import HEXES, NOWHERE, Cells
from oldensim.engine.legality import Options
from oldensim.engine.state import LEFT, NO_CELLS, READY, Choice, Piece, State


def enemies(state: State) -> Cells:
    return state.side(1 - state.to_act).cells


def shoots(stack: Piece) -> bool:
    for slot in stack.kit.attacks:
        if slot.ability.mode == SHOT:
            return True
    return False


def likely_picks(state: State, cells: Cells, what: str) -> Cells:
    """Any piece; a hex with an enemy on it; or the free hex nearest to each enemy."""
    if what == "piece":
        return cells
    foes = enemies(state)
    if what == "hex":
        return board.both(cells, foes)
    near = board.nothing()
    for index in range(board.size(foes)):
        near = board.either(near, board.only(board.nearest(cells, board.nth(foes, index))))
    return near


def deploy(state: State, options: Options) -> Choice:
    """Stacks that do not shoot go to the front of their row."""
    onwards: i64 = -1
    if state.to_act == LEFT:
        onwards = 1
    for option in options.groups:
        stack = state.pieces[option.actor]
        if option.verb == "place" and not shoots(stack):
            column, row = HEXES[stack.cell]
            for steps in range(i64(board.FARTHEST), 0, -1):
                cell = board.cell_at(column + onwards * steps, row)
                if cell != NOWHERE and board.has(board.both(option.cells, state.free), cell):
                    return option.choice(cell)
    return options.choice(options.count - 1)


def close_in(state: State, moves: Cells) -> Choice:
    """Take the shortest way to an enemy. If there is none, break whatever is in reach, or else go straight at it."""
    stack = state.pieces[state.active]
    goals = routes.safest(state, stack.side, moves)
    if holds_the_town(state, stack):
        return Choice("skip", stack.index, None, NO_CELLS, NOWHERE)
    cell = _nearest_to_enemies(state, stack, goals, floor(state, stack))
    if cell != NOWHERE:
        if not stack.waited and _walks_into_reach(state, stack, cell):
            return Choice("wait", stack.index, None, NO_CELLS, NOWHERE)
        return Choice("move", stack.index, None, NO_CELLS, cell)
    for option in Options(state).groups:
        if option.verb == "attack":
            return option.choice(board.first(option.cells))
    cell = _nearest_to_enemies(state, stack, board.either(goals, board.only(stack.cell)), board.everything())
    if cell != stack.cell:
        return Choice("move", stack.index, None, NO_CELLS, cell)
    return Choice("skip", stack.index, None, NO_CELLS, NOWHERE)


def floor(state: State, stack: Piece) -> Cells:
    return routes.passable(state, stack) if routes.walks(stack) else board.everything()


def _walks_into_reach(state: State, stack: Piece, cell: i64) -> bool:
    """Of an enemy that has still to act, and could not strike it where it is."""
    for enemy in state.pieces:
        if enemy.side != stack.side and enemy.phase == READY and enemy.fights() and not shoots(enemy):
            reach = enemy.stat(SPEED) + 1
            if board.distance(enemy.cell, cell) <= reach < board.distance(enemy.cell, stack.cell):
                return True
    return False


def holds_the_town(state: State, stack: Piece) -> bool:
    """While a tower stands, time is on the town's side. A besieger with no catapult might never come in, though."""
    town = state.setting.town
    if not board.has(town, stack.cell) or not board.is_empty(board.both(town, enemies(state))):
        return False
    return has_tower(state, stack.side) and state.side(1 - stack.side).has_hero


def has_tower(state: State, side: i64) -> bool:
    for thing in state.objects:
        if thing.side == side and thing.kind == STRUCTURE and len(thing.kit.slots) > 0:
            return True
    return False


def behind_traps(state: State, stack: Piece) -> Cells:
    """The hexes from which every way to an enemy crosses a known trap, such as a moat."""
    traps = selection.threats(state, stack)
    if board.is_empty(traps) or not routes.walks(stack) or stack.has(FLOATS):
        return board.nothing()
    safe = board.without(board.either(routes.passable(state, stack), board.only(stack.cell)), traps)
    near = enemies(state)
    while True:
        wider = board.without(board.both(board.spread(near), safe), near)
        if board.is_empty(wider):
            return board.without(board.everything(), board.either(near, board.both(board.spread(near), traps)))
        near = board.either(near, wider)


def _nearest_to_enemies(state: State, stack: Piece, goals: Cells, passable: Cells) -> i64:
    near = enemies(state)
    while True:
        wider = board.spread(near)
        if not board.is_empty(board.both(wider, goals)):
            return board.nearest(board.both(wider, goals), stack.cell)
        wider = board.without(board.both(wider, passable), near)
        if board.is_empty(wider):
            return NOWHERE
        near = board.either(near, wider)
