"""Packs to and from plain data, and the links between their rows."""

import dataclasses
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import as_file, files
from typing import Any

from pydantic import ValidationError

from oldensim.content.files import explain, read_table
from oldensim.content.names import Words
from oldensim.content.rows import Outline, Rows
from oldensim.content.schema.abilities import Ability
from oldensim.content.schema.battlefields import Layout
from oldensim.content.schema.definitions import Creature, Pack
from oldensim.content.shapes import TAG_FIELDS, pack_adapter, shapes
from oldensim.errors import BadInput, located, unknown

TABLES = tuple(table.name for table in dataclasses.fields(Pack))
Key = tuple[str, str]  # a table and an id
MAX_ID = 80  # the ids of summons and objects are made from these, and must fit in a scenario
_LINKS: dict[int, tuple[Any, list[Key]]] = {}  # holding a definition keeps its address from being reused
_MAX_REMEMBERED = 10_000
_DEFAULTS: dict[type, dict[str, Any]] = {}
_PLAIN = (int, float, str)  # most values, and `is_dataclass` is slow to say no
_BARREN = (*_PLAIN, Layout)  # no tag, link or guess is inside these, and an arena has hundreds of layouts


@cache
def starter() -> Pack:
    with as_file(files("oldensim.content") / "starter") as folder:
        return overlay(parse_pack(read_table(path), path.name) for path in sorted(folder.glob("*.toml")))


def parse_pack(data: dict[str, Any], source: str, *, over: Pack | None = None) -> Pack:
    """Given the pack that it will lie `over`, ids and tags are understood however they are typed."""
    with located(source):
        return _parse(data, over)


def parse_row(table: str, key: str, row: object) -> Any:
    return getattr(_parse({table: {key: row}}, None), table)[key]


def _parse(data: dict[str, Any], over: Pack | None) -> Pack:
    tables = {name: _with_ids(name, table) for name, table in Words("table", TABLES).keys_of(data).items()}
    try:
        return pack_adapter().validate_python(tables, context=over and _words(over, tables))
    except ValidationError as error:
        raise BadInput(explain(error)) from None


def _with_ids(name: str, table: object) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise BadInput(f"{name}: should be a table of rows by id, each written [{name}.its_id]")
    for key in table:
        if not (0 < len(key) <= MAX_ID and key.isprintable() and key == " ".join(key.split())):
            raise BadInput(f"{name}: {key!r} is no id: use 1 to {MAX_ID} printable characters, with no stray spaces")
    return {key: row | {"id": key} if isinstance(row, dict) else row for key, row in table.items()}


def _words(pack: Pack, added: dict[str, dict[str, Any]]) -> dict[str, Words]:
    ids = {name: Words("id", [*getattr(pack, name), *added.get(name, ())]) for name in TABLES}
    tags = {"all", *ids["statuses"].words, *ids["creatures"].words, *ids["objects"].words}  # these count as tags
    tags.update(tag for each in _outlines(pack) for tag in each.tags)
    return ids | {"tags": Words("tag", sorted(tags))}


def overlay(packs: Iterable[Pack]) -> Pack:
    """A later row replaces an earlier one of the same id, whole."""
    tables: dict[str, Any] = {name: {} for name in TABLES}
    for pack in packs:
        for name, table in tables.items():
            table.update(getattr(pack, name))
    return Pack(**tables)


def check_links(pack: Pack, source: str, added: Pack | None = None) -> None:
    """That each id leads to a row, and to one that can serve there. Given the rows `added`, only what they change."""
    sets = added.artifact_sets if added else {}  # a record has only the pieces that are worn
    added = added or pack
    for name in TABLES:
        for key, row in getattr(added, name).items():
            pieces = [("artifacts", piece) for piece in sets[key].artifacts] if row is sets.get(key) else []
            for table, target in [*_links(row), *pieces]:
                if target not in getattr(pack, table):
                    raise BadInput(f"{source}: {name}.{key}: {unknown(f'id in {table}', target, getattr(pack, table))}")
    for key in pack.creatures:
        if key in added.creatures or any(target in added.abilities for _, target in _links_of(pack.creatures, key)):
            creature = _playable(pack.creatures, key)
            if creature and (fault := strike_fault(creature, pack.abilities)):
                raise BadInput(f"{source}: creatures.{key}: {fault}")


def strike_fault(creature: Creature, abilities: dict[str, Ability]) -> str | None:
    for blow in creature.attacks + creature.counters:
        if (ability := _playable(abilities, blow)) and not ability.strikes:
            return f"to attack or counter with {blow!r}, give it a delivery of melee, reach or shot"
    return None


def _playable(rows: dict[str, Any], key: str) -> Any:
    return None if isinstance(rows, Rows) and rows.refusal(key) else rows.get(key)


def used_by(pack: Pack, roots: Iterable[Key]) -> Pack:
    """These rows, and every row that they lead to. A refused one raises BadInput."""
    tables: dict[str, Any] = {name: {} for name in TABLES}
    pending = list(roots)[::-1]
    while pending:
        table, key = pending.pop()
        if key not in tables[table]:
            tables[table][key] = getattr(pack, table)[key]
            pending += _links_of(getattr(pack, table), key)
    return Pack(**{name: dict(sorted(table.items())) for name, table in tables.items()})


def ready(pack: Pack, roots: Iterable[Key]) -> Pack:
    """The pack as a battle needs it: in plain tables, with nothing left to read or to refuse."""
    return used_by(pack, roots) if isinstance(pack.creatures, Rows) else pack


def _links_of(rows: dict[str, Any], key: str) -> Iterable[Key]:
    return rows.outline(key).links if isinstance(rows, Rows) else links(rows[key])


def links(definition: Any) -> list[Key]:
    """The rows that it names. Every battle's views ask again, and definitions cannot be hashed."""
    if (known := _LINKS.get(id(definition))) is None:
        if len(_LINKS) >= _MAX_REMEMBERED:
            _LINKS.clear()
        known = _LINKS[id(definition)] = definition, list(_links(definition))
    return known[1]


def _links(value: Any) -> Iterator[Key]:
    if isinstance(value, tuple):
        for item in value:
            yield from _links(item)
    elif dataclasses.is_dataclass(value):
        tables = shapes()[type(value)].links
        for name, item in _given(value):
            if name in tables:
                ids = item.values() if isinstance(item, dict) else [item] if isinstance(item, str) else item
                yield from ((tables[name], key) for key in ids)
            else:
                yield from _links(item)


def damage_tags(pack: Pack) -> set[str]:
    """The tags of everything in the pack that deals damage."""
    return {tag for each in _outlines(pack) for tag in each.damage_tags}


def guesses(pack: Pack) -> list[str]:
    """The rules of the ledger, assumed or open, that these rows rest on."""
    rows = tuple(row for name in TABLES for row in getattr(pack, name).values())
    return sorted({rule for each in _definitions(rows) for rule in getattr(each, "guesses", ())})


def outline(row: Any) -> Outline:
    tags: set[str] = set()
    dealt: set[str] = set()
    for each in _definitions(row):
        for value in filter(None, (getattr(each, name, None) for name in TAG_FIELDS)):
            tags.update([value] if isinstance(value, str) else value)
        if isinstance(each, Ability) and each.damage:
            dealt.update(each.tags)
    return Outline(list(dict.fromkeys(_links(row))), sorted(tags), sorted(dealt))


def _outlines(pack: Pack) -> Iterator[Outline]:
    for rows in (getattr(pack, name) for name in TABLES):
        yield from map(rows.outline, rows) if isinstance(rows, Rows) else map(outline, rows.values())


def _definitions(row: Any) -> Iterator[Any]:
    """The row, and every definition inside it."""
    pending = [row]
    while pending:
        value = pending.pop()
        if isinstance(value, tuple):
            pending += value
        elif not isinstance(value, _BARREN) and dataclasses.is_dataclass(value):
            yield value
            pending += [getattr(value, name) for name in _defaults(value)]


def to_data(value: Any) -> Any:
    """A definition, or a whole pack, as the plain data that `parse_pack` reads."""
    if isinstance(value, _PLAIN):
        return value
    if isinstance(value, tuple):
        return [item if isinstance(item, _PLAIN) else to_data(item) for item in value]
    if dataclasses.is_dataclass(value):
        return {name: to_data(item) for name, item in _given(value) if name != "id"}
    return {key: to_data(item) for key, item in value.items()} if isinstance(value, dict) else value


def _given(definition: Any) -> Iterator[tuple[str, Any]]:
    """The fields that differ from their defaults, and the one that tells effects apart."""
    for name, default in _defaults(definition).items():
        if (value := getattr(definition, name)) != default or name == "do":
            yield name, value


def _defaults(definition: Any) -> dict[str, Any]:
    """Of the fields that are stated, not derived."""
    if (kind := type(definition)) not in _DEFAULTS:
        _DEFAULTS[kind] = {
            field.name: field.default if field.default_factory is dataclasses.MISSING else field.default_factory()
            for field in dataclasses.fields(kind)
            if field.init
        }
    return _DEFAULTS[kind]
