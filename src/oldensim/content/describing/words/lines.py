"""A description: lines with lines under them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from oldensim.content.describing.words.phrases import (
    chinese,
    joined,
    mark,
    typeset,
)
from oldensim.content.packs import Key
from oldensim.speech.joining import series

_SHORT = 100
_ID = re.compile(r"[a-z]+[_.]\w")  # it keeps its case, so that it can be typed back


@dataclass(frozen=True)
class Line:
    text: str = ""
    parts: tuple["Line", ...] = ()
    label: str = ""  # what it is about, by which two versions of it are matched
    about: Key | None = None  # a row that it mentions, to be described under it
    subject: str = ""  # a short name for what is described under it
    terse: bool = False  # its parts are a list, such as stats
    level: int = 0  # it is this level of a spell, skill, artifact or law

    def __post_init__(self) -> None:
        for name in ("text", "label"):
            object.__setattr__(self, name, typeset(getattr(self, name)))

    def heading(self) -> str:
        return joined([self.label, self.text], ": ")

    def whole(self) -> str:
        """With all its parts, on one line."""
        parts = mark(", " if self.terse else "; ").join(part.whole() for part in self.parts)
        return joined([self.heading(), parts], "; " if self.label and self.text else ": ")

    def to_json(self) -> dict[str, object]:
        return {"label": self.label, "text": self.text, "parts": [part.to_json() for part in self.parts]}


def terse(label: str, words: Iterable[str]) -> list[Line]:
    """Nothing if there are no words."""
    parts = tuple(map(Line, words))
    return [Line(label=label, parts=parts, terse=True)] if parts else []


def roll(label: str, names: Iterable[str]) -> list[Line]:
    """As `terse`, for names, between which Chinese has another comma."""
    return terse(label, filter(None, [series(names)]) if chinese() else names)


def laid_out(lines: Iterable[Line], depth: int = 0) -> Iterator[tuple[int, str]]:
    """Each line of text with its depth. A line keeps a few short parts beside it."""
    short = _SHORT // 2 if chinese() else _SHORT  # a character takes two columns
    for line in lines:
        flat = all((part.terse or not part.parts) and not part.label for part in line.parts)
        beside = line.terse or not line.parts or (flat and len(line.whole()) <= short)
        text = line.whole() if beside else line.heading() + ("" if line.label and line.text else mark(":"))
        yield depth, text if _ID.match(text) else text[:1].upper() + text[1:]
        yield from laid_out(() if beside else line.parts, depth + 1)
