"""Rounding as exact arithmetic would do it, and as the game's single precision does."""

import math
from typing import Final

from mypy_extensions import i64

_LARGEST: Final = 1e15  # whole numbers are exact up to here, and sums of them fit in 64 bits
_GRID: Final = 4294967296.0


def _settled(value: float) -> float:
    """Snap to a millionth, so that 1000 x 1.15 is 1150 and not a hair below."""
    return (max(-_LARGEST, min(value, _LARGEST)) + _GRID) - _GRID


def down(value: float) -> i64:
    return math.floor(_settled(value))


def up(value: float) -> i64:
    return math.ceil(_settled(value))


def nearest(value: float) -> i64:
    """Halves go to the even number."""
    return round(_settled(value))


def f32(value: float) -> float:
    """The nearest single-precision number, by Veltkamp's splitting."""
    scaled = value * 536870913.0
    return scaled - (scaled - value)
