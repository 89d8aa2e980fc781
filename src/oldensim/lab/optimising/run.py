"""`optimise`: search with a fast agent, go on with a better one beside it, and judge on fresh seeds."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from oldensim.agents.players import HASTY, QUICK
from oldensim.content.catalog import mod_paths
from oldensim.content.names import Words
from oldensim.engine.state import SIDES
from oldensim.errors import BadInput, located
from oldensim.lab.optimising.climbing import KEPT, Climber
from oldensim.lab.optimising.plans import BEFORE_THE_BATTLE, Arrayed, Plan, ground_of
from oldensim.lab.optimising.results import Check, Optimisation
from oldensim.lab.optimising.shrinking import shrink
from oldensim.lab.racing.figures import ENOUGH, interval
from oldensim.lab.racing.legs import Agents
from oldensim.lab.racing.track import Length, meeting
from oldensim.lab.simulating import lineup
from oldensim.lab.simulating.batches import first_seed
from oldensim.lab.simulating.subjects import subjects
from oldensim.records.scenario import replacements
from oldensim.speech import tr

MAX_BATTLES = 10**8
USUAL_CHANCE = 0.95
_MAX_CHANCE = 0.999
_USUAL_SECONDS = 17.5  # with the start of Python and the report, an answer takes under 20
_LEAST_BATTLES = 100
_CHECKED = 2000  # the most fresh seeds for a plan, unless the chance asks for more
_FAST_RACE, _CAREFUL_RACE = 0.05, 0.14  # of the budget
_WORTH_A_RACE = 100  # seeds, without which the slower agent would only add noise


class _Shares(NamedTuple):
    """Of the budget, at which each stage ends. A slower agent takes much of the time, and few of the battles."""

    fast: float
    careful: float
    check: float


_OF_TIME, _OF_BATTLES = _Shares(0.35, 0.78, 0.87), _Shares(0.6, 0.75, 0.95)


def optimise(
    source: str | Path | Mapping[str, Any],
    *,
    side: str = "left",
    smallest: bool = False,
    chance: float | str | None = None,
    place: bool = False,
    n: int | None = None,
    seconds: float | None = None,
    agents: str | Sequence[str] | None = None,
    seed: int | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    game: str | Path | None = None,
    mods: str | Path | Sequence[str | Path] = (),
    rules: str | None = None,
    progress: Callable[[Optimisation], object] | None = None,
    cancel: Callable[[], bool] | None = None,
) -> Optimisation:
    """The split and placement that lose least, or the smallest army that wins. docs/advice.md has the arguments."""
    paths = mod_paths(mods)
    optimiser = Optimiser(source, side, smallest, chance, place, n, seconds, agents, seed, game, paths, rules)
    return optimiser.run(workers, cluster, progress, cancel)


def _chance(smallest: bool, given: float | str | None) -> float | None:
    if given is None:
        return USUAL_CHANCE if smallest else None
    if not smallest:
        raise BadInput(tr("`chance` is what the smallest army must reach, so it goes with `smallest`"))
    text = str(given).strip()
    try:
        chance = round(float(text.removesuffix("%")) / (100 if text.endswith("%") else 1), 9)
    except ValueError:
        chance = 0.0
    if not 0 < chance <= _MAX_CHANCE:
        raise BadInput(
            tr(
                "chance: should be above 0 and at most {most}, as in 0.95 or 95%, not {given!r}",
                most=_MAX_CHANCE,
                given=given,
            )
        )
    return chance


class Optimiser:
    """A question whose input has been read and checked. It is run once."""

    def __init__(
        self,
        source: str | Path | Mapping[str, Any],
        side: str,
        smallest: bool,
        chance: float | str | None,
        place: bool,
        n: int | None,
        seconds: float | None,
        agents: str | Sequence[str] | None,
        seed: int | None,
        game: str | Path | None,
        mods: list[Path],
        rules: str | None,
    ) -> None:
        self.length = Length(n, MAX_BATTLES, seconds, _USUAL_SECONDS, None)
        if n is not None and n < _LEAST_BATTLES:
            raise BadInput(
                tr(
                    "n: it counts all the battles of the search, so give at least {least}, not {n}",
                    least=_LEAST_BATTLES,
                    n=n,
                )
            )
        wanted, seed = _chance(smallest, chance), replacements(seed).get("seed")
        index = SIDES.index(Words("side", SIDES).require(str(side)))
        self.named = None if agents is None else lineup.named(agents)
        (subject,) = subjects([source], (), game, mods, rules)
        own = Arrayed(subject.case, index, bool(place), None)
        with located(str(source) if isinstance(source, str | Path) else None):
            if not subject.case.parcel:
                raise BadInput(
                    tr(
                        "{rule}: give a scenario with no script, and any hexes of yours as `at`",
                        rule=tr(BEFORE_THE_BATTLE),
                    )
                )
            ground = ground_of(own.case, own.side, own.anyway)
        self.result = Optimisation(subject, ground, own, subject.seed if seed is None else seed, wanted)
        self.shares = _OF_BATTLES if n else _OF_TIME

    def _agents(self, name: str) -> Agents:
        ground = self.result.ground
        return self.named or lineup.facing(name, ground.side, ground.source.has_heroes[1 - ground.side])

    def run(
        self,
        workers: int | None,
        cluster: str | None,
        progress: Callable[[Optimisation], object] | None = None,
        cancel: Callable[[], bool] | None = None,
    ) -> Optimisation:
        result, fast = self.result, self._agents(QUICK)

        def told() -> None:
            result.battles, result.plans = track.battles, climber.plans
            result.progress = min(1.0, max(climber.share(), track.stop.share()))
            if progress is not None:
                progress(result)

        with meeting(result, lineup.crew(fast, workers, cluster), self.length, cancel, told) as track:
            climber = Climber(track, result.ground, result.own, self.length.n, first_seed(result.seed))
            result.searchers = [fast]
            if result.chance is None:
                self._improve(climber, fast)
                self._check(climber, fast, 1.0 if self.named else self.shares.check)
            else:
                self._shrink(climber, fast, result.chance)
            if not self.named:
                self._check(climber, self._agents("greedy"), 1.0)
        track.stop.conclude(result, result.error)
        return result

    def _found(self, plan: Plan) -> None:
        self.result.found = plan

    def _improve(self, climber: Climber, fast: Agents) -> None:
        """Plans that live on one agent's habits fall behind once another plays half of their battles."""
        shares, given = self.shares, climber.tinkerer.as_given()
        leaders = climber.race([given], climber.tinkerer.fresh, [fast], shares.fast, 2 * _FAST_RACE) or [given]
        hall = self._climb(climber, leaders, [fast], shares.fast)
        panel = [fast, self._agents(HASTY)]
        if not self.named and climber.room(panel, shares.careful) >= _WORTH_A_RACE:
            self.result.searchers = panel
            entrants = iter([*hall, given])
            leaders = climber.race([], lambda: next(entrants, None), panel, shares.careful, _CAREFUL_RACE) or hall
        else:
            leaders, panel = hall, [fast]
        self._climb(climber, leaders[:KEPT], panel, shares.careful)

    def _climb(self, climber: Climber, leaders: list[Plan], panel: list[Agents], until: float) -> list[Plan]:
        """The last race's best, and then every plan that was among the best before."""
        hall, part = leaders, _FAST_RACE if len(panel) == 1 else _CAREFUL_RACE
        self._found(leaders[0])
        while better := climber.race(leaders, partial(climber.near, leaders), panel, until, part):
            leaders, hall = better, list(dict.fromkeys(better + hall))
            self._found(leaders[0])
        return hall

    def _shrink(self, climber: Climber, agents: Agents, chance: float) -> None:
        """If the smallest fails on fresh seeds, a larger one is tried, and at last the whole army."""
        result, until = self.result, 1.0 if self.named else 0.92
        chain = shrink(climber, agents, chance, 0.7 if climber.n is None else 0.55, self._found)
        plans = list(dict.fromkeys([*chain[:-3:-1], chain[max(0, len(chain) - 4)], chain[0]]))
        most = max(_CHECKED, round(40 / (1 - chance)))
        seeds, base = min(most, climber.room([agents], until) // (len(plans) + 1)), climber.fresh_seeds()
        (own,) = climber.runners(None, [agents], base)
        for plan in plans:
            (runner,) = climber.runners(plan, [agents], base)
            result.found, result.checks = plan, [Check(own, runner)]
            if not climber.track.run([own, runner], seeds) or interval(runner.endings)[0] >= chance:
                return
        if interval(own.endings)[0] >= chance:
            result.found, result.checks = None, [Check(own, own)]

    def _check(self, climber: Climber, agents: Agents, until: float) -> None:
        result, track = self.result, climber.track
        if result.found is None or track.stop():
            return
        base = climber.fresh_seeds()
        check = Check(*climber.runners(None, [agents], base), *climber.runners(result.found, [agents], base))
        result.checks.append(check)
        seeds = min(_CHECKED, climber.room([agents], until) // 2) if climber.n else _CHECKED
        # Against the clock it goes step by step, as giving up in mid-job would cost the next check its workers.
        upto = 0
        while upto < seeds and (more := seeds if climber.n else climber.room([agents], until) // 2):
            upto = min(seeds, upto + max(min(more, ENOUGH), more if climber.n else more // 2))
            if not track.run(check, upto):
                return
