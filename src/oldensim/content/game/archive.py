"""The game's tables and texts, with mods laid over them as the game does it."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fnmatch import translate
from functools import cached_property
from pathlib import Path
from typing import Any

from oldensim.content.game.roots import Root, open_root
from oldensim.content.languages import code_of
from oldensim.errors import BadInput
from oldensim.speech import tr

_TEXTS = re.compile(r"Lang/([^/]+)/texts/.*")
_MARKUP = re.compile(r"</?[A-Za-z#][^<>]*>")
_UNITS = "DB/units/units_logics/"  # no copy of the game is without these


@dataclass(frozen=True)
class Entry:
    data: dict[str, Any]  # shared between calls, so not to be changed
    file: str  # such as "DB/buffs/test.json", or "my-mod.zip: DB/buffs/test.json"


class Archive:
    """Only the files that are asked for are unpacked. Paths and globs start under `DB/`, and `*` crosses folders."""

    def __init__(self, core: Path, mods: Sequence[Path] = ()) -> None:
        self.roots = [open_root(path) for path in (core, *mods)]
        self.files: dict[str, str] = {}  # by id, where the rows that were asked for came from
        self._parsed: dict[tuple[Root, str], dict[str, Any]] = {}

    def rows(self, *patterns: str, skip: Sequence[str] = (), key: str = "id") -> dict[str, Entry]:
        """The rows of these tables by id. A later row replaces an earlier one, whole."""
        found: dict[str, Entry] = {}
        for root, name in self._matching(patterns, skip):
            for number, row in enumerate(self._array(root, name, "array"), 1):
                if not isinstance(row.get(key), str):
                    raise BadInput(f"{root.path}: {name}: row {number} has no {key!r} in quotes")
                found[row[key]] = Entry(row, self._label(root, name))
        self.files = {id: entry.file for id, entry in found.items()} | self.files
        return found

    def listed(self, *patterns: str, skip: Sequence[str] = ()) -> list[Entry]:
        """The rows of tables that have no ids. A mod's file replaces the one at the same path."""
        latest = {name: root for root, name in self._matching(patterns, skip)}
        return [
            Entry(row, self._label(root, name))
            for name, root in latest.items()
            for row in self._array(root, name, "array")
        ]

    def single(self, path: str) -> Entry:
        """A file that holds one object. A mod changes only the fields that it gives."""
        name = "DB/" + path.removeprefix("DB/")
        holders = [root for root, each in self._files if each == name]
        if not holders:
            raise BadInput(f"{self.roots[0].path}: {name} is missing")
        data: dict[str, Any] = {}
        for root in holders:
            data = _merged(data, self._object(root, name))
        return Entry(data, self._label(holders[-1], name))

    def names(self, sid: str) -> dict[str, str]:
        """A text as one plain line, by language code."""
        plain = {code: _plain(texts[sid]) for code, texts in self._texts.items() if sid in texts}
        return {code: text for code, text in plain.items() if text}

    @cached_property
    def _files(self) -> list[tuple[Root, str]]:
        """In the order of loading."""
        core, *mods = self.roots
        if not any(name.startswith(_UNITS) for name in core.names()):
            raise BadInput(tr("{path}: not the game's Core.zip: it has no {units}", path=core.path, units=_UNITS))
        for mod in mods:
            if not mod.names():
                raise BadInput(
                    tr("{path}: not a mod: it has no JSON file under DB/ or Lang/ at its top level", path=mod.path)
                )
        return [(root, name) for root in self.roots for name in root.names()]

    @cached_property
    def _texts(self) -> dict[str, dict[str, str]]:
        texts: dict[str, dict[str, str]] = {"en": {}}
        for root, name in self._files:
            if match := _TEXTS.fullmatch(name):
                language = texts.setdefault(code_of(match[1]), {})
                for token in self._array(root, name, "tokens"):
                    if isinstance(token.get("sid"), str) and isinstance(token.get("text"), str):
                        language[token["sid"]] = token["text"]
        return texts

    def _matching(self, patterns: Sequence[str], skip: Sequence[str]) -> Iterator[tuple[Root, str]]:
        wanted, unwanted = _any_of(patterns), _any_of(skip)
        return ((root, name) for root, name in self._files if wanted.match(name) and not unwanted.match(name))

    def _array(self, root: Root, name: str, key: str) -> list[dict[str, Any]]:
        rows = self._object(root, name).get(key)
        if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
            raise BadInput(f'{root.path}: {name}: not a table, which is written {{"{key}": [{{...}}, ...]}}')
        return rows

    def _object(self, root: Root, name: str) -> dict[str, Any]:
        if (root, name) not in self._parsed:
            raw = root.read(name)
            try:
                data = json.loads(raw.decode("utf-8-sig"))
            except (ValueError, RecursionError) as error:
                raise BadInput(f"{root.path}: {name}: cut short or not valid JSON: {error}") from None
            if not isinstance(data, dict):
                raise BadInput(f"{root.path}: {name}: must hold one JSON object")
            self._parsed[root, name] = data
        return self._parsed[root, name]

    def _label(self, root: Root, name: str) -> str:
        return name if root is self.roots[0] else f"{root.path.resolve().name}: {name}"


def _any_of(patterns: Sequence[str]) -> re.Pattern[str]:
    return re.compile("|".join(translate("DB/" + pattern.removeprefix("DB/")) for pattern in patterns) or "(?!)")


def _merged(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    return old | {
        key: _merged(old[key], value) if isinstance(value, dict) and isinstance(old.get(key), dict) else value
        for key, value in new.items()
    }


def _plain(text: str) -> str:
    return " ".join(_MARKUP.sub("", text).split())
