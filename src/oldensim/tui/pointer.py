"""The cursor, and the action that it points at."""

from typing import Any

from oldensim.analysis.forecast import Forecast
from oldensim.engine import board
from oldensim.lab.hosting import menu
from oldensim.lab.hosting.menu import USUAL, Aim, Aims, Offer
from oldensim.lab.hosting.showing import acting_view, foresee
from oldensim.records.scenario import action_of
from oldensim.records.scene import Spot
from oldensim.records.tokens import Token
from oldensim.tui.sitting import Sitting


class Pointer:
    def __init__(self, sitting: Sitting) -> None:
        self.sitting = sitting
        self.at: Spot = (6, 5)
        self.offer: Offer | None = None
        self.picks: list[Spot] = []
        self.aims: Aims | None = None
        self.way = 0  # which of the sides to attack from

    @property
    def offers(self) -> list[Offer]:
        turn = self.sitting.showing.turn
        return turn.offers if turn and self.sitting.acts else []

    @property
    def placing(self) -> dict[Spot, Offer]:
        """In the tactics phase, by where each stack stands."""
        spots = {token.id: token.at for token in self.sitting.board.tokens}
        return {spots[offer.stack]: offer for offer in self.offers if offer.stack}

    @property
    def active(self) -> list[Token]:
        """The stack whose turn it is, if any."""
        turn = self.sitting.showing.turn
        return [token for token in self.sitting.board.tokens if turn and token.id == turn.active]

    @property
    def enemies(self) -> list[Spot]:
        """Where they stand. While no player is to act, it is all the stacks."""
        side = self.sitting.bout.to_act if self.sitting.acts else None
        return [token.at for token in self.sitting.board.tokens if token.kind == "stack" and token.side != side]

    def reset(self) -> None:
        """For a new position: the usual action, and the cursor on the stack that the player is to move."""
        self.cancel()
        if self.sitting.acts and self.at not in self.placing:
            self.at = next(iter([*(token.at for token in self.active), *self.placing]), self.at)

    def cancel(self) -> None:
        self.choose(next((offer for offer in self.offers if offer.key == USUAL), None))

    def choose(self, offer: Offer | None, picks: list[Spot] | None = None) -> None:
        sitting, picks = self.sitting, picks or []
        self.aims = menu.aims(acting_view(sitting.bout, sitting.viewer), offer.key, picks) if offer else None
        self.offer, self.picks, self.way = offer, picks, 0

    def begin(self, offer: Offer) -> None:
        """The cursor stays on a target that the player has pointed at, and otherwise goes to a likely one."""
        self.choose(offer)
        if self.aims and self.aims.aims:
            first = self._targets()[0]
            if not self.aim:
                self.jump(1)
            elif first in self.enemies and any(self.at == token.at for token in self.active):
                self.move_to(first)

    def take_back(self) -> None:
        if self.picks:
            self.choose(self.offer, self.picks[:-1])
        else:
            self.cancel()

    def move_to(self, spot: Spot) -> None:
        self.at, self.way = spot, 0

    def move(self, across: int, down: int) -> None:
        column, row = self.at[0] + across, self.at[1] + down
        # Rows are of two lengths.
        for spot in ((column, row), (column - abs(down), row)):
            if board.cell_at(*spot) != board.NOWHERE:
                return self.move_to(spot)
        return None

    def jump(self, way: int) -> None:
        spots = self._targets()
        if self.at in spots:
            self.move_to(spots[(spots.index(self.at) + way) % len(spots)])
        elif any(token.covers[0] in spots for token in self.sitting.board.tokens if token.kind == "stack"):
            self.move_to(spots[min(way, 0)])
        elif spots:
            here = board.cell_at(*self.at)
            self.move_to(min(spots, key=lambda spot: board.distance(here, board.cell_at(*spot))))

    def _targets(self) -> list[Spot]:
        """Enemy stacks first. With nothing to pick or attack, it is the stacks, so that their cards can be read."""
        aims, side = self.aims.aims if self.aims else [], self.sitting.bout.to_act
        aimed = dict.fromkeys([aim.at for aim in aims if aim.action["do"] != "move"] or self.placing)
        tokens = sorted(self.sitting.board.tokens, key=lambda token: (token.kind != "stack", token.side == side))
        spots = [next((spot for spot in token.covers if spot in aimed), None) for token in tokens]
        return list(dict.fromkeys(filter(None, spots))) or list(aimed) or self.enemies

    @property
    def tokens(self) -> list[Token]:
        """Under the cursor, a stack first. On an empty hex it is the active stack."""
        here = [token for token in self.sitting.board.tokens if self.at in token.covers]
        return sorted(here, key=lambda token: token.kind != "stack") or self.active

    @property
    def ways(self) -> list[Aim]:
        """To act on the cursor's hex, the shortest walk first."""
        here = [aim for aim in self.aims.aims if aim.at == self.at] if self.aims else []
        return sorted(here, key=lambda aim: len(aim.action.get("path", ())))

    @property
    def aim(self) -> Aim | None:
        ways = self.ways
        return ways[self.way % len(ways)] if ways else None

    @property
    def action(self) -> dict[str, Any] | None:
        """Off every target, it is what the picks so far come to."""
        if aim := self.aim:
            return aim.action if aim.whole else None
        return self.aims.finish if self.aims else None

    def forecast(self) -> Forecast | None:
        if (action := self.action) is None or action["do"] == "place":
            return None
        return foresee(self.sitting.bout, self.sitting.viewer, action_of(action))

    def press(self) -> dict[str, Any] | None:
        """Pick the cursor's hex. Gives the action, once there is no more to pick."""
        if (aim := self.aim) and aim.more:
            self.choose(self.offer, [*self.picks, aim.origin or aim.at])
            return None
        if aim is None and self.at in self.placing:
            self.choose(self.placing[self.at])
            return None
        return self.action
