"""Validating every translated row once, so that a later start need read only those that it uses."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import product
from typing import Any

from oldensim.content.game.imported import Fault, Imported
from oldensim.content.game.stock import Stock
from oldensim.content.packs import TABLES, Key, outline, parse_row, strike_fault
from oldensim.errors import BadInput

# By table, what such a row may lack, and the parts to blank out in turn until it can be read.
_FOUND_BY_SEARCH: dict[str, tuple[dict[str, Any], list[dict[str, Any]]]] = {
    "artifact_sets": ({"artifacts": []}, [{}, {"bonuses": []}]),
    "subclasses": ({}, [{"passive": {}}, {"passive": {}, "skills": {}}]),
}


def vet(imported: Imported, files: Mapping[str, str], archive: str) -> Stock:
    """A row that is not valid, or whose link leads nowhere, gains a fault. `files` gives the game's file by id."""
    stock = Stock(
        {table: dict(imported.tables.get(table, {})) for table in TABLES},
        {table: dict(imported.faults.get(table, {})) for table in TABLES},
        {table: {} for table in TABLES},
    )
    found = list(_faults(stock))
    users = stock.users() if found else {}
    for (table, key), reason in found:
        fault = Fault(_file_of((table, key), files, users) or archive, reason)
        stock.faults[table][key] = [*stock.faults[table].get(key, ()), fault]
    _keep_findable(stock)
    return stock


def _faults(stock: Stock) -> Iterator[tuple[Key, str]]:
    """Fills the stock's outlines as it goes."""
    whole: dict[str, dict[str, Any]] = {table: {} for table in TABLES}
    for table, rows in stock.tables.items():
        for key, data in rows.items():
            if any(fault.key is None for fault in stock.faults[table].get(key, ())):
                continue
            try:
                whole[table][key] = parse_row(table, key, data)
            except BadInput as error:
                yield (table, key), str(error).removeprefix(f"{table}.{key}").lstrip(".: ")
                continue
            stock.outlines[table][key] = outline(whole[table][key])
            for other, target in stock.outlines[table][key].links:
                if target not in stock.tables[other]:
                    yield (table, key), f"it links to {target!r}, which is not among the {other}"
    for key, creature in whole["creatures"].items():
        if reason := strike_fault(creature, whole["abilities"]):
            yield ("creatures", key), reason


def _file_of(row: Key, files: Mapping[str, str], users: Mapping[Key, list[Key]]) -> str | None:
    """A row that the importer made, such as a creature's attack, comes from the file of the row that uses it."""
    nearest = [row]
    for each in nearest:
        if each[1] in files:
            return files[each[1]]
        nearest += [user for user in users.get(each, ()) if user not in nearest]
    return None


def _keep_findable(stock: Stock) -> None:
    """Nothing links to a set or a sub-class, so a faulty one must stay readable, to refuse whoever would get it."""
    for table, (required, blanks) in _FOUND_BY_SEARCH.items():
        rows, outlines = stock.tables[table], stock.outlines[table]
        for key, blank in product(rows, blanks):
            if key not in outlines:
                bare = required | rows[key] | blank
                with suppress(BadInput):
                    outlines[key] = outline(parse_row(table, key, bare))
                    rows[key] = bare
