"""One game of the arena, played under its limits and then replayed."""

import json
from contextlib import nullcontext
from dataclasses import dataclass, field
from typing import Any

from oldensim.agents.players import Agent, AgentFailed, Player, Seat, blame, built_in, label, name_of
from oldensim.agents.plugins import instance, is_plugin, plug_in, printing_aside
from oldensim.analysis.prices import of_army
from oldensim.engine.state import SIDES, Choice, Meter
from oldensim.errors import BadInput
from oldensim.lab.contest.stopwatch import OutOfTime, Stopwatch
from oldensim.records.battle import Battle
from oldensim.records.record import encoded
from oldensim.records.replay import replay

# How a game ends when an agent forfeits it.
CRASHED = "crashed"
OVER_BUDGET = "over_budget"


@dataclass(frozen=True)
class Fixture:
    """A game to play. Its start is a record, which holds its definitions, so a worker needs no content."""

    number: int  # from 1
    seed: int
    start: dict[str, Any]
    seats: tuple[str, str]  # who plays left and right: "a", "b" or "guards"
    players: tuple[Player, Player]
    budget: int
    time_limit: float
    keep: bool  # its record


@dataclass
class Effort:
    """Of one side in one game, or of one agent in all."""

    decisions: int = 0
    simulated: int = 0
    seconds: float = field(default=0.0, compare=False)
    slowest: float = field(default=0.0, compare=False)

    def add(self, more: "Effort") -> None:
        self.decisions += more.decisions
        self.simulated += more.simulated
        self.seconds += more.seconds
        self.slowest = max(self.slowest, more.slowest)


@dataclass
class Game:
    number: int
    seed: int
    seats: tuple[str, str]
    outcome: str = CRASHED  # a battle's, or how it was forfeited
    rounds: int = 0
    lost: tuple[float, ...] = ()  # each side's share of its gold, unless it was forfeited
    forfeit: str | None = None  # by which side, if that is known
    fault: str | None = None
    hung: bool = False
    replayed: bool = False
    difference: str | None = None  # between the game and its replay
    efforts: tuple[Effort, Effort] = field(default_factory=lambda: (Effort(), Effort()))
    record: bytes | None = None


def make(player: Player) -> Agent:
    """The caller diverts what it prints: a thread that hung while doing so would never give the output back."""
    if not isinstance(player, str):
        return instance(player, name_of(player))
    return plug_in(player) if is_plugin(player) else built_in(player)


def is_users(player: Player) -> bool:
    return not isinstance(player, str) or is_plugin(player)


def play_game(fixture: Fixture) -> Game:
    return _Referee(fixture).play()


class _Referee:
    def __init__(self, fixture: Fixture) -> None:
        self.fixture = fixture
        self.battle = replay(fixture.start)
        self.game = Game(fixture.number, fixture.seed, fixture.seats)
        self.watch = Stopwatch(fixture.time_limit)
        self.side = 0  # whose code is running

    def play(self) -> Game:
        game, battle = self.game, self.battle
        gold = [of_army(battle.state, side) for side in range(2)]
        try:
            with printing_aside() if any(map(is_users, self.fixture.players)) else nullcontext():
                self.watch.run(self._play_on)
        except OutOfTime:
            game.hung = True
            self._forfeit(OVER_BUDGET, self._blame(f"took more than {self.fixture.time_limit:g} s"))
        except _Overdrawn:
            self._forfeit(OVER_BUDGET, self._blame(f"simulated more than {self.fixture.budget} actions"))
        except AgentFailed as error:
            self._forfeit(CRASHED, str(error))
        else:
            game.outcome = str(battle.outcome)
            left = [of_army(battle.state, side) for side in range(2)]
            game.lost = tuple(max(0.0, 1.0 - now / then) if then else 1.0 for now, then in zip(left, gold, strict=True))
        game.rounds = battle.round
        self._replay()
        return game

    def _play_on(self) -> None:
        seats = []
        for side, player in enumerate(self.fixture.players):
            self.side = side
            try:
                with self.watch.lap():
                    seats.append(Seat(make(player), SIDES[side], self.fixture.seed, self._name()))
            except BadInput as error:
                raise AgentFailed(self._blame(f"could not be made: {error}")) from error
        while self.battle.outcome is None:
            self.side = self.battle.state.to_act
            self.battle.perform(self._decision(seats[self.side]))

    def _decision(self, seat: Seat) -> Choice:
        view = self.battle.view(seat.side)
        meter = view.state.meter = Meter(self.fixture.budget)
        try:
            with self.watch.lap():
                choice = seat.decide(self.battle, view)
        except AgentFailed:
            if meter.actions <= meter.limit:
                raise
        # Whether or not the agent let the meter's error through.
        if meter.actions > meter.limit:
            raise _Overdrawn
        self.game.efforts[self.side].add(Effort(1, meter.actions, self.watch.last, self.watch.last))
        return choice

    def _name(self) -> str:
        return label(name_of(self.fixture.players[self.side]))

    def _blame(self, cause: str) -> str:
        return blame(self._name(), SIDES[self.side], self.battle, self.fixture.seed, cause)

    def _forfeit(self, how: str, fault: str) -> None:
        self.game.outcome, self.game.forfeit, self.game.fault = how, SIDES[self.side], fault

    def _replay(self) -> None:
        raw = encoded(self.battle.record())
        self.game.record = raw if self.fixture.keep else None
        self.game.difference = _difference(raw, self.battle)
        self.game.replayed = self.game.difference is None


class _Overdrawn(Exception):
    pass


def _difference(raw: bytes, battle: Battle) -> str | None:
    try:
        again = replay(json.loads(raw))
    except BadInput as error:
        return str(error)
    # A record's events are made by playing its actions again, so the game itself must be compared too.
    played = battle.clone()
    played.state.picking = None  # a forfeit may leave picks unfinished, and a record holds whole actions
    return None if again.to_json() == played.to_json() else "the replay ends in another position than the game"
