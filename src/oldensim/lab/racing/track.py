"""Handing out rivals' battles. How they are parcelled depends on the clock, and what comes of them does not."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Protocol

from oldensim.errors import BadInput
from oldensim.lab.limits import check_seconds, check_whole
from oldensim.lab.racing.legs import Agents, Ending, Leg, Start, play_legs
from oldensim.lab.simulating import lineup
from oldensim.lab.stopping import Stop
from oldensim.lab.workers import Workers
from oldensim.speech import tr

_JOB_SECONDS = 0.08
_FADING = 0.9  # the first battles of a process are slow, and must not set the pace for good


class Report(Protocol):
    seed: int
    stopped: str | None
    error: str | None


class Runner:
    """A rival with its agents, and its endings on the seeds from `base` on."""

    def __init__(self, start: Start, agents: Agents, base: int) -> None:
        self.start, self.agents, self.base = start, agents, base
        self.endings: list[Ending] = []


class Track:
    def __init__(self, crew: Workers, stop: Stop, told: Callable[[], object]) -> None:
        self.crew, self.stop, self.told = crew, stop, told
        self.battles = 0
        self._spent: dict[Agents, tuple[float, float]] = {}  # recent seconds and battles

    def cost(self, agents: Agents) -> float | None:
        """The seconds that a battle takes a worker, once one has been played."""
        seconds, battles = self._spent.get(agents, (0.0, 0.0))
        return max(seconds / battles, 1e-6) if battles else None

    def run(self, runners: Sequence[Runner], upto: int, until: float = 1.0) -> bool:
        """Whether each now has so many endings. It gives up once that share of the time has passed."""
        care = lineup.precautions(runners[-1].agents, None)
        owners: list[list[Runner]] = []

        def jobs() -> Iterator[tuple[Leg, ...]]:
            for job in self._jobs(runners, upto):
                owners.append([runner for runner, _ in job])
                yield tuple(leg for _, leg in job)

        results = self.crew.map(play_legs, jobs(), stop=lambda: self.stop() or self.stop.share() >= until, **care)
        for number, played in enumerate(results):
            for runner, (endings, seconds) in zip(owners[number], played, strict=True):
                runner.endings += endings
                self.battles += len(endings)
                before = self._spent.get(runner.agents, (0.0, 0.0))
                self._spent[runner.agents] = _FADING * before[0] + seconds, _FADING * before[1] + len(endings)
            self.told()
        return all(len(runner.endings) >= upto for runner in runners)

    def _jobs(self, runners: Sequence[Runner], upto: int) -> Iterator[list[tuple[Runner, Leg]]]:
        """The rivals take turns, so that a run that is cut short leaves them about level."""
        given = {runner: len(runner.endings) for runner in runners}
        work = sum(max(0, upto - done) * (self.cost(runner.agents) or 1.0) for runner, done in given.items())
        length = min(_JOB_SECONDS, work / (2 * self.crew.count))
        job, filled = list[tuple[Runner, Leg]](), 0.0
        while behind := [runner for runner, done in given.items() if done < upto]:
            for runner in behind:
                cost, first = self.cost(runner.agents) or length, given[runner]
                given[runner] = end = min(upto, first + max(1, int(length / cost)))
                job.append((runner, Leg(runner.start, runner.agents, range(runner.base + first, runner.base + end))))
                filled += cost * (end - first)
                if filled > 0.6 * length:
                    yield job
                    job, filled = [], 0.0
        if job:
            yield job


class Length:
    """How long a run may be: so many battles, so many seconds, or both. With neither, the usual seconds."""

    def __init__(self, n: int | None, most: int, seconds: float | None, usual: float, began: float | None) -> None:
        check_seconds("seconds", seconds)
        if n is not None:
            check_whole("n", n, most)
        self.n, self._seconds, self._usual = n, seconds, usual
        self.is_usual = n is None and seconds is None
        self._began = time.monotonic() if began is None else began

    def seconds(self) -> float | None:
        """From now. The usual ones include the loading, unless that took most of them."""
        if self.is_usual:
            return max(self._usual - (time.monotonic() - self._began), self._usual / 2)
        return self._seconds


@contextmanager
def meeting(
    report: Report, crew: Workers, length: Length, cancel: Callable[[], bool] | None, told: Callable[[], object]
) -> Iterator[Track]:
    """However the races in it end, the report says why and keeps what has finished. `track.stop.conclude` follows."""
    with crew, Stop(length.seconds(), cancel) as stop:
        try:
            yield Track(crew, stop, told)
        except BadInput as error:
            report.stopped, report.error = (
                "failed",
                tr("{error}. The run's seed is {seed}", error=error, seed=report.seed),
            )
    report.stopped = "interrupted" if stop.reason == "interrupted" else report.stopped or stop.reason or "done"
