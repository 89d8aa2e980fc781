"""Drawing what a scenario leaves open."""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate

from oldensim.engine.dice import Dice


def by_weight(weights: Sequence[int], dice: Dice) -> int:
    """An index into the weights."""
    return bisect(list(accumulate(weights)), dice.below(sum(weights)))


def evenly(count: int, parts: int) -> list[int]:
    """The sizes of a split, with the larger first."""
    size, larger = divmod(count, parts)
    return [size + 1] * larger + [size] * (parts - larger)
