"""How the game's battle data differs from the snapshot that the rules were checked against."""

import tomllib
from dataclasses import dataclass
from importlib.resources import files

from oldensim.content.describing.book import Book, kind_of
from oldensim.content.describing.words.lines import Line
from oldensim.content.describing.words.phrases import some
from oldensim.content.packs import TABLES, Key

SNAPSHOT = "snapshot.toml"


@dataclass(frozen=True)
class Drift:
    book: Book
    snapshot: str  # the id of its version
    rows: dict[str, list[Key]]  # those "changed", "new" and "gone"

    def any(self) -> bool:
        return any(self.rows.values())

    def lines(self) -> list[Line]:
        against = f"version {self.snapshot}, which the rules were checked against"
        if not self.any():
            return [Line(f"none: the battle data is that of {against}", label="drift")]
        parts = [Line("", tuple(map(self._named, keys)), how) for how, keys in self.rows.items() if keys]
        return [Line(f"the battle data differs from {against}", tuple(parts), "drift")]

    def to_json(self) -> dict[str, object]:
        brief, owners = self.book.brief, self.book.owners
        rows = {
            how: [brief(key) | {"used_by": list(map(brief, owners(key)))} for key in keys]
            for how, keys in self.rows.items()
        }
        return {"snapshot": self.snapshot, **rows}

    def _named(self, key: Key) -> Line:
        owners = [self.book.name(*owner) for owner in self.book.owners(key)]
        return Line(self.book.name(*key) + (f", used by {some(owners)}" if owners else ""), label=kind_of(key[0]))


def drift(book: Book) -> Drift | None:
    """None for the starter pack, which is not the game's data."""
    if book.content.imported is None:
        return None
    snapshot = tomllib.loads((files("oldensim.content.describing") / SNAPSHOT).read_text(encoding="utf-8"))
    then, now = (
        {(table, id): hash for table in TABLES for id, hash in prints.get(table, {}).items()}
        for prints in (snapshot, book.content.imported.prints)
    )
    rows = {
        "changed": [key for key in now if then.get(key, now[key]) != now[key]],
        "new": [key for key in now if key not in then],
        "gone": [key for key in then if key not in now],
    }
    return Drift(book, snapshot["version"], rows)
