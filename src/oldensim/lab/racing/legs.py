"""A worker's job: some consecutive seeds of some rivals, each played to its end."""

import time
from collections.abc import Callable
from typing import NamedTuple, Protocol

from oldensim.agents.players import Seat, built_in
from oldensim.agents.plugins import is_plugin, printing_aside
from oldensim.engine.dice import Dice
from oldensim.engine.state import SIDES, Choice, State
from oldensim.lab.simulating.batches import AGENTS_STREAM, finisher
from oldensim.lab.simulating.tally import GOLD, TROOPS, Troop, row_of
from oldensim.records.match import Match

_NEAR_MISS = 0.5  # the merit in destroying the enemy without winning; it shows the way out of a lost fight

Agents = tuple[str, str]  # left and right


class Start(Protocol):
    """A rival, as plain data."""

    @property
    def side(self) -> int: ...

    def open(self, seed: int) -> tuple[State, list[Troop], list[int]]:
        """The state, its troops, and the troop of each piece."""


class Ending(NamedTuple):
    """Of one battle, for the rival's side."""

    outcome: str  # "win", "loss", "draw" or "truncated"
    gold: int
    lost: tuple[int, ...]  # creatures, for each of its troops
    merit: float  # the share of the army that a win keeps; below 0 for anything else


class Leg(NamedTuple):
    start: Start
    agents: Agents
    seeds: range


def play_legs(legs: tuple[Leg, ...]) -> list[tuple[list[Ending], float]]:
    """For each leg, its endings and the seconds that they took."""
    played = []
    for leg in legs:
        began = time.perf_counter()
        endings = [_play(leg.start, leg.agents, seed) for seed in leg.seeds]
        played.append((endings, time.perf_counter() - began))
    return played


def chooser(state: State, agents: Agents, seed: int) -> Callable[[], Choice]:
    """It gives the next choice in this state, as the battle of that seed has it."""
    if not any(map(is_plugin, agents)):
        policies, dice = [built_in(name) for name in agents], Dice(seed ^ AGENTS_STREAM)
        return lambda: policies[state.to_act].choose_in_battle(state, dice)
    match, seats = Match(state), [Seat(name, side, seed) for name, side in zip(agents, SIDES, strict=True)]

    def choose() -> Choice:
        with printing_aside():
            return seats[state.to_act].decide(match, match.view(match.to_act))

    return choose


def _play(start: Start, agents: Agents, seed: int) -> Ending:
    state, troops, members = start.open(seed)
    finisher(agents)(state, seed, None)
    row, side = row_of(state, 0, troops, members), start.side
    worth = [0, 0]
    for troop, count in zip(troops, row[TROOPS::2], strict=True):
        worth[troop.side] += troop.price * count
    own, enemy = (row[GOLD + each] / max(1, worth[each]) for each in (side, 1 - side))
    outcome = {SIDES[side]: "win", SIDES[1 - side]: "loss"}.get(str(state.outcome), str(state.outcome))
    lost = tuple(count for troop, count in zip(troops, row[TROOPS + 1 :: 2], strict=True) if troop.side == side)
    return Ending(outcome, row[GOLD + side], lost, 1 - own if outcome == "win" else _NEAR_MISS * enemy - 1)
