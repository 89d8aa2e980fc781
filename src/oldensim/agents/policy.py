"""What the built-in agents share, and the loop that plays them against each other at full speed."""

from random import Random

from mypy_extensions import i64

from oldensim.engine import step
from oldensim.engine.actions import Action, describe
from oldensim.engine.dice import Dice
from oldensim.engine.legality import Options
from oldensim.engine.state import LEFT, Choice, State
from oldensim.records.match import View


class Policy:
    """Uniform over the legal actions, unless a subclass knows better. It never reads a secret."""

    def choose(self, state: State, options: Options, dice: Dice) -> Choice:
        return options.choice(dice.below(options.count))

    def act(self, view: View, rng: Random) -> Action:
        return describe(view.state, self.choose(view.state, view.legal_actions().options, Dice(rng.getrandbits(63))))


def play_out(state: State, left: Policy, right: Policy, dice: Dice) -> int:
    """Play to the end with no events and no history, and give the number of whole actions."""
    actions: i64 = 0
    while state.outcome is None:
        policy = left if state.to_act == LEFT else right
        choice = policy.choose(state, Options(state), dice)
        step.perform(state, choice)
        if not choice.more:
            actions += 1
    return actions
