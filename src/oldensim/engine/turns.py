"""Rounds, the order of turns, morale, and the end of a battle."""

from typing import Final

from mypy_extensions import i64

from oldensim.content.schema.modifiers import HAD_MORALE, RESUMED, ROUND_START, TURN_START
from oldensim.content.schema.stats import (
    ACTIONS,
    BAD_MORALE_CHANCE,
    FOCUS_PER_ROUND,
    INITIATIVE,
    MORALE,
    MORALE_CHANCE,
    SPEED,
)
from oldensim.engine import board, chance, events, field, movement, pools, statuses, triggers
from oldensim.engine.state import ACTING, DONE, LEFT, NO_TRIGGERS, NOBODY, READY, RIGHT, SIDES, WAITING, Piece, State

MORALE_PER_POINT: Final = 0.04
MAX_STEPS: Final = 5000  # in a round; a pack could otherwise make a round that never ends


def next_in_queue(state: State) -> Piece | None:
    best: Piece | None = None
    for stack in state.pieces:
        if stack.phase <= WAITING and stack.fights() and (best is None or _goes_before(state, stack, best)):
            best = stack
    return best


def _goes_before(state: State, stack: Piece, earlier_slot: Piece) -> bool:
    if stack.phase != earlier_slot.phase:
        return stack.phase == READY
    lead = stack.stat(INITIATIVE) - earlier_slot.stat(INITIATIVE)
    if lead == 0:
        lead = stack.stat(SPEED) - earlier_slot.stat(SPEED)
    if lead == 0:
        return stack.side != earlier_slot.side and stack.side != state.last_side
    return (lead > 0) == (stack.phase == READY)  # those who waited go slowest first


def queue(state: State) -> list[str]:
    """The stacks still to act this round, if nothing changes."""
    ahead = state.clone()
    order = [] if state.active == NOBODY else [state.pieces[state.active].id]
    while (stack := next_in_queue(ahead)) is not None and state.outcome is None:
        order.append(stack.id)
        stack.phase, ahead.last_side = DONE, stack.side
    return order


def begin(state: State, first_round: i64) -> None:
    """A position stated in mid-battle has already had the start of its round."""
    _enter_round(state, first_round)
    if first_round == 1:
        triggers.fire_for_all(state, ROUND_START)
    advance(state)


def _enter_round(state: State, number: i64) -> None:
    state.round = number
    state.steps = 0
    state.last_side = number & 1  # so the attacker wins the opening tie of an odd round
    events.round_began(state)


def _next_round(state: State) -> None:
    if state.round >= state.setting.round_limit:
        finish(state, "truncated")
        return
    _enter_round(state, state.round + 1)
    for index in range(i64(LEFT), RIGHT + 1):
        state.side(index).casts = state.side(index).extra_casts = 0
        state.side(index).schools = ()
    for piece in state.pieces:
        piece.phase, piece.actions, piece.extra_actions = READY, 0, 0
        piece.waited = piece.morale_checked = False
        piece.spent = NO_TRIGGERS
    for piece in state.pieces:
        statuses.count_down(state, piece)
    for thing in state.objects:
        thing.spent = NO_TRIGGERS
        statuses.count_down(state, thing)
        if thing.until < state.round and thing.count > 0:
            field.expire_object(state, thing)
    for piece in state.pieces:
        field.refill(piece)
        if piece.count > 0:
            pools.earn(state, piece, piece.stat(FOCUS_PER_ROUND))
    triggers.fire_for_all(state, ROUND_START)


def advance(state: State) -> None:
    """Go on until a stack has something to decide. A lost turn passes by itself."""
    state.active = NOBODY
    while not settle(state):
        state.uses = state.effects = 0
        stack = next_in_queue(state)
        if stack is None:
            _next_round(state)
        elif _open_turn(state, stack):
            settle(state)
            return
        else:
            stack.phase, stack.actions, state.active = DONE, 0, NOBODY


def _open_turn(state: State, stack: Piece) -> bool:
    resuming = stack.phase == WAITING
    stack.phase = ACTING
    state.active = stack.index
    state.to_act = state.last_side = stack.side
    events.did(state, "turn", stack)
    if resuming:
        triggers.fire(state, RESUMED, stack)
    else:
        # An action gained before the turn is the same as one that a status has made room for.
        stack.actions = max(stack.stat(ACTIONS), stack.actions + min(stack.stat(ACTIONS), i64(1)))
        triggers.fire(state, TURN_START, stack)
    if stack.count == 0:
        return False
    if not movement.able(stack) or stack.actions <= 0:
        events.did(state, "lost_turn", stack)
        return False
    if not resuming and stack.stat(MORALE) < 0 and chance.morale(state, "bad_morale", stack, morale_chance(stack)):
        events.did(state, "bad_morale", stack)
        return False
    return True


def morale_chance(stack: Piece) -> float:
    """Of an extra action or, with negative morale, a lost turn."""
    morale = stack.stat(MORALE)
    if morale < 0:
        return (MORALE_PER_POINT + stack.share(BAD_MORALE_CHANCE)) * float(-morale)
    return (MORALE_PER_POINT + stack.share(MORALE_CHANCE)) * float(morale)


def after_action(state: State) -> None:
    """The turn stays open while the stack has an action left, or morale gives it one."""
    state.steps += 1
    if settle(state):
        return
    stack = state.pieces[state.active]
    if stack.phase == ACTING:
        if movement.able(stack) and stack.actions <= 0 and _has_morale(state, stack):
            stack.actions = 1
            events.did(state, "morale", stack)
            triggers.fire(state, HAD_MORALE, stack)
            if settle(state):
                return
        if movement.able(stack) and stack.actions > 0:
            return
        stack.phase, stack.actions = DONE, 0
    advance(state)


def _has_morale(state: State, stack: Piece) -> bool:
    if stack.morale_checked or stack.stat(MORALE) <= 0:
        return False
    stack.morale_checked = True
    return chance.morale(state, "morale", stack, morale_chance(stack))


def settle(state: State) -> bool:
    """Post the Focus earned, and say whether the battle is over."""
    if state.outcome is not None:
        return True
    if state.left.earned != 0 or state.right.earned != 0:
        pools.post_focus(state)
    left, right = not board.is_empty(state.left.cells), not board.is_empty(state.right.cells)
    if not (left and right):
        finish(state, SIDES[LEFT] if left else SIDES[RIGHT] if right else "draw")
    elif state.steps >= MAX_STEPS:
        finish(state, "truncated")
    else:
        return False
    return True


def finish(state: State, outcome: str) -> None:
    state.outcome = outcome
    state.active = NOBODY
    events.ended(state)
