"""An observation while it is written. Compiled code has no numpy, and no vector of single floats."""

import math
from typing import Final, final

from librt.vecs import extend, vec
from mypy_extensions import i64

from oldensim.env.layout import LIMIT, Feature

MAX_REMEMBERED: Final = 2000  # parts of observations, of each kind


@final
class Entries:
    """The values of an observation that are not 0, which are about one in thirty."""

    def __init__(self, capacity: i64) -> None:
        self.places = vec[i64]([0] * capacity)
        self.values = vec[float]([0.0] * capacity)
        self.size: i64 = 0

    def put(self, row: i64, feature: Feature, value: float) -> None:
        if feature.factor == 0.0 and value > 0.0:
            value = 0.1 * math.log(1.0 + value)
        else:
            value *= feature.factor
        if value == 0.0:
            return
        if value > LIMIT:
            value = LIMIT
        elif value < -LIMIT:
            value = -LIMIT
        self.store(row + feature.offset, value)

    def count(self, row: i64, feature: Feature, value: i64) -> None:
        if value != 0:
            self.put(row, feature, float(value))

    def flag(self, row: i64, feature: Feature, raised: bool = True) -> None:
        if raised:
            self.store(row + feature.offset, 1.0)

    def copy(self, row: i64, part: "Entries") -> None:
        for at in range(part.size):
            self.store(row + part.places[at], part.values[at])

    def store(self, place: i64, value: float) -> None:
        at = self.size
        if at == len(self.places):
            self._grow()
        self.places[at] = place
        self.values[at] = value
        self.size = at + 1

    def _grow(self) -> None:
        self.places = extend(self.places[:], self.places)
        self.values = extend(self.values[:], self.values)
