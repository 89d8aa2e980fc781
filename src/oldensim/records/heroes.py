"""A hero as a scenario states it, and pinning its names down to ids."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from pydantic import Field

from oldensim.content.names import display, find, fold
from oldensim.content.packs import Key
from oldensim.content.schema.definitions import Pack, Spell
from oldensim.content.schema.heroes import Ranked
from oldensim.errors import BadInput
from oldensim.records.forms import MAX_ITEMS, Figure, Level, Levels, Mood, Name, Small, Table

EVERY_HERO = "hero"  # the passive that every hero has


class Hero(Table):
    name: Name | None = None
    level: Level | None = None
    attack: Small | None = None
    defence: Small | None = None
    spell_power: Small | None = None
    knowledge: Small | None = None
    luck: Mood | None = None
    morale: Mood | None = None
    mana: Figure | None = None
    skills: Levels = {}
    subskills: Annotated[list[Name], Field(max_length=MAX_ITEMS)] = []
    spells: Levels = {}
    artifacts: Levels = {}


def pin_hero(hero: Hero, pack: Pack) -> Hero:
    if hero.name is not None:
        raise BadInput(f"unknown hero {hero.name!r}: this content has no named heroes; list attributes and skills")
    update = {
        "skills": levels_of("skill", hero.skills, pack.skills),
        "subskills": list(dict.fromkeys(find("sub-skill", name, pack.subskills) for name in hero.subskills)),
        "spells": levels_of("spell", hero.spells, pack.spells),
        "artifacts": levels_of("artifact", _in_pieces(hero.artifacts, pack), pack.artifacts),
    }
    return hero.model_copy(update=update)


def _in_pieces(artifacts: dict[str, int], pack: Pack) -> dict[str, int]:
    """The name of a set stands for all its pieces, except those that are named with a level of their own."""
    sets = {fold(name): worn for key, worn in pack.artifact_sets.items() for name in (key, *worn.names.values())}
    named = {name: level for name, level in artifacts.items() if fold(name) not in sets}
    own = {find("artifact", name, pack.artifacts) for name in named}
    worn = [(sets[fold(name)], level) for name, level in artifacts.items() if name not in named]
    return {piece: level for whole, level in worn for piece in whole.artifacts if piece not in own} | named


def levels_of(kind: str, wanted: dict[str, int], rows: Mapping[str, Ranked | Spell]) -> dict[str, int]:
    levels: dict[str, int] = {}
    for name, level in wanted.items():
        key = find(kind, name, rows)
        if key in levels:
            raise BadInput(f"{display(rows[key], key)} is listed twice")
        if level > len(rows[key].levels):
            raise BadInput(f"{display(rows[key], key)} has levels 1 to {len(rows[key].levels)}, not {level}")
        levels[key] = level
    return levels


def hero_roots(hero: Hero, pack: Pack) -> Iterator[Key]:
    """The rows that a pinned hero names."""
    for table in ("skills", "subskills", "spells", "artifacts"):
        yield from ((table, key) for key in getattr(hero, table))
    for key, worn in pack.artifact_sets.items():
        if not hero.artifacts.keys().isdisjoint(worn.artifacts):
            yield "artifact_sets", key
