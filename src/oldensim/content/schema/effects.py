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
    "creature_hp",  # these seven read the target
    "start_hp",
    "full_hp",  # of the creatures that it has now
    "current_hp",
    "lost_hp",
    "tier",
    "focus_charges",
    "army_hp",  # the starting HP of the user's army, narrowed by `among`
    "morale",  # the user's
    "dealt",  # by this use so far, to those that can feed a vampire
    "harm",  # by this use so far, to any stack
    "recipients",  # how many this use has affected
    "event",  # the damage, or the mana of the spell, that fired the trigger
    "stored",  # in the status that holds the trigger; reading it empties it
    "focus_spent",  # in charges
]


@final
@dataclass(frozen=True, kw_only=True)
class Amount:
    """(base + per_power x power / step) x basis x (1 + per_level x (hero level - 1)). A bare number stands for `base`.

    Power is a stack's count or a hero's Spell Power. With a `step`, its term drops its fraction.
    """

    base: Number = 0.0
    per_power: Number = 0.0
    step: Annotated[int, Interval(ge=1, le=999)] = 1
    per_attribute: Number = 0.0  # for each point of the hero's four, as part of the base
    of: Basis = "one"
    among: Who | None = None
    per_level: Share = 0.0
    heroic: bool = False  # the hero's heroic_per_level adds to per_level


@dataclass(frozen=True, kw_only=True)
class Effect:
    only: Who | None = None  # skips recipients that do not fit

    # Whom it acts on, each time that it would have acted on a recipient.
    on: Literal["recipient", "user", "friends", "hero", "enemy_hero", "second_pick"] = "recipient"

    immunity: Tags = field(init=False, repr=False, compare=False)
    redirected: bool = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        do = getattr(self, "do")  # noqa: B009
        words = [do, f"{do}_{getattr(self, 'what')}"] if hasattr(self, "what") else [do]  # noqa: B009
        if getattr(self, "tag", None) == "":  # a status that ends itself does so whoever holds it
            words = []
        derive(self, immunity=Tags(prefixed("effect", words)), redirected=self.on != "recipient")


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
    bare: bool = False  # luck, the ability's tags and the dealer's modifiers pass it by
    exact: bool = False  # no modifier of either side changes its `amount`


@final
@dataclass(frozen=True, kw_only=True)
class Heal(Effect):
    """Mend the wounded creature; then revive up to the starting count, add temporary creatures, or both."""

    do: Literal["heal"] = "heal"
    amount: Amount
    revives: bool = False
    overflows: bool = False
    most_temporary: Share = 0.0  # as a share of the other creatures in the stack; 0 is no limit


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
    forced: bool = False  # also those that cannot be dispelled


@final
@dataclass(frozen=True, kw_only=True)
class Prolong(Effect):
    """Add rounds to the statuses with this tag, sign or id, or take them away. With none, as for `Dispel`."""

    do: Literal["prolong"] = "prolong"
    tag: str = ""
    rounds: Amount


@final
@dataclass(frozen=True, kw_only=True)
class Tick(Effect):
    """The statuses with this tag, sign or id do at once all that they would on later turns, and end."""

    do: Literal["tick"] = "tick"
    tag: str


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
    # "piece" takes a stack, object or corpse whole, and "summon" a summoned stack. "lifetime" expires an object.
    what: Literal["piece", "summon", "creatures", "temporary", "lifetime"] = "piece"
    count: Amount | None = None  # of "creatures"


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
    """Start or clear the recipient's cooldowns, take a round off its spells', or give its abilities a use back."""

    do: Literal["cooldown"] = "cooldown"
    how: Literal["start", "clear", "hasten", "recharge"]
    abilities: tuple[str, ...] = ()  # by id; none: all
    chance: Amount | None = None  # rolled as morale is


@final
@dataclass(frozen=True, kw_only=True)
class Provoke(Effect):
    """The recipient at once attacks the nearest stack that it can reach, friend or enemy."""

    do: Literal["provoke"] = "provoke"


# The last three act on the field: once, after every recipient has had the other effects.


@final
@dataclass(frozen=True, kw_only=True)
class Move(Effect):
    """Move the recipients a hex towards or away from the aim, anywhere within their reach, or to the second pick."""

    do: Literal["move"] = "move"
    how: Literal["pull", "push", "scatter", "teleport", "swap"]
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
    layers: Amount | None = None  # likewise
    for_enemy: bool = False
    permanent: bool = False  # it leaves a corpse, and no effect takes it for a summon


@final
@dataclass(frozen=True, kw_only=True)
class Place(Effect):
    """Put an object or trap on each hex aimed at, or on the free hexes of `area` around it."""

    do: Literal["place"] = "place"
    object: ObjectId
    rounds: Amount | None = None  # none: to the end of the battle
    area: PatternId | None = None


AnyEffect = (
    Damage | Heal | Give | Dispel | Prolong | Tick | Copy | Destroy | Gain | Cooldown | Provoke | Move | Summon | Place
)
