"""The levels of a spell, skill, artifact or law told at once, as in "deals 30/40/50 damage"."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from oldensim.content.describing.words.lines import Line
from oldensim.content.describing.words.phrases import (
    at_levels,
)
from oldensim.content.describing.words.voice import EACH_TARGET, TARGET
from oldensim.speech import tr

NUMBER = re.compile(r"(?<![\w.])(?:(?<![\d%])[+-])?\d+(?:\.\d+)?(?!\w)")


def skeleton(text: str) -> str:
    """The same for two sentences that differ only in their numbers, and in what is singular or plural."""
    return re.sub(r"e?s?\b", "", NUMBER.sub("#", text).replace(tr(EACH_TARGET), tr(TARGET)))


def together(lines: Sequence[Line]) -> list[Line]:
    levels = {line.level: line.parts for line in lines if line.level}
    return [line for line in lines if not line.level] + _merged(levels)


def _merged(levels: dict[int, tuple[Line, ...]]) -> list[Line]:
    order: list[tuple[str, int]] = []
    alike: dict[tuple[str, int], dict[int, Line]] = {}
    for level, lines in levels.items():
        met: Counter[str] = Counter()
        keys = []
        for line in lines:
            met[shape := skeleton(line.heading())] += 1
            keys.append((shape, met[shape]))
            alike.setdefault(keys[-1], {})[level] = line
        for at, key in enumerate(keys):
            if key not in order:  # before the next line that an earlier level has too
                following = next((order.index(each) for each in keys[at:] if each in order), len(order))
                order.insert(following, key)
    return [_one(alike[key], len(levels)) for key in order]


def _one(by_level: dict[int, Line], levels: int) -> Line:
    first = next(iter(by_level.values()))
    label = _spliced([line.label for line in by_level.values()])
    text = _spliced([line.text for line in by_level.values()])
    if len(by_level) < levels:
        text = tr("only::{text} [{levels}]", text=text, levels=at_levels(list(by_level))).strip()
    parts = _merged({level: line.parts for level, line in by_level.items()})
    return replace(first, label=label, text=text, parts=tuple(parts))


def _spliced(texts: list[str]) -> str:
    columns = iter(zip(*(NUMBER.findall(text) for text in texts), strict=False))

    def splice(match: re.Match[str]) -> str:
        column = next(columns, (match[0],))
        return column[0] if len(set(column)) == 1 else "/".join(column)

    return NUMBER.sub(splice, max(texts, key=lambda text: len(NUMBER.sub("", text))))
