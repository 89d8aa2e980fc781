"""The content that a command plays with: the game or the starter pack, and the user's mods over it."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from oldensim.content.files import read_table
from oldensim.content.game.finding import Found, find_game
from oldensim.content.game.imported import Imported
from oldensim.content.game.stock import Stock
from oldensim.content.game.store import import_game, starter_stock
from oldensim.content.languages import languages_of
from oldensim.content.names import Words, display, titles
from oldensim.content.packs import TABLES, check_links, overlay, parse_pack, to_data
from oldensim.content.schema.definitions import Pack
from oldensim.errors import BadInput
from oldensim.speech import tr

_HARMLESS = "harmless"
_MAX_LISTED = 5


@dataclass(frozen=True)
class Content:
    pack: Pack
    label: str  # what it was made from; it goes into records, so it holds no path
    origin: str = ""  # where the game was found and how, for the user's own eyes
    archive_path: Path | None = None
    version: str | None = None  # the id of the game's version
    imported: Imported | None = None  # the game and its zip or folder mods, before any TOML pack
    stock: Stock | None = None

    @cached_property
    def data(self) -> dict[str, dict[str, dict[str, Any]]]:
        """Plain rows by table and id, refused ones included."""
        return self.stock.tables if self.stock else {name: to_data(getattr(self.pack, name)) for name in TABLES}

    @cached_property
    def languages(self) -> set[str]:
        if self.stock:
            return languages_of(self.data)
        rows = (row for name in TABLES for row in getattr(self.pack, name).values())
        return {code for row in rows for code in getattr(row, "names", ())}

    def refusal(self, table: str, key: str) -> str | None:
        """Why this row cannot be played and what to do about it, or None if it can."""
        return self.stock.refusal(table, key) if self.stock else None


def mod_paths(mods: str | Path | Sequence[str | Path]) -> list[Path]:
    return [Path(mod) for mod in ([mods] if isinstance(mods, str | Path) else mods)]


def load_content(game: str | Path | None = None, mods: str | Path | Sequence[str | Path] = ()) -> Content:
    """The game's own mods come first, as they are translated with it. Then the TOML packs, in order."""
    paths = mod_paths(mods)
    archives = [path for path in paths if os.path.isdir(path) or path.suffix.lower() == ".zip"]
    content = _base(find_game(game), archives)
    for path in paths:
        if path not in archives:
            content = with_pack(content, read_table(path), path)
    return content


def _base(found: Found, mods: list[Path]) -> Content:
    if found.core is None:
        if mods:
            raise BadInput(
                tr("{mod}: a mod's zip or folder needs the game, not the starter pack; give --game", mod=mods[0])
            )
        origin = tr("The starter pack is used, as {how}", how=found.how) if found.how else ""
        return Content(starter_stock().pack, "starter", origin, stock=starter_stock())
    version, imported, stock = import_game(found.core, mods)
    label = " + ".join([f"game {version} ({found.name})", *(mod.resolve().name for mod in mods)])
    return Content(
        stock.pack,
        label,
        tr("The game is {core}, {how}", core=found.core, how=found.how),
        found.core,
        version,
        imported,
        stock,
    )


def with_pack(content: Content, data: dict[str, Any], source: Path) -> Content:
    """The content with a user's pack laid over it."""
    tables = Words("table", [_HARMLESS]).keys_of(data, required=False)
    harmless = tables.pop(_HARMLESS, [])
    if not isinstance(harmless, list) or not all(isinstance(key, str) for key in harmless):
        raise BadInput(f'{source}: {_HARMLESS}: should be a list of keys in quotes, such as ["newKey"]')
    added = parse_pack(tables, str(source), over=content.pack)
    stock = content.stock and content.stock.under(added, harmless)
    pack = stock.pack if stock else overlay([content.pack, added])
    check_links(pack, str(source), added)
    label = f"{content.label} + {source.name}{_mends(content, added, harmless)}"
    return replace(content, pack=pack, label=label, stock=stock)


def _mends(content: Content, added: Pack, harmless: list[str]) -> str:
    """What a pack does about refused content, which every result must say."""
    if content.stock is None:
        return ""
    replaced = [
        display(titles(getattr(content.pack, table))[key], key)
        for table in TABLES
        for key in getattr(added, table)
        if content.refusal(table, key)
    ]
    keys = [key for key in dict.fromkeys(harmless) if key in content.stock.unknown_keys]
    notes = [f"replaces the refused {_some(replaced)}"] if replaced else []
    notes += [f"takes {_some(keys)} as harmless"] if keys else []
    return f" ({'; '.join(notes)})" if notes else ""


def _some(words: list[str]) -> str:
    return ", ".join(words[:_MAX_LISTED]) + (f" and {len(words) - _MAX_LISTED} more" if words[_MAX_LISTED:] else "")
