"""What the built-in agents share, and the loop that plays them against each other at full speed."""

from random import Random
from typing import Final

from mypy_extensions import i64

from oldensim.engine import knowledge, step
from oldensim.engine.actions import Action, describe
from oldensim.engine.dice import Dice
from oldensim.engine.legality import Lottery
from oldensim.engine.state import LEFT, Choice, State
from oldensim.errors import BadInput
from oldensim.records.match import View

_IDLE: Final[list[Lottery]] = []


class Policy:
    """Uniform over the legal actions, unless a subclass knows better. It keeps nothing between decisions."""

    def choose(self, state: State, dice: Dice) -> Choice:
        lottery = _IDLE.pop() if _IDLE else Lottery()
        choice = lottery.draw(state, dice)
        _IDLE.append(lottery)
        return choice

    def choose_in_battle(self, state: State, dice: Dice) -> Choice:
        """With no view made, as a policy that does not look ahead reads only what is public."""
        return self.choose(state, dice)

    def act(self, view: View, rng: Random) -> Action:
        if view.to_act != view.side:
            raise BadInput(f"the {view.side} side is not to act")
        return describe(view.state, self.choose(view.state, Dice(rng.getrandbits(63))))


class Foresight(Policy):
    """A policy that plays actions on copies, and so must never be given the battle itself."""

    def choose_in_battle(self, state: State, dice: Dice) -> Choice:
        return self.choose(knowledge.known_to(state, state.to_act, False), dice)


def play_out(state: State, left: Policy, right: Policy, dice: Dice, made: list[Choice] | None = None) -> int:
    """Play to the end with no events, and give the number of whole actions. `made` collects them, for a record."""
    actions: i64 = 0
    while state.outcome is None:
        policy = left if state.to_act == LEFT else right
        choice = policy.choose_in_battle(state, dice)
        step.perform(state, choice)
        if not choice.more:
            actions += 1
            if made is not None:
                made.append(choice)
    return actions
