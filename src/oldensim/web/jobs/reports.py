"""What jobs have found, as the API gives it. Most of it is a part of the commands' `--json`."""

from dataclasses import dataclass
from typing import Any, Literal

from oldensim.records.tokens import Board

Ended = Literal["done", "tight", "time", "cancelled", "failed"]


@dataclass(frozen=True)
class Estimate:
    """With its 95% interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class MeanLoss:
    mean: float
    error: float  # half the interval's width


@dataclass(frozen=True)
class Distribution(MeanLoss):
    min: int
    p5: int
    p25: int
    p50: int
    p75: int
    p95: int
    max: int
    histogram: list[tuple[int, int, int]]  # from, to, and in how many battles


@dataclass(frozen=True)
class StackLosses:
    id: str
    side: str
    creature: str
    name: str
    start: tuple[int, int]
    lost: Distribution
    gold: Distribution


@dataclass(frozen=True)
class Tallied:
    """What is null waits for the first battle."""

    battles: int
    wins: dict[str, int]
    draws: int
    truncated: int
    chance: dict[str, Estimate] | None
    rounds: Distribution | None
    gold: dict[str, Distribution] | None
    stacks: list[StackLosses] | None
    worst: int | None  # the numbers of these battles
    typical: int | None


@dataclass(frozen=True)
class PairedDifference:
    chance: Estimate  # that the left side wins
    gold: dict[str, Estimate]


@dataclass(frozen=True)
class Prospect(Tallied):
    rules: str
    worst_case: Tallied | None  # with the right side's ranges at their tops
    difference: PairedDifference | None  # from the first


@dataclass(frozen=True)
class Simulated:
    players: str
    variants: list[Prospect]  # the scenario itself is the first
    trend: list[tuple[int, Estimate]]  # the left side's chance after so many battles
    notes: list[str]


@dataclass(frozen=True)
class Judged:
    """One side's chance and losses. What is null waits for the first battle."""

    battles: int
    truncated: int
    chance: Estimate | None
    gold: MeanLoss | None
    creatures: MeanLoss | None


@dataclass(frozen=True)
class RivalDifference:
    chance: Estimate
    gold: Estimate


@dataclass(frozen=True)
class LineStep:
    side: str
    action: dict[str, Any]
    words: str
    lost: dict[str, int]  # creatures, by side
    outcome: str | None


@dataclass(frozen=True)
class AdvisedAction(Judged):
    action: dict[str, Any]
    words: str
    told_apart: Literal["wins", "losses"] | None  # what shows it to be worse than the first
    difference: RivalDifference | None
    line: list[LineStep]  # the first three have one, once the job has ended


@dataclass(frozen=True)
class Advised:
    side: str
    players: str
    battles: int
    options: list[AdvisedAction]  # the best first
    notes: list[str]


@dataclass(frozen=True)
class DrawnPlan:
    slots: list[str]
    gold: int
    board: Board


@dataclass(frozen=True)
class FreshCheck:
    """On seeds that the search never saw."""

    players: str
    own: Judged
    found: Judged
    difference: RivalDifference


@dataclass(frozen=True)
class Optimised:
    side: str
    verdict: Literal["better", "kept", "unchecked", "enough", "short", "unproven"]
    words: str  # of the verdict
    warning: str | None
    players: list[str]  # of the search
    battles: int
    plans: int
    own: DrawnPlan
    found: DrawnPlan | None
    army: dict[str, Any] | None  # that side of the scenario, if the plan that was found is advised
    checks: list[FreshCheck]
    notes: list[str]


@dataclass(frozen=True)
class PlayedAgain:
    record: str  # the text of its file, which `POST /api/files` opens


Result = Simulated | Advised | Optimised | PlayedAgain


@dataclass(frozen=True)
class Report:
    progress: float
    results: dict[str, Result]  # by language
    ended: Ended | None = None
    error: str | None = None
