"""Finding a row by its id or by its name in any language, however it is typed."""

import unicodedata
from collections.abc import Iterable, Mapping
from typing import Protocol

from oldensim.errors import BadInput, unknown


class Named(Protocol):
    @property
    def names(self) -> dict[str, str]: ...


def fold(name: str) -> str:
    """Case, spacing, apostrophes and hyphens make no difference to a name."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", name).casefold()))


def display(row: Named, key: str) -> str:
    return row.names.get("en", key)


def find(kind: str, name: str, rows: Mapping[str, Named]) -> str:
    """The id of the one row that goes by this name."""
    if name in rows:
        return name
    wanted = fold(name)
    # A display name wins over a loosely typed id: players know the names.
    found = [key for key, row in rows.items() if wanted in map(fold, row.names.values())]
    found = found or [key for key in rows if fold(key) == wanted]
    if len(found) > 1:
        raise BadInput(f"{kind} {name!r} could be any of {', '.join(found)}; give one of these ids")
    if not found:
        raise BadInput(unknown(kind, name, _spellings(rows)))
    return found[0]


def _spellings(rows: Mapping[str, Named]) -> Iterable[str]:
    for key, row in rows.items():
        yield key
        yield from row.names.values()
