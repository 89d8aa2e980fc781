"""Sampling error, at 95%."""

import math
from collections.abc import Mapping, Sequence

Z = 1.96


def wilson(hits: float, samples: int) -> tuple[float, float]:
    """The interval of a chance. Unlike the usual one, it has width when a thing never happened."""
    share, pull = hits / samples, Z * Z / samples
    centre = (share + pull / 2) / (1 + pull)
    reach = Z * math.sqrt(share * (1 - share) / samples + pull / (4 * samples)) / (1 + pull)
    return 0.0 if hits == 0 else max(0.0, centre - reach), 1.0 if hits == samples else min(1.0, centre + reach)


def paired(groups: Sequence[Sequence[float]]) -> tuple[float, float]:
    """The interval of a mean score from 0 to 1, where the games of a group are not independent.

    Each group is one sample. As in Agresti and Coull's interval, about two of each extreme are added, so that it has
    width when all groups agree.
    """
    most = max(map(len, groups), default=1)
    samples = [(sum(group) / len(group), len(group) / most) for group in groups] + [(0.0, Z * Z / 2), (1.0, Z * Z / 2)]
    size = sum(weight for _, weight in samples)
    centre = sum(mean * weight for mean, weight in samples) / size
    reach = Z * math.sqrt(sum((mean - centre) ** 2 * weight for mean, weight in samples)) / size
    return (max(0.0, centre - reach), min(1.0, centre + reach)) if groups else (0.0, 1.0)


def mean_and_error(times: Mapping[int, int]) -> tuple[float, float]:
    """Of values, each seen so many times."""
    samples = sum(times.values())
    mean = sum(value * count for value, count in times.items()) / samples
    squares = sum((value - mean) ** 2 * count for value, count in times.items())
    return mean, Z * math.sqrt(squares / max(1, samples - 1) / samples)
