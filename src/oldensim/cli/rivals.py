"""The figures of `advise` and `optimise` as text."""

from typing import Any

from oldensim.analysis.wording import percent

WIDE = 130  # so that no interval is broken over two lines
ENDED = {"interrupted": " had finished at Ctrl-C", "failed": " had finished before the failure"}


def heads(cut_off: bool) -> list[str]:
    return ["Wins", "Creatures lost", "Gold lost", "Battles", *["Cut off"] * cut_off]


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
