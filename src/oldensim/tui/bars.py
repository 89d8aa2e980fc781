"""What surrounds the board: the turn order, the two sides, what to do next, and the keys."""

from collections.abc import Iterator

from rich.text import Text
from textual.widget import Widget

from oldensim.lab.hosting.cards import Camp
from oldensim.lab.hosting.menu import USUAL
from oldensim.speech import tr
from oldensim.speech.joining import aside
from oldensim.speech.plain import printable
from oldensim.tui.panels import provenance, side_title
from oldensim.tui.pointer import Pointer
from oldensim.tui.sheet import BAD, COLOURS, DIM, GOOD, NOTE, Line
from oldensim.tui.sitting import Sitting


class Bar(Widget):
    """One line. Its right end is kept, and of its left as many items as fit."""

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.items: list[Text] = []
        self.right = Text()

    def show(self, items: list[Text], right: Text) -> None:
        self.items, self.right = items, right
        self.refresh()

    def render(self) -> Text:
        line, room = Text(no_wrap=True), self.size.width - self.right.cell_len
        for item in self.items:
            if line.cell_len + item.cell_len >= room:
                break
            line.append(item).append(" ")
        return line.append(" " * (room - line.cell_len)).append(self.right)


def order(sitting: Sitting) -> tuple[list[Text], Text]:
    showing, tokens = sitting.showing, {token.id: token for token in sitting.showing.board.tokens}

    def marks(ids: list[str]) -> list[Text]:
        return [Text(tokens[id].mark, COLOURS[tokens[id].side]) for id in ids if id in tokens and tokens[id].mark]

    items = [Text((tr("Round {round}", round=showing.round) if showing.round else tr("Tactics phase")) + " ", "bold")]
    if (turn := showing.turn) and showing.round and sitting.beat is None:
        items += [Text(f">{mark.plain}<", f"bold reverse {mark.style}") for mark in marks([turn.active or ""])]
        items += marks([id for id in turn.queue if id != turn.active])
        items += [Text(tr("| next round"), DIM), *marks(turn.next_queue)] if turn.next_queue else []
    return items, Text(tr("Step {at}/{last}", at=showing.at, last=showing.last), DIM)


def camps(sitting: Sitting) -> tuple[list[Text], Text]:
    if (turn := sitting.showing.turn) is None:
        return [Text(_fitted(provenance(sitting.showing), 90), DIM)], Text()
    return [_camp(turn.camps[0])], _camp(turn.camps[1])


def _fitted(text: str, width: int) -> str:
    short = Text(printable(text))
    short.truncate(width, overflow="ellipsis")
    return short.plain


def _camp(camp: Camp) -> Text:
    text = Text().append(f"{side_title(camp.side)} {_fitted(camp.label, 20)}", f"bold {COLOURS[camp.side]}")
    text.append(f"  {tr('Focus')} {camp.focus}/{camp.focus_cap}")
    return text.append(f"  {tr('Mana')} {'?' if camp.mana is None else camp.mana}" if camp.hero else "")


def key_hint(key: str, label: str) -> Text:
    return Text.assemble((key, f"bold {NOTE}"), " ", (label, DIM), " ")


def keys(sitting: Sitting, pointer: Pointer) -> tuple[list[Text], Text]:
    if not sitting.acts:
        hints = [(tr("key::Space"), tr("Pause") if sitting.runs else tr("playback::Play"))]
        hints += [(", .", tr("hint::Action")), ("< >", tr("hint::Packet")), ("Home End", tr("hint::Start, end"))]
        hints += [("l", tr("hint::Log")), ("v", tr("hint::Save")), ("n", tr("hint::New"))]
    elif not sitting.showing.round:
        hints = [("Tab", tr("hint::Next")), ("Enter", tr("verb::Place")), ("Esc", tr("Cancel"))]
        hints += [("s", tr("End placing")), ("u", tr("Undo"))]
    elif pointer.offer and pointer.offer.key != USUAL:
        hints = [("Tab", tr("hint::Target")), ("Enter", tr("hint::Pick")), ("Esc", tr("Cancel"))]
        hints += [("p", tr("hint::Preview")), ("i", tr("hint::Card"))]
    else:
        hints = [("Tab", tr("hint::Target")), ("Enter", tr("hint::Act")), ("a", tr("hint::Abilities"))]
        hints += [("b", tr("hint::Spells")), ("w", tr("verb::Wait")), ("s", tr("verb::Skip")), ("u", tr("Undo"))]
        hints += [("l", tr("hint::Log"))]
    return [key_hint(*hint) for hint in hints], key_hint("?", tr("Help")) + key_hint("q", tr("Quit"))


def prompt(sitting: Sitting, pointer: Pointer, *, previewed: bool) -> Iterator[Line]:
    """What the battle waits for."""
    showing, offer, aims = sitting.showing, pointer.offer, pointer.aims
    if showing.fault:
        fault = tr("This record does not verify, so it can only be watched: {fault}", fault=showing.fault)
        yield Line(fault if showing.at == 0 else tr("This record does not verify."), BAD)
    if showing.verdict and sitting.beat is None:
        yield Line(showing.verdict, f"bold reverse {COLOURS.get(showing.outcome or '', '')}")
        yield Line(tr("v saves the record, Home goes back to the start, and n begins another battle."), DIM)
    elif sitting.mode == "playback":
        yield Line(tr("Playing back…"), DIM)
    elif sitting.mode == "still":
        yield from [] if showing.fault else [Line(tr("Paused. Enter plays on from here."), NOTE)]
    elif not sitting.acts and (side := sitting.bout.to_act):
        waiting = tr("{side} is thinking…" if sitting.runs else "{side} is to act", side=side_title(side))
        yield Line(waiting, COLOURS[side])
    elif offer and aims:
        if offer.key != USUAL and not offer.stack:
            yield Line(aside(offer.title, offer.cost) if offer.cost else offer.title, f"bold {NOTE}")
        if aims.aims and (offer.key != USUAL or not previewed):
            yield Line(aims.prompt, GOOD)
        if offer.key == USUAL and not previewed and pointer.at in pointer.enemies:
            yield Line(tr("It cannot be attacked now."), NOTE)
        if aims.finish:
            yield Line(tr("Enter off any target uses it on those picked." if aims.aims else "Enter uses it."), GOOD)
        if len(ways := pointer.ways) > 1:
            yield Line(tr("f: attack from side {way} of {ways}", way=pointer.way % len(ways) + 1, ways=len(ways)), GOOD)
    elif not showing.round:
        yield Line(tr("Pick a stack, and then its hex. s ends the placing."), GOOD)
    else:
        yield Line(tr("This stack can neither move nor attack."), GOOD)
