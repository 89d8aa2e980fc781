"""What a creature's trait, a skill, an artifact or a law grants, and on what conditions."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Annotated, Final, Literal, final

from annotated_types import Interval

from oldensim.content.schema.base import AbilityId, Number, PatternId, Share, Small, SpellId, SubskillId
from oldensim.content.schema.effects import AnyEffect
from oldensim.content.schema.modifiers import Modifier, Trigger

Change = Annotated[int, Interval(ge=-9999, le=9999)]
USUAL_LEARNING: Final = 2  # the highest tier of spell that a hero can learn with no skill
NO_SCHOOL: Final = "neutral"  # its spells come only with skills, and cannot be learnt


@dataclass(frozen=True, kw_only=True)
class Row:
    id: str = ""  # the row's key in its table
    names: dict[str, str] = field(default_factory=dict)  # by language
    aliases: tuple[str, ...] = ()  # players' own words for it
    variant: bool = False  # another row of the same name is the one meant by that name
    guesses: tuple[str, ...] = ()  # the rules of the ledger, assumed or open, that its meaning rests on


@final
@dataclass(frozen=True, kw_only=True)
class SpellBonus:
    """A change to some spells of a hero, or of the enemy's, for the whole battle."""

    whose: Literal["own", "enemy"] = "own"
    school: str = ""  # these three narrow it; by default it is for every spell
    spell: str = ""
    max_tier: Small = 0

    level: Change = 0
    power: Change = 0
    mana: Change = 0
    mana_share: Share = 0.0
    cooldown: Change = 0
    uses: Small = 0  # in a battle; 0 is no limit
    any_order: bool = False  # can be an extra cast after another of its school
    banned: bool = False
    learns: Small = 0  # the highest tier that the hero can learn from the enemy


@final
@dataclass(frozen=True, kw_only=True)
class Upgrade:
    """A change to those of these abilities that the hero has."""

    abilities: tuple[str, ...]
    damage: Number = 0.0  # added to the base
    per_attribute: Number = 0.0
    focus: Change = 0
    area: PatternId | None = None
    repeats: tuple[Share, ...] = ()
    effects: tuple[AnyEffect, ...] = ()
    after: tuple[AnyEffect, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Grant(Row):
    modifiers: tuple[Modifier, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    abilities: tuple[AbilityId, ...] = ()

    # Only a hero can use the rest.
    upgrades: tuple[Upgrade, ...] = ()
    spells: tuple[SpellId, ...] = ()
    masterful: dict[str, SpellId] = field(default_factory=dict)  # takes the place of a spell that it has
    spell_bonuses: tuple[SpellBonus, ...] = ()
    subskills: tuple[SubskillId, ...] = ()
    terrain: str = ""  # its battles are fought on this
    growth: Change = 0  # in a specialty, more attribute points on leaving a level


@final
@dataclass(frozen=True, kw_only=True)
class Extra(Grant):
    """More for a hero, if every condition holds."""

    skills: dict[str, Small] = field(default_factory=dict)  # at these levels or higher
    faction: str = ""  # of the hero; one with no name is of every faction
    battle: Literal["any", "siege", "besieging"] = "any"
    land: Literal["any", "own", "foreign"] = "any"

    # It counts once when `scale` reaches `start`, and again for `every` so many more.
    scale: Literal["hero_level", "own_level", "communion"] = "hero_level"
    start: Small = 0
    every: Small = 0


@final
@dataclass(frozen=True, kw_only=True)
class Passive(Grant):
    """A lasting trait of a creature, object or hero. Sub-skills, and levels of skills and artifacts, are passives."""

    extras: tuple[Extra, ...] = ()


def times_counted(reached: int, start: int, every: int) -> int:
    """How often an extra counts when its scale has reached this much."""
    if reached < start:
        return 0
    return 1 + ((reached - start) // every if every else 0)
