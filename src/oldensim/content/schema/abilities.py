"""Attacks, abilities, spells, traps and triggers all run one structure: pick, spread, apply effects."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Annotated, Final, Literal, final

from annotated_types import Interval, MaxLen
from mypy_extensions import i64

from oldensim.content.schema.base import PatternId, Share, Small, derive
from oldensim.content.schema.effects import AnyEffect, Damage, Effect, Move, Place, Summon
from oldensim.content.schema.selection import Chain, Kind, Pick, Who
from oldensim.content.schema.tags import Tags, prefixed

MELEE: Final = 0
REACH: Final = 1
SHOT: Final = 2
CAST: Final = 3
MOVE: Final = 4
JUMP: Final = 5
DELIVERIES: Final = {"melee": MELEE, "reach": REACH, "shot": SHOT, "cast": CAST, "move": MOVE, "jump": JUMP}


@final
@dataclass(frozen=True, kw_only=True)
class Falloff:
    """A shot's damage changes by `per_hex` for each hex beyond `after`, at most `steps` times."""

    after: Small = 4
    per_hex: Share = -0.1
    steps: Small = 5


@final
@dataclass(frozen=True, kw_only=True)
class Ability:
    id: str = ""
    names: dict[str, str] = field(default_factory=dict)
    tags: tuple[str, ...] = ()  # read by damage modifiers, immunities and triggers

    # The first three are strikes. "move" and "jump" take the user to the hex picked before the effects apply.
    delivery: Literal["melee", "reach", "shot", "cast", "move", "jump"] = "cast"
    picks: Annotated[tuple[Pick, ...], MaxLen(2)] = ()  # a strike picks an enemy stack or an object by default
    up_to: Annotated[int, Interval(ge=1, le=8)] = 1  # different targets for a single pick
    # When nothing is picked. "town" is the structures and all behind them; the last two are a trigger's.
    aim: Literal["self", "all", "town", "subject", "other"] = "self"
    area: PatternId | None = None
    chain: Chain | None = None
    repeats: Annotated[tuple[Share, ...], MaxLen(20)] = ()  # the effects apply once for each of these damage factors
    hits: Who | None = None  # by default, what the first pick allows

    before: tuple[AnyEffect, ...] = ()  # on the user, before luck
    effects: tuple[AnyEffect, ...] = ()  # on each recipient in turn
    after: tuple[AnyEffect, ...] = ()  # on the user, before any counter
    luck: Literal["once", "each", "never"] = "once"
    falloff: Falloff | None = None
    provokes: bool = True
    returns: bool = False  # to the hex that the attacker came from

    focus: Small = 0  # in charges
    spends_all_focus: bool = False
    mana: Small = 0
    cooldown: Small = 0
    uses: Small = 0  # in a battle; 0 is no limit
    free: bool = False  # leaves the turn open
    style: bool = False  # a fighting style: a basic attack, so never silenced, and followed by an extra strike
    never_disabled: bool = False

    mode: i64 = field(init=False, repr=False, compare=False)
    strikes: bool = field(init=False, repr=False, compare=False)
    closes: bool = field(init=False, repr=False, compare=False)  # a strike that the user may move to make
    travels: bool = field(init=False, repr=False, compare=False)  # takes the user to its pick
    plain: bool = field(
        init=False, repr=False, compare=False
    )  # a strike with the stack's own damage, aimed at one piece
    single: bool = field(init=False, repr=False, compare=False)  # reaches the one piece picked, and no other
    choices: tuple[Pick, ...] = field(init=False, repr=False, compare=False)
    recipients: Who = field(init=False, repr=False, compare=False)
    wave: tuple[Effect, ...] = field(init=False, repr=False, compare=False)
    on_field: tuple[Effect, ...] = field(init=False, repr=False, compare=False)
    damage: Damage | None = field(init=False, repr=False, compare=False)
    tag_set: Tags = field(init=False, repr=False, compare=False)
    immunity: Tags = field(init=False, repr=False, compare=False)
    damage_immunity: Tags = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        mode = DELIVERIES[self.delivery]
        strikes = mode in (MELEE, REACH, SHOT)
        choices = self.picks
        if not choices and strikes:
            choices = (Pick(who=Who(side="enemy", kinds=("stack", "object"))),)
        elif not choices and mode != CAST:
            choices = (Pick(what="free_hex"),)
        if len(choices) > 1 and (self.up_to > 1 or mode != CAST):
            raise ValueError("only a cast without up_to can have two picks")
        if self.up_to > 1 and (not choices or mode not in (SHOT, CAST)):
            raise ValueError("up_to needs a shot, or a cast with one pick")
        if strikes and choices[0].what != "piece" and (mode != SHOT or choices[0].what != "hex"):
            raise ValueError("a strike must pick a piece or, if it is a shot, a hex")
        for effect in self.before + self.after:
            if isinstance(effect, Move | Summon | Place):
                raise ValueError(f"{effect.do} acts on the field, so it belongs in effects")
        packets = [effect for effect in self.effects if isinstance(effect, Damage)]
        derive(
            self,
            mode=mode,
            strikes=strikes,
            closes=mode in (MELEE, REACH),
            travels=mode in (MOVE, JUMP),
            plain=strikes and self._at_one_piece(choices[0]) and len(packets) == 1 and packets[0].amount is None,
            single=len(choices) == 1 and self._at_one_piece(choices[0]) and self.area is None and self.hits is None,
            choices=choices,
            recipients=self.hits or (choices[0].who if choices else Who(kinds=self._unpicked())),
            wave=tuple(effect for effect in self.effects if not isinstance(effect, Move | Summon | Place)),
            on_field=tuple(effect for effect in self.effects if isinstance(effect, Move | Summon | Place)),
            damage=packets[0] if packets else None,
            tag_set=Tags(self.tags),
            immunity=Tags(prefixed("ability", self.tags)),
            damage_immunity=Tags(prefixed("damage", self.tags)),
        )

    def _at_one_piece(self, pick: Pick) -> bool:
        return pick.what == "piece" and self.chain is None and self.up_to == 1

    def _unpicked(self) -> tuple[Kind, ...]:
        if self.aim == "self" and self.area is None:
            return "stack", "object", "structure", "hero", "trap"
        return ("stack",)
