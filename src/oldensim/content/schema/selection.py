"""Who and where: filters on pieces, what a player picks, and areas."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Annotated, Final, Literal, final

from annotated_types import Interval, MaxLen
from librt.vecs import vec
from mypy_extensions import i64

from oldensim.content.schema.base import Share, Small, derive
from oldensim.content.schema.tags import Tags

STACK: Final = 1
CORPSE: Final = 2
OBJECT: Final = 4
HERO: Final = 8
TRAP: Final = 16
STRUCTURE: Final = 32
SCENERY: Final = 64  # no filter takes it
THINGS: Final = OBJECT | STRUCTURE | SCENERY  # what blocks a hex and is not a stack
KINDS: Final = {"stack": STACK, "corpse": CORPSE, "object": OBJECT, "hero": HERO, "trap": TRAP, "structure": STRUCTURE}
Kind = Literal["stack", "corpse", "object", "structure", "hero", "trap"]

SELF: Final = 1
FRIEND: Final = 2
ENEMY: Final = 4
RELATIONS: Final = {
    "self": SELF,
    "friend": FRIEND,
    "ally": SELF | FRIEND,
    "enemy": ENEMY,
    "other": FRIEND | ENEMY,
    "any": SELF | FRIEND | ENEMY,
}


@final
@dataclass(frozen=True, kw_only=True)
class Who:
    """A filter on pieces, as seen from the one that acts. A bare word stands for `side`."""

    side: Literal["self", "friend", "ally", "enemy", "other", "any"] = "any"  # an ally is a friend or itself
    kinds: tuple[Kind, ...] = ("stack",)
    tags: tuple[str, ...] = ()  # any of these; a piece's id and faction count as tags
    faction: str = ""  # exactly; some creatures have another faction's name as a tag
    min_tier: Small = 0
    max_tier: Small = 0  # 0 is any
    origin: Literal["any", "army", "summoned", "reborn"] = "any"
    native: bool = False  # on its native terrain
    down_to: Share = 0.0  # with at most this share of its starting count; 0 is any

    relations: i64 = field(init=False, repr=False, compare=False)
    kind_bits: i64 = field(init=False, repr=False, compare=False)
    tag_set: Tags = field(init=False, repr=False, compare=False)
    narrow: bool = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        derive(
            self,
            relations=RELATIONS[self.side],
            kind_bits=sum({KINDS[kind] for kind in self.kinds}),
            tag_set=Tags(self.tags),
            narrow=self.origin != "any"
            or any([self.tags, self.faction, self.min_tier, self.max_tier, self.native, self.down_to]),
        )


@final
@dataclass(frozen=True, kw_only=True)
class Pick:
    """One choice that the player makes for an ability."""

    what: Literal["piece", "hex", "free_hex"] = "piece"
    who: Who = field(default_factory=Who)
    range: Small = 0  # from the user, or for a second pick from the first; 0 is any
    near: Small = 0  # within so many hexes of one of the side's stacks

    def __post_init__(self) -> None:
        if self.what == "piece" and self.who.kind_bits & (HERO | TRAP) != 0:
            raise ValueError("a hero or a trap cannot be picked: use aim, or pick a hex")


@final
@dataclass(frozen=True, kw_only=True)
class Chain:
    """After its target, an ability jumps to others at random."""

    jumps: Small
    range: Small
    factor: Share = 1.0  # on damage, at each jump


Offset = Annotated[int, Interval(ge=-20, le=20)]


@final
@dataclass(frozen=True, kw_only=True)
class Pattern:
    """The hexes that an attack to the right hits, in order: steps right, steps down-right, damage factor."""

    id: str = ""
    cells: Annotated[tuple[tuple[Offset, Offset, Share], ...], MaxLen(137)]

    steps: vec[i64] = field(init=False, repr=False, compare=False)  # two for each hex
    factors: vec[float] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        steps = vec[i64]([step for cell in self.cells for step in (cell[0], cell[1])])
        derive(self, steps=steps, factors=vec[float]([float(cell[2]) for cell in self.cells]))
