"""What a job is to do. An order has been checked by the server, and holds no path or module that a request named."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from oldensim.lab.advising.run import Adviser
from oldensim.lab.optimising.run import Optimiser
from oldensim.lab.simulating.results import Simulation
from oldensim.lab.simulating.run import Plan
from oldensim.lab.workers import cores
from oldensim.records.match import View
from oldensim.records.record import encoded
from oldensim.web.jobs import wording
from oldensim.web.jobs.reports import Estimate, PlayedAgain, Result

_TREND_STEP = 1.05  # from one point of the chart to the next, in battles


class Standing(Protocol):
    progress: float
    stopped: str | None


class Work(NamedTuple):
    standing: Standing
    run: Callable[[Callable[[object], object], Callable[[], bool]], object]  # takes `progress` and `cancel`
    result: Callable[[], Result]


def _workers() -> int:
    """One core is left for play."""
    return max(1, cores() - 1)


@dataclass(frozen=True)
class Order:
    sources: list[dict[str, Any]]  # scenarios, or one view
    agents: tuple[str, str] | None
    battles: int | None
    seconds: float | None
    game: str | None
    mods: list[Path]

    def _plan(self) -> Plan:
        length = self.battles, self.seconds
        return Plan(self.sources, (), *length, self.agents, None, None, None, self.game, self.mods, None)

    def simulate(self) -> Work:
        plan, trend = self._plan(), list[tuple[int, Estimate]]()

        def run(progress: Callable[[object], object], cancel: Callable[[], bool]) -> None:
            def note(so_far: Simulation) -> None:
                if so_far.chance is not None and (not trend or so_far.battles >= _TREND_STEP * trend[-1][0]):
                    trend.append((so_far.battles, Estimate(so_far.chance, *so_far.interval)))
                progress(so_far)

            plan.run(_workers(), None, None, note, cancel)

        return Work(plan.result, run, lambda: wording.simulated(plan.result, trend))

    def play_again(self, number: int) -> Work:
        result = self._plan().result
        again = PlayedAgain(encoded(result.battle(number).record()).decode())
        return Work(result, lambda *_: None, lambda: again)

    def advise(self) -> Work:
        adviser = Adviser(View.from_json(self.sources[0]), (), self.battles, self.seconds, self.agents, 0)
        result = adviser.result
        return Work(result, lambda *hooks: adviser.run(_workers(), None, *hooks), lambda: wording.advised(result))

    def optimise(self, side: str, chance: float | None, place: bool) -> Work:
        aim, length = (side, chance is not None, chance, place), (self.battles, self.seconds)
        optimiser = Optimiser(self.sources[0], *aim, *length, self.agents, None, self.game, self.mods, None)
        result = optimiser.result
        return Work(result, lambda *hooks: optimiser.run(_workers(), None, *hooks), lambda: wording.optimised(result))
