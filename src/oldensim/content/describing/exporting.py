"""A row and its parts as a pack to edit."""

from collections.abc import Mapping
from typing import Any

import tomlkit
from tomlkit.items import Item, Table

from oldensim.content.describing.book import Book
from oldensim.content.describing.words.phrases import some
from oldensim.content.packs import Key, to_data
from oldensim.errors import BadInput

_WIDTH = 100  # a value that is longer gets lines or a table of its own


def as_pack(book: Book, key: Key, heading: str) -> str:
    if book.row(key) is None:
        raise BadInput(f"{book.refusal(key)}. Too little of it can be read to print it")
    blocks = [comment(heading)]
    for each in book.with_parts(key):
        if book.row(each) is None:
            blocks.append(comment(f"Left out, as it cannot be read: {book.refusal(each)}"))
            continue
        notes = [f"Printed without what is unknown: {fault.file}: {fault.reason}" for fault in book.faults(each)]
        sharers = [book.name(*owner) for owner in book.owners(each) if owner != key]
        notes += [f"A change here also changes {some(sharers, 4)}, unless you give it a new id"] if sharers else []
        blocks.append("".join(map(comment, notes)) + row_text(each, book.row(each)))
    return "\n".join(blocks)


def row_text(key: Key, row: object) -> str:
    return _text({key[0]: {key[1]: _table(to_data(row))}})


def as_toml(data: dict[str, Any]) -> str:
    """Any plain data, laid out as a row is."""
    return _text(_table(data))


def _text(data: Mapping[str, Any]) -> str:
    return "\n".join(map(_escaped, tomlkit.dumps(data).strip().split("\n"))) + "\n"


def comment(text: str) -> str:
    return f"# {_escaped(text)}\n"


def _escaped(line: str) -> str:
    """TOML lets through some characters that a terminal would obey. Those can only be inside quotes."""
    return "".join(char if char.isprintable() else f"\\U{ord(char):08x}" for char in line)


def _table(data: dict[str, Any]) -> Table:
    table = tomlkit.table(is_super_table=False)
    items = {name: _inline(value) if name == "names" else _laid_out(value) for name, value in data.items()}
    # The names fill a long line, so they come last of the plain keys.
    for name in sorted(items, key=lambda name: (items[name].is_table() or items[name].is_aot(), name == "names")):
        table[name] = items[name]
    return table


def _laid_out(value: Any) -> Item:
    inline = _inline(value)
    if len(inline.as_string()) <= _WIDTH:
        return inline
    if isinstance(value, dict):
        return _table(value)
    if not isinstance(value, list):
        return inline
    items = list(map(_inline, value))
    if isinstance(value[0], dict) and any(len(item.as_string()) > _WIDTH for item in items):
        tables = tomlkit.aot()
        for each in value:
            tables.append(_table(each))
        return tables
    lines = tomlkit.array()
    lines.extend(items)
    return lines.multiline(True)


def _inline(value: Any) -> Item:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({name: _inline(item) for name, item in value.items()})
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array
    plain: Item = tomlkit.item(int(value) if isinstance(value, float) and value.is_integer() else value)
    return plain
