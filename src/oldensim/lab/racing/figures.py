"""What a rival's endings say, alone and beside another's on the same seeds."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from oldensim.analysis.intervals import Z, wilson
from oldensim.lab.racing.legs import Ending

ENOUGH = 8  # battles, below which a spread says nothing


class Mean(NamedTuple):
    value: float
    deviation: float  # its standard error
    samples: int

    def reach(self, z: float = Z) -> float:
        """Widened for few samples, about as Student's t is."""
        widening = (z * z + 1) / (4 * max(1, self.samples - 1))
        return z * self.deviation * (1 + widening + 1.4 * widening**2)

    def is_above_zero(self, z: float = Z) -> bool:
        return self.samples >= ENOUGH and self.value > self.reach(z)

    def to_json(self) -> dict[str, float]:
        return {"value": self.value, "low": self.value - self.reach(), "high": self.value + self.reach()}


def mean(values: Sequence[float]) -> Mean:
    size = len(values)
    value = math.fsum(values) / max(1, size)
    squares = math.fsum((each - value) ** 2 for each in values)
    return Mean(value, math.sqrt(squares / max(1, size * (size - 1))), size)


class Gap:
    """One rival less another, on the seeds that both have played."""

    def __init__(self, ones: Sequence[Ending], others: Sequence[Ending]) -> None:
        pairs = list(zip(ones, others, strict=False))
        wins = [(one.outcome == "win") - (other.outcome == "win") for one, other in pairs]
        # One of each is added, so that the interval has width where the two never differed.
        self.chance = Mean(mean(wins).value, mean([*wins, 1, -1]).deviation, len(pairs))
        self.gold = mean([one.gold - other.gold for one, other in pairs])
        self.merit = mean([one.merit - other.merit for one, other in pairs])

    def to_json(self) -> dict[str, Any] | None:
        if not self.chance.samples:
            return None
        chance = {key: max(-1.0, min(value, 1.0)) for key, value in self.chance.to_json().items()}
        return {"battles": self.chance.samples, "chance": chance, "gold": self.gold.to_json()}


def wins(endings: Sequence[Ending]) -> int:
    return sum(each.outcome == "win" for each in endings)


def interval(endings: Sequence[Ending]) -> tuple[float, float]:
    """Of the chance to win."""
    return wilson(wins(endings), len(endings)) if endings else (0.0, 1.0)


def summary(endings: Sequence[Ending], gold_gone: int = 0, creatures_gone: int = 0) -> dict[str, Any]:
    """What was gone before the battles began is not counted as lost."""
    times = Counter(each.outcome for each in endings)
    counts = {"battles": len(endings), "wins": times["win"], "draws": times["draw"], "truncated": times["truncated"]}
    if not endings:
        return counts | dict.fromkeys(["chance", "gold", "creatures"])
    low, high = interval(endings)
    return counts | {
        "chance": {"value": times["win"] / len(endings), "low": low, "high": high},
        "gold": loss([each.gold - gold_gone for each in endings]),
        "creatures": loss([sum(each.lost) - creatures_gone for each in endings]),
    }


def loss(values: Sequence[int]) -> dict[str, float]:
    found = mean(values)
    return {"mean": found.value, "error": found.reach()}
