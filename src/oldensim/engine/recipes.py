"""What a sheet is made of, so that the same parts give the same sheet without its being worked out again.

All battles share the recipes. A sheet follows from its recipe alone, so nothing depends on which are remembered.
"""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from oldensim.engine.sheet import Sheet

_PLACES: Final = 32749  # a prime
_MOST: Final = 12_000  # then all are forgotten


@final
class Recipe:
    """An earlier recipe with one more part. Parts are told apart by identity, and are never changed."""

    def __init__(self, earlier: "Recipe | None", part: object, number: i64) -> None:
        self.earlier: Final = earlier
        self.part: Final = part
        self.number: Final = number
        self.sheet: Sheet | None = None  # once it has been worked out
        self.times: i64 = -1  # likewise, where the parts are those of a count

    def plus(self, part: object, number: i64) -> "Recipe":
        at = (i64(id(self)) * 1021 + i64(id(part)) * 3 + number * 7919) % _PLACES
        while (known := _KNOWN[at]) is not EMPTY:
            if known.earlier is self and known.part is part and known.number == number:
                return known
            at = (at + 1) % _PLACES
        return _remember(at, Recipe(self, part, number))

    def steps(self) -> "vec[Recipe]":
        """One for each part, from the last to the first."""
        steps, step = vec[Recipe](capacity=16), self
        while step.earlier is not None:
            steps, step = append(steps, step), step.earlier
        return steps


EMPTY: Final = Recipe(None, None, 0)
_KNOWN: Final = vec[Recipe]([EMPTY] * _PLACES)
_COUNT: Final = vec[i64]([0])


def forget() -> None:
    _COUNT[0] = 0
    for place in range(i64(_PLACES)):
        _KNOWN[place] = EMPTY


def _remember(at: i64, recipe: Recipe) -> Recipe:
    _KNOWN[at] = recipe
    _COUNT[0] += 1
    if _COUNT[0] > _MOST:
        forget()
    return recipe
