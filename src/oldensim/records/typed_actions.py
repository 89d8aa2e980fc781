"""An action as a player types it: "attack liches from [4, 5]", "cast Haste on L2", "move 3,4"."""

import re
from collections.abc import Iterator

from oldensim.content.names import fold, matches, spellings, spoken
from oldensim.content.schema.selection import STACK
from oldensim.engine import board
from oldensim.engine.actions import VERBS, Action, Target
from oldensim.engine.board import Hex
from oldensim.engine.kits import Slot
from oldensim.engine.state import Piece, State
from oldensim.errors import BadInput, unknown
from oldensim.records.chinese_actions import in_english
from oldensim.records.scene import token
from oldensim.records.typed import plain, singulars
from oldensim.speech import later, tr
from oldensim.speech.joining import aside, series

_HEX = re.compile(r"[\[(]?\s*(?<!\w)(\d{1,9})\s*,\s*(\d{1,9})(?!\w)\s*[\])]?")
_JOINS = re.compile(r"(?:^|\s)(?:on|at|to|and|with)(?=\s|$)|,", re.IGNORECASE)
_WAY = re.compile(r"\s(from|via)\s+(?=[\[(]?\s*\d)", re.IGNORECASE)
_SYNONYMS = {"shoot": "attack", "strike": "attack", "hit": "attack", "walk": "move", "fly": "move", "go": "move"}
VERB_WORDS = {
    "attack": later("typed::attack"),
    "move": later("typed::move"),
    "cast": later("typed::cast"),
    "use": later("typed::use"),
    "place": later("typed::place"),
    "wait": later("typed::wait"),
    "skip": later("typed::skip"),
    "flee": later("typed::flee"),
    "surrender": later("typed::surrender"),
}
_USES = ("ability", "cast", "hero", "tower", "use")
_MAX_WORDS = 60


def action(text: str, state: State) -> Action:
    """For the active stack of a view's state. Whether it is legal is left to the rules."""
    if len(plain(text).split()) > _MAX_WORDS:
        raise BadInput(tr("an action has at most {most} words", most=_MAX_WORDS))
    head, *tail = _WAY.split(in_english(plain(text), lambda word: bool(matches(word, usable(state)))))
    ways = {word.lower(): _hexes(rest) for word, rest in zip(tail[::2], tail[1::2], strict=True)}
    if len(ways.get("from", [None])) != 1 or len(ways) * 2 < len(tail):
        raise BadInput(tr("give `from` once, with one hex, and `via` once, with the hexes passed through"))
    verb, name, rest = _verb(head.split(), state)
    targets, origin, via = list(_targets(rest, verb, state)), ways.get("from", [None])[0], ways.get("via", [])
    if verb != "move":
        return Action(verb, name=name, targets=targets, origin=origin, path=_path(via, origin))
    if len(targets) != 1 or isinstance(targets[0], str):
        raise BadInput(tr('move needs one hex, such as "move to [3, 4]"'))
    return Action(verb, to=targets[0], origin=origin, path=_path(via, targets[0]))


def _path(via: list[Hex], end: Hex | None) -> list[Hex]:
    return [*via, end] if via and end is not None and via[-1] != end else via


def _hexes(text: str) -> list[Hex]:
    if fold(_JOINS.sub("", _HEX.sub("", text))):
        raise BadInput(tr("{text!r} should be hexes, each written [column, row]", text=text))
    return [(int(column), int(row)) for column, row in _HEX.findall(text)]


def usable(state: State) -> dict[str, Slot]:
    """All that the active stack, its hero and its towers have, ready or not."""
    hero = [state.hero(state.to_act)] if state.side(state.to_act).has_hero else []
    owners = [state.pieces[state.active], *hero, *(thing for thing in state.objects if thing.side == state.to_act)]
    return {slot.id: slot for owner in owners for slot in owner.kit.slots}


def slot_named(state: State, name: str) -> Slot:
    """Part of a name is enough, if only one fits."""
    slots, wanted = usable(state), fold(name)
    if not slots:
        raise BadInput(tr("{stack} has no abilities, and no hero to cast spells", stack=state.pieces[state.active].id))
    partly = [key for key, slot in slots.items() if wanted and any(wanted in fold(n) for n in slot.names.values())]
    found = (matches(name, slots) if wanted else []) or partly
    if len(found) > 1:
        choices = series(aside(spoken(slots[key], key), key) for key in found)
        raise BadInput(tr("{name!r} could be any of {choices}", name=name, choices=choices))
    if not found:
        known = [spoken(slot, key) for key, slot in slots.items()]
        raise BadInput(unknown("ability or spell", name, known if name.isascii() else spellings(slots)))
    return slots[found[0]]


def _verb(words: list[str], state: State) -> tuple[str, str | None, str]:
    """The verb, the id of what is used, and the rest of the text."""
    first = "".join(words[:1]).casefold()
    verb, slots = _SYNONYMS.get(first, first), usable(state)
    if verb in VERBS and verb not in _USES:
        return verb, None, " ".join(words[1:])
    for start in (0, 1) if verb in _USES else (0,):
        for end in range(len(words), start, -1):
            if fold(words[end - 1]) and matches(name := " ".join(words[start:end]), slots):
                slot = slot_named(state, name)
                return slot.verb, slot.id, " ".join(words[end:])
    if verb not in _USES:
        names = [spoken(slot, key) for key, slot in slots.items() if "en" in slot.names]
        usual = [tr(VERB_WORDS[verb]) for verb in ("attack", "move", "cast", "use", "wait", "skip")]
        raise BadInput(unknown("action", first, [*usual, *names]))
    rest = " ".join(words[1:])
    name = _JOINS.split(_HEX.split(rest)[0])[0]
    slot = slot_named(state, name.strip())
    return slot.verb, slot.id, rest[len(name) :]


def _targets(text: str, verb: str, state: State) -> Iterator[Target]:
    pieces = _HEX.split(text)  # words, column, row, words ...
    for at in range(0, len(pieces), 3):
        spot = tuple(map(int, pieces[at + 1 : at + 3]))
        words = pieces[at].strip()
        phrases = [words] if _called(words, state) else [each.strip() for each in _JOINS.split(words) if fold(each)]
        found = [_called(phrase, state) for phrase in phrases]
        if spot and found and any(board.HEXES[piece.cell] == spot and piece.kind != STACK for piece in found[-1]):
            del phrases[-1]  # "Wall at [7, 3]" is one target
        yield from (_one(phrase, found[number], verb, state) for number, phrase in enumerate(phrases))
        if spot:
            yield spot


def _tokens(state: State) -> dict[str, Piece]:
    sides = {side.id: [each for each in state.pieces[2:] if each.side == side.side] for side in state.pieces[:2]}
    return {token(side, number): each for side, stacks in sides.items() for number, each in enumerate(stacks, 1)}


def _called(phrase: str, state: State) -> list[Piece]:
    """By id, by its mark on the board with or without its name before it, or by the name of its kind."""
    if not fold(phrase):
        return []
    pieces, tokens = [*state.pieces[2:], *state.objects], _tokens(state)
    if by_id := [each for each in pieces if each.id == phrase] or [p for p in pieces if fold(p.id) == fold(phrase)]:
        return by_id
    name, _, last = phrase.rpartition(" ")
    if (marked := tokens.get(last.upper())) and (not name or marked in _called(name, state)):
        return [marked]
    # Unlike in a scenario, no row wins over another of its name: both may be on the field.
    wanted = set(map(fold, singulars(phrase)))
    return [piece for piece in pieces if wanted & set(map(fold, spellings({piece.kit.row.id: piece.kit.row})))]


def _one(phrase: str, found: list[Piece], verb: str, state: State) -> str:
    found = [piece for piece in found if piece.count > 0] or found
    if verb == "attack":
        found = [piece for piece in found if piece.side != state.to_act] or found
    if not found:
        stacks = [piece for piece in state.pieces if piece.fights()]
        known = [*(piece.id for piece in stacks), *(spoken(piece.kit.row, piece.id) for piece in stacks)]
        raise BadInput(unknown("stack", phrase, known))
    if len(found) > 1:
        marks = {piece.id: mark for mark, piece in _tokens(state).items()}
        choices = [marks.get(piece.id) or str(list(board.HEXES[piece.cell])) for piece in found]
        raise BadInput(
            tr("{name!r} could be any of {choices}; give one of these", name=phrase, choices=series(choices))
        )
    return found[0].id
