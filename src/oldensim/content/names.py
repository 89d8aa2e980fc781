"""Finding a word, a key or a row, however it is typed."""

import unicodedata
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from typing import Any, Protocol

from oldensim.content.rows import Rows
from oldensim.errors import BadInput, kind_name, unknown
from oldensim.speech import language, tr
from oldensim.speech.joining import series

_LONGEST = 1000  # no word is longer, and folding one would take time and stay in the cache


class Named(Protocol):
    @property
    def names(self) -> dict[str, str]: ...


@lru_cache(maxsize=2**16)  # each look-up folds a table's names in every language
def fold(name: str) -> str:
    """Case, spacing, apostrophes, hyphens and British or American spelling make no difference to a name."""
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", name).casefold()))
    return letters.replace("fense", "fence").replace("armour", "armor")


class Words:
    """The words that may stand in some place."""

    def __init__(self, kind: str, words: Iterable[str]) -> None:
        self.kind = kind
        self.words = dict.fromkeys(words)

    @cached_property
    def _folded(self) -> dict[str, list[str]]:
        folded: dict[str, list[str]] = {}
        for word in self.words:
            folded.setdefault(fold(word) or word, []).append(word)
        return folded

    def respell(self, typed: str) -> str:
        """The word that was meant. Anything else is left as it was typed."""
        if typed in self.words or len(typed) > _LONGEST:
            return typed
        found = self._folded.get(fold(typed), [typed])
        if len(found) > 1:
            raise BadInput(
                tr(
                    "{kind} {name!r} could be any of {names}; type it exactly",
                    kind=kind_name(self.kind),
                    name=typed,
                    names=series(found),
                )
            )
        return found[0]

    def require(self, typed: object) -> str:
        word = self.respell(str(typed))
        if word not in self.words:
            raise BadInput(unknown(self.kind, word, self.words))
        return word

    def keys_of(self, table: Mapping[Any, Any], *, required: bool = True) -> dict[str, Any]:
        """The table with its keys spelt as these words."""
        spelt: dict[str, Any] = {}
        for typed, value in table.items():
            key = self.require(typed) if required else self.respell(str(typed))
            if key in spelt:
                raise BadInput(tr("the {kind} {name!r} is given twice", kind=kind_name(self.kind), name=key))
            spelt[key] = value
        return spelt


def display(row: Named, key: str) -> str:
    return row.names.get("en", key)


def spoken(row: Named, key: str) -> str:
    """Its name for a message. What is stored or compared takes `display`."""
    return row.names.get(language()) or display(row, key)


def find(kind: str, name: str, rows: Mapping[str, Named]) -> str:
    """The id of the one row that goes by this name."""
    found = matches(name, rows)
    if len(found) > 1:
        raise BadInput(
            tr(
                "{kind} {name!r} could be any of {names}; give one of these ids",
                kind=kind_name(kind),
                name=name,
                names=series(found),
            )
        )
    if not found:
        known = titles(rows)
        raise BadInput(unknown(kind, name, spellings(known), [spoken(row, key) for key, row in known.items()]))
    return found[0]


def matches(name: str, rows: Mapping[str, Named]) -> list[str]:
    """The ids of the rows that fit this name best."""
    if name in rows:
        return [name]
    wanted, known = fold(name), titles(rows)
    # A display name wins over a loosely typed id: players know the names.
    found = [key for key, row in known.items() if wanted in map(fold, row.names.values())]
    found = [key for key in found if fold(display(known[key], key)) == wanted] or found
    found = [key for key in found if not getattr(known[key], "variant", False)] or found
    found = found or [key for key, row in known.items() if wanted in map(fold, _aliases(row))]
    return found or [key for key in rows if fold(key) == wanted]


def titles(rows: Mapping[str, Named]) -> Mapping[str, Named]:
    """What each row is called, refused or not. No row of the game's is read for it."""
    return rows.titles if isinstance(rows, Rows) else rows


def spellings(rows: Mapping[str, Named]) -> Iterable[str]:
    for key, row in rows.items():
        yield from (key, *row.names.values(), *_aliases(row))


def _aliases(row: Named) -> Iterable[str]:
    return getattr(row, "aliases", ())  # not everything with a name is a row
