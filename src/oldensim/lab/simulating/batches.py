"""A worker's job: some consecutive battles of each case."""

import gc
import hashlib
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from oldensim.agents.players import Seat, built_in
from oldensim.agents.plugins import is_plugin, printing_aside
from oldensim.agents.policy import Foresight, play_out
from oldensim.engine import step
from oldensim.engine.dice import Dice
from oldensim.engine.state import SIDES, Choice, State
from oldensim.errors import BadInput
from oldensim.lab.simulating.cases import Case, opened
from oldensim.lab.simulating.tally import row_of
from oldensim.records.battle import Battle
from oldensim.records.match import Match

MAX_BATTLES = 10**9
_SEEDS = 2**48  # a spreadsheet keeps 15 digits
AGENTS_STREAM = 0x1D8E4E27_C47D124F  # their dice must not repeat the battle's

Row = list[int]


class Batch(NamedTuple):
    cases: tuple[Case, ...]
    agents: tuple[str, str]
    seed: int  # of the run
    first: int  # battles count from 1
    size: int


class Played(NamedTuple):
    first: int
    rows: list[list[Row]]  # by battle, then by case
    seconds: float
    failure: str | None  # of the battle after the last row
    culprit: int  # the case that failed


def first_seed(run: int) -> int:
    """Battles count on from it. It is hashed so that runs with neighbouring seeds share no battle."""
    return int.from_bytes(hashlib.sha256(str(run).encode()).digest()[:6]) % (_SEEDS // 2)


def play_batch(batch: Batch) -> Played:
    sources, base = [opened(case) for case in batch.cases], first_seed(batch.seed)
    rows: list[list[Row]] = []
    own: list[Row] = []
    began = time.perf_counter()
    try:
        finish = finisher(batch.agents)
        with _collector_paused(batch.agents):
            for seed in range(base + batch.first, base + batch.first + batch.size):
                for source in sources:
                    state, members = source.open(seed)
                    own.append(row_of(state, finish(state, seed, None), source.troops, members))
                rows.append(own)
                own = []
    except BadInput as error:
        return Played(batch.first, rows, time.perf_counter() - began, str(error), len(own))
    return Played(batch.first, rows, time.perf_counter() - began, None, 0)


@contextmanager
def _collector_paused(names: tuple[str, str]) -> Iterator[None]:
    """Agents that do not look ahead leave no cycles, yet what their battles remember would set off full collections."""
    if not gc.isenabled() or any(is_plugin(name) or isinstance(built_in(name), Foresight) for name in names):
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def play_recorded(case: Case, agents: tuple[str, str], seed: int) -> tuple[Battle, Row]:
    """One battle again, with its history."""
    source, made = opened(case), list[Choice]()
    battle = source.battle(seed)
    actions = finisher(agents)(battle.state.clone(), seed, made)
    for choice in made:
        battle.perform(choice)
    return battle, row_of(battle.state, actions, source.troops, source.open(seed)[1])


def finisher(names: tuple[str, str]) -> Callable[[State, int, list[Choice] | None], int]:
    """It plays a battle to its end, and gives the number of actions."""
    if any(map(is_plugin, names)):
        return partial(_by_views, names)
    left, right = map(built_in, names)
    return lambda state, seed, made: play_out(state, left, right, Dice(seed ^ AGENTS_STREAM), made)


def _by_views(names: tuple[str, str], state: State, seed: int, made: list[Choice] | None) -> int:
    """As `players.play`, but with the choices in place of the events."""
    match, whole = Match(state), [] if made is None else made
    with printing_aside():
        seats = {side: Seat(name, side, seed) for side, name in zip(SIDES, names, strict=True)}
        while (side := match.to_act) is not None:
            choice = seats[side].decide(match, match.view(side))
            step.perform(state, choice)
            whole += [] if choice.more else [choice]
    return len(whole)
