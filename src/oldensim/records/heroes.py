"""A hero as a scenario states it, and pinning its names down to ids."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Annotated

from pydantic import Field

from oldensim.content.names import find, fold, spoken, titles
from oldensim.content.packs import Key
from oldensim.content.schema.definitions import Pack, Spell
from oldensim.content.schema.heroes import NamedHero, Ranked
from oldensim.errors import BadInput
from oldensim.records.forms import MAX_ITEMS, Figure, Level, Levels, Mood, Name, Small, Table
from oldensim.speech import tr

EVERY_HERO = "hero"  # the passive that every hero has
Names = Annotated[list[Name], Field(max_length=MAX_ITEMS)]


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
    subskills: Names = []
    subclass: Name | None = None
    spells: Levels = {}
    artifacts: Levels = {}
    laws: Levels = {}
    bonuses: Names = []
    communion: Small = 0


def pin_hero(hero: Hero, pack: Pack) -> Hero:
    """What comes with its name is listed too, so a pinned hero is pinned again to itself."""
    if hero.name is not None and not pack.heroes:
        raise BadInput(
            tr("unknown hero {name!r}: this content has no named heroes; list attributes and skills", name=hero.name)
        )
    name = hero.name and find("hero", hero.name, pack.heroes)
    row = pack.heroes[name] if name else NamedHero()
    skills = levels_of("skill", {each.skill: each.level for each in row.skills}, pack.skills)
    skills |= levels_of("skill", hero.skills, pack.skills)
    spells = {each.spell: each.level for each in row.spells} | levels_of("spell", hero.spells, pack.spells)
    subclass = hero.subclass and find("sub-class", hero.subclass, pack.subclasses)
    laws = {_law(law, row.faction, pack): level for law, level in hero.laws.items()}
    if len(laws) < len(hero.laws):
        raise BadInput(tr("a law is listed twice"))
    update = {
        "name": name,
        "skills": skills,
        "subskills": list(dict.fromkeys(find("sub-skill", each, pack.subskills) for each in hero.subskills)),
        "subclass": subclass or (name and _subclass_reached(row, skills, pack)),
        "spells": spells,
        "artifacts": levels_of("artifact", _in_pieces(hero.artifacts, pack), pack.artifacts),
        "laws": levels_of("law", laws, pack.laws),
        "bonuses": list(dict.fromkeys(find("bonus", each, pack.bonuses) for each in hero.bonuses)),
    }
    return hero.model_copy(update=update)


def has_skills(known: Mapping[str, int], needed: Mapping[str, int]) -> bool:
    return all(known.get(skill, 0) >= level for skill, level in needed.items())


def _subclass_reached(hero: NamedHero, skills: dict[str, int], pack: Pack) -> str | None:
    for key, row in pack.subclasses.items():
        if (row.faction, row.role) == (hero.faction, hero.role) and has_skills(skills, row.skills):
            return key
    return None


def _law(name: str, faction: str, pack: Pack) -> str:
    """Of the laws that share a name, the one of the hero's faction."""
    wanted = fold(name)
    alike = {key for key, row in titles(pack.laws).items() if wanted in map(fold, row.names.values())}
    if len(alike) > 1 and faction:
        own = [key for key, row in pack.laws.items() if key in alike and row.faction == faction]
        name = own[0] if len(own) == 1 else name
    return name


def _in_pieces(artifacts: dict[str, int], pack: Pack) -> dict[str, int]:
    """The name of a set stands for all its pieces, except those that are named with a level of their own."""
    sets: dict[str, str] = {}
    for name in artifacts.keys() - pack.artifacts.keys():
        with suppress(BadInput):
            sets[name] = find("set", name, pack.artifact_sets)
    named = {name: level for name, level in artifacts.items() if name not in sets}
    own = {find("artifact", name, pack.artifacts) for name in named}
    worn = [(pack.artifact_sets[sets[name]], level) for name, level in artifacts.items() if name in sets]
    return {piece: level for whole, level in worn for piece in whole.artifacts if piece not in own} | named


def levels_of(kind: str, wanted: dict[str, int], rows: Mapping[str, Ranked | Spell]) -> dict[str, int]:
    levels: dict[str, int] = {}
    for name, level in wanted.items():
        key = find(kind, name, rows)
        row = rows[key]
        if key in levels:
            raise BadInput(tr("{name} is listed twice", name=spoken(row, key)))
        top = max(len(row.levels), row.top_level if isinstance(row, Ranked) else 0)
        if level > top:
            raise BadInput(tr("{name} has levels 1 to {top}, not {level}", name=spoken(row, key), top=top, level=level))
        levels[key] = level
    return levels


def sets_worn(hero: Hero, pack: Pack) -> dict[str, int]:
    """How many pieces a pinned hero has of each set that gives it something."""
    worn: dict[str, int] = {}
    for key, row in sorted(pack.artifact_sets.items()) if hero.artifacts else ():
        pieces = len(hero.artifacts.keys() & row.artifacts)
        # A set too faulty to say what it needs has no bonuses, and must still refuse its wearer.
        if 0 < pieces >= min((bonus.pieces for bonus in row.bonuses), default=1):
            worn[key] = pieces
    return worn


def hero_roots(hero: Hero, pack: Pack) -> Iterator[Key]:
    """The rows that a pinned hero names. All else that it uses is linked from them."""
    for table in ("skills", "subskills", "spells", "artifacts", "laws", "bonuses"):
        yield from ((table, key) for key in getattr(hero, table))
    yield from ((table, key) for table, key in (("heroes", hero.name), ("subclasses", hero.subclass)) if key)
    yield from (("artifact_sets", key) for key in sets_worn(hero, pack))
