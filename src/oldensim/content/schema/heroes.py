"""Heroes, and what they learn and carry."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Annotated, final

from annotated_types import Interval, Len, MinLen

from oldensim.content.schema.base import Number, Share, SkillId, Small, SpellId
from oldensim.content.schema.passives import Passive, Row
from oldensim.content.schema.stats import flag_bits, pairs

Rank = Annotated[int, Interval(ge=1, le=99)]


@final
@dataclass(frozen=True, kw_only=True)
class Ranked(Row):
    """A skill, an artifact or a law. Each level states its totals."""

    levels: Annotated[tuple[Passive, ...], MinLen(1)]
    top_level: Small = 0  # levels beyond those listed are as the last, whose extras may grow with them
    faction: str = ""  # tells apart laws of one name


@final
@dataclass(frozen=True, kw_only=True)
class SetBonus:
    pieces: Small
    passive: Passive


@final
@dataclass(frozen=True, kw_only=True)
class ArtifactSet(Row):
    artifacts: tuple[str, ...]  # not links, as a battle needs only the pieces that are worn
    bonuses: tuple[SetBonus, ...]


@final
@dataclass(frozen=True, kw_only=True)
class Subclass(Row):
    """A named hero of its faction and role has it on reaching these skills."""

    faction: str = ""
    role: str = ""
    skills: dict[str, Small] = field(default_factory=dict)
    passive: Passive


@final
@dataclass(frozen=True, kw_only=True)
class StartingSkill:
    skill: SkillId
    level: Rank = 1


@final
@dataclass(frozen=True, kw_only=True)
class StartingSpell:
    spell: SpellId
    level: Rank = 1


@final
@dataclass(frozen=True, kw_only=True)
class Growth:
    """The Attack, Defence, Spell Power and Knowledge that a hero can expect on leaving each level from `level` on."""

    level: Rank = 1
    gains: Annotated[tuple[Annotated[float, Interval(ge=0, le=99)], ...], Len(4, 4)]


@final
@dataclass(frozen=True, kw_only=True)
class NamedHero(Row):
    faction: str = ""
    role: str = ""  # its class within the faction, such as "might"
    stats: dict[str, Number] = field(default_factory=dict)  # at level 1, over those of a hero with no name
    flags: tuple[str, ...] = ()
    growth: tuple[Growth, ...] = ()
    skills: tuple[StartingSkill, ...] = ()
    spells: tuple[StartingSpell, ...] = ()
    specialty: Passive = field(default_factory=Passive)

    def __post_init__(self) -> None:
        pairs(self.stats)
        flag_bits(self.flags)


@final
@dataclass(frozen=True, kw_only=True)
class Week(Row):
    """A week or a month."""

    passive: Passive = field(default_factory=Passive)  # for each hero; a side with none gains nothing
    guards: Share = 0.0  # more creatures in the guards of a map object; 0.2 is +20%
