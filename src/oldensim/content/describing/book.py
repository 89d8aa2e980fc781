"""Content as something to read rather than to play, so a refused row is open too."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from oldensim.content.catalog import Content
from oldensim.content.describing.words.phrases import (
    noted,
)
from oldensim.content.describing.words.terms import UNNAMED
from oldensim.content.game.imported import Fault
from oldensim.content.languages import in_language
from oldensim.content.packs import TABLES, Key, outline, parse_row
from oldensim.speech import later, speaking, tr

# Rows that exist for the sake of others. The rest are subjects: what a player asks about.
PARTS = ("abilities", "statuses", "objects", "passives", "patterns")
_FIRST = ("creatures", "spells", "heroes", "skills", "subskills", "artifacts", "laws", "sites")
SUBJECTS = (*_FIRST, *(table for table in TABLES if table not in _FIRST + PARTS))
EVERY_HERO = ("passives", "hero")  # no row links to it, and every battle uses it
PLAIN = ("creatures", "plain")
_TAKE_TAGS = {"immune", "dealt", "taken", "against", "pierce", "tag"}
_FILTERS = {"triggers", "who", "hits", "only", "to", "subject", "other", "among"}
_KINDS = {"subskills": "sub-skill", "subclasses": "sub-class", "bonuses": "hero bonus"}
_NAMELESS = {
    "abilities": later("kind::ability"),
    "statuses": later("kind::status"),
    "objects": later("kind::object"),
    "passives": later("kind::passive"),
    "patterns": later("kind::pattern"),
    "bonuses": later("kind::hero bonus"),
    "artifacts": later("kind::artifact"),
}


def kind_of(table: str) -> str:
    return _KINDS.get(table) or re.sub(r"(?<=[os])es$|s$", "", table.replace("ies", "y")).replace("_", " ")


def kind_name(table: str) -> str:
    """As `kind_of`, in the language being spoken, for the tables that have rows with no name."""
    return tr(_NAMELESS[table]) if table in _NAMELESS else kind_of(table)


def _heeded(value: object, under: str, *, wanted: bool = False) -> Iterator[str]:
    if isinstance(value, dict):
        for name, item in value.items():
            yield from [name] if wanted else []
            if name != "names":
                takes = wanted or name in _TAKE_TAGS or (name == "tags" and under in _FILTERS)
                yield from _heeded(item, name, wanted=takes)
    elif isinstance(value, list):
        for item in value:
            yield from _heeded(item, under, wanted=wanted)
    elif wanted and isinstance(value, str):
        yield value


class Book:
    def __init__(self, content: Content, language: str = "en", *, names_from: "Book | None" = None) -> None:
        self.content, self.data, self.language = content, content.data, language
        self._names_from = names_from
        self._rows: dict[Key, Any] = {}

    def __contains__(self, key: Key) -> bool:
        return key[1] in self.data[key[0]]

    def subjects(self) -> Iterator[Key]:
        yield from ((table, id) for table in SUBJECTS for id in self.data[table])
        yield EVERY_HERO

    def row(self, key: Key) -> Any:
        """None if it is too faulty to read."""
        if self.content.stock is None:
            return getattr(self.content.pack, key[0]).get(key[1])
        if key not in self._rows:
            whole = key in self and all(fault.key for fault in self.faults(key))
            self._rows[key] = parse_row(*key, self.data[key[0]][key[1]]) if whole else None
        return self._rows[key]

    def faults(self, key: Key) -> list[Fault]:
        return self.content.stock.faults[key[0]].get(key[1], []) if self.content.stock else []

    def title(self, key: Key) -> str:
        """Empty if it has no name."""
        if self._names_from is not None and key in self._names_from:
            return self._names_from.title(key)
        names = self.data[key[0]].get(key[1], {}).get("names", {})
        if not names.get(self.language) and (ours := UNNAMED.get(key[0], {}).get(key[1])):
            with speaking(self.language):
                return tr(ours)
        return self.title_in(names)

    def title_in(self, names: dict[str, str]) -> str:
        return in_language(names, self.language)

    def name(self, table: str, id: str) -> str:
        return self.title((table, id)) or id

    def called(self, key: Key) -> str:
        """With what finds it again."""
        return noted(self.title(key) or kind_name(key[0]), ".".join(key))

    def distinct(self, key: Key) -> str:
        """Its name, and its id too if another subject has that name."""
        return self.called(key) if self._namesakes[self.name(*key)] > 1 else self.name(*key)

    def kin(self, key: Key) -> set[str]:
        """The ids of the rows in its table that have its name."""
        return {id for id in self.data[key[0]] if self.name(key[0], id) == self.name(*key)}

    def brief(self, key: Key) -> dict[str, str]:
        return {"table": key[0], "id": key[1], "name": self.name(*key)}

    def with_parts(self, key: Key) -> list[Key]:
        """The row, and then the parts that it leads to without passing through another subject."""
        found = [key]
        for each in found:
            found += [link for link in self._links(each) if link[0] in PARTS and link in self and link not in found]
        return found

    def owners(self, key: Key) -> list[Key]:
        """The subjects that have this part."""
        return [owner for owner in self._owners.get(key, ()) if owner != key]

    def sets_of(self, key: Key) -> list[Key]:
        sets = self.data["artifact_sets"] if key[0] == "artifacts" else {}
        return [("artifact_sets", id) for id, row in sets.items() if key[1] in row.get("artifacts", ())]

    def culprit(self, key: Key) -> Key | None:
        """The faulty row for which this one is refused. A set takes its pieces with it."""
        culprits = self.content.stock.culprits if self.content.stock else {}
        return next((culprits[each] for each in (key, *self.sets_of(key)) if each in culprits), None)

    def refusal(self, key: Key) -> str | None:
        return next(filter(None, (self.content.refusal(*each) for each in (key, *self.sets_of(key)))), None)

    @cached_property
    def heeded_tags(self) -> set[str]:
        """Those that a modifier, filter, trigger or effect looks for. The others make no difference."""
        return set(_heeded(self.data, ""))

    @cached_property
    def _namesakes(self) -> Counter[str]:
        return Counter(self.name(*key) for key in self.subjects())

    @cached_property
    def _owners(self) -> dict[Key, list[Key]]:
        owners: dict[Key, list[Key]] = {}
        for subject in self.subjects():
            for part in self.with_parts(subject):
                owners.setdefault(part, []).append(subject)
        return owners

    def _links(self, key: Key) -> list[Key]:
        stock = self.content.stock
        known = stock.outlines[key[0]].get(key[1]) if stock else outline(self.row(key))
        return list(known.links) if known else []
