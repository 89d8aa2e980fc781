"""Running the arena."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from oldensim.agents.players import DEFAULT_OPPONENT, GUARDS, Player, name_of, spelled
from oldensim.agents.plugins import printing_aside
from oldensim.content.files import write_whole
from oldensim.content.game.installs import check_outside_game
from oldensim.engine.dice import MAX_SEED
from oldensim.engine.state import SIDES
from oldensim.errors import BadInput, located
from oldensim.lab.contest.games import Fixture, Game, is_users, make, play_game
from oldensim.lab.contest.pairing import Battles
from oldensim.lab.contest.standings import Standings
from oldensim.lab.contest.stopwatch import OutOfTime, Stopwatch
from oldensim.lab.limits import check_whole
from oldensim.lab.stopping import Stop
from oldensim.lab.workers import JobFailed, Workers

GAMES = 64
BUDGET = 1_000_000  # simulated actions a decision
TIME_LIMIT = 30.0  # seconds a decision
MAX_GAMES = 1_000_000
MAX_HANGS = 3  # each costs a whole time limit, so the run stops at so many
# A game's process is ended after so many time limits, for code that a thread cannot stop.
_LIMITS_A_GAME = 20


def arena(
    a: Player,
    b: Player = DEFAULT_OPPONENT,
    *,
    games: int = GAMES,
    scenario: str | Path | Mapping[str, Any] | None = None,
    battles: str | None = None,
    seed: int = 0,
    budget: int = BUDGET,
    time_limit: float = TIME_LIMIT,
    save: str | Path | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    game: str | Path | None = None,
    mods: str | Path | Sequence[str | Path] = (),
    rules: str | None = None,
) -> Standings:
    """Compare two agents on pairs of games. A crash is counted. What ends the run early has a `result`."""
    contest = Contest(a, b, Battles(battles, scenario, game, mods, rules), games, seed, budget, time_limit, save)
    standings, stop = contest.run(workers, cluster), Stop()
    stop.reason = "interrupted" if standings.interrupted else None
    stop.conclude(standings, standings.stopped)
    return standings


class Contest:
    """Making one checks all that can be checked before a game is played."""

    def __init__(
        self,
        a: Player,
        b: Player,
        battles: Battles,
        games: int,
        seed: int,
        budget: int,
        time_limit: float,
        save: str | Path | None,
    ) -> None:
        check_whole("games", games, MAX_GAMES)
        check_whole("seed", seed, MAX_SEED - MAX_GAMES, least=0)
        check_whole("budget", budget, 10**15, least=0)
        if not (isinstance(time_limit, int | float) and 0 < time_limit <= 86_400):
            raise BadInput(f"time limit: should be above 0 and at most 86400 seconds, not {time_limit!r}")
        if battles.kind == "guarded" and games % 2:
            raise BadInput(f"games: guarded battles are compared in pairs, so give an even number, not {games}")
        a, b = (spelled(player) if isinstance(player, str) else player for player in (a, b))
        self.players: dict[str, Player] = {"a": a, "b": b, "guards": GUARDS}
        for player in (a, b):
            _try_making(player, time_limit)
        self.battles, self.first = battles, battles.start(seed)
        self.folder = None if save is None else Path(save)
        if self.folder is not None and battles.source is not None:
            source = Path(battles.source).resolve()
            if source.parent == self.folder.resolve() and source.match("seed-*.json"):
                raise BadInput(f"{self.folder}: its records could replace {source.name}; choose another folder")
        self.standings = Standings((name_of(a), name_of(b)), battles.kind, seed, games, budget, time_limit)

    def run(
        self, workers: int | None = None, cluster: str | None = None, progress: Callable[[int], object] | None = None
    ) -> Standings:
        """`progress` is told how many games are done."""
        standings = self.standings
        # Only a name can be sent to a worker, and a worker has not run the caller's script.
        here = any(not isinstance(player, str) or player.startswith("__main__:") for player in self.players.values())
        if here and (workers not in (None, 1) or cluster is not None):
            raise BadInput("workers can play only an agent that they can import: name it as module:name")
        hangs = 0
        try:
            with Workers(1 if here else workers, cluster) as crew:
                self._make_folder()
                for game in self._games(crew, not here and any(map(is_users, self.players.values()))):
                    record, game.record = game.record, None
                    standings.played.append(game)
                    if self.folder is not None and record is not None:
                        write_whole(self.folder / f"seed-{game.seed}-{'-'.join(game.seats)}.json", record)
                    if progress is not None:
                        progress(standings.games)
                    hangs += game.hung
                    if hangs == MAX_HANGS and standings.games < standings.planned:
                        standings.stopped = f"{hangs} games hung or killed their process"
                        break
        except KeyboardInterrupt:
            standings.interrupted = True
        except BadInput as error:
            if not standings.played:
                raise
            standings.stopped = str(error)
        return standings

    def _make_folder(self) -> None:
        if self.folder is not None:
            check_outside_game(self.folder / "record")
            try:
                self.folder.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise BadInput(f"{self.folder}: cannot be made a folder: {error.strerror}") from None

    def _games(self, crew: Workers, watched: bool) -> Iterator[Game]:
        timeout = _LIMITS_A_GAME * max(self.standings.time_limit, 1.0) if watched else None
        while self.standings.games < self.standings.planned:
            faults: list[BadInput] = []
            try:
                yield from crew.map(play_game, self._fixtures(faults), timeout=timeout, apart=crew.count > 1)
            except JobFailed as error:
                yield _lost_with_its_process(error.job, str(error))
            else:
                if faults:
                    raise faults[0]

    def _fixtures(self, faults: list[BadInput]) -> Iterator[Fixture]:
        """Those still to play. They are drawn ahead, so a fault is kept until the games before it are done."""
        terms = self.standings
        legs = (("a", "guards"), ("b", "guards")) if terms.battles == "guarded" else (("a", "b"), ("b", "a"))
        start: dict[str, Any] = {}
        for index in range(terms.games, terms.planned):
            seed, seats = terms.seed + index // 2, legs[index % 2]
            if index % 2 == 0 or not start:
                try:
                    with located(f"seed {seed}"):
                        start = self.battles.start(seed).record()
                except BadInput as error:
                    faults.append(error)
                    return
            players = self.players[seats[0]], self.players[seats[1]]
            keep = self.folder is not None
            yield Fixture(index + 1, seed, start, seats, players, terms.budget, terms.time_limit, keep)


def _lost_with_its_process(fixture: Fixture, cause: str) -> Game:
    """If one side alone runs a user's code, it is to blame."""
    suspects = {side: name_of(each) for side, each in zip(SIDES, fixture.players, strict=True) if is_users(each)}
    who = f"agent {' or '.join(dict.fromkeys(suspects.values()))}, " if suspects else ""
    forfeit = next(iter(suspects)) if len(suspects) == 1 else None
    fault = f"{who}seed {fixture.seed}: {cause}"
    return Game(fixture.number, fixture.seed, fixture.seats, forfeit=forfeit, fault=fault, hung=True)


def _try_making(player: Player, time_limit: float) -> None:
    watch = Stopwatch(time_limit)

    def task() -> None:
        with watch.lap():
            make(player)

    try:
        with printing_aside():
            watch.run(task)
    except OutOfTime:
        raise BadInput(f"agent {name_of(player)!r}: making it took more than {time_limit:g} s") from None
