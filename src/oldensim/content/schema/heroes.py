"""Heroes, and what they learn and carry."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Annotated, final

from annotated_types import MinLen

from oldensim.content.schema.base import ArtifactId, Share, Small
from oldensim.content.schema.passives import Passive, Row


@final
@dataclass(frozen=True, kw_only=True)
class Ranked(Row):
    """A skill, an artifact or a law. Each level states its totals."""

    levels: Annotated[tuple[Passive, ...], MinLen(1)]


@final
@dataclass(frozen=True, kw_only=True)
class SetBonus:
    pieces: Small
    passive: Passive


@final
@dataclass(frozen=True, kw_only=True)
class ArtifactSet(Row):
    artifacts: tuple[ArtifactId, ...]
    bonuses: tuple[SetBonus, ...]


@final
@dataclass(frozen=True, kw_only=True)
class Subclass(Row):
    skills: dict[str, Small] = field(default_factory=dict)  # a hero of its class has it with these
    passive: Passive


@final
@dataclass(frozen=True, kw_only=True)
class NamedHero(Row):
    faction: str = ""
    specialty: Passive


@final
@dataclass(frozen=True, kw_only=True)
class Week(Row):
    """A week or a month."""

    passive: Passive = field(default_factory=Passive)  # for each hero; a side with none gains nothing
    guards: Share = 0.0  # more creatures in the guards of a map object; 0.2 is +20%
