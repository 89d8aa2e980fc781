"""What each key does in a battle."""

import os
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.binding import BindingType

from oldensim.engine.state import SIDES
from oldensim.errors import BadInput
from oldensim.lab.hosting.chronicle import ALL
from oldensim.lab.hosting.menu import USUAL, Offer
from oldensim.lab.hosting.seats import PLAYER, seat_label
from oldensim.records.record import write_record
from oldensim.speech import tr
from oldensim.speech.joining import clauses, headed
from oldensim.tui import panels
from oldensim.tui.dialogs import Chooser, Item, Naming, Question, Reader
from oldensim.tui.hexes import Hexes
from oldensim.tui.keys import BATTLE_KEYS, help_page
from oldensim.tui.sheet import BAD, DIM, GOOD, NOTE, Line
from oldensim.tui.stage import Stage

_GIVING_UP = ("flee", "surrender")


class BattleScreen(Stage):
    BINDINGS: ClassVar[list[BindingType]] = BATTLE_KEYS

    def _then_changed(self, change: Callable[[], None]) -> None:
        change()
        self.changed()

    def _confirm(self, question: str, then: Callable[[], None]) -> None:
        self.terminal.ask(Question(question), lambda _: then())

    # Pointing

    def action_move(self, across: int, down: int) -> None:
        self.pointer.move(across, down)
        self.pointed()

    def action_jump(self, way: int) -> None:
        self.pointer.jump(way)
        self.pointed()

    def action_next_way(self) -> None:
        self.pointer.way += 1
        self.pointed()

    def action_take_back(self) -> None:
        self.pointer.take_back()
        self.pointed()

    def on_hexes_clicked(self, event: Hexes.Clicked) -> None:
        again = event.spot == self.pointer.at and self.sitting.acts
        self.notices.clear()
        if not again:
            self.pointer.move_to(event.spot)
        self.terminal.attempt(self.action_press if again else self.pointed)

    # Acting

    def action_press(self) -> None:
        if self.sitting.mode != "live":
            self._then_changed(self.sitting.play_on)
        elif self.sitting.acts:
            before = self.pointer.offer, self.pointer.picks
            if action := self.pointer.press():
                self._then_changed(partial(self.sitting.play, action))
            elif before == (self.pointer.offer, self.pointer.picks):
                raise BadInput(tr("Nothing can be done on this hex."))
            else:
                self.pointed()

    def _offers(self) -> list[Offer]:
        if not self.sitting.acts:
            raise BadInput(tr("No player is to act now."))
        return self.pointer.offers

    def action_plain(self, key: str) -> None:
        offer = next((offer for offer in self._offers() if offer.key == key), None)
        if offer is None or offer.action is None:
            raise BadInput(tr("That cannot be done now."))
        play = partial(self._then_changed, partial(self.sitting.play, offer.action))
        if offer.do in _GIVING_UP:
            self._confirm(tr("Give up the battle?"), play)
        else:
            play()

    def action_offers(self, spells: bool) -> None:
        offers = {offer.key: offer for offer in self._offers() if (offer.do == "cast") == spells and not offer.stack}
        if not offers:
            raise BadInput(tr("There are no spells to cast."))
        items = [
            Item(
                key,
                each.title,
                clauses(filter(None, [each.cost, each.refusal])),
                [*panels.offer(each)],
                not each.refusal,
            )
            for key, each in offers.items()
            if key != USUAL
        ]
        self.terminal.ask(
            Chooser(tr("Spellbook" if spells else "hint::Abilities"), items), lambda key: self._choose(offers[key])
        )

    def _choose(self, offer: Offer) -> None:
        if offer.key == offer.do:  # a plain verb
            return self.action_plain(offer.key)
        self.pointer.begin(offer)
        return self.pointed()

    # Reading

    def action_preview(self) -> None:
        if self.forecast is None:
            raise BadInput(tr("Point at a target or a hex first."))
        self.terminal.ask(Reader(panels.title(self.forecast), panels.whole_preview(self.forecast)))

    def action_card(self) -> None:
        if not self.pointer.tokens:
            raise BadInput(tr("Point at a stack or an object first."))
        self.terminal.ask(Reader(tr("hint::Card"), self.cards(whole=True)))

    def action_heroes(self) -> None:
        if turn := self.sitting.showing.turn:
            self.terminal.ask(Reader(tr("The heroes"), [part for camp in turn.camps for part in panels.camp(camp)]))

    def action_log(self) -> None:
        self.terminal.ask(Reader(tr("Log"), panels.log(self.sitting, whole=True), at_end=True))

    def action_help(self) -> None:
        self.terminal.ask(Reader(tr("Help"), [*help_page(), Line(panels.provenance(self.sitting.showing), DIM)]))

    def action_language(self) -> None:
        self.terminal.switch_language()
        self.terminal.attempt(self.sitting.look)
        self.terminal.attempt(self._reword)

    def _reword(self) -> None:
        pointer = self.pointer
        key, way = pointer.offer and pointer.offer.key, pointer.way
        pointer.choose(next((offer for offer in pointer.offers if offer.key == key), None), pointer.picks)
        pointer.way = way
        self.pointed()

    # Going back and forth

    def action_undo(self) -> None:
        self._then_changed(self.sitting.undo)

    def action_step(self, way: int) -> None:
        self._then_changed(partial(self.sitting.step, way))

    def action_packet(self, way: int) -> None:
        self._then_changed(partial(self.sitting.step_packet, way))

    def action_end(self, last: bool) -> None:
        self._then_changed(partial(self.sitting.go, self.sitting.showing.last if last else 0))

    def action_run(self) -> None:
        self._then_changed(self.sitting.toggle)

    def action_lines(self) -> None:
        if not (items := list(self._other_lines())):
            raise BadInput(tr("There is no other line. Undo, and play another move."))
        self.terminal.ask(
            Chooser(tr("Other lines"), items), lambda key: self._then_changed(partial(self.sitting.follow, int(key)))
        )

    def _other_lines(self) -> Iterator[Item]:
        bout = self.sitting.bout
        for entry in reversed(self.sitting.showing.log):
            for number in entry.others:
                page = bout.chronicle(self.sitting.viewer).page(bout.lines.nodes[number])
                told = [beat.text for beat in page.beats if beat.text]
                yield Item(str(number), tr("Step {at}", at=entry.at), next(iter(told), ""), [*map(Line, told)])

    # Seats, secrets and records

    def action_seats(self) -> None:
        bout, names = self.sitting.bout, [PLAYER, *self.terminal.lobby.roster.agents]
        warning = [Line(tr("Taking over from an agent, or leaving both sides to agents, reveals the secrets."), NOTE)]
        items = [
            Item(
                f"{side} {name}",
                headed(panels.side_title(side), seat_label(name)),
                tr("plays now") * (bout.seats[side] == name),
                warning,
            )
            for side in SIDES
            for name in names
        ]

        def reseat(key: str) -> None:
            side, _, name = key.partition(" ")
            self._then_changed(partial(self.sitting.reseat, bout.seats | {side: name}))

        self.terminal.ask(Chooser(tr("Change who plays"), items), reseat)

    def action_reveal(self) -> None:
        sitting = self.sitting
        own = next((side for side in (sitting.bout.to_act, *SIDES) if side and sitting.bout.seats[side] == PLAYER), ALL)
        see = partial(self._then_changed, partial(sitting.see_as, own if sitting.viewer == ALL else ALL))
        if sitting.bout.shows_all:
            see()
        else:
            self._confirm(tr("That reveals both sides' secrets for the rest of this battle. Go on?"), see)

    def action_save(self, name: str = "", trouble: str = "") -> None:
        notes = [Line(tr("A name for the file, in {folder}", folder=os.getcwd()))]
        if not self.sitting.bout.shows_all:
            notes += [Line(tr("The battle is not over, and a record reveals both sides' secrets."), NOTE)]
        notes += [Line(trouble, f"bold {BAD}")] if trouble else []
        self.terminal.ask(
            Naming(tr("Save record"), name or f"battle-{self.sitting.bout.id[:6]}.json", notes), self._save
        )

    def _save(self, name: str, *, replace: bool = False) -> None:
        bout, path = self.sitting.bout, Path(os.path.expanduser(name))
        try:
            if not name.isprintable():
                raise BadInput(tr("A file's name cannot hold control codes."))
            path = path if path.suffix or os.path.isdir(path) else Path(f"{path}.json")
            self.terminal.check_target(path)
            if os.path.lexists(path) and not replace:
                return self._confirm(tr("Replace {path}?", path=path), partial(self._save, name, replace=True))
            write_record(bout.lines.record(bout.line), path)
        except BadInput as error:
            return self.action_save(name if name.isprintable() else "", str(error))
        bout.open = True  # only now, so that a failure reveals nothing
        self.notices.append(Line(tr("Saved to {path}", path=path), GOOD))
        return self.changed()
