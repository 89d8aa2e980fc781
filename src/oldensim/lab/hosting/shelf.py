"""What the apps keep between runs, in one SQLite file: battles with all their lines, and named heroes and armies."""

import json
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from oldensim.content.game import home
from oldensim.content.languages import in_language
from oldensim.engine.state import SIDES
from oldensim.errors import BadInput
from oldensim.lab.hosting.bout import DAMAGE, Bout
from oldensim.lab.hosting.chronicle import ALL
from oldensim.lab.hosting.lines import Lines
from oldensim.lab.hosting.seats import PLAYER
from oldensim.records.replay import Part
from oldensim.speech import language, later, tr

VERSION = 1
MAX_BOUTS = 500
MAX_NAMED = 500
_CHANGED = "coalesce(cast(changed as real), 0.0)"  # a column may hold anything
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


class _Seats(Part):
    left: str
    right: str


class _Place(Part):
    seats: _Seats
    open: bool
    tip: int
    at: int
    steps: int
    outcome: str | None


class Shelf:
    def __init__(self, path: Path | None = None) -> None:
        self.path = path or home.folder("data") / "shelf.sqlite"
        home.prepare(self.path)
        with self._open() as db:
            if (version := db.execute("pragma user_version").fetchone()[0]) > VERSION:
                said = later("{path}: a newer oldensim wrote it, in format version {found}; update, or move it away")
                raise BadInput(tr(said, path=self.path, found=version))
            db.executescript(_TABLES)

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        """One transaction."""
        try:
            with closing(sqlite3.connect(self.path)) as db, db:
                db.execute("pragma foreign_keys = on")
                yield db
        except UnicodeEncodeError:  # no id or name is like that
            _found(None)
        except sqlite3.Error as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                said = later("{path}: the file of kept battles is damaged; move it away, and a new one is made")
                raise BadInput(tr(said, path=self.path)) from None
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
            return float(_found(db.execute(f"select {_CHANGED} from bouts where id = ?", (id,)).fetchone())[0])

    def bout(self, id: str) -> Bout:
        with self._open() as db:
            row = _found(db.execute("select place, fault, frame from bouts where id = ?", (id,)).fetchone())
            steps = db.execute("select parent, step from steps where bout = ? order by number", (id,)).fetchall()
        try:
            place, fault, frame = _Place.model_validate_json(row[0]), *map(json.loads, row[1:])
            lines = Lines.of_frame(frame, None if fault is None else str(fault))
            for parent, step in steps:
                lines.restore(lines.nodes[parent], json.loads(step))
            bout = Bout(lines, dict(place.seats), id)
            bout.line, bout.open = lines.nodes[place.tip].line(), place.open
            bout.go(place.at)
            bout.check_watchable()
        except DAMAGE:
            raise BadInput(tr("this battle was damaged where it is kept, and can only be deleted")) from None
        return bout

    def bouts(self) -> list[Listed]:
        """The latest first."""
        with self._open() as db:
            rows = db.execute(f"select id, {_CHANGED}, place, armies from bouts order by changed desc").fetchall()
        return [_listed(*row) for row in rows if isinstance(row[0], str)]

    def delete(self, id: str) -> None:
        with self._open() as db:
            _found(db.execute("delete from bouts where id = ?", (id,)).rowcount)

    def named(self, kind: str) -> dict[str, Any]:
        with self._open() as db:
            rows = db.execute("select name, value from named where kind = ? order by name", (kind,)).fetchall()
        whole = {}
        for name, value in rows:
            with suppress(*DAMAGE):
                whole[str(name)] = dict(json.loads(value))
        return whole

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
    stacks = [token for token in bout.chronicle(ALL).page(bout.line[0]).tokens.values() if token.mark]
    names = {token.id: {"en": token.name} | creatures.get(token.row, {}).get("names", {}) for token in stacks}
    return {side: [(token.count, names[token.id]) for token in stacks if token.side == side] for side in SIDES}


def _listed(id: str, changed: float, place: str, armies: str) -> Listed:
    """A damaged one is listed too, so that it can be deleted."""
    try:
        read, stacks = _Place.model_validate_json(place), json.loads(armies)
        named = {side: [f"{count} {in_language(names, language())}" for count, names in stacks[side]] for side in SIDES}
    except DAMAGE:
        return Listed(id, changed, dict.fromkeys(SIDES, PLAYER), {side: [tr("(damaged)")] for side in SIDES}, 0, None)
    return Listed(id, changed, dict(read.seats), named, read.steps, read.outcome)
