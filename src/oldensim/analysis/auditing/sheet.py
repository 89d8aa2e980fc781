"""An audit as a form: each action with the packets that it gives, and how the entry for each one stands."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Literal

from oldensim.analysis.auditing.audit import Audit
from oldensim.analysis.auditing.wording import Names
from oldensim.analysis.wording import Teller
from oldensim.engine import report
from oldensim.engine.actions import Action
from oldensim.engine.state import SIDES, State
from oldensim.records.following.comparing import PARTS
from oldensim.records.following.stepping import OWN_CAUSES, Step
from oldensim.records.following.watching import Packet
from oldensim.records.match import View
from oldensim.records.seen import Seen
from oldensim.speech import language, later, tr
from oldensim.speech.joining import clauses, closed_up, headed

Standing = Literal["fits", "differs", "unchecked"]
_READINGS = {"at": later("seen::at {value}"), "count": later("seen::{value} left"), "hp": later("seen::{value} HP")}


@dataclass(frozen=True)
class SheetRow:
    kind: str  # of its entry: "hint", "packet", "morale" or "stack"
    words: str
    picks_out: dict[str, str]  # the keys that tie an entry to this packet; none if the rules give no such packet
    entry: dict[str, Any]  # as a scenario states it; empty if nothing was seen
    standing: Standing | None  # null with no entry


@dataclass(frozen=True)
class SheetStep:
    number: int  # 0 is before the first action
    words: str
    side: str | None
    standing: Standing  # of the action itself
    hinted: bool  # the game would show a range for it
    moody: bool  # morale could come into it
    by_chance: bool  # the dice chose a target or a hex
    rows: list[SheetRow]


class Marks(Names):
    """Names stacks as the board does, for a player who has seen no ids."""

    def __init__(self, state: State, language: str) -> None:
        super().__init__(state, language)
        self.narrator = Teller(View(state, "left", "supplied"), language).narrator

    def who(self, id: str) -> str:
        return self.narrator.who(id) if id in self.narrator.scene.known else super().who(id)


def sheet(audit: Audit) -> Iterator[SheetStep]:
    """For a script that is within the search's horizon, so that each step has its state."""
    steps, script = audit.followed.steps, audit.followed.script
    teller = Teller(View(state_after(steps[0]), "left", "supplied"), language())
    yield _step(audit, teller, steps[0], tr("Before the first action"), None)
    for before, step in pairwise(steps):
        line, state = script.scenario.actions[step.number - 1], state_after(before)
        teller.view, side = View(state, "left", "supplied"), report.to_act(state)
        teller.narrator.scene.enter(report.report(state_after(step)))  # it keeps what has gone
        refused = step.miss is not None and step.miss.error is not None
        action = step.action if step.action and not refused else None
        words = _played(teller, action) if action else _stated(teller, line.action())
        yield _step(audit, teller, step, tr("{action} (hint only)", action=words) if line.hover else words, side)
    for number, line in enumerate(script.scenario.actions[len(steps) - 1 :], len(steps)):
        yield SheetStep(number, _stated(teller, line.action()), None, "unchecked", False, False, False, [])


def state_after(step: Step) -> State:
    assert step.state is not None
    return step.state


def _played(teller: Teller, action: Action) -> str:
    view = teller.view
    if view.round == 0 and action.do == "skip":
        return tr("End placing")
    actor = view.to_act if action.do in ("cast", "hero", "tower") else action.stack or view.active
    try:
        return headed(teller.narrator.who(str(actor)), teller.action(action))
    except KeyError:  # a file may leave the end of placing unsaid, and the position before then has no actor
        return _stated(teller, action)


def _stated(teller: Teller, action: Action) -> str:
    """Of one that was not played, whose names may mean nothing here."""
    known = teller.narrator.scene.known
    targets = [each for each in action.targets if not isinstance(each, str) or each in known]
    words = teller.action(Action(action.do, targets=targets, to=action.to)) if action.name is None else ""
    words = words or tr("cast a spell" if action.do == "cast" else "use an ability")
    return headed(teller.narrator.who(action.stack), words) if action.stack and action.stack in known else words


def _step(audit: Audit, teller: Teller, step: Step, words: str, side: str | None) -> SheetStep:
    entries = dict(enumerate(audit.followed.script.entries(step.number), 1))
    rows = []
    for packet in step.packets:
        entry = entries.pop(packet.number or 0, Seen())
        keys = dict(zip(("source", "target"), packet.pieces, strict=True), cause=packet.event["cause"])
        rows.append(_row(step, packet.number or 0, entry, _blow(audit, teller, packet), keys))
    rows += [_row(step, number, entry, _apart(audit, entry), {}) for number, entry in entries.items()]
    return SheetStep(
        step.number,
        words,
        side,
        "differs" if step.miss and step.miss.error else "fits",
        step.number > 0 and any(packet.event["cause"] in OWN_CAUSES for packet in step.packets),
        any(point.others and "morale" in point.moment.what for point in step.points),
        any(point.moment.what == "pick" for point in step.points),
        rows,
    )


def _blow(audit: Audit, teller: Teller, packet: Packet) -> str:
    pieces = packet.event["source"] or packet.event["side"], packet.event["target"]
    lasting = all(id in SIDES or id in teller.narrator.scene.known for id in pieces)  # or it came and went at once
    return closed_up(teller.narrator.blow(packet.event)) if lasting else audit.names.packet(packet)


def _apart(audit: Audit, entry: Seen) -> str:
    """An entry that answers no packet."""
    if entry.kind != "stack":
        return tr("A hit that the rules do not give") if entry.kind == "packet" else ""
    stated = entry.model_dump(mode="json", exclude_none=True)
    readings = (tr(text, value=stated[key]) for key, text in _READINGS.items() if key in stated)
    return tr("Afterwards, {who}: {readings}", who=audit.names.who(str(entry.stack)), readings=clauses(readings))


def _row(step: Step, number: int, entry: Seen, words: str, keys: dict[str, str]) -> SheetRow:
    standing: Standing | None = "fits" if entry.stated() or not keys else None
    if standing and step.miss:
        here, there = (PARTS.index(entry.kind), number), step.miss.reach[:2]
        standing = "fits" if here < there else "differs" if here == there else "unchecked"
    return SheetRow(entry.kind, words, keys, entry.model_dump(mode="json", exclude_none=True), standing)
