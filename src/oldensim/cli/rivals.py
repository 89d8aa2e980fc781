"""The figures of `advise` and `optimise` as text."""

from typing import Any

from oldensim.analysis.figures import percent
from oldensim.speech import later, tr
from oldensim.speech.joining import aside

WIDE = 130  # so that no interval is broken over two lines
_ENDED = {
    "interrupted": later("{battles} had finished at Ctrl-C"),
    "failed": later("{battles} had finished before the failure"),
}


def so_many(battles: int) -> str:
    return tr("{count:,} battles", count=battles)


def ended(battles: str, stopped: str | None) -> str:
    """Says so, if the run ended early."""
    return tr(_ENDED[stopped], battles=battles) if stopped in _ENDED else battles


def interval(figures: dict[str, float], form: str, value: str | None = None) -> str:
    low, high = format(figures["low"], form), format(figures["high"], form)
    return aside(value or format(figures["value"], form), tr("{low} to {high}", low=low, high=high))


def heads(cut_off: bool) -> list[str]:
    return [tr("Wins"), tr("Creatures lost"), tr("Gold lost"), tr("Battles"), *[tr("Cut off")] * cut_off]


def cells(figures: dict[str, Any], cut_off: bool) -> list[str]:
    counts = [f"{figures['battles']:,}", *[f"{figures['truncated']:,}"] * cut_off]
    if not figures["battles"]:
        return ["", "", "", *counts]
    chance, creatures, gold = figures["chance"], figures["creatures"], figures["gold"]
    return [
        f"{percent(chance['value'], 1)} ({100 * chance['low']:.1f}-{100 * chance['high']:.1f})",
        f"{creatures['mean']:,.1f} +/- {creatures['error']:,.1f}",
        f"{gold['mean']:,.0f} +/- {gold['error']:,.0f}",
        *counts,
    ]
