"""The start screen: a random fight, or a battle from the shelf."""

import time
from collections.abc import Iterator
from typing import ClassVar

from textual.binding import Binding, BindingType

from oldensim.engine.rulesets import DEFAULT_RULES
from oldensim.lab.hosting.seats import seat_label
from oldensim.lab.hosting.shelf import Listed
from oldensim.records.telling import OUTCOMES
from oldensim.speech import tr
from oldensim.speech.joining import clauses, headed
from oldensim.tui.dialogs import Chooser, Item
from oldensim.tui.lobby import Lobby
from oldensim.tui.panels import side_title
from oldensim.tui.sheet import BAD, COLOURS, DIM, Line

EVEN, GUARDED, LANGUAGE, DELETE = "even", "guarded", "language", "delete "


class Start(Chooser):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("t", f"answer('{LANGUAGE}')", priority=True),
        Binding("d,delete", "delete", priority=True),
        Binding("q", "app.quit", priority=True),
    ]

    def __init__(self, lobby: Lobby, trouble: str = "") -> None:
        content, rules = lobby.content, lobby.given.get("rules", DEFAULT_RULES)
        used = [Line(), Line(tr("Rules {rules}, content {content}", rules=rules, content=content.label), DIM)]
        used += [Line(content.origin, DIM), Line(), Line(trouble, BAD)]
        even = Line(tr("Two armies of about equal cost, drawn from the whole content."))
        guarded = Line(tr("A hero's army against weaker guards with no hero."))
        items = [
            Item(EVEN, tr("A random fight"), about=[even, *used]),
            Item(GUARDED, tr("A random fight against guards"), about=[guarded, *used]),
            *map(_kept, lobby.shelf.bouts()),
        ]
        super().__init__("oldensim", items, [("d", tr("Delete")), ("t", "English/中文"), ("q", tr("Quit"))])

    def action_delete(self) -> None:
        if self.item.key not in (EVEN, GUARDED):
            self.action_answer(DELETE + self.item.key)


def _kept(listed: Listed) -> Item:
    state = tr(OUTCOMES[listed.outcome]) if listed.outcome in OUTCOMES else tr("Not over")
    when = time.strftime("%m-%d %H:%M", time.localtime(listed.changed))
    about = [Line(clauses([state, tr("Steps: {steps}", steps=listed.steps)]), "bold"), *_armies(listed)]
    return Item(listed.id, when, state, about)


def _armies(listed: Listed) -> Iterator[Line]:
    for side, stacks in listed.armies.items():
        yield from [Line(), Line(headed(side_title(side), seat_label(listed.seats[side])), f"bold {COLOURS[side]}")]
        yield from (Line(stack, "", 2) for stack in stacks)
