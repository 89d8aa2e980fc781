"""`simulate`: handing out battles until there are enough, and taking their rows in order."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path

from oldensim.content.catalog import mod_paths
from oldensim.errors import BadInput
from oldensim.lab.limits import check_seconds, check_whole
from oldensim.lab.sheets import sheet
from oldensim.lab.simulating import lineup
from oldensim.lab.simulating.batches import MAX_BATTLES, Batch, Played, play_batch
from oldensim.lab.simulating.cases import opened
from oldensim.lab.simulating.results import Simulation
from oldensim.lab.simulating.subjects import Source, subjects
from oldensim.lab.simulating.table import Table
from oldensim.lab.stopping import Stop
from oldensim.lab.workers import JobFailed, Workers
from oldensim.records.scenario import replacements
from oldensim.speech import tr

_USUAL_SECONDS = 3.2  # with the start of Python and the report, an answer takes under 5
_LEAST_SECONDS = 2.0  # of those, however long the game took to load
_TIGHT = 0.01  # half an interval's width, at which a run with no stated length ends
_LOOK_EVERY = 1000  # battles; a fixed number, so that the end does not depend on the batches
_BATCH_SECONDS = 0.1
_MAX_BATCH = 4000
_LONG = 10_000  # battles, for which workers are started at once


def simulate(
    source: Source,
    *others: Source,
    vary: str | Sequence[str] = (),
    n: int | None = None,
    seconds: float | None = None,
    agents: str | Sequence[str] | None = None,
    seed: int | None = None,
    battle: int | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    timeout: float | None = None,
    csv: str | Path | None = None,
    game: str | Path | None = None,
    mods: str | Path | Sequence[str | Path] = (),
    rules: str | None = None,
    progress: Callable[[Simulation], object] | None = None,
    cancel: Callable[[], bool] | None = None,
) -> Simulation:
    """Play a scenario many times, and any variants on the same seeds. docs/simulation.md has the arguments."""
    paths = mod_paths(mods)
    changes = [vary] if isinstance(vary, str) else vary
    plan = Plan([source, *others], changes, n, seconds, agents, seed, battle, timeout, game, paths, rules)
    return plan.run(workers, cluster, None if csv is None else Path(csv), progress, cancel)


def _check(n: int | None, seconds: float | None, battle: int | None, seed: int | None) -> None:
    replacements(seed)
    check_seconds("seconds", seconds)
    for name, number in ("n", n), ("battle", battle):
        if number is not None:
            check_whole(name, number, MAX_BATTLES)
    if battle is not None and n is not None:
        raise BadInput(tr("`battle` plays that one alone, so leave out the number of battles"))


class Plan:
    """A simulation whose input has been read and checked. It is run once."""

    def __init__(
        self,
        sources: Sequence[Source],
        vary: Sequence[str],
        n: int | None,
        seconds: float | None,
        agents: str | Sequence[str] | None,
        seed: int | None,
        battle: int | None,
        timeout: float | None,
        game: str | Path | None,
        mods: list[Path],
        rules: str | None,
    ) -> None:
        self.began = time.monotonic()
        _check(n, seconds, battle, seed)
        given = subjects(sources, vary, game, mods, rules)
        names = lineup.default_agents(opened(given[0].case).has_heroes[1]) if agents is None else lineup.named(agents)
        self.result = Simulation(given, names, given[0].seed if seed is None else int(seed))
        self.care = lineup.precautions(names, timeout, len(self.result.played))
        self.first, self.alone, self.seconds = battle or 1, battle is not None, seconds
        self.wanted = 1 if self.alone else n or MAX_BATTLES
        self.usual = n is None and seconds is None and not self.alone
        self.long = n >= _LONG if n else (seconds or 0) > _USUAL_SECONDS
        self.size = 1  # of the next batch

    def run(
        self,
        workers: int | None,
        cluster: str | None,
        csv: Path | None = None,
        progress: Callable[[Simulation], object] | None = None,
        cancel: Callable[[], bool] | None = None,
    ) -> Simulation:
        result, care, seconds = self.result, self.care, self.seconds
        crew = lineup.crew(result.agents, workers, cluster)
        if self.alone:
            care, crew = {}, Workers(1)  # where a debugger can follow it
        elif self.long and crew.count > 1:
            care = care | {"apart": True}
        with crew, nullcontext() if csv is None else sheet(csv) as write:
            table = None if write is None else Table(result, write)
            if self.usual:
                seconds = max(_USUAL_SECONDS - (time.monotonic() - self.began), _LEAST_SECONDS)
            with Stop(seconds, cancel) as stop:
                for played in self._guarded(crew.map(play_batch, self._batches(), stop=stop, **care)):
                    self._take(played, table)
                    result.progress = min(1.0, max(stop.share(), self._share()))
                    if progress is not None:
                        progress(result)
                    if result.stopped is not None:
                        break
            result.stopped = "interrupted" if stop.reason == "interrupted" else result.stopped or stop.reason
            if not result.battles:
                stop.conclude(result, result.error)  # an old CSV file is worth more than an empty one
        stop.conclude(result, result.error)
        return result

    def _batches(self) -> Iterator[Batch]:
        result, first, end = self.result, self.first, self.first + self.wanted
        cases = tuple(each.case for each in result.played)
        while first < end:
            size = min(self.size, end - first)
            yield Batch(cases, result.agents, result.seed, first, size)
            first += size

    def _guarded(self, results: Iterator[Played]) -> Iterator[Played]:
        """A failure of the workers ends the run, and what has finished stands."""
        try:
            yield from results
        except JobFailed as error:
            self._fail(error.job.first, error.job.first + error.job.size - 1, str(error))
        except BadInput as error:
            self.result.stopped, self.result.error = "failed", str(error)

    def _take(self, played: Played, table: Table | None) -> None:
        result = self.result
        for battle, rows in enumerate(played.rows, played.first):
            result.add(battle, rows)
            if table is not None:
                table.add(battle, rows)
            if self.usual and battle % _LOOK_EVERY == 0 and self._reach() <= _TIGHT:
                result.stopped = "tight"
                return
        if played.failure is not None:
            battle, variants = played.first + len(played.rows), result.variants
            which = f"{variants[played.culprit].subject.name}: " if 0 < played.culprit < len(variants) else ""
            self._fail(battle, battle, which + played.failure)
        elif result.battles == self.wanted:
            result.stopped = "done"
        fitting = int(_BATCH_SECONDS * len(played.rows) / max(played.seconds, 1e-6))
        self.size = max(1, min(fitting, 16 * len(played.rows), _MAX_BATCH))

    def _share(self) -> float:
        """Of the battles that it will take."""
        if self.usual and self.result.battles:
            return min((_TIGHT / self._reach()) ** 2, self.result.battles / _LOOK_EVERY)
        return self.result.battles / self.wanted

    def _reach(self) -> float:
        return max(high - low for low, high in (each.interval("left") for each in self.result.played)) / 2

    def _fail(self, first: int, last: int, cause: str) -> None:
        which = (
            tr("battle {number}", number=first)
            if first == last
            else tr("one of battles {first} to {last}", first=first, last=last)
        )
        again = f"--seed {self.result.seed} --battle {first if first == last else 'N'}"
        self.result.stopped, self.result.error = (
            "failed",
            tr("{which}: {cause}. To play it alone, give {again}", which=which, cause=cause, again=again),
        )
