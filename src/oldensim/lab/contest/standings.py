"""What the arena's games add up to."""

from dataclasses import dataclass, field
from itertools import groupby
from statistics import fmean
from typing import Any

from oldensim.agents.players import GUARDS
from oldensim.analysis.intervals import paired
from oldensim.engine.state import SIDES
from oldensim.lab.contest.games import CRASHED, OVER_BUDGET, Effort, Game

_COUNTS = ("games", "score", "truncated", "over_budget", "crashed", "replayed")
_TERMS = ("battles", "seed", "planned", "budget", "time_limit", "interrupted", "stopped")


@dataclass
class Standings:
    agents: tuple[str, str]
    battles: str  # "mirror", "even", "guarded" or "scenario"
    seed: int  # of the first pair
    planned: int
    budget: int
    time_limit: float
    played: list[Game] = field(default_factory=list)
    interrupted: bool = False
    stopped: str | None = None  # why else it ended early

    @property
    def games(self) -> int:
        return len(self.played)

    @property
    def score(self) -> float | None:
        """A's, from 0 to 1. None until something has been scored."""
        pairs = self._pairs()
        return sum(map(sum, pairs)) / sum(map(len, pairs)) if pairs else None

    @property
    def interval(self) -> tuple[float, float]:
        return paired(self._pairs())

    @property
    def truncated(self) -> int:
        return self._ended("truncated")

    @property
    def over_budget(self) -> int:
        return self._ended(OVER_BUDGET)

    @property
    def crashed(self) -> int:
        return self._ended(CRASHED)

    @property
    def replayed(self) -> int:
        return sum(game.replayed for game in self.played)

    def _ended(self, outcome: str) -> int:
        return sum(game.outcome == outcome for game in self.played)

    def _pairs(self) -> list[list[float]]:
        pairs = [list(games) for _, games in groupby(self.played, lambda game: (game.number - 1) // 2)]
        if self.battles == "guarded":
            return [[_compared(*pair)] * 2 for pair in pairs if len(pair) == 2]
        return [[_points(game, game.seats.index("a")) for game in pair] for pair in pairs]

    def figures(self, seat: str) -> dict[str, Any]:
        """Of "a" or "b"."""
        sat = [(game, game.seats.index(seat)) for game in self.played if seat in game.seats]
        lost, effort = [game.lost[side] for game, side in sat if game.lost], Effort()
        for game, side in sat:
            effort.add(game.efforts[side])
        name, decisions = self.agents["ab".index(seat)], max(1, effort.decisions)
        return {
            "name": name,
            "approximate": name == GUARDS,
            "wins": sum(_points(game, side) == 1.0 for game, side in sat),
            "forfeits": sum(game.forfeit == SIDES[side] for game, side in sat),
            "lost": fmean(lost) if lost else None,
            "decisions": effort.decisions,
            "simulated": effort.simulated / decisions,
            "seconds": {"mean": effort.seconds / decisions, "most": effort.slowest},
        }

    def to_json(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in (*_COUNTS, *_TERMS)} | {
            "agents": list(self.agents),
            "interval": list(self.interval),
            "a": self.figures("a"),
            "b": self.figures("b"),
            "results": [_row(game) for game in self.played],
        }


def _points(game: Game, side: int) -> float:
    if game.forfeit is not None:
        return float(game.forfeit != SIDES[side])
    return float(game.outcome == SIDES[side]) if game.outcome in SIDES else 0.5


def _compared(first: Game, second: Game) -> float:
    """A led the left side in the first, and B in the second. The better result wins, and then the smaller loss."""
    ours, theirs = (_merit(game) for game in (first, second))
    if ours[0] >= 0 and theirs[0] >= 0 and not all(game.outcome in (*SIDES, "draw") for game in (first, second)):
        return 0.5  # one was cut off, or ended by no fault of its leader
    return 0.5 if ours == theirs else float(ours > theirs)


def _merit(game: Game) -> tuple[float, float]:
    if game.forfeit == "left":
        return -1.0, 0.0
    # A defeat is no better for having been fled from.
    return _points(game, 0), -game.lost[0] if game.outcome == "left" else 0.0


def _row(game: Game) -> dict[str, Any]:
    row = {"game": game.number, "seed": game.seed, "left": game.seats[0], "right": game.seats[1]}
    row |= {key: getattr(game, key) for key in ("outcome", "rounds", "forfeit", "fault", "difference")}
    return row | {"lost": dict(zip(SIDES, game.lost, strict=True)) if game.lost else None}
