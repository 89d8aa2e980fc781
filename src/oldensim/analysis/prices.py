"""What a stack is worth: by its strength, and in gold."""

import math
from typing import Final

from mypy_extensions import i64

from oldensim.content.schema.stats import ATTACK, DEFENCE, HP, MAX_DAMAGE, MIN_DAMAGE
from oldensim.engine.state import Piece, State

_GOLD_PER_STRENGTH: Final = 0.5  # about the median of the creatures that have a price


def strength_per_hp(stack: Piece) -> float:
    """A creature is worth the geometric mean of how hard it hits and how much it takes."""
    hits = float(stack.stat(MIN_DAMAGE) + stack.stat(MAX_DAMAGE) + 1) * float(20 + stack.stat(ATTACK))
    return math.sqrt(hits * float(20 + stack.stat(DEFENCE)) / float(stack.stat(HP)))


def price(stack: Piece) -> float:
    """Of one creature. One that has none costs what others of its strength do."""
    if stack.kit.gold > 0:
        return float(stack.kit.gold)
    return _GOLD_PER_STRENGTH * strength_per_hp(stack) * float(stack.stat(HP))


def trade(before: State, after: State) -> float:
    """The gold value of the HP that the enemy of the side to act has lost, less that of its own."""
    total = 0.0
    for stack in before.pieces[2:]:
        lost = _creatures(stack) - _creatures(after.pieces[stack.index])
        if lost != 0.0:
            total += price(stack) * (-lost if stack.side == before.to_act else lost)
    return total


def _creatures(stack: Piece) -> float:
    """A wounded one counts in part. So a status that only changes each creature's HP is no loss."""
    return float(stack.hp()) / float(stack.stat(HP))


def of_army(state: State, side: i64) -> float:
    """The gold value of the creatures that the side would take home."""
    total = 0.0
    for stack in state.pieces:
        if stack.side == side and stack.fights() and stack.came_with_army():
            total += price(stack) * float(min(stack.count - stack.temporary, stack.start))
    return total
