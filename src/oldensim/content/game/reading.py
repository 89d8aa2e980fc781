"""Reading the game's JSON strictly. Whatever is neither read nor listed in `ignored/` becomes a fault of its row."""

import hashlib
import json
import math
import tomllib
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache
from importlib.resources import files
from typing import Any, TypeVar

from oldensim.content.game.archive import Archive, Entry
from oldensim.content.game.imported import Fault, Imported

Data = dict[str, Any]  # a definition as a pack's file has it
Key = str | int  # of an object, or a position in a list of values
Meaning = TypeVar("Meaning")
_REQUIRED: Any = object()
_LARGEST = 1e12


class Refused(Exception):
    """The row being read cannot be translated."""

    def __init__(self, fault: Fault) -> None:
        self.fault = fault


@cache
def ignored() -> dict[str, dict[str, str]]:
    """By kind of object and key, why that key has no effect on a battle."""
    reasons: dict[str, dict[str, str]] = {}
    for path in (files("oldensim.content.game") / "ignored").iterdir():
        for group in tomllib.loads(path.read_text(encoding="utf-8"))["ignored"]:
            for kind, keys in group["keys"].items():
                reasons.setdefault(kind, {}).update(dict.fromkeys(keys, group["reason"]))
    return reasons


def lean(**fields: Any) -> Data:
    """The fields that say something. Use it only where the default is zero, false or empty."""
    return {name: value for name, value in fields.items() if value}


def listed(key: str, patterns: Collection[str]) -> bool:
    return any(fnmatchcase(key, pattern) for pattern in patterns)


@dataclass(frozen=True)
class Source:
    """Rows of the game that become rows of one table of a pack, under the same ids."""

    kind: str
    rows: dict[str, Entry]
    read: Callable[["Node"], Data]
    name: str = "name"  # the key that holds the sid of its name or, with {id} in it, that sid


class Import:
    """The translation of one archive. A row is translated when it is first asked for."""

    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        self.result = Imported({}, {}, {})
        self._sources: dict[str, list[Source]] = {}
        self._included: list[tuple[str, str]] = []
        self._rows: dict[tuple[tuple[str, ...], ...], dict[str, Entry]] = {}

    def rows(self, *patterns: str, skip: tuple[str, ...] = ()) -> dict[str, Entry]:
        if (patterns, skip) not in self._rows:
            self._rows[patterns, skip] = self.archive.rows(*patterns, skip=skip)
        return self._rows[patterns, skip]

    def table(self, table: str) -> dict[str, Data]:
        return self.result.tables.setdefault(table, {})

    def offer(self, table: str, source: Source) -> None:
        self._sources.setdefault(table, []).append(source)

    def include(self, table: str, source: Source) -> None:
        """Offer rows that are all to be translated."""
        self.offer(table, source)
        self._included += [(table, key) for key in source.rows]

    def finish(self) -> Imported:
        for table, key in self._included:
            self.need(table, key)
        return self.result

    def need(self, table: str, key: str) -> bool:
        """False if the game has no such row."""
        if key in self.table(table):
            return True
        for source in self._sources.get(table, ()):
            if key in source.rows:
                self.translate(table, key, source)
                return True
        return False

    def translate(self, table: str, key: str, source: Source) -> None:
        entry = source.rows[key]
        sid = source.name.format(id=key) if "{id}" in source.name else entry.data.get(source.name)
        row = self.table(table)[key] = lean(names=isinstance(sid, str) and self.archive.names(sid))
        draft = Draft(self, key, row)
        node = Node(draft, source.kind, entry.data, entry.file, key)
        node.pass_over("id", source.name)
        node.only_shown(source.name)
        try:
            row |= source.read(node)
            row |= lean(guesses=sorted(draft.guesses))
            faults = [fault for each in draft.nodes for fault in each.unread()]
        except Refused as refusal:
            faults = [refusal.fault]
        if faults:
            self.result.faults.setdefault(table, {})[key] = list(dict.fromkeys(faults))
        read = json.dumps([each.substance() for each in draft.nodes], sort_keys=True)
        self.result.prints.setdefault(table, {})[key] = hashlib.sha256(read.encode()).hexdigest()[:8]


class Draft:
    """What is gathered while one row is read."""

    def __init__(self, work: Import, key: str, row: Data) -> None:
        self.work = work
        self.key = key
        self.row = row  # what is put here stays even if the rest is refused
        self.nodes: list[Node] = []
        self.guesses: set[str] = set()


class Node:
    """A JSON object, or a list of positional values, that knows which of its parts have been read."""

    def __init__(self, draft: Draft, kind: str, data: Mapping[Any, Any], file: str, where: str) -> None:
        self.draft, self.work = draft, draft.work
        self.kind, self.data, self.file, self.where = kind, data, file, where
        self._read: set[Key] = set()
        self._opened: set[Key] = set()
        draft.nodes.append(self)

    def has(self, key: Key) -> bool:
        return self.data.get(key) is not None

    def unignored(self) -> list[str]:
        """The keys that could bear on a battle."""
        harmless = ignored().get(self.kind, {})
        return [] if "*" in harmless else [key for key in self.data if key not in harmless]

    def pass_over(self, *keys: Key) -> None:
        """For what is understood to change nothing here, as a status's length when it has no end."""
        self._read.update(keys)

    def only_shown(self, key: Key) -> None:
        """A change to it is no drift."""
        self._opened.add(key)

    def ignores(self, kind: str, word: str) -> bool:
        """For a value that stands for a key, such as the name of a stat."""
        return word in ignored().get(kind, ())

    def refusal(self, reason: str, key: Key | None = None) -> Refused:
        return Refused(Fault(self.file, f"{self._at(key)}: {reason}"))

    def _at(self, key: Key | None) -> str:
        return self.where + ("" if key is None else f"[{key + 1}]" if isinstance(key, int) else f".{key}")

    def _take(self, key: Key, default: Any, wanted: str, convert: Callable[[Any], Any]) -> Any:
        self._read.add(key)
        if not self.has(key):
            if default is _REQUIRED:
                raise self.refusal("is missing", key)
            return default
        try:
            return convert(self.data[key])
        except (ValueError, OverflowError):
            raise self.refusal(f"should be {wanted}, not {self.data[key]!r:.60}", key) from None

    def text(self, key: Key, default: str = _REQUIRED) -> str:
        text: str = self._take(key, default, "text", _text)
        return text

    def number(self, key: Key, default: float = _REQUIRED) -> float:
        number: float = self._take(key, default, "a number", _number)
        return number

    def whole(self, key: Key, default: int = _REQUIRED) -> int:
        whole: int = self._take(key, default, "a whole number", _whole)
        return whole

    def flag(self, key: Key, default: bool = False) -> bool:
        flag: bool = self._take(key, default, "true or false", _flag)
        return flag

    def texts(self, key: Key) -> list[str]:
        texts: list[str] = self._take(key, [], "a list of text", lambda items: list(map(_text, _list(items))))
        return texts

    def numbers(self, key: Key) -> list[float]:
        numbers: list[float] = self._take(key, [], "a list of numbers", lambda items: list(map(_number, _list(items))))
        return numbers

    def word(self, key: Key, meanings: Mapping[str, Meaning], default: str = _REQUIRED) -> Meaning:
        """What the word under this key means."""
        word = self.text(key, default)
        if word not in meanings:
            raise self.refusal(f"unknown value {word!r:.60}", key)
        return meanings[word]

    def expect(self, key: Key, *known: object) -> None:
        """For a part whose meaning is known only for these values. It may be left out."""
        self._read.add(key)
        if self.has(key) and _plain(self.data[key]) not in map(_plain, known):
            raise self.refusal(f"unknown value {self.data[key]!r:.60}", key)

    def child(self, key: Key, kind: str) -> "Node":
        """Empty if it is left out."""
        self._opened.add(key)
        return Node(self.draft, kind, self._take(key, {}, "an object", _object), self.file, self._at(key))

    def children(self, key: Key, kind: str) -> list["Node"]:
        self._opened.add(key)
        items = self._take(key, [], "a list of objects", _objects)
        return [Node(self.draft, kind, item, self.file, f"{self._at(key)}[{n}]") for n, item in enumerate(items, 1)]

    def matching(self, key: str, kind: str, **wanted: str) -> Iterator["Node"]:
        """Those objects of a list that have these values. The others are no part of this row."""
        self._opened.add(key)
        for n, item in enumerate(self._take(key, [], "a list of objects", _objects), 1):
            if all(str(item.get(name)) == value for name, value in wanted.items()):
                node = Node(self.draft, kind, item, self.file, f"{self._at(key)}[{n}]")
                node.pass_over(*wanted)
                yield node

    def values(self, key: Key) -> "Node":
        """A list whose items are read by position, from 0."""
        self._opened.add(key)
        return Node(
            self.draft, "values", dict(enumerate(self._take(key, [], "a list", _list))), self.file, self._at(key)
        )

    def follow(self, key: str, kind: str, *patterns: str) -> "Node":
        """The row with this id in other tables of the game, to be read as a part of this row."""
        entry = self.work.rows(*patterns).get(key)
        if entry is None:
            lack = "needs a row of the same id" if key == self.draft.key else f"leads to {key!r:.80}, which is not"
            raise self.refusal(f"{lack} in {' or '.join(f'DB/{pattern}' for pattern in patterns)}")
        node = Node(self.draft, kind, entry.data, entry.file, key)
        node.pass_over("id")
        return node

    def link(self, table: str, key: str) -> str:
        """The id of a row that this one needs, which is translated too."""
        if not self.work.need(table, key):
            raise self.refusal(f"leads to {key!r:.80}, which is not among the game's {table}")
        return key

    def put(self, table: str, row: Data, *ids: str) -> str:
        """Add a row made from a part of this one, under the first id that is free or already holds the same."""
        rows = self.work.table(table)
        numbered = (f"{ids[-1]}_{number}" for number in range(2, len(rows) + 3))
        return next(key for each in (ids, numbered) for key in each if rows.setdefault(key, row) == row)

    def names(self, key: Key) -> dict[str, str]:
        """The text whose sid is under this key."""
        return self.work.archive.names(self.text(key, ""))

    def guess(self, rule: str) -> None:
        """Note that the row's meaning rests on this rule of the ledger."""
        self.draft.guesses.add(rule)

    def unread(self) -> list[Fault]:
        left = [key for key in self.unignored() if key not in self._read]
        if self.kind == "values":
            return [Fault(self.file, f"{self._at(key)}: unknown value {self.data[key]!r:.60}") for key in left]
        return [Fault(self.file, f"{self.where}: unknown key {key!r:.60}", key) for key in left]

    def substance(self) -> dict[str, Any]:
        """What the drift check compares."""
        return {str(key): _plain(self.data[key]) for key in self.unignored() if key not in self._opened}


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError
    return value.strip()


def _number(value: object) -> float:
    """The game writes most numbers in quotes."""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise ValueError
    number = float(value)
    if not math.isfinite(number) or abs(number) > _LARGEST:
        raise ValueError
    return int(number) if number.is_integer() else number


def _whole(value: object) -> int:
    number = _number(value)
    if not isinstance(number, int):
        raise ValueError
    return number


def _flag(value: object) -> bool:
    return bool(["false", "true"].index(str(value).strip().lower()))


def _list(value: object) -> list[Any]:
    if not isinstance(value, list):
        raise ValueError
    return value


def _object(value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError
    return value


def _objects(value: object) -> list[dict[str, Any]]:
    return list(map(_object, _list(value)))


def _plain(value: object) -> object:
    """The same for 1, 1.0 and "1.00", and for true and "true"."""
    if isinstance(value, bool):
        return str(value).lower()
    try:
        return _number(value)
    except (ValueError, OverflowError):
        return value
