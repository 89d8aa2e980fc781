"""Importing the game and validating the starter pack once, and reading the results from the cache after that."""

import hashlib
import json
import marshal
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import astuple, replace
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from oldensim.content.game import home
from oldensim.content.game.archive import Archive
from oldensim.content.game.imported import Fault, Imported
from oldensim.content.game.stock import Stock
from oldensim.content.game.versions import keep, version_id
from oldensim.content.packs import starter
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
    path = home.folder("cache") / f"import-{_key(archive)}.bin"
    if (found := _latest.get(path)) is None:
        with speaking("en"):  # the cache holds the words of each fault
            parts = _cached(path, partial(_import, archive))
        stock = _stock(parts)
        found = Import(parts["version"], Imported(stock.tables, stock.faults, parts["prints"]), stock)
        keep(archive.roots[0], found.version)
        _latest.clear()
        _latest[path] = found
    return found


@cache
def starter_stock() -> Stock:
    """The starter pack, with its rows read as the game's are: only when they are used."""
    path = home.folder("cache") / f"starter-{code_print()[:32]}.bin"
    return _stock(_cached(path, lambda: vars(Stock.of(starter()))))


def _key(archive: Archive) -> str:
    """Everything that the result depends on. Faults name their files, so the names count too."""
    parts = [f"{root.path.resolve().name!a} {_digest(root.chunks())}" for root in archive.roots]
    return _digest(part.encode() for part in [code_print(), *parts])[:32]


@cache
def code_print() -> str:
    """A hash of the importer, the schema, the starter pack and other data. A compiled build ships its sources too."""
    content = Path(__file__).parents[1]
    files = sorted(path for path in content.rglob("*") if path.suffix in (".py", ".toml", ".json"))
    return _digest([sys.version.encode(), *(path.read_bytes() for path in files)])  # marshal's form is Python's own


def _digest(chunks: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    for chunk in chunks:
        digest.update(chunk)
    return digest.hexdigest()


def _cached(path: Path, make: Callable[[], dict[str, Any]]) -> Any:
    with suppress(OSError):
        seal, _, body = path.read_bytes().partition(b"\n")
        if seal == _seal(path, body):
            return marshal.loads(body)  # twice as fast as JSON
    plain = json.loads(json.dumps(make(), default=astuple))
    body = marshal.dumps(plain)
    with suppress(BadInput, OSError):  # a full or read-only cache only makes the next start slower
        home.write(path, _seal(path, body) + b"\n" + body)
        alike = path.parent.glob(f"{path.name.partition('-')[0]}-*")
        for old in sorted(alike, key=lambda file: file.stat().st_mtime)[:-MAX_CACHED]:
            old.unlink()
    return plain


def _seal(path: Path, body: bytes) -> bytes:
    """It covers the name, so that one import cannot pass for another."""
    return _digest([path.name.encode(), body]).encode()


def _import(archive: Archive) -> dict[str, Any]:
    from oldensim.content.game.importer import translate
    from oldensim.content.game.vetting import vet

    imported = translate(archive)
    imported = replace(imported, tables=json.loads(json.dumps(imported.tables)))  # vet what a later start will read
    stock = vet(imported, archive.files, archive.roots[0].path.resolve().name)
    return vars(stock) | {"version": version_id(archive.roots[0]), "prints": imported.prints}


def _stock(parts: dict[str, Any]) -> Stock:
    faults = {
        table: {key: [Fault(*fault) for fault in own] for key, own in rows.items()}
        for table, rows in parts["faults"].items()
    }
    outlines = {
        table: {key: Outline([(other, id) for other, id in links], *tags) for key, (links, *tags) in rows.items()}
        for table, rows in parts["outlines"].items()
    }
    return Stock(parts["tables"], faults, outlines)
