"""How good a position is for a side: what stands on the field, and who can strike whom first."""

import math
from typing import Final

from mypy_extensions import i64

from oldensim.agents import marching, rates
from oldensim.analysis.prices import strength_per_hp
from oldensim.content.schema.abilities import MELEE, REACH
from oldensim.content.schema.selection import OBJECT, STRUCTURE, TRAP
from oldensim.content.schema.stats import DEALT, DOUBLE_MELEE, DOUBLE_REACH, DOUBLE_SHOT, INITIATIVE, SPEED, TAKEN
from oldensim.engine import board, damage, movement, pools, routes, statuses, strikes, targeting
from oldensim.engine.state import ACTING, DONE, SUMMONED, WAITING, Piece, State

# As shares of a stack's worth.
_A_POINT_OF_SPEED: Final = 0.02
_SHOOTING: Final = 0.25
_STRIKING_TWICE: Final = 0.25
_SUMMONED: Final = 0.6
_A_ROUND_OF_STATUS: Final = 0.02
_LASTING: Final = 3  # rounds beyond which a status is worth no more

# As shares of an army's.
_STRUCTURE: Final = 0.01
_TRAP: Final = 0.003
_OBJECT: Final = 0.02
_CHARGE: Final = 0.004
_ROOT_OF_MANA: Final = 0.002

# As shares of the harm that a stack could do next.
_THREAT: Final = 0.3
_COUNTERED: Final = 0.8
_TOO_LATE: Final = 0.6  # its target acts first
_SECOND_STRIKE: Final = 0.7


def of_stack(state: State, stack: Piece) -> float:
    """With what its statuses do to its stats, and a token for whatever else they do."""
    worth = strength_per_hp(stack) * float(stack.hp())
    worth *= math.sqrt(max(0.05, 1.0 + stack.share(DEALT)) / max(0.2, 1.0 + stack.share(TAKEN)))
    worth *= 1.0 + _A_POINT_OF_SPEED * float(min(stack.stat(SPEED), i64(12)))
    if marching.shoots(stack):
        worth *= 1.0 + _SHOOTING
    if stack.has(DOUBLE_MELEE | DOUBLE_REACH | DOUBLE_SHOT):
        worth *= 1.0 + _STRIKING_TWICE
    if stack.origin == SUMMONED:
        worth *= _SUMMONED
    token = 0.0
    for held in stack.statuses:
        if not held.status.hidden and held.status.sign != "neutral":
            rounds = _A_ROUND_OF_STATUS * float(min(statuses.rounds_left(state, held), i64(_LASTING)))
            token += rounds if held.status.sign == "positive" else -rounds
    return worth * (1.0 + max(-0.3, min(token, 0.3)))


def of_army(state: State, side: i64) -> float:
    total = 0.0
    for stack in state.pieces:
        if stack.side == side and stack.fights():
            total += of_stack(state, stack)
    return total


def of_objects(state: State, side: i64) -> float:
    """As a share of an army: the side's walls, traps and objects that do something, less the enemy's."""
    total = 0.0
    for thing in state.objects:
        worth = 0.0
        if thing.kind == STRUCTURE:
            worth = _STRUCTURE * math.sqrt(float(thing.hp()) / float(max(thing.start_hp(), i64(1))))
        elif thing.kind == TRAP:
            worth = _TRAP
        elif thing.kind == OBJECT and len(thing.kit.triggers) > 0:
            worth = _OBJECT
        total += worth if thing.side == side else -worth
    return total


def of_pools(state: State, side: i64) -> float:
    """As a share of an army. The enemy's are not known well enough to count."""
    own = state.side(side)
    return _CHARGE * float(own.focus) / float(pools.CHARGE) + _ROOT_OF_MANA * math.sqrt(float(own.mana))


def of_threats(state: State, side: i64, caution: float) -> float:
    """The harm that the side's stacks can do on their next turns, less what they stand to take."""
    total = 0.0
    for stack in state.pieces:
        if stack.fights() and movement.able(stack):
            threat = _threat(state, stack)
            total += threat if stack.side == side else -caution * threat
    return _THREAT * total


def _threat(state: State, stack: Piece) -> float:
    best, count = 0.0, float(stack.count)
    stands = board.either(routes.reachable(state, stack), board.only(stack.cell))
    for slot in stack.kit.attacks:
        ability, near = slot.ability, board.spread(stands)
        if not ability.closes:
            near = board.everything() if targeting.can_shoot(state, stack) else board.nothing()
        elif ability.mode == REACH:
            near = board.spread(near)
        for target in state.pieces:
            if target.side == stack.side or not target.fights() or not board.has(near, target.cell):
                continue
            blows = count * damage.range_factor(ability, stack, target.cell)
            if stack.has(strikes.doubled(slot)):
                blows *= 1.0 + _SECOND_STRIKE
            harm = rates.of_attack(state, stack, slot, target).harm(blows, target)
            if ability.mode == MELEE and target.counters > 0 and strikes.provoking(stack, slot, target):
                harm *= _COUNTERED
            if _turn(stack) < _turn(target):
                harm *= _TOO_LATE
            best = max(best, harm)
    return best


def _turn(stack: Piece) -> i64:
    """The sooner that it next acts, the higher."""
    initiative = min(stack.stat(INITIATIVE), i64(999))
    if stack.phase == DONE or (stack.phase == ACTING and stack.actions <= 0):
        return initiative
    if stack.phase == WAITING:
        return 2000 - initiative
    return 3000 + initiative
