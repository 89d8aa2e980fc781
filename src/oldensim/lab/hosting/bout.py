"""A battle that people play or watch: its seats, its lines, where they are in it, and what each may see."""

import secrets
from random import Random
from typing import Any

from pydantic import TypeAdapter

from oldensim.agents.players import Seat
from oldensim.engine import checking
from oldensim.engine.actions import Action
from oldensim.engine.state import SIDES, Choice
from oldensim.errors import BadInput, unknown
from oldensim.lab.hosting.chronicle import ALL, Chronicle
from oldensim.lab.hosting.lines import Lines, Node
from oldensim.lab.hosting.seats import BOT, OUTSIDERS, PLAYER, Roster, seat_label
from oldensim.records.battle import Battle
from oldensim.records.match import View
from oldensim.records.replay import parse_record, replay
from oldensim.records.tokens import Beat, Board
from oldensim.speech import language, tr

DAMAGE = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError)  # from reading data that has no schema


class Secret(BadInput):
    """What was asked for is not this viewer's to see."""


def new_id() -> str:
    return secrets.token_hex(6)


class Bout:
    def __init__(self, lines: Lines, seats: dict[str, str], id: str | None = None) -> None:
        self.id = id or new_id()
        self.lines, self.seats = lines, seats
        self.line, self.at = lines.nodes[-1].line(), 0
        self.open = False  # its secrets may be shown; there is no way back
        self._chronicles: dict[tuple[str, str], Chronicle] = {}
        self._seated: dict[tuple[str, str], Seat] = {}

    @staticmethod
    def of_battle(battle: Battle, seats: dict[str, str]) -> "Bout":
        """It goes on after the battle's script."""
        bout = Bout(Lines(battle.record(), battle), seats)
        bout.go(len(bout.line) - 1)
        return bout

    @staticmethod
    def of_record(data: dict[str, Any], seats: dict[str, str]) -> "Bout":
        """At its start. One that does not verify can still be watched. Whoever has a record has its secrets."""
        try:
            played, fault = replay(data), None
        except BadInput as error:
            parse_record(data)
            played, fault = None, str(error)
        try:
            bout = Bout(Lines(data, played, fault), seats)
            bout.check_watchable()
        except DAMAGE as error:
            raise BadInput(tr("the record cannot even be watched: {fault}", fault=fault or error)) from None
        bout.open = True
        return bout

    def check_watchable(self) -> None:
        """Another revision's events have no schema here, so they are checked by telling them. It raises `DAMAGE`."""
        if self.playable:
            return
        parse_record(self.lines.record(self.line))
        chronicle = self.chronicle(ALL)
        pages = [chronicle.page(node) for node in self.line]
        chronicle.narrator.circumstances()
        told = [page.beats for page in pages], chronicle.board(pages[0]), [(page.round, page.outcome) for page in pages]
        TypeAdapter(tuple[list[list[Beat]], Board, list[tuple[int, str | None]]]).dump_json(told, warnings="error")

    @property
    def here(self) -> Node:
        return self.line[self.at]

    @property
    def playable(self) -> bool:
        return self.lines.fault is None

    @property
    def battle(self) -> Battle:
        """At the present step, secrets included."""
        if not self.playable:
            raise BadInput(tr("this record can be watched, but not played on: {fault}", fault=self.lines.fault))
        return self.here.battle

    @property
    def to_act(self) -> str | None:
        return self.battle.to_act if self.playable else None

    @property
    def agent_to_act(self) -> bool:
        return self.to_act is not None and self.seats[self.to_act] not in OUTSIDERS

    @property
    def shows_all(self) -> bool:
        """Nobody gains by a secret when only agents play."""
        return self.open or not self.playable or not any(seat in OUTSIDERS for seat in self.seats.values())

    def viewer(self, asked: str | None = None) -> str:
        """Whose eyes a request gets: "left", "right" or "all". By default, those of the player at the app."""
        if asked not in (None, ALL, *SIDES):
            raise BadInput(unknown("side", str(asked), [*SIDES, ALL]))
        if not self.playable:
            return ALL
        if asked is None:
            sides = [side for side in SIDES if self.seats[side] == PLAYER]
            sides = sides or [side for side in SIDES if self.seats[side] == BOT]
            if len(sides) == 1:
                return sides[0]
            return ALL if self.shows_all else self.to_act or SIDES[0]
        if not self.shows_all and self.seats.get(asked) not in OUTSIDERS:
            raise Secret(tr("that is secret until the battle is over, or its secrets are revealed"))
        return asked

    def view(self, viewer: str) -> View:
        """For one who sees all, it is that of the side to act, which is told the enemy hero."""
        if viewer == ALL:
            return self.battle.view(self.to_act or SIDES[0], knows_hero=True)
        return self.battle.view(viewer)

    def chronicle(self, viewer: str) -> Chronicle:
        key = viewer, language()
        if key not in self._chronicles:
            self._chronicles[key] = Chronicle(self.lines, viewer)
        return self._chronicles[key]

    def may_act(self, viewer: str) -> bool:
        return self.to_act is not None and not self.agent_to_act and viewer in (self.to_act, ALL)

    def play(self, action: Action, viewer: str) -> None:
        """From an earlier step, it begins another line, and the old one is kept."""
        if self.battle.outcome is None and not self.may_act(viewer):
            raise BadInput(tr("it is not this player's turn"))
        self.perform(checking.choice_for(self.battle.state, action))

    def answer(self, roster: Roster) -> None:
        """The agent to act takes one whole action."""
        self.perform(self.think(roster))

    def think(self, roster: Roster) -> Choice:
        """What the agent to act would do. It changes no line, so it may run on another thread."""
        battle = self.battle.clone()
        if (side := battle.to_act) is None or not self.agent_to_act:
            raise BadInput(tr("no agent is to act"))
        name = roster.check_agent(self.seats[side])
        if (side, name) not in self._seated:
            self._seated[side, name] = Seat(roster.player(name), side, 0, seat_label(name))
        seat = self._seated[side, name]
        seat.rng = Random(f"{self.id} {self.at}")  # so that it chooses alike after an undo or a restart
        while (choice := seat.decide(battle, battle.view(side))).more:
            battle.perform(choice)
        return choice

    def perform(self, choice: Choice) -> None:
        self.follow(self.lines.play(self.here, choice).number)
        self.open = self.open or self.battle.outcome is not None

    def go(self, at: int) -> None:
        if not 0 <= at < len(self.line):
            raise BadInput(tr("this line has steps 0 to {last}, not {at}", last=len(self.line) - 1, at=at))
        self.at = at

    def follow(self, number: int) -> None:
        """Go to a node of any line."""
        if not 0 <= number < len(self.lines.nodes):
            raise BadInput(tr("this battle has no position {number}", number=number))
        node = self.lines.nodes[number]
        if node.parent is self.line[-1] and not node.children:
            self.line.append(node)
            self.at = len(self.line) - 1
            return
        if node not in self.line[node.at : node.at + 1]:
            self.line = node.line()
        self.at = node.at

    def last_decision(self) -> int | None:
        """The latest earlier step at which a player or a bot was to act."""
        outsiders = [side for side in SIDES if self.seats[side] in OUTSIDERS]
        for at in range(self.at - 1, -1, -1) if self.playable and outsiders else ():
            if self.line[at].battle.to_act in outsiders:
                return at
        return None

    def undo(self) -> None:
        if (at := self.last_decision()) is None:
            raise BadInput(tr("there is no move of yours to take back"))
        self.at = at

    def reseat(self, seats: dict[str, str]) -> None:
        """To take over from an agent, or to leave it all to agents, is to see their secrets."""
        takes_over = any(self.seats[side] not in OUTSIDERS and seats[side] in OUTSIDERS for side in SIDES)
        self.seats = seats
        self.open = self.shows_all or takes_over

    def record(self) -> dict[str, Any]:
        """Of the present line, to its end."""
        if not self.shows_all:
            raise Secret(tr("a record holds both sides' secrets: finish the battle, or reveal them first"))
        return self.lines.record(self.line)
