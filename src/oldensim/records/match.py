"""A battle in play, and one side's view of it, as callers see them."""

import weakref
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Final, final

from oldensim.engine import checking, knowledge, report, secrets, step
from oldensim.engine.actions import Action, LegalActions
from oldensim.engine.dice import MAX_SEED, Dice
from oldensim.engine.state import NOBODY, SIDES, Choice, Event, State
from oldensim.errors import BadInput, unknown
from oldensim.speech import tr
from oldensim.speech.joining import side_name


def side_index(side: str | None) -> int:
    if side is None or side not in SIDES:
        raise BadInput(unknown("side", str(side), SIDES))
    return SIDES.index(side)


class Position:
    """What a battle and a view both tell."""

    def __init__(self, state: State) -> None:
        self.state: Final = state

    @property
    def outcome(self) -> str | None:
        """None, "left", "right", "draw" or "truncated"."""
        return self.state.outcome

    @property
    def to_act(self) -> str | None:
        """The side that decides next; None once the battle is over."""
        return report.to_act(self.state)

    @property
    def active(self) -> str | None:
        """The id of the stack whose turn it is; None in the tactics phase and at the end."""
        return report.active(self.state)

    @property
    def round(self) -> int:
        return self.state.round


class Match(Position):
    """The rules applied to a state, with no history."""

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._legal: weakref.ref[LegalActions] | None = None

    @property
    def draws(self) -> int:
        return self.state.dice.draws

    def legal_actions(self) -> LegalActions:
        legal = self._listed()
        if legal is None:
            legal = LegalActions(self.state)
            self._legal = weakref.ref(legal)
        return legal

    def _listed(self) -> LegalActions | None:
        return None if self._legal is None else self._legal()

    def apply(self, action: Action, seen_by: str | None = None) -> list[Event]:
        """Carry out an action and give its events, or their public form for a side. IllegalAction changes nothing."""
        return self.perform(checking.choice_for(self.state, action), seen_by)

    def perform(self, choice: Choice, seen_by: str | None = None) -> list[Event]:
        if seen_by is not None:
            self.state.witness = side_index(seen_by)
        self._release_list()
        log: list[Event] = []
        self.state.log = log
        step.perform(self.state, choice)
        self.state.log, self.state.witness = None, NOBODY
        return log

    def _release_list(self) -> None:
        """A list that the caller still holds goes on describing the position that it was made for."""
        legal, self._legal = self._listed(), None
        if legal is not None:
            legal.state = self.state.clone()

    def clone(self) -> "Match":
        return Match(self.state.clone())

    def __copy__(self) -> "Match":
        return self.clone()

    def __deepcopy__(self, memo: object) -> "Match":
        return self.clone()

    def view(self, side: str | None, *, knows_hero: bool = False) -> "View":
        """With `knows_hero`, the side is told the enemy hero, and its previews say that they rest on that."""
        viewer = side_index(side)
        hidden = secrets.hides_hero(self.state, 1 - viewer, viewer)
        hero = "seen" if not hidden else "supplied" if knows_hero else "secret"
        return View(knowledge.known_to(self.state, viewer, hidden and knows_hero), SIDES[viewer], hero)

    def to_json(self) -> dict[str, Any]:
        """The whole position, secrets included."""
        return report.report(self.state) | {"draws": self.draws}


@final
class View(Position):
    """What one side knows. The secrets are not in it."""

    def __init__(self, state: State, side: str, enemy_hero: str) -> None:
        super().__init__(state)
        self.side: Final = side
        self.enemy_hero: Final = enemy_hero  # "secret"; "supplied" by the player; or "seen", as when there is none

    def legal_actions(self) -> LegalActions:
        if self.to_act != self.side:
            raise BadInput(tr("the {side} side is not to act", side=side_name(self.side)))
        return LegalActions(self.state)

    def __deepcopy__(self, memo: object) -> "View":
        return self  # it never changes

    def sample(self, seed: int) -> Match:
        """A battle that fits the view, with dice of its own, in which the enemy has no secrets."""
        state = self.state.clone()
        state.dice = Dice(seed & MAX_SEED)
        return Match(state)

    def assuming(
        self, hero: Mapping[str, Any], *, game: str | Path | None = None, mods: str | Path | Sequence[str | Path] = ()
    ) -> "View":
        """The view if the enemy has this hero, stated as in a scenario. What can be seen stays as it is."""
        from oldensim.records.assuming import assume

        return View(assume(self.state, 1 - side_index(self.side), hero, game, mods), self.side, "supplied")

    def to_json(self) -> dict[str, Any]:
        """The position as a battle reports it, and all that `from_json` needs."""
        from oldensim.records.views import write

        return write(self.state, {"side": self.side, "enemy_hero": self.enemy_hero})

    @staticmethod
    def from_json(data: Mapping[str, Any]) -> "View":
        from oldensim.records.views import read

        return View(read(data), data["side"], data["enemy_hero"])

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (self.to_json(),)


def _unpickled(data: dict[str, Any]) -> View:
    return View.from_json(data)


COMPILED: Final = not __file__.endswith(".py")
