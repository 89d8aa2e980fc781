"""What a creature, status, skill or artifact carries: modifiers that hold, and triggers that fire."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Final, Literal, final

from librt.vecs import vec
from mypy_extensions import i64

from oldensim.content.schema.abilities import Ability
from oldensim.content.schema.base import Number, Share, Small, derive
from oldensim.content.schema.selection import Who
from oldensim.content.schema.stats import ONE, SELECTIVE, flag_bits, pairs, stat_index
from oldensim.content.schema.tags import Tags, prefixed

# A sheet keeps these shares among those dealt.
AGAINST: Final = "against:"
PIERCE: Final = "pierce:"


@final
@dataclass(frozen=True, kw_only=True)
class Immunity:
    abilities: tuple[str, ...] = ()  # nothing with one of these tags can pick or affect it
    statuses: tuple[str, ...] = ()
    damage: tuple[str, ...] = ()
    effects: tuple[str, ...] = ()  # by their `do`, or by that and their `what`, as "destroy_summon"


@final
@dataclass(frozen=True, kw_only=True)
class Conversion:
    """Add a share of one stat, the holder's or its hero's, to another."""

    source: str
    target: str
    share: Share = 1.0
    of: Literal["self", "hero"] = "self"

    def __post_init__(self) -> None:
        stat_index(self.source)
        stat_index(self.target)


@final
@dataclass(frozen=True, kw_only=True)
class Per:
    """How many times a modifier counts: living stacks within `radius`, or creatures that an army came with."""

    count: Literal["stacks", "kinds", "any"]  # "kinds" of creature other than its own; "any" is once or not at all
    who: Who
    radius: Small = 1


@final
@dataclass(frozen=True, kw_only=True)
class Modifier:
    add: dict[str, Number] = field(default_factory=dict)
    percent: dict[str, Share] = field(default_factory=dict)  # 0.2 is +20%
    convert: tuple[Conversion, ...] = ()
    override: dict[str, Number] = field(default_factory=dict)
    flags: tuple[str, ...] = ()
    dealt: dict[str, Share] = field(default_factory=dict)  # by damage tag, or "all"
    taken: dict[str, Share] = field(default_factory=dict)
    against: dict[str, Share] = field(default_factory=dict)  # more damage by the target's tag, or "summoned"
    pierce: dict[str, Share] = field(default_factory=dict)  # by damage tag, the share of a resistance ignored
    immune: Immunity | None = None

    to: Who | None = None  # none: the holder. Otherwise an aura, which ends when the holder dies
    radius: Small = 0  # of the aura; 0 is the whole field
    group: str = ""  # of the auras in a group, only the one of highest `strength` counts
    strength: Small = 0
    per: Per | None = None

    adds: vec[i64] = field(init=False, repr=False, compare=False)
    percents: vec[i64] = field(init=False, repr=False, compare=False)
    overrides: vec[i64] = field(init=False, repr=False, compare=False)
    flag_set: i64 = field(init=False, repr=False, compare=False)
    dealt_by_tag: dict[str, int] = field(init=False, repr=False, compare=False)
    taken_by_tag: dict[str, int] = field(init=False, repr=False, compare=False)
    immunities: Tags = field(init=False, repr=False, compare=False)
    by_tag: bool = field(init=False, repr=False, compare=False)  # has any of the three above
    late: bool = field(init=False, repr=False, compare=False)  # has a part that comes after the flat sums

    def __post_init__(self) -> None:
        overall = {name: by["all"] for name, by in (("dealt", self.dealt), ("taken", self.taken)) if "all" in by}
        immune = self.immune or Immunity()
        selective = {AGAINST + tag: share for tag, share in self.against.items()}
        selective |= {PIERCE + tag: share for tag, share in self.pierce.items()}
        derive(
            self,
            adds=pairs(self.add | overall),
            percents=pairs(self.percent, all_shares=True),
            overrides=pairs(self.override),
            flag_set=flag_bits(self.flags) | (SELECTIVE if selective else 0),
            dealt_by_tag={tag: round(share * ONE) for tag, share in (self.dealt | selective).items() if tag != "all"},
            taken_by_tag={tag: round(share * ONE) for tag, share in self.taken.items() if tag != "all"},
            immunities=Tags(
                prefixed("ability", immune.abilities)
                + prefixed("status", immune.statuses)
                + prefixed("damage", immune.damage)
                + prefixed("effect", immune.effects)
            ),
            by_tag=bool(self.dealt or self.taken or self.immune or selective),
            late=bool(self.percent or self.convert or self.override),
        )


Moment = Literal[
    "battle_start",
    "summoned",
    "round_start",
    "turn_start",
    "wait",
    "resume",
    "skip",
    "moved",
    "only_moved",  # its action was a move and no more
    "acted",  # used an attack or ability as its action; for a hero, a spell too
    "casting",  # these four come to a hero: it has paid for a spell, and the spell has resolved
    "cast",
    "spent_focus",
    "spent_charge",  # once for each
    "damaged",
    "died",
    "gained_status",
    "lucky",
    "morale",
    "expired",  # the last two reach only the status or object that ends
    "dispelled",
]
MOMENTS: Final[dict[str, int]] = {}


def _moment(name: Moment) -> i64:
    return MOMENTS.setdefault(name, 1 << len(MOMENTS))


BATTLE_START: Final = _moment("battle_start")
SUMMONED: Final = _moment("summoned")
ROUND_START: Final = _moment("round_start")
TURN_START: Final = _moment("turn_start")
WAITED: Final = _moment("wait")
RESUMED: Final = _moment("resume")
SKIPPED: Final = _moment("skip")
MOVED: Final = _moment("moved")
ONLY_MOVED: Final = _moment("only_moved")
ACTED: Final = _moment("acted")
CASTING: Final = _moment("casting")
HAS_CAST: Final = _moment("cast")
SPENT_FOCUS: Final = _moment("spent_focus")
SPENT_CHARGE: Final = _moment("spent_charge")
DAMAGED: Final = _moment("damaged")
DIED: Final = _moment("died")
GAINED_STATUS: Final = _moment("gained_status")
WAS_LUCKY: Final = _moment("lucky")
HAD_MORALE: Final = _moment("morale")
EXPIRED: Final = _moment("expired")
DISPELLED: Final = _moment("dispelled")


@final
@dataclass(frozen=True, kw_only=True)
class Trigger:
    """When one of these moments comes to a subject that fits, the holder uses `then`."""

    on: tuple[Moment, ...]
    subject: Who = field(default_factory=lambda: Who(side="self"))  # whom it happened to
    other: Who | None = None  # who did it: the dealer of damage, the killer
    tags: tuple[str, ...] = ()  # the damage, ability or status must have one of these; an ability's id counts
    radius: Small = 0  # the subject must be this near; 0 is anywhere
    own_turn: bool = False  # only while the holder is the active stack
    once_a_round: bool = False
    cause: Literal["effect", "reflect"] = "effect"  # reflected damage counts as the holder's, whoever gave the status
    then: Ability

    moments: i64 = field(init=False, repr=False, compare=False)
    tag_set: Tags = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        if self.then.choices:
            raise ValueError("nobody picks for a trigger: use aim")
        derive(self, moments=sum({MOMENTS[moment] for moment in self.on}), tag_set=Tags(self.tags))
