"""Importing the game once, and reading the result from the cache after that."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import astuple, replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from oldensim.content.game import home
from oldensim.content.game.archive import Archive
from oldensim.content.game.imported import Fault, Imported
from oldensim.content.game.stock import Stock
from oldensim.content.game.versions import keep, version_id
from oldensim.content.game.vetting import vet
from oldensim.content.rows import Outline
from oldensim.errors import BadInput
from oldensim.speech import speaking

MAX_CACHED = 8


class Import(NamedTuple):
    version: str
    imported: Imported  # with the faults that vetting found
    stock: Stock


_latest: dict[Path, Import] = {}  # a program that loads many battles validates each row once


def import_game(core: Path, mods: Sequence[Path] = ()) -> Import:
    archive = Archive(core, mods)
    path = home.folder("cache") / f"import-{_key(archive)}.json"
    if (found := _latest.get(path)) is None:
        with speaking("en"):  # the cache holds the words of each fault
            found = _from_json(_cached(path) or _import_to(path, archive))
        keep(archive.roots[0], found.version)
        _latest.clear()
        _latest[path] = found
    return found


def _key(archive: Archive) -> str:
    """Everything that the result depends on. Faults name their files, so the names count too."""
    parts = [f"{root.path.resolve().name!a} {_digest(root.chunks())}" for root in archive.roots]
    return _digest(part.encode() for part in [code_print(), *parts])[:32]


@cache
def code_print() -> str:
    """A hash of the importer, the schema and their data files. A compiled build ships its sources too."""
    content = Path(__file__).parents[1]
    files = sorted(path for path in content.rglob("*") if path.suffix in (".py", ".toml", ".json"))
    return _digest(path.read_bytes() for path in files)


def _digest(chunks: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    for chunk in chunks:
        digest.update(chunk)
    return digest.hexdigest()


def _cached(path: Path) -> bytes | None:
    with suppress(OSError):
        seal, _, body = path.read_bytes().partition(b"\n")
        if seal == _seal(path, body):
            return body
    return None


def _seal(path: Path, body: bytes) -> bytes:
    """It covers the name, so that one import cannot pass for another."""
    return _digest([path.name.encode(), body]).encode()


def _import_to(path: Path, archive: Archive) -> bytes:
    from oldensim.content.game.importer import translate

    imported = translate(archive)
    imported = replace(imported, tables=json.loads(json.dumps(imported.tables)))  # vet what a later start will read
    stock = vet(imported, archive.files, archive.roots[0].path.resolve().name)
    parts = vars(stock) | {"version": version_id(archive.roots[0]), "prints": imported.prints}
    body = json.dumps(parts, default=astuple, separators=(",", ":")).encode()
    with suppress(BadInput, OSError):  # a full or read-only cache only makes the next start slower
        home.write(path, _seal(path, body) + b"\n" + body)
        for old in sorted(path.parent.glob("import-*.json"), key=lambda file: file.stat().st_mtime)[:-MAX_CACHED]:
            old.unlink()
    return body


def _from_json(body: bytes) -> Import:
    parts: dict[str, Any] = json.loads(body)
    faults = {
        table: {key: [Fault(*fault) for fault in own] for key, own in rows.items()}
        for table, rows in parts["faults"].items()
    }
    outlines = {
        table: {key: Outline([(other, id) for other, id in links], *tags) for key, (links, *tags) in rows.items()}
        for table, rows in parts["outlines"].items()
    }
    tables = parts["tables"]
    return Import(parts["version"], Imported(tables, faults, parts["prints"]), Stock(tables, faults, outlines))
