"""The rows of a pack."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Annotated, Literal, final

from annotated_types import Interval, Len, MinLen
from mypy_extensions import i64

from oldensim.content.schema.abilities import Ability
from oldensim.content.schema.base import AbilityId, Number, PassiveId, Small, derive
from oldensim.content.schema.battlefields import Arena, Defence, Difficulty, Site, Terrain, Town
from oldensim.content.schema.heroes import ArtifactSet, NamedHero, Ranked, Subclass, Week
from oldensim.content.schema.modifiers import Modifier, Trigger
from oldensim.content.schema.passives import Passive, Row
from oldensim.content.schema.selection import Offset, Pattern
from oldensim.content.schema.stats import pairs
from oldensim.content.schema.tags import Tags, prefixed


@final
@dataclass(frozen=True, kw_only=True)
class Status(Row):
    sign: Literal["positive", "negative", "neutral"] = "neutral"
    tags: tuple[str, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    triggers: tuple[Trigger, ...] = ()

    # Given again, it adds its rounds, its modifiers, both, becomes a second copy, or changes nothing.
    stacking: Literal["rounds", "layers", "both", "separate", "none"] = "rounds"
    clock: Literal["this_round", "next_round"] = "this_round"  # the first round that counts
    max_rounds: Small = 0  # 0 is no cap
    fixed_rounds: bool = False  # no bonus or effect changes its length
    on_corpse: Literal["ends", "pauses", "runs"] = "ends"
    survives_revival: bool = True
    ends_with_provider: bool = False
    dispellable: bool = True
    copyable: bool = True
    hidden: bool = False  # the enemy sees its effect, but not its name or triggers
    quiet: bool = False  # fires no "gained_status"
    ignores_giver: bool = False  # its triggers do not hear the use that gave it

    tag_set: Tags = field(init=False, repr=False, compare=False)
    immunity: Tags = field(init=False, repr=False, compare=False)
    flag_set: i64 = field(init=False, repr=False, compare=False)
    floors: bool = field(init=False, repr=False, compare=False)  # gives an HP floor

    def __post_init__(self) -> None:
        tags = (self.id, self.sign, *self.tags)
        flags = 0
        for modifier in self.modifiers:
            flags |= modifier.flag_set
        floors = any("hp_floor" in modifier.add for modifier in self.modifiers)
        derive(self, tag_set=Tags(tags), immunity=Tags(prefixed("status", tags)), flag_set=flags, floors=floors)


@final
@dataclass(frozen=True, kw_only=True)
class Creature(Row):
    faction: str = ""
    terrain: str = ""  # its native one
    tier: Small = 1
    gold: Annotated[int, Interval(ge=0, le=1_000_000)] = 0
    tags: tuple[str, ...] = ()
    stats: dict[str, Number] = field(default_factory=dict)
    attacks: tuple[AbilityId, ...] = ()  # a plain attack is the first of these that fits
    counters: tuple[AbilityId, ...] = ()
    abilities: tuple[AbilityId, ...] = ()
    passives: tuple[PassiveId, ...] = ()
    hero_passives: tuple[PassiveId, ...] = ()  # its hero has these for the whole battle, once each
    leaves_corpse: bool = True

    def __post_init__(self) -> None:
        pairs(self.stats)


@final
@dataclass(frozen=True, kw_only=True)
class Trap:
    ability: Ability  # aimed at the hex stepped on
    charges: Small = 0  # 0 is no limit
    hidden: bool = False
    stops: bool = False
    spares_destination: bool = False  # a move that ends on it does not spring it
    sends_back: bool = False  # to where the move began


@final
@dataclass(frozen=True, kw_only=True)
class FieldObject(Row):
    """Something on the field that blocks its hexes or, with `trap`, is stepped on."""

    # Anybody may attack an object, only siege weapons harm a structure, and nothing touches scenery.
    kind: Literal["object", "structure", "scenery"] = "object"
    tags: tuple[str, ...] = ()
    stats: dict[str, Number] = field(default_factory=dict)
    passives: tuple[PassiveId, ...] = ()
    covers: Annotated[tuple[tuple[Offset, Offset], ...], Len(1, 137)] = ((0, 0),)
    doors: tuple[tuple[Offset, Offset], ...] = ()  # those of its hexes that its own side walks through
    gate: bool = False  # its doors also let in an enemy who opens gates
    salvos: tuple[AbilityId, ...] = ()  # its side orders these, and every object that has the same one fires
    hp_per_power: Number = 0.0
    hero_hp: bool = False  # its owner's object_hp adds to its durability
    trap: Trap | None = None

    def __post_init__(self) -> None:
        pairs(self.stats)


@final
@dataclass(frozen=True, kw_only=True)
class Spell(Row):
    school: str
    tier: Annotated[int, Interval(ge=1, le=99)]
    cooldown: Small | None = None  # none: its tier + 1
    levels: Annotated[tuple[Ability, ...], MinLen(1)]


@final
@dataclass(frozen=True, kw_only=True)
class Pack:
    """Tables of definitions by id."""

    creatures: dict[str, Creature] = field(default_factory=dict)
    abilities: dict[str, Ability] = field(default_factory=dict)
    passives: dict[str, Passive] = field(default_factory=dict)
    statuses: dict[str, Status] = field(default_factory=dict)
    objects: dict[str, FieldObject] = field(default_factory=dict)
    patterns: dict[str, Pattern] = field(default_factory=dict)
    spells: dict[str, Spell] = field(default_factory=dict)
    skills: dict[str, Ranked] = field(default_factory=dict)
    subskills: dict[str, Passive] = field(default_factory=dict)
    artifacts: dict[str, Ranked] = field(default_factory=dict)
    artifact_sets: dict[str, ArtifactSet] = field(default_factory=dict)
    heroes: dict[str, NamedHero] = field(default_factory=dict)
    subclasses: dict[str, Subclass] = field(default_factory=dict)
    laws: dict[str, Ranked] = field(default_factory=dict)
    bonuses: dict[str, Passive] = field(default_factory=dict)  # what the map gives a hero for a time
    weeks: dict[str, Week] = field(default_factory=dict)
    arenas: dict[str, Arena] = field(default_factory=dict)
    terrains: dict[str, Terrain] = field(default_factory=dict)
    sites: dict[str, Site] = field(default_factory=dict)
    difficulties: dict[str, Difficulty] = field(default_factory=dict)
    towns: dict[str, Town] = field(default_factory=dict)
    defences: dict[str, Defence] = field(default_factory=dict)
