"""What differs between two contents, subject by subject."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from oldensim.content.describing import refusals
from oldensim.content.describing.book import Book, kind_of
from oldensim.content.describing.words.changes import changes
from oldensim.content.describing.words.lines import Line
from oldensim.content.describing.words.phrases import (
    at_levels,
    some,
)
from oldensim.content.describing.words.rows import describe, passives_pooled
from oldensim.content.files import place
from oldensim.content.packs import Key, to_data
from oldensim.speech import speaking

_PRESENTATION = ("names", "aliases", "variant", "guesses")
_WIDESPREAD = 6  # a change to so many rows is told once
Change = tuple[str, str]  # where in the row, and what


@dataclass(frozen=True)
class Comparison:
    old: Book
    new: Book
    changed: dict[Key, list[Change]]
    added: list[Key]
    removed: list[Key]
    refused: list[Key]  # now, and not before
    restored: list[Key]

    def lines(self) -> list[Line]:
        old, new = self.old, self.new
        sections = {
            "changed": self._changed(),
            "new": _by_kind(new, self.added),
            "removed": _by_kind(old, self.removed),
            "newly refused": refusals.by_cause(new, self.refused),
            "no longer refused": _by_kind(new, self.restored),
        }
        lines = [Line("", tuple(parts), label) for label, parts in sections.items() if parts]
        return lines or [Line("nothing that bears on a battle differs")]

    def to_json(self) -> dict[str, object]:
        brief = self.new.brief
        return {
            "changed": [
                brief(key) | {"changes": [{"where": where, "text": text} for where, text in found]}
                for key, found in self.changed.items()
            ],
            "added": list(map(brief, self.added)),
            "removed": list(map(self.old.brief, self.removed)),
            "refused": refusals.to_json(self.new, self.refused),
            "restored": list(map(brief, self.restored)),
        }

    def _changed(self) -> list[Line]:
        sharing: dict[Change, list[Key]] = {}
        for key, found in self.changed.items():
            for change in found:
                sharing.setdefault(change, []).append(key)
        wide = {change: keys for change, keys in sharing.items() if len(keys) >= _WIDESPREAD}
        told = [(some(list(map(self.new.distinct, keys)), 4), change) for change, keys in wide.items()]
        for key, found in self.changed.items():
            told += [(self.new.distinct(key), change) for change in found if change not in wide]
        return [Line(text, label=", ".join(filter(None, [names, where]))) for names, (where, text) in told]


@speaking("en")  # two versions of a sentence are matched word by word
def compare(old: Book, new: Book) -> Comparison:
    renamed = Book(old.content, new.language, names_from=new)  # so that a new name is no change
    kept = [key for key in new.subjects() if key in old]
    found = {key: _differences(renamed, new, key) for key in kept}
    return Comparison(
        old,
        new,
        changed={key: each for key, each in found.items() if each},
        added=[key for key in new.subjects() if key not in old],
        removed=[key for key in old.subjects() if key not in new],
        refused=[key for key in new.subjects() if new.culprit(key) and not old.culprit(key)],
        restored=[key for key in kept if old.culprit(key) and not new.culprit(key)],
    )


def _by_kind(book: Book, keys: list[Key]) -> list[Line]:
    return [Line(book.distinct(key), label=kind_of(key[0])) for key in keys]


def _differences(old: Book, new: Book, key: Key) -> list[Change]:
    if not all(book.row(part) for book in (old, new) for part in book.with_parts(key)):
        return []  # its refusal is the news
    before, after = _substance(old, key), _substance(new, key)
    if before == after:
        return []
    levels: dict[tuple[tuple[str, ...], str], list[int]] = {}
    old_lines, new_lines = passives_pooled(describe(old, key)), passives_pooled(describe(new, key))
    numbers = {line.label: line.level for line in new_lines if line.level}
    for path, text in changes(old_lines, new_lines):
        level = [numbers[path[0]]] if path and path[0] in numbers else []
        within = tuple(step for step in path[len(level) :] if step != new.name(*key))
        levels.setdefault((within, text), []).extend(level)
    told = [
        (", ".join([at_levels(sorted(set(at))), *path] if at else path), text) for (path, text), at in levels.items()
    ]
    return told or [("", f"a detail of the definition differs, at {next(_unlike(before, after, []))}")]


def _substance(book: Book, key: Key) -> list[Any]:
    """The row and its parts without their presentation, and with the parts' ids as their places in the list."""
    keys = book.with_parts(key)
    places = {id: f"#{at}" for at, (_, id) in enumerate(keys) if id != key[1]}

    def bare(value: Any) -> Any:
        if isinstance(value, dict):
            return {name: bare(item) for name, item in value.items() if name not in _PRESENTATION}
        if isinstance(value, list):
            return list(map(bare, value))
        return places.get(value, value)

    return [bare(to_data(book.row(each))) for each in keys]


def _unlike(old: Any, new: Any, steps: list[str | int]) -> Iterator[str]:
    if isinstance(old, dict) and isinstance(new, dict):
        for name in old | new:
            yield from _unlike(old.get(name), new.get(name), [*steps, name])
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for at, pair in enumerate(zip(old, new, strict=True)):
            yield from _unlike(pair[0], pair[1], [*steps, at])
    elif old != new:
        yield f"{place(steps[1:]) or 'its parts'}; `oldensim game show --toml` prints it"
