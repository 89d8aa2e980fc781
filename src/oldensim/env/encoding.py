"""The encoding as callers see it: a view as arrays, steps as an action, and a policy as an agent."""

import operator
from collections.abc import Callable
from random import Random
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from oldensim.engine import board
from oldensim.engine.actions import Action, describe
from oldensim.engine.state import SIDES
from oldensim.env import layout, observing
from oldensim.env.numbering import COLUMNS, COUNT, STEPS
from oldensim.env.steps import Steps
from oldensim.errors import BadInput, IllegalAction
from oldensim.records.match import View

Observation = NDArray[np.float32]
Mask = NDArray[np.int8]
Observed = dict[str, NDArray[Any]]

# numpy's types do not know that a vec is a buffer.
_as_array: Callable[..., NDArray[Any]] = np.frombuffer

_SECTIONS = {"hexes": layout.HEX, "slots": layout.SLOT, "sides": layout.SIDE, "battle": layout.BATTLE}
FEATURES = {name: tuple(section.features) for name, section in _SECTIONS.items()}


class Decision:
    """One whole action of a view's side, taken in steps. A side that is not to act has an empty mask."""

    def __init__(self, view: View) -> None:
        self.steps = Steps(view.state, SIDES.index(view.side))
        self._position: tuple[NDArray[np.int64], Observation] | None = None  # its places and values

    def observation(self) -> Observation:
        if self._position is None:
            entries = observing.position(self.steps)
            values = _as_array(entries.values, np.float64, entries.size).astype(np.float32)
            self._position = _as_array(entries.places, np.int64, entries.size), values
        observation = np.zeros(layout.SIZE, np.float32)
        observation[self._position[0]] = self._position[1]
        for place in observing.progress(self.steps):
            observation[place] = 1.0
        return observation

    def mask(self) -> Mask:
        return _as_array(self.steps.mask(), np.int8).copy()

    def observed(self) -> Observed:
        """As the environments give it."""
        return {"observation": self.observation(), "action_mask": self.mask()}

    def step(self, number: SupportsIndex) -> Action | None:
        """The whole action, or None if another step must follow. IllegalAction changes nothing."""
        checked = step_number(number)
        if not self.steps.allows(checked):
            raise masked_out(checked)
        choice = self.steps.take(checked)
        return None if choice is None else describe(self.steps.state, choice)


def step_number(given: Any) -> int:
    try:
        number = operator.index(given)
    except TypeError:
        number = -1
    if not 0 <= number < COUNT:
        raise BadInput(f"a step is a whole number from 0 to {COUNT - 1}, not {given!r:.80}")
    return number


def masked_out(number: int) -> IllegalAction:
    return IllegalAction(f"step {number} ({STEPS[number]}) is masked out")


class PolicyAgent:
    """An agent made of a function that gives the next step for an observation and a mask."""

    def __init__(self, policy: Callable[..., SupportsIndex], *, pass_rng: bool = False) -> None:
        """With `pass_rng`, the function is also given the agent's dice, so that a seed repeats its samples."""
        self.policy, self.pass_rng = policy, pass_rng

    def act(self, view: View, rng: Random) -> Action:
        if view.to_act != view.side:
            raise BadInput(f"the {view.side} side is not to act")
        decision, dice = Decision(view), [rng] * self.pass_rng
        while True:
            action = decision.step(self.policy(decision.observation(), decision.mask(), *dice))
            if action is not None:
                return action


def sections(observation: Observation) -> dict[str, Observation]:
    """Its parts, uncopied, with `FEATURES` along the last axis of each. Any leading axes of a batch are kept."""
    batch = observation.shape[:-1]
    bounds = (0, layout.SLOTS_AT, layout.SIDES_AT, layout.BATTLE_AT, layout.SIZE)
    rows = ((board.ROWS, COLUMNS), (-1,), (2,), ())
    return {
        name: observation[..., bounds[at] : bounds[at + 1]].reshape(*batch, *rows[at], len(features))
        for at, (name, features) in enumerate(FEATURES.items())
    }


def observation_space() -> spaces.Space[Any]:
    observation = spaces.Box(-layout.LIMIT, layout.LIMIT, (layout.SIZE,), np.float32)
    return spaces.Dict({"observation": observation, "action_mask": spaces.Box(0, 1, (COUNT,), np.int8)})
