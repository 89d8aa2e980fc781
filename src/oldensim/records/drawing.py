"""Drawing what a scenario leaves open."""

from collections.abc import Sequence

from oldensim.engine.dice import Dice


def by_weight(weights: Sequence[int], dice: Dice) -> int:
    """An index into the weights."""
    drawn, index = dice.below(sum(weights)), 0
    while drawn >= weights[index]:
        drawn -= weights[index]
        index += 1
    return index
