"""What the apps keep between runs, in one SQLite file: battles with all their lines, and named heroes and armies."""

import json
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from oldensim.content.game import home
from oldensim.content.languages import in_language
from oldensim.engine.state import SIDES
from oldensim.errors import BadInput
from oldensim.lab.hosting.bout import Bout
from oldensim.lab.hosting.chronicle import ALL
from oldensim.lab.hosting.lines import Lines
from oldensim.speech import language, tr

VERSION = 1
MAX_BOUTS = 500
MAX_NAMED = 500
_TABLES = f"""
create table if not exists bouts (id text primary key, changed real, place text, armies text, fault text, frame text);
create table if not exists steps (
    bout text references bouts on delete cascade, number integer, parent integer, step text, primary key (bout, number)
);
create table if not exists named (kind text, name text, value text, primary key (kind, name));
pragma user_version = {VERSION};
"""


class Missing(BadInput):
    """There is no such thing, or no longer."""


class Full(BadInput):
    """A limit on how many things there may be has been reached."""


@dataclass(frozen=True)
class Listed:
    id: str
    changed: float  # in seconds since 1970
    seats: dict[str, str]
    armies: dict[str, list[str]]
    steps: int
    outcome: str | None


class Shelf:
    def __init__(self, path: Path | None = None) -> None:
        self.path = path or home.folder("data") / "shelf.sqlite"
        home.prepare(self.path)
        with self._open() as db:
            if (version := db.execute("pragma user_version").fetchone()[0]) > VERSION:
                raise BadInput(f"{self.path}: it has format version {version}; this oldensim reads {VERSION}")
            db.executescript(_TABLES)

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        """One transaction."""
        try:
            with closing(sqlite3.connect(self.path)) as db, db:
                db.execute("pragma foreign_keys = on")
                yield db
        except sqlite3.Error as error:
            raise BadInput(tr("{path}: cannot be read or written: {error}", path=self.path, error=error)) from None

    def keep(self, bout: Bout) -> float:
        """Write what is new, and give the time of the change."""
        lines, now = bout.lines, time.time()
        place = {"seats": bout.seats, "open": bout.open, "tip": bout.line[-1].number, "at": bout.at}
        text = json.dumps(place | {"steps": len(bout.line) - 1, "outcome": bout.line[-1].outcome()})
        with self._open() as db:
            if not db.execute("update bouts set changed = ?, place = ? where id = ?", (now, text, bout.id)).rowcount:
                if db.execute("select count(*) from bouts").fetchone()[0] >= MAX_BOUTS:
                    raise Full(tr("{most} battles are kept already; delete some", most=MAX_BOUTS))
                row = bout.id, now, text, json.dumps(_armies(bout)), json.dumps(lines.fault), json.dumps(lines.frame)
                db.execute("insert into bouts values (?, ?, ?, ?, ?, ?)", row)
            (kept,) = db.execute("select coalesce(max(number), 0) from steps where bout = ?", (bout.id,)).fetchone()
            new = (node for node in lines.nodes[kept + 1 :] if node.parent)
            rows = ((bout.id, node.number, node.parent and node.parent.number, json.dumps(node.step)) for node in new)
            db.executemany("insert into steps values (?, ?, ?, ?)", rows)
        return now

    def changed(self, id: str) -> float:
        with self._open() as db:
            return float(_found(db.execute("select changed from bouts where id = ?", (id,)).fetchone())[0])

    def bout(self, id: str) -> Bout:
        with self._open() as db:
            row = _found(db.execute("select place, fault, frame from bouts where id = ?", (id,)).fetchone())
            steps = db.execute("select parent, step from steps where bout = ? order by number", (id,)).fetchall()
        place, fault, frame = map(json.loads, row)
        lines = Lines(frame, fault)
        for parent, step in steps:
            lines.restore(lines.nodes[parent], json.loads(step))
        bout = Bout(lines, place["seats"], id)
        bout.line, bout.at, bout.open = lines.nodes[place["tip"]].line(), place["at"], place["open"]
        return bout

    def bouts(self) -> list[Listed]:
        """The latest first."""
        with self._open() as db:
            rows = db.execute("select id, changed, place, armies from bouts order by changed desc").fetchall()
        return [_listed(id, changed, json.loads(place), json.loads(armies)) for id, changed, place, armies in rows]

    def delete(self, id: str) -> None:
        with self._open() as db:
            _found(db.execute("delete from bouts where id = ?", (id,)).rowcount)

    def named(self, kind: str) -> dict[str, Any]:
        with self._open() as db:
            rows = db.execute("select name, value from named where kind = ? order by name", (kind,)).fetchall()
        return {name: json.loads(value) for name, value in rows}

    def keep_named(self, kind: str, name: str, value: object) -> None:
        with self._open() as db:
            db.execute("replace into named values (?, ?, ?)", (kind, name, json.dumps(value)))
            if db.execute("select count(*) from named").fetchone()[0] > MAX_NAMED:
                raise Full(tr("{most} heroes and armies are kept already; delete some", most=MAX_NAMED))

    def delete_named(self, kind: str, name: str) -> None:
        with self._open() as db:
            db.execute("delete from named where kind = ? and name = ?", (kind, name))


def _found(row: Any) -> Any:
    if not row:
        raise Missing(tr("there is no such battle; it may have been deleted"))
    return row


def _armies(bout: Bout) -> dict[str, list[tuple[int, dict[str, str]]]]:
    """The counts, and the names in every language."""
    creatures = bout.lines.frame["definitions"].get("creatures", {})
    stacks = [token for token in bout.chronicle(ALL).tell(bout.line[:1])[0].tokens.values() if token.mark]
    names = {token.id: {"en": token.name} | creatures.get(token.row, {}).get("names", {}) for token in stacks}
    return {side: [(token.count, names[token.id]) for token in stacks if token.side == side] for side in SIDES}


def _listed(id: str, changed: float, place: dict[str, Any], armies: dict[str, Any]) -> Listed:
    named = {side: [f"{count} {in_language(names, language())}" for count, names in armies[side]] for side in SIDES}
    return Listed(id, changed, place["seats"], named, place["steps"], place["outcome"])
