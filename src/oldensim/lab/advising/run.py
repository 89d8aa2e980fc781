"""`advise`: search proposes, and battles played to their end decide."""

import json
from collections.abc import Callable, Sequence

from oldensim.agents.players import HASTY
from oldensim.agents.search import BUDGET
from oldensim.engine.actions import Action
from oldensim.errors import BadInput
from oldensim.lab.advising import playing
from oldensim.lab.advising.candidates import candidates, meant
from oldensim.lab.advising.results import Advice, Option, ranked
from oldensim.lab.racing.figures import ENOUGH
from oldensim.lab.racing.track import Length, Runner, Track, meeting
from oldensim.lab.simulating import lineup
from oldensim.lab.simulating.batches import first_seed
from oldensim.lab.simulating.cases import Case, opened
from oldensim.records.match import COMPILED, View
from oldensim.records.scenario import replacements
from oldensim.speech import tr
from oldensim.speech.joining import side_name

MAX_SAMPLES = 100_000
_USUAL_SECONDS = 3.5  # with the start of Python and the report, an answer takes under 5
_USUAL_SAMPLES = 1000  # at which a run with no stated length ends early
_WANTED = 30  # battles for each candidate; an agent too slow for so many gives way to a weaker one
_LINES = 3
_BUDGET_A_SAMPLE = 125
_BUDGET_A_SECOND = 8000 if COMPILED else 300  # search takes about a tenth of the time
_BUDGETS = BUDGET // 8, BUDGET * 4


def advise(
    view: View,
    *,
    consider: str | Action | Sequence[str | Action] = (),
    n: int | None = None,
    seconds: float | None = None,
    agents: str | Sequence[str] | None = None,
    seed: int = 0,
    workers: int | None = None,
    cluster: str | None = None,
    progress: Callable[[Advice], object] | None = None,
    cancel: Callable[[], bool] | None = None,
) -> Advice:
    """The best actions of the side to act, from its view. docs/advice.md has the arguments."""
    return Adviser(view, consider, n, seconds, agents, seed).run(workers, cluster, progress, cancel)


class Adviser:
    """A question whose input has been checked. It is run once."""

    def __init__(
        self,
        view: View,
        consider: str | Action | Sequence[str | Action],
        n: int | None,
        seconds: float | None,
        agents: str | Sequence[str] | None,
        seed: int,
        began: float | None = None,
    ) -> None:
        self.length = Length(n, MAX_SAMPLES, seconds, _USUAL_SECONDS, began)
        if not isinstance(view, View):
            raise BadInput(f"give a view, as `battle.view(battle.to_act)` does, not {type(view).__name__}")
        if view.outcome is not None:
            raise BadInput(tr("the battle is already over, so there is nothing to advise"))
        if view.to_act != view.side:
            raise BadInput(
                tr(
                    "this is the {side} side's view, and the {other} side is to act",
                    side=side_name(view.side),
                    other=side_name(str(view.to_act)),
                )
            )
        self.view, self.own = view, meant(view, consider)
        self.named = None if agents is None else lineup.named(agents)
        self.case = Case(json.dumps(view.to_json()))
        self.result = Advice(view, opened(self.case).troops, replacements(seed).get("seed", 0))
        self.most = n or (_USUAL_SAMPLES if self.length.is_usual else MAX_SAMPLES)

    def run(
        self,
        workers: int | None,
        cluster: str | None,
        progress: Callable[[Advice], object] | None = None,
        cancel: Callable[[], bool] | None = None,
    ) -> Advice:
        result = self.result

        def told() -> None:
            share = max(len(option.endings) for option in result.options) / self.most
            result.progress = min(1.0, max(share, track.stop.share()))
            if progress is not None:
                progress(result)

        crew = lineup.crew(self.named or (HASTY, HASTY), workers, cluster)
        with meeting(result, crew, self.length, cancel, told) as track:
            self._enter(track)
            self._race(track)
        result.options = ranked(result.options)
        if result.error is None:
            for place, option in enumerate(result.options):
                if option.endings and (place < _LINES or option.considered):
                    start = self._after(option.action)
                    option.line = playing.line(start, option.runner.agents, option.typical_seed())
        track.stop.conclude(result, result.error)
        return result

    def _after(self, action: Action) -> playing.After:
        return playing.After(self.case, self.view.state.to_act, action)

    def _enter(self, track: Track) -> None:
        """With a number of battles, nothing here may depend on the clock."""
        result, n, seconds = self.result, self.length.n, track.stop.seconds
        budget = int(_BUDGET_A_SAMPLE * n if n else _BUDGET_A_SECOND * seconds)
        found = candidates(self.view, self.own, result.seed, max(_BUDGETS[0], min(budget, _BUDGETS[1])))
        agents = self.named or playing.both_sides(HASTY, self.view)
        if not (self.named or n):
            each = seconds * (1 - track.stop.share()) * min(track.crew.count / (_WANTED * len(found)), 0.02)
            agents = playing.affordable(self.view, self._after(found[0].action), each)
        result.agents, base = agents, first_seed(result.seed)
        result.options = [
            Option(candidate, place, Runner(self._after(candidate.action), agents, base))
            for place, candidate in enumerate(found, 1)
        ]

    def _race(self, track: Track) -> None:
        """One that the leader is shown to beat rests, and comes back if the lead passes to one that does not."""
        result, upto = self.result, min(ENOUGH, self.most)
        running = result.options
        while track.run([option.runner for option in running], upto) and upto < self.most:
            (leader,) = ranked(result.options, 1)
            result.options = [leader, *(option for option in result.options if option is not leader)]
            running = [option for option in result.options if not leader.beats(option)]
            upto = min(2 * upto, self.most)
