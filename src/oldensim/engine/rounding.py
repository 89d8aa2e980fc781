"""Rounding as exact arithmetic would do it, and as the game's single precision does."""

from typing import Final

from mypy_extensions import i64

_LARGEST: Final = 1e15  # whole numbers are exact up to here, and sums of them fit in 64 bits
# Adding one of these and taking it away drops the digits that the sum has no room for.
_GRID: Final = 6442450944.0  # 1.5 x 2**32
_WHOLE: Final = 6755399441055744.0  # 1.5 x 2**52


def _settled(value: float) -> float:
    """Snap to a millionth, so that 1000 x 1.15 is 1150 and not a hair below."""
    return (max(-_LARGEST, min(value, _LARGEST)) + _GRID) - _GRID


def rounded(value: float) -> float:
    """Halves go to the even number."""
    return (_settled(value) + _WHOLE) - _WHOLE


def floored(value: float) -> float:
    whole = rounded(value)
    return whole - 1.0 if whole > _settled(value) else whole


def truncated(value: float) -> float:
    if value < 0.0:
        return -floored(-value)
    return floored(value)


def nearest(value: float) -> i64:
    return int(rounded(value))


def down(value: float) -> i64:
    return int(floored(value))


def up(value: float) -> i64:
    return -down(-value)


def f32(value: float) -> float:
    """The nearest single-precision number, by Veltkamp's splitting."""
    scaled = value * 536870913.0
    return scaled - (scaled - value)
