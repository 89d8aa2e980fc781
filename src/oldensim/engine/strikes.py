"""The attack order: preemptive counter, strike, counter, assists, extra strike."""

from librt.vecs import append, vec
from mypy_extensions import i64

from oldensim.content.schema.abilities import MELEE, REACH
from oldensim.content.schema.modifiers import ACTED
from oldensim.content.schema.selection import STACK
from oldensim.content.schema.stats import (
    ALWAYS_COUNTERS,
    ASSIST,
    DOUBLE_COUNTER,
    DOUBLE_MELEE,
    DOUBLE_REACH,
    DOUBLE_SHOT,
    FOCUS_ON_ATTACK,
    LUCKY_SWIFT,
    NO_COUNTER,
    PARRY,
    SWIFT,
    UNLIMITED,
)
from oldensim.engine import board, movement, pools, resolution, routes, selection, targeting, triggers
from oldensim.engine.kits import Slot
from oldensim.engine.state import NO_CELLS, Piece, State, one_cell
from oldensim.engine.use import Use, direct_use


def attack(state: State, use: Use, slot: Slot, path: vec[i64]) -> None:
    """Take the path, if there is one, and strike the first pick."""
    attacker, home = use.actor, use.actor.cell
    target = use.target = selection.standing_on(state, use.picks[0])
    if target is None or (slot.ability.choices[0].what == "hex" and target.side == attacker.side):
        _shoot_at_hex(state, use, slot)
        return
    if len(path) > 0:
        if not movement.travel(state, attacker, path, movement.manner(attacker)):
            return
        use.steps = len(path) if routes.walks(attacker) else board.distance(home, attacker.cell)
    _exchange(state, use, slot, target)
    if slot.ability.returns and movement.able(attacker) and board.has(state.free, home):
        movement.travel(state, attacker, one_cell(home), "return")


def _shoot_at_hex(state: State, use: Use, slot: Slot) -> None:
    """With no enemy on it, nobody answers."""
    attacker = use.actor
    resolution.resolve(state, use)
    pools.earn(state, attacker, attacker.stat(FOCUS_ON_ATTACK))
    if slot.basic and attacker.has(DOUBLE_SHOT) and movement.able(attacker):
        resolution.resolve(state, direct_use(attacker, slot, "extra", use.picks))
    if attacker.count > 0:
        triggers.fire(state, ACTED, attacker, use)


def _exchange(state: State, use: Use, slot: Slot, target: Piece) -> None:
    attacker = use.actor
    provokes = provoking(attacker, slot, target)
    parried = provokes and target.has(PARRY) and _counter(state, target, attacker, "preemptive")
    if not _can_strike(state, attacker, slot, target):
        return
    resolution.resolve(state, use)
    if not use.forced:
        pools.earn(state, attacker, attacker.stat(FOCUS_ON_ATTACK))
    if use.luck > 0 and attacker.has(LUCKY_SWIFT):
        provokes = False
    if provokes and (not parried or target.has(DOUBLE_COUNTER)):
        _counter(state, target, attacker, "counter")
    if state.assisted and target.kind == STACK and target.side != attacker.side:
        _assist(state, attacker, target)
    if slot.basic and attacker.has(doubled(slot)) and _can_strike(state, attacker, slot, target):
        again = direct_use(attacker, slot, "extra", use.picks)
        again.forced = use.forced
        resolution.resolve(state, again)
    if attacker.count > 0:
        triggers.fire(state, ACTED, attacker, use)


def doubled(slot: Slot) -> i64:
    if slot.ability.mode == MELEE:
        return DOUBLE_MELEE
    return DOUBLE_REACH if slot.ability.mode == REACH else DOUBLE_SHOT


def _can_strike(state: State, stack: Piece, slot: Slot, target: Piece) -> bool:
    return movement.able(stack) and _reaches(state, stack, slot, target)


def _reaches(state: State, stack: Piece, slot: Slot, target: Piece) -> bool:
    if stack.count == 0 or target.count == 0:
        return False
    return board.has(targeting.origins(state, stack, slot, target), stack.cell)


def provoking(attacker: Piece, slot: Slot, target: Piece) -> bool:
    if target.has(ALWAYS_COUNTERS) and slot.basic and slot.ability.mode == MELEE:
        return True
    return slot.ability.provokes and not attacker.has(SWIFT)


def answer(state: State, stack: Piece, attacker: Piece) -> Slot | None:
    """The counter that the stack would make now, if provoked. Losing its turns does not stop it."""
    if stack.counters > 0 and not stack.has(NO_COUNTER):
        for slot in stack.kit.counters:
            if _reaches(state, stack, slot, attacker):
                return slot
    return None


def _counter(state: State, stack: Piece, attacker: Piece, cause: str) -> bool:
    slot = answer(state, stack, attacker)
    if slot is None:
        return False
    if stack.counters < UNLIMITED:
        stack.counters -= 1
    _strike_back(state, stack, slot, attacker, cause)
    return True


def _strike_back(state: State, stack: Piece, slot: Slot, target: Piece, cause: str) -> None:
    use = direct_use(stack, slot, cause, one_cell(target.cell))
    use.target, use.forced = target, target.side == stack.side
    resolution.resolve(state, use)


def _assist(state: State, attacker: Piece, target: Piece) -> None:
    for helper in state.pieces:
        protects = helper.has(ASSIST) and helper.side == target.side and helper is not target and helper.fights()
        if protects and board.distance(helper.cell, attacker.cell) == 1:
            _counter(state, helper, attacker, "assist")


def overwatch(state: State, leaver: Piece) -> None:
    """Each watcher beside the hex being left strikes with its melee attack."""
    for watcher in state.pieces:
        if not routes.watches(watcher, leaver):
            continue
        for slot in watcher.kit.attacks:
            if slot.ability.mode == MELEE and _can_strike(state, watcher, slot, leaver):
                if watcher.overwatch < UNLIMITED:
                    watcher.overwatch -= 1
                _strike_back(state, watcher, slot, leaver, "overwatch")


def run_amok(state: State, stack: Piece) -> None:
    """Attack the nearest stack within reach, of either side, without using up a turn."""
    if stack.kind != STACK or not movement.able(stack):
        return
    stands = board.either(routes.reachable(state, stack), board.only(stack.cell))
    for victim in _by_distance(state, stack):
        for slot in stack.kit.attacks:
            origins = board.both(targeting.origins(state, stack, slot, victim), stands)
            if not board.is_empty(origins) and targeting.exposed(stack, slot, victim):
                origin = routes.best_origin(state, stack, origins)
                use = direct_use(stack, slot, "berserk", one_cell(victim.cell))
                use.forced = True
                attack(state, use, slot, NO_CELLS if origin == stack.cell else routes.route(state, stack, origin))
                return


def _by_distance(state: State, stack: Piece) -> vec[Piece]:
    others = vec[Piece]()
    for gap in range(i64(1), board.FARTHEST + 1):
        for other in state.pieces:
            if other.fights() and board.distance(stack.cell, other.cell) == gap:
                others = append(others, other)
    return others
