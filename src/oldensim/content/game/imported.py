"""What the importer makes of an archive."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Fault:
    """Why a row cannot be played.

    With a `key`, that key is unknown, and the row is whole without it: a user may declare it harmless.
    With none, the row may hold only its names; an artifact set also keeps its `artifacts`, by which it is found.
    """

    file: str
    reason: str
    key: str | None = None


@dataclass(frozen=True)
class Imported:
    """Each part is by table and id."""

    tables: dict[str, dict[str, dict[str, Any]]]  # plain data, as `parse_pack` reads it
    faults: dict[str, dict[str, list[Fault]]]  # a row's own, not those of the rows that it links to
    prints: dict[str, dict[str, str]]  # short hashes of the game's data, to tell drift
