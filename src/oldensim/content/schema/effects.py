"""What an ability, spell, trap or trigger does."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Annotated, Literal, final

from annotated_types import Interval

from oldensim.content.schema.base import CreatureId, Number, ObjectId, PatternId, Share, Small, StatusId, derive
from oldensim.content.schema.selection import Who
from oldensim.content.schema.tags import Tags, prefixed

Basis = Literal[
    "one",
    "creature_hp",  # these six read the target
    "start_hp",
    "current_hp",
    "lost_hp",
    "tier",
    "focus_charges",
    "army_hp",  # the starting HP of the user's army, narrowed by `among`
    "dealt",  # by this use so far
    "recipients",  # how many this use has affected
    "event",  # the damage that fired the trigger
    "stored",  # in the status that holds the trigger; reading it empties it
    "focus_spent",  # in charges
]


@final
@dataclass(frozen=True, kw_only=True)
class Amount:
    """(base + per_power x power / step) x basis x (1 + per_level x (hero level - 1)). A bare number stands for `base`.

    Power is a stack's count or a hero's Spell Power. With a `step`, its term is rounded down.
    """

    base: Number = 0.0
    per_power: Number = 0.0
    step: Annotated[int, Interval(ge=1, le=999)] = 1
    of: Basis = "one"
    among: Who | None = None
    per_level: Share = 0.0


@dataclass(frozen=True, kw_only=True)
class Effect:
    only: Who | None = None  # skips recipients that do not fit

    immunity: Tags = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        derive(self, immunity=Tags(prefixed("effect", [getattr(self, "do")])))  # noqa: B009


@final
@dataclass(frozen=True, kw_only=True)
class Damage(Effect):
    """One packet: `share` of the stack's own damage, or else `amount`, rolled up to `high` if that is given."""

    do: Literal["damage"] = "damage"
    kind: Literal["normal", "magic", "pure"] = "normal"  # normal reads Attack and Defence; magic gains from Sorcery
    share: Share = 1.0
    amount: Amount | None = None
    high: Amount | None = None
    earns_focus: bool = True  # for the victim


@final
@dataclass(frozen=True, kw_only=True)
class Heal(Effect):
    """Mend the wounded creature; then revive up to the starting count, add temporary creatures, or both."""

    do: Literal["heal"] = "heal"
    amount: Amount
    revives: bool = False
    overflows: bool = False


@final
@dataclass(frozen=True, kw_only=True)
class Give(Effect):
    """Put a status on the recipient."""

    do: Literal["give"] = "give"
    status: StatusId
    rounds: Amount | None = None  # none: to the end of the battle
    charges: Small = 0


@final
@dataclass(frozen=True, kw_only=True)
class Dispel(Effect):
    """End the statuses with this tag, sign or id. With none, a trigger ends the status that holds it."""

    do: Literal["dispel"] = "dispel"
    tag: str = ""


@final
@dataclass(frozen=True, kw_only=True)
class Prolong(Effect):
    """Add rounds to the statuses with this tag, sign or id, or take them away."""

    do: Literal["prolong"] = "prolong"
    tag: str
    rounds: Amount


@final
@dataclass(frozen=True, kw_only=True)
class Copy(Effect):
    """Copy statuses: the user's to the recipient, the one just gained to the recipient, or steal the recipient's."""

    do: Literal["copy"] = "copy"
    how: Literal["share", "mimic", "steal"]
    tag: str


@final
@dataclass(frozen=True, kw_only=True)
class Destroy(Effect):
    """Remove something outright, with no packet."""

    do: Literal["destroy"] = "destroy"
    # "piece" takes a stack, object or corpse whole; "lifetime" makes an object expire now
    what: Literal["piece", "creatures", "temporary", "lifetime"] = "piece"
    count: Amount | None = None  # of "creatures"
    below: Amount | None = None  # only if it has less HP than this


@final
@dataclass(frozen=True, kw_only=True)
class Gain(Effect):
    """Add to a resource of the recipient or its side. `steals` takes the Focus or mana from the other side."""

    do: Literal["gain"] = "gain"
    what: Literal["focus", "mana", "casts", "actions", "counters"]
    amount: Amount
    steals: bool = False


@final
@dataclass(frozen=True, kw_only=True)
class Cooldown(Effect):
    """Start or clear the cooldowns of all the recipient's abilities."""

    do: Literal["cooldown"] = "cooldown"
    how: Literal["start", "clear"]


@final
@dataclass(frozen=True, kw_only=True)
class Provoke(Effect):
    """The recipient at once attacks the nearest stack that it can reach, friend or enemy."""

    do: Literal["provoke"] = "provoke"


# The last three act on the field: once, after every recipient has had the other effects.


@final
@dataclass(frozen=True, kw_only=True)
class Move(Effect):
    """Move the recipients a hex towards or away from the aim, or the first pick to the second."""

    do: Literal["move"] = "move"
    how: Literal["pull", "push", "teleport", "swap"]
    beyond: Small = 0  # pulls and pushes leave alone those within this many hexes of the aim


@final
@dataclass(frozen=True, kw_only=True)
class Summon(Effect):
    """Bring a stack onto the last hex picked, using up a corpse if that was the pick."""

    do: Literal["summon"] = "summon"
    creature: CreatureId | None = None  # none: a copy of the first pick
    reborn: bool = False  # instead, the stack that left this object comes back
    count: Amount | None = None  # with `hp`, the most there may be
    hp: tuple[Amount, ...] = ()  # as many whole creatures as the sum makes
    status: StatusId | None = None
    rounds: Amount | None = None  # of the status
    permanent: bool = False  # it leaves a corpse, and no effect takes it for a summon


@final
@dataclass(frozen=True, kw_only=True)
class Place(Effect):
    """Put an object or trap on each hex aimed at, or on the free hexes of `area` around it."""

    do: Literal["place"] = "place"
    object: ObjectId
    rounds: Amount | None = None  # none: to the end of the battle
    area: PatternId | None = None


AnyEffect = Damage | Heal | Give | Dispel | Prolong | Copy | Destroy | Gain | Cooldown | Provoke | Move | Summon | Place
