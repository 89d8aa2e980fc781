"""Sampling error, at 95%."""

import math
from collections.abc import Mapping

Z = 1.96


def wilson(hits: float, samples: int) -> tuple[float, float]:
    """The interval of a chance. Unlike the usual one, it has width when a thing never happened."""
    share, pull = hits / samples, Z * Z / samples
    centre = (share + pull / 2) / (1 + pull)
    reach = Z * math.sqrt(share * (1 - share) / samples + pull / (4 * samples)) / (1 + pull)
    return max(0.0, centre - reach), min(1.0, centre + reach)


def mean_and_error(times: Mapping[int, int]) -> tuple[float, float]:
    """Of values, each seen so many times."""
    samples = sum(times.values())
    mean = sum(value * count for value, count in times.items()) / samples
    squares = sum((value - mean) ** 2 * count for value, count in times.items())
    return mean, Z * math.sqrt(squares / max(1, samples - 1) / samples)
