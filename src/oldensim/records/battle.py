"""A battle that remembers how it began and what was done, so that it can be saved."""

from copy import deepcopy
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final, final

from oldensim.engine.state import Choice, Event, State
from oldensim.records.match import Match

if TYPE_CHECKING:
    from oldensim.records.record import Start


@final
class Battle(Match):
    def __init__(self, state: State, start: "Start", history: Any = None) -> None:
        super().__init__(state)
        self.start: Final = start
        self._history = history  # (earlier history, latest choice), which clones share

    def perform(self, choice: Choice, seen_by: str | None = None) -> list[Event]:
        events = super().perform(choice, seen_by)
        if not choice.more:
            self._history = (self._history, choice)
        return events

    def clone(self) -> "Battle":
        """Secrets and future dice included."""
        return Battle(self.state.clone(), self.start, self._history)

    def choices(self) -> list[Choice]:
        made: list[Choice] = []
        history = self._history
        while history is not None:
            history, choice = history
            made.append(choice)
        return made[::-1]

    def events(self, seen_by: str | None = None) -> list[Event]:
        """Every event so far, from the deployment on, or their public form for a side."""
        if seen_by is not None:
            return self.start.seen_by(seen_by, self.choices())
        return deepcopy(self.start.events) + [
            event for step in self.start.steps(self.choices()) for event in step["events"]
        ]

    def record(self) -> dict[str, Any]:
        """The record of the battle so far, as plain data."""
        return self.start.record(self.choices(), self.outcome)

    def save(self, path: str | Path) -> None:
        """Write the record. The old file stays whole until the new one is."""
        self.start.save(self.choices(), self.outcome, Path(path))
