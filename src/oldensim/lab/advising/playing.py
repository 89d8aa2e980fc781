"""Playing on from a candidate: the start, who plays, and the first steps of one battle."""

import time
from functools import lru_cache
from typing import NamedTuple

from oldensim.agents.players import HASTY
from oldensim.engine import checking, step, tactics
from oldensim.engine.actions import Action, describe
from oldensim.engine.state import SIDES, Choice, State
from oldensim.lab.racing.legs import Agents, chooser
from oldensim.lab.simulating.cases import Case, opened
from oldensim.lab.simulating.lineup import facing
from oldensim.lab.simulating.tally import Troop
from oldensim.records.match import View

# From the weakest up, each with the least that its battle costs beside one of the agent before it.
_LADDER = {"quick": 1, HASTY: 4, "greedy": 2, "search": 50}
_TRIES = 2
_STEPS = 6  # of a line of play


class After(NamedTuple):
    """A view, and the action that is taken in it."""

    case: Case
    side: int
    action: Action

    def open(self, seed: int) -> tuple[State, list[Troop], list[int]]:
        source = opened(self.case)
        state, members = source.open(seed)
        step.perform(state, _choice(self))
        if state.round == 0 and self.action.do == "place":  # or the agent would go on placing, and might undo it
            tactics.ready(state)
            tactics.proceed(state)
        return state, source.troops, members


@lru_cache(maxsize=32)
def _choice(start: After) -> Choice:
    return checking.choice_for(opened(start.case).open(0)[0], start.action)


def both_sides(name: str, view: View) -> Agents:
    side = view.state.to_act
    return facing(name, side, view.state.side(1 - side).has_hero)


def affordable(view: View, start: After, seconds: float) -> Agents:
    """The strongest agents that play a battle in so many seconds."""
    best, cost = next(iter(_LADDER)), 0.0
    for name, dearer in _LADDER.items():
        if cost * dearer > seconds or (cost := _timed(start, both_sides(name, view), seconds)) > seconds:
            break
        best = name
    return both_sides(best, view)


def _timed(start: After, agents: Agents, limit: float) -> float:
    start.open(0)  # the first opening reads the view
    began = time.perf_counter()
    for seed in range(_TRIES):
        state = start.open(seed)[0]
        choose = chooser(state, agents, seed)
        while state.outcome is None and time.perf_counter() - began <= limit * _TRIES:
            step.perform(state, choose())
    return (time.perf_counter() - began) / _TRIES


class Step(NamedTuple):
    before: View  # of a sampled battle, so it holds no secret
    action: Action
    lost: tuple[int, int]  # creatures, by side
    outcome: str | None


def line(start: After, agents: Agents, seed: int) -> list[Step]:
    """How the battle of that seed begins. The enemy's placing is a mere guess, and is left out."""
    steps = [_step(opened(start.case).open(seed)[0], state := start.open(seed)[0], _choice(start))]
    choose = chooser(state, agents, seed)
    while state.outcome is None and len(steps) < _STEPS:
        before, choice = state.clone(), choose()
        step.perform(state, choice)
        if before.round and not choice.more:
            steps.append(_step(before, state, choice))
    return steps


def _step(before: State, after: State, choice: Choice) -> Step:
    lost = [0, 0]
    for stack in before.pieces[2:]:
        lost[stack.side] += max(0, stack.count - after.pieces[stack.index].count)
    return Step(View(before, SIDES[before.to_act], "seen"), describe(before, choice), (lost[0], lost[1]), after.outcome)
