"""How one description differs from another."""

from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher

from oldensim.content.describing.words.levels import skeleton
from oldensim.content.describing.words.lines import Line

_ALIKE = 0.6  # the share of their words that two sentences have in common, if one is to be the other reworded


def changes(
    old: Sequence[Line], new: Sequence[Line], path: tuple[str, ...] = ()
) -> Iterator[tuple[tuple[str, ...], str]]:
    """Each change, with the headings that it comes under."""
    for before, after in _paired(list(old), list(new)):
        if before is None or after is None:
            yield from (
                (path, f"{word}: {line.whole()}") for word, line in (("added", after), ("removed", before)) if line
            )
            continue
        inner = path + ((after.label,) if after.label and after.label != "stats" else ())
        if before.text != after.text:
            yield inner, _edited(before.text, after.text)
        under = (after.subject or after.text,) if after.text and not after.label else ()
        yield from changes(before.parts, after.parts, inner + under)


def _paired(old: list[Line], new: list[Line]) -> list[tuple[Line | None, Line | None]]:
    tests: list[Callable[[Line, Line], bool]] = [
        lambda a, b: a.whole() == b.whole(),
        lambda a, b: a.text == b.text,
        lambda a, b: bool(a.label) or skeleton(a.text) == skeleton(b.text),
        lambda a, b: SequenceMatcher(None, a.text.split(), b.text.split()).ratio() >= _ALIKE,
    ]
    partners: dict[int, Line] = {}
    for test in tests:
        for at, line in enumerate(new):
            fitting = (n for n, each in enumerate(old) if each.label == line.label and test(each, line))
            if at not in partners and (found := next(fitting, None)) is not None:
                partners[at] = old.pop(found)
    return [*((partners.get(at), line) for at, line in enumerate(new)), *((line, None) for line in old)]


def _edited(old: str, new: str) -> str:
    """Such as "attack 18 -> 20"."""
    before, after = old.split(), new.split()
    if skeleton(old) != skeleton(new) or len(before) != len(after):
        return f"{old or 'nothing'} -> {new or 'nothing'}"
    words = []
    for was, now in zip(before, after, strict=True):
        same = was == now or not any(map(str.isdigit, now))
        words.append(now if same else f"{was.rstrip(',)')} -> {now.lstrip('(')}")
    return " ".join(words)
