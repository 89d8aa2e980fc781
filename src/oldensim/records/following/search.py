"""Following a whole script. What comes of it is held dice, so the battle then takes the ordinary path."""

from dataclasses import dataclass, field
from math import inf
from time import monotonic

from oldensim.content.schema.definitions import Pack
from oldensim.engine.state import SIDES
from oldensim.errors import BadInput, Misstated, located, unknown
from oldensim.records.following.comparing import Miss
from oldensim.records.following.repairing import HORIZON, Repair, Trial
from oldensim.records.following.stepping import Script, Step
from oldensim.records.following.watching import Moment, Plan, is_called
from oldensim.records.scenario import FirstDice, Scenario
from oldensim.records.script import ids_of, stage
from oldensim.speech import tr

# Actions played again in all repairs together, so that the time is linear in the script.
_BUDGET = 12_000
_BUDGET_PER_ACTION = 100


@dataclass(frozen=True)
class Followed:
    script: Script
    steps: list[Step]  # up to the first miss that nothing repairs
    plan: Plan
    cut_short: bool = False
    swaying: set[Moment] = field(default_factory=set)

    @property
    def miss(self) -> Miss | None:
        return self.steps[-1].miss

    @property
    def pack(self) -> Pack:
        return self.script.pack

    def solution(self) -> Scenario:
        """The pinned start, with dice that give what was seen. Lists that it held go on where the script ends."""
        start = self.script.start
        if self.miss is not None:
            with located(self.script.place(self.steps[-1].number, self.miss.number)):
                reason = self.miss.error or tr("the rules cannot give what was seen")
                raise type(self.miss.error or BadInput())(tr("{reason}; `oldensim audit` says more", reason=reason))
        first, rest = {}, {}
        for kind, stated in start.dice.first:
            used = [result for step in self.steps for result in step.results[kind]]
            first[kind] = used + stated[len(used) :]
            if isinstance(listed := getattr(start.dice, kind, None), list):
                rest[kind] = listed[max(0, len(used) - len(stated)) :]
        dice = start.dice.model_copy(update={"first": FirstDice.model_validate(first), **rest})
        return start.model_copy(update={"dice": dice})


def follow(scenario: Scenario, pack: Pack, seconds: float = inf) -> Followed:
    """With no seed it takes 0, so that a file always gets the same answer. `seconds` can only cut a repair short."""
    script = Script(scenario, *stage(scenario, pack, scenario.seed or 0))
    budget = _BUDGET + _BUDGET_PER_ACTION * len(scenario.actions)
    deadline = monotonic() + seconds
    plan: Plan = {}
    steps = [script.play(None, plan)]
    while steps[-1].miss or steps[-1].number < len(scenario.actions):
        if steps[-1].miss is None:
            steps.append(script.play(steps[-1], plan))
            if len(steps) > HORIZON:
                steps[-HORIZON - 1].state = None
            continue
        recent = steps[-HORIZON:]
        plan = {moment: choice for moment, choice in plan.items() if moment.action >= recent[0].number}
        repair = Repair(script, Trial(plan, recent), budget, deadline)
        if (mended := repair.attempt()) is None:
            _refuse_slips(script, steps[-2:])
            return Followed(script, steps, plan, repair.cut_short or len(steps) > HORIZON, repair.swaying)
        plan, budget, steps[-HORIZON:] = mended.plan, repair.budget, mended.steps
    return Followed(script, steps, plan)


def _refuse_slips(script: Script, steps: list[Step]) -> None:
    """A mistyped name or key is bad input, and no objection to the rules."""
    number, miss, state = steps[-1].number, steps[-1].miss, steps[-1].state
    assert miss is not None
    assert state is not None
    with located(script.place(number, miss.number)):
        if miss.error is not None:
            if isinstance(miss.error, Misstated) or type(miss.error) is BadInput:
                raise miss.error
            return
        known = [id for step in steps if step.state for id in ids_of(step.state)]
        entry = script.entries(number)[miss.number - 1]
        for typed, ids in ((entry.stack, known), (entry.source, SIDES + known), (entry.target, known)):
            if isinstance(typed, str) and not any(is_called(state, id, typed) for id in ids):
                raise BadInput(unknown("stack", typed, known))
