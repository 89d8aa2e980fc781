"""Putting words together, with the punctuation of the language being spoken."""

import re
from collections.abc import Iterable

from oldensim.speech import language, tr

_GAP = r"(?<=[\u4e00-\u9fff”）]) (?=[\u4e00-\u9fff“])"


def series(items: Iterable[object]) -> str:
    """Things, with no "and"."""
    return tr("between things::, ").join(map(str, items))


def listed(items: Iterable[object]) -> str:
    *others, last = map(str, items)
    return tr("{others} and {last}", others=series(others), last=last) if others else last


def clauses(parts: Iterable[str]) -> str:
    return tr("between clauses::, ").join(parts)


def statements(parts: Iterable[str]) -> str:
    return tr("between statements::; ").join(parts)


def sentences(parts: Iterable[str]) -> str:
    """Each has its own full stop."""
    return tr("between sentences:: ").join(parts)


def stopped(sentence: str) -> str:
    return tr("{sentence}.", sentence=sentence)


def headed(head: object, rest: object) -> str:
    return tr("{head}: {rest}", head=head, rest=rest)


def aside(said: object, remark: object) -> str:
    return tr("{said} ({remark})", said=said, remark=remark)


def closed_up(text: str) -> str:
    """Chinese sets a space beside a name only where that begins or ends in a Latin letter or a digit."""
    return re.sub(_GAP, "", text) if language() == "zh" else text


def side_name(side: str) -> str:
    return tr("side::left" if side == "left" else "side::right")


def hero_of(side: str) -> str:
    return tr("the {side} hero", side=side_name(side))
