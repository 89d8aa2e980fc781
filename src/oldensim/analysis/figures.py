"""Chances, means and losses as short text."""

import math
from collections.abc import Sequence

from oldensim.analysis.results import Estimate, Loss, Spread
from oldensim.speech import tr

_MOST_BINS = 10


def percent(chance: float, digits: int = 0) -> str:
    """Only what never or always happened reads 0% or 100%."""
    least = 10.0 ** (-2 - digits)
    if 0 < chance < least or 1 - least < chance < 1:
        return f"<{least:.{digits}%}" if chance < 0.5 else f">{1 - least:.{digits}%}"
    return f"{chance:.{digits if 0 < chance < 1 else 0}%}"


def chance(estimate: Estimate) -> str:
    return percent(estimate.value, 1) + (f" +/- {max(estimate.error, 0.001):.1%}" if estimate.error else "")


def mean(estimate: Estimate) -> str:
    if not estimate.error:
        return f"{estimate.value:.0f}"
    return f"{estimate.value:.2f} +/- {max(estimate.error, 0.01):.2f}"


def short(number: int) -> str:
    """In at most five characters and a sign."""
    if abs(number) < 100_000:
        return str(number)
    power = int(math.log10(abs(number) * 1.0005)) // 3
    return f"{number / 1000**power:.3g}{'kMGTPEZ'[power - 1]}"


def span(numbers: Sequence[int]) -> str:
    """From the least to the most. A gain is a negative loss, and is written with a plus."""
    low, high = min(numbers), max(numbers)
    if low >= 0:
        return short(low) if low == high else f"{short(low)}-{short(high)}"
    if high <= 0:
        return "+" + span([-low, -high])
    return tr("+{gain} to {loss}", gain=short(-low), loss=short(high))


def losses(runs: Sequence[Loss]) -> str:
    """Creatures, and HP in brackets. Empty if there are none."""
    if not any(loss.hp or loss.creatures for loss in runs):
        return ""
    return f"{span([loss.creatures for loss in runs])} ({span([loss.hp for loss in runs])})"


def histogram(spread: Spread) -> list[tuple[str, float]]:
    """The chance of each number lost or, if there are many, of each of some equal ranges."""
    least, most = min(spread.chances), max(spread.chances)
    # To lose none, or all, is much of the answer and is not to be blurred.
    first = [(0, 0)] * (least == 0)
    last = [(most, most)] * (most > 0 and spread.chances[most].value == max(c.value for c in spread.chances.values()))
    least, most = least + len(first), most - len(last)
    width = max(1, math.ceil((most - least + 1) / _MOST_BINS))
    bins = [*first, *((low, min(low + width - 1, most)) for low in range(least, most + 1, width)), *last]
    return [
        (
            span([low, high]) if low < 0 else f"{low}-{high}" if low < high else str(low),
            round(sum(each.value for lost, each in spread.chances.items() if low <= lost <= high), 9),
        )
        for low, high in bins
    ]
