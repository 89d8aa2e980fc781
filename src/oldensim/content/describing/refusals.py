"""Refused content, gathered by what would mend it."""

from collections.abc import Iterable

from oldensim.content.describing.book import EVERY_HERO, Book
from oldensim.content.describing.words.lines import Line
from oldensim.content.describing.words.phrases import some
from oldensim.content.packs import Key

_MAX_NAMED = 30


def by_cause(book: Book, refused: Iterable[Key]) -> list[Line]:
    causes: dict[str, dict[Key, list[Key]]] = {}
    for key in refused:
        culprit = book.culprit(key) or key
        unknown = sorted({fault.key or "" for fault in book.faults(culprit)})
        cause = f"unknown key {', '.join(unknown)}" if all(unknown) else ".".join(culprit)
        causes.setdefault(cause, {}).setdefault(culprit, []).append(key)
    return [_told(book, cause, victims) for cause, victims in causes.items()]


def to_json(book: Book, refused: Iterable[Key]) -> list[dict[str, object]]:
    return [
        {**book.brief(key), "culprit": book.brief(book.culprit(key) or key), "reason": book.refusal(key)}
        for key in refused
    ]


def _told(book: Book, cause: str, victims: dict[Key, list[Key]]) -> Line:
    first, *more = victims
    names = ["every battle" if key == EVERY_HERO else book.distinct(key) for keys in victims.values() for key in keys]
    parts = [Line(book.refusal(first) or "")]
    parts += [Line(f"the same {cause} is in {some(['.'.join(key) for key in more])}")] if more else []
    return Line(some(names, _MAX_NAMED), tuple(parts))
