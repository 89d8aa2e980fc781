"""What there is to pick from, and what each thing does."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any, Literal, get_args

from fastapi import APIRouter, Query

from oldensim.content.describing.book import PLAIN, Book
from oldensim.content.describing.words.terms import FACTIONS, faction, school, spaced
from oldensim.content.schema.effects import Give, Place
from oldensim.lab.hosting.prose import Prose, described
from oldensim.lab.hosting.shelf import Missing
from oldensim.speech import language, tr
from oldensim.web.served import Served, Server

router = APIRouter(prefix="/catalogue", tags=["catalogue"])
TableName = Literal[
    "creatures", "heroes", "skills", "subskills", "subclasses", "spells", "artifacts", "artifact_sets", "laws",
    "bonuses", "statuses", "objects", "arenas", "terrains", "weeks", "sites", "difficulties", "towns", "defences",
]  # fmt: skip
_MAIN_STATS = ("hp", "attack", "defence", "min_damage", "max_damage", "initiative", "speed")


@dataclass(frozen=True)
class CatalogueRow:
    id: str
    name: str
    words: list[str]  # to search by: its names in every language, and its aliases
    group: str  # its faction, or a spell's school; the key of `groups`
    tier: int  # 0 if it has none
    gold: int
    stats: dict[str, int]  # of a creature
    top: int  # its highest level, a site's number of variants, or a town's best fortification; otherwise 0
    parts: list[list[str]]  # a town's defences at each level from 0, or one list of a set's artifacts
    # "status", "trap" or "object" for what a spell can leave or an object is; "town" for an arena that needs a siege;
    # "scales" for a site whose guards follow the difficulty and the week
    uses: list[str]
    status_level: int  # the lowest at which a spell gives a status; otherwise 0
    refusal: str | None


@dataclass(frozen=True)
class Catalogue:
    tables: dict[str, list[CatalogueRow]]
    groups: dict[str, dict[str, str]]  # by table, the names of its factions or schools


@router.get("")
def catalogue(served: Server) -> Catalogue:
    """All that a scenario can name. Copies made for campaigns, and rows with no name, come last."""
    return _catalogue(_book(served, served.content.label, language()))


@router.get("/{table}/{id:path}")
def description(
    served: Server, table: TableName, id: str, level: Annotated[int | None, Query(ge=1, le=999)] = None
) -> list[Prose]:
    """What one row does, at one level or at all."""
    book = _book(served, served.content.label, language())
    if (table, id) not in book:
        raise Missing(tr("this content has nothing called {name}", name=repr(id[:100])))
    return described(book, (table, id), level)


@lru_cache(maxsize=2)
def _book(served: Served, label: str, code: str) -> Book:
    """The label changes when another game is chosen."""
    return Book(served.content, code)


@lru_cache(maxsize=2)
def _catalogue(book: Book) -> Catalogue:
    tables = {table: _rows(book, table) for table in get_args(TableName)}
    groups = {
        table: {row.group: (school if table == "spells" else faction)(row.group).capitalize() for row in in_order}
        for table, rows in tables.items()
        if (in_order := sorted((row for row in rows if row.group), key=_by_group))
    }
    return Catalogue(tables, groups)


def _by_group(row: CatalogueRow) -> tuple[int, bool, str]:
    known = [key for key in FACTIONS if key != "neutral"]
    return known.index(row.group) if row.group in known else len(known), row.group == "neutral", row.group


def _rows(book: Book, table: str) -> list[CatalogueRow]:
    data = book.data[table]

    def place(row: CatalogueRow) -> tuple[Any, ...]:
        last = data[row.id].get("variant", False) or not book.title((table, row.id)) or (table, row.id) == PLAIN
        by_name = table not in ("arenas", "difficulties", "terrains")
        return last, _by_group(row), row.tier, row.gold, row.name if by_name else ""

    return sorted((_row(book, table, id, row) for id, row in data.items()), key=place)


def _row(book: Book, table: str, id: str, row: dict[str, Any]) -> CatalogueRow:
    name, creature = book.title((table, id)) or spaced(id), table == "creatures"
    levels = row.get("levels") or row.get("variants") or []
    parts = [list(level.get("upgrades", [])) for level in levels] if table == "towns" else []
    return CatalogueRow(
        id,
        name,
        list(dict.fromkeys([name, *row.get("names", {}).values(), *row.get("aliases", ())])),
        row.get("school" if table == "spells" else "faction", ""),
        row.get("tier", int(creature)),
        row.get("gold", 0),
        {stat: int(row.get("stats", {}).get(stat, 0)) for stat in _MAIN_STATS} if creature else {},
        len(levels) - 1 if table == "towns" else max(len(levels), row.get("top_level", 0)),
        [list(row.get("artifacts", ()))] if table == "artifact_sets" else parts,
        _uses(book, table, id, row),
        _status_level(book, table, id),
        book.refusal((table, id)),
    )


def _uses(book: Book, table: str, id: str, row: dict[str, Any]) -> list[str]:
    if table == "objects":
        return ["trap" if row.get("trap") else "object"]
    if table == "spells" and (spell := book.row((table, id))):
        effects = [effect for level in spell.levels for effect in level.effects]
        placed = [book.data["objects"].get(effect.object, {}) for effect in effects if isinstance(effect, Place)]
        gives = _status_level(book, table, id) > 0
        return sorted({"trap" if thing.get("trap") else "object" for thing in placed}) + ["status"] * gives
    return [use for key, use in (("slots", "town"), ("scales", "scales")) if row.get(key)]


def _status_level(book: Book, table: str, id: str) -> int:
    levels = spell.levels if table == "spells" and (spell := book.row((table, id))) else ()
    giving = (at for at, level in enumerate(levels, 1) if any(isinstance(effect, Give) for effect in level.effects))
    return next(giving, 0)
