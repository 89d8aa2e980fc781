"""What previews and odds give. "Enemy" and "friend" are as the side whose view it is has them."""

from collections.abc import Callable
from dataclasses import dataclass, fields, is_dataclass
from typing import Any

from oldensim.engine.actions import Action
from oldensim.engine.state import Event
from oldensim.speech import speaking, tr


@dataclass(slots=True)
class Result:
    def to_json(self) -> dict[str, Any]:
        return {field.name: _plain(getattr(self, field.name)) for field in fields(self)}


def _plain(value: Any) -> Any:
    if is_dataclass(value) or isinstance(value, Action):
        return value.to_json()  # type: ignore[union-attr]
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, list) else value


@dataclass(slots=True)
class Loss(Result):
    """Net of healing, so a gain is negative. An object's HP is its durability."""

    hp: int
    creatures: int


@dataclass(slots=True)
class Change(Result):
    """What happens to one stack or object."""

    group: str  # "enemy", "friend" or "object"
    lost: Loss
    count: int  # these three are as it is afterwards
    hp: int
    at: list[int]
    dies: bool
    arrives: bool
    statuses: list[str]  # given or prolonged


@dataclass(slots=True)
class Totals(Result):
    enemies: Loss
    friends: Loss
    objects: Loss
    stacks: dict[str, Change]  # by id, objects too; only those to which something happens
    focus: dict[str, int]  # by side: gained, less any spent
    outcome: str | None


@dataclass(slots=True)
class Unknown(Result):
    kind: str  # "hero", "attack" or "defence"
    text: str  # the reason, with its fields still to fill
    piece: str  # the id of the hero or the stack that holds the secret
    target: str  # of the packet that reads it
    gap: int = 0  # in the stack's Attack or Defence
    change: str = ""  # around that stack, as a text like the first
    other: str = ""  # the id of the neighbour that it speaks of

    @property
    def reason(self) -> str:
        """In English, with ids."""
        with speaking("en"):
            return self.told(str)

    def told(self, name: Callable[[str], str]) -> str:
        """In the language being spoken, with what `name` makes of each id."""
        stat, change = tr("Attack" if self.kind == "attack" else "Defence"), tr(self.change, other=name(self.other))
        return tr(self.text, target=name(self.target), piece=name(self.piece), gap=self.gap, stat=stat, change=change)

    def to_json(self) -> dict[str, Any]:
        return {"kind": self.kind, "reason": self.reason, "piece": self.piece, "target": self.target}


@dataclass(slots=True)
class Run(Result):
    """The action once, with no luck. If it is unknown, it goes as far as the packet that reads a secret."""

    label: str
    packets: list[Event]
    events: list[Event]
    totals: Totals | None
    unknown: Unknown | None
    so_far: Totals | None


@dataclass(slots=True)
class Preview(Result):
    action: Action
    low: Run
    middle: Run
    high: Run
    unknown: Unknown | None
    assumes: dict[str, str]

    @property
    def known(self) -> bool:
        return self.unknown is None

    @property
    def runs(self) -> list[Run]:
        return [self.low, self.middle, self.high]


@dataclass(slots=True)
class Estimate(Result):
    """The truth is within `error` of `value`, 19 times in 20."""

    value: float
    error: float


@dataclass(slots=True)
class Spread(Result):
    """Of the creatures lost."""

    mean: Estimate
    chances: dict[int, Estimate]  # by the number lost, from the least


@dataclass(slots=True)
class Chances(Result):
    kill: Estimate  # that the enemy stack aimed at dies or, with none aimed at, that any does
    lose: Estimate  # that the active stack dies
    enemies: Spread
    friends: Spread
    dies: dict[str, Estimate]  # by id, for each stack that died in some sample


@dataclass(slots=True)
class Odds(Result):
    action: Action
    samples: int
    exact: bool  # no dice are involved
    chances: Chances | None
    unknown: Unknown | None
    unknown_share: float  # of the samples
    so_far: Chances | None
    assumes: dict[str, str]

    @property
    def known(self) -> bool:
        return self.unknown is None
