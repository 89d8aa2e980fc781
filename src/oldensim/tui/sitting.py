"""One battle at the terminal: whose eyes see it, how far it is shown, and whether it runs on by itself."""

from contextlib import suppress
from typing import Any, Literal

from oldensim.engine.state import Choice
from oldensim.lab.hosting.bout import Bout, new_id
from oldensim.lab.hosting.chronicle import ALL
from oldensim.lab.hosting.seats import PLAYER
from oldensim.lab.hosting.shelf import Missing, Shelf
from oldensim.lab.hosting.showing import Showing, show
from oldensim.records.scenario import action_of
from oldensim.records.tokens import Beat, Board, after_beats

Mode = Literal["still", "live", "playback"]
_PACKETS = ("damage", "heal")


class Sitting:
    def __init__(self, bout: Bout, shelf: Shelf, *, still: bool = False) -> None:
        self.bout, self.shelf = bout, shelf
        self.viewer = ALL if bout.open and still else bout.viewer()
        self.mode: Mode = "still" if still or bout.at < len(bout.line) - 1 or not bout.playable else "live"
        self.beat: int | None = None  # how many of the step's beats are shown, if not all
        self.showing: Showing = show(bout, self.viewer)
        self._kept: float | None = None
        with suppress(Missing):
            self._kept = shelf.changed(bout.id)

    def look(self) -> None:
        self.showing = show(self.bout, self.viewer)

    def keep(self) -> None:
        """If another window has changed the battle, this goes on as a copy, so that neither loses a step."""
        with suppress(Missing):
            if self.shelf.changed(self.bout.id) != self._kept:
                self.bout.id = new_id()
        self._kept = self.shelf.keep(self.bout)

    def _moved(self, mode: Mode) -> None:
        self.mode, self.beat = mode if self.bout.playable or mode != "live" else "still", None
        self.look()

    @property
    def beats(self) -> list[Beat]:
        return self.showing.beats[: self.beat]

    @property
    def board(self) -> Board:
        if self.beat is None:
            return self.showing.board
        before = {token.id: token for token in self.showing.before.tokens}
        return Board(self.showing.before.obstacles, list(after_beats(before, self.beats).values()))

    @property
    def acts(self) -> bool:
        """Whether the person at the screen is to choose."""
        return self.mode == "live" and self.bout.may_act(self.viewer)

    @property
    def runs(self) -> bool:
        return self.mode == "playback" or (self.mode == "live" and self.bout.agent_to_act)

    @property
    def waits_for(self) -> str | None:
        """The side whose player must be given the screen."""
        side = self.bout.to_act if self.mode == "live" else None
        return side if side and self.bout.seats[side] == PLAYER and self.viewer not in (side, ALL) else None

    @property
    def has_secrets(self) -> bool:
        turn = self.showing.turn
        return not self.bout.shows_all and turn is not None and any(camp.hero for camp in turn.camps)

    def play(self, action: dict[str, Any]) -> None:
        self.bout.play(action_of(action), self.viewer)
        self._moved("live")

    def take(self, choice: Choice) -> None:
        self.bout.perform(choice)
        self._moved("live")

    def undo(self) -> None:
        self.bout.undo()
        self._moved("live")

    def play_on(self) -> None:
        self._moved("live")

    def go(self, at: int) -> None:
        self.bout.go(max(0, min(at, self.showing.last)))
        self._moved("still")

    def follow(self, position: int) -> None:
        self.bout.follow(position)
        self._moved("still")

    def step(self, way: int) -> None:
        """From the middle of an action, on is to its end."""
        self.go(self.bout.at + (0 if way > 0 and self.beat is not None else way))

    def step_packet(self, way: int) -> None:
        stops = self._stops()
        if 0 <= (wanted := stops.index(self.beat) + way) < len(stops):
            self.mode, self.beat = "still", stops[wanted]
        elif 0 <= self.bout.at + way <= self.showing.last:
            self.go(self.bout.at + way)
            self.beat = self._stops()[0] if way > 0 else None

    def _stops(self) -> list[int | None]:
        """After each packet but the last, and then the whole step."""
        ends = [at + 1 for at, beat in enumerate(self.showing.beats) if beat.type in _PACKETS]
        return [*ends[:-1], None]

    def toggle(self) -> None:
        self._moved("still" if self.runs else "playback" if self.bout.at < self.showing.last else "live")

    def play_back(self) -> None:
        """One step. At the line's end the battle goes on."""
        self.bout.go(self.bout.at + 1)
        self._moved("playback" if self.bout.at < self.showing.last else "live")

    def see_as(self, viewer: str) -> None:
        self.bout.open = self.bout.open or viewer == ALL
        self.viewer, self.beat = self.bout.viewer(viewer), None
        self.look()

    def reseat(self, seats: dict[str, str]) -> None:
        self.bout.reseat(seats)
        self.viewer = self.bout.viewer()
        self._moved("live" if self.bout.at == self.showing.last else "still")
