"""Steering the dice through one action towards what was seen, and noting each choice that this leaves open."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from oldensim.content.names import fold
from oldensim.content.packs import Key
from oldensim.content.schema.effects import Damage
from oldensim.content.schema.selection import HERO, STACK
from oldensim.content.schema.stats import DEFERS, HP, LAST_STANDS
from oldensim.engine import board
from oldensim.engine.state import Event, Piece, State
from oldensim.engine.use import Use
from oldensim.engine.watcher import Watcher
from oldensim.records.script import ids_of
from oldensim.records.seen import Seen

MIDDLE = 0.5
_SIGNS = {"lucky": 1, "unlucky": -1}
_EVENTS = {"morale": "good", "bad_morale": "bad"}


class Moment(NamedTuple):
    """Names a choice so that it can be found again after an earlier one has changed."""

    action: int  # from 1; 0 is the opening
    what: str  # "roll", "pick", or a watcher's word for a check
    who: str
    nth: int


Plan = Mapping[Moment, float]  # the choices that are not the plain ones


@dataclass
class Point:
    """A result of the dice that the scenario does not state."""

    moment: Moment
    taken: float  # a check's 0 or 1, a pick's cell, or a roll's place from 0 to 1 among those that fit
    others: list[float] = field(default_factory=list)
    span: float = 0.0  # of a roll, in damage
    seen: bool = False  # an entry bears it out


@dataclass
class Packet:
    number: int | None  # of the entry that it answers
    pieces: tuple[str, str]  # the ids of its dealer and its target
    rows: list[Key]  # the definitions that took part
    factors: dict[str, float]
    hp: int  # the target's total before it
    each: int
    bare: bool  # luck does not touch it
    overdue: bool  # it pays what was deferred
    luck: Point | None  # the check that it took its luck from
    roll: Point | None = None  # if what was seen leaves it open
    event: Event = field(default_factory=dict)


def is_called(state: State, id: str, typed: str | None) -> bool:
    """An exact match wins over a loose one."""
    return typed in (None, id) or (fold(str(typed)) == fold(id) != "" and typed not in ids_of(state))


def is_morale(state: State, entry: Seen, what: str, id: str) -> bool:
    """Whether a morale entry is about this check, or the event of the same name."""
    return what in _EVENTS and entry.morale in (True, False, _EVENTS[what]) and is_called(state, id, entry.stack)


def moods_of(entries: list[Seen]) -> list[tuple[int, Seen]]:
    """The morale entries with their numbers, the most particular first. A denial covers what the others leave."""
    moods = [(number, entry) for number, entry in enumerate(entries, 1) if entry.kind == "morale"]
    return sorted(moods, key=lambda mood: (mood[1].morale is False, mood[1].stack is None, mood[1].morale is True))


class Follower(Watcher):
    def __init__(self, action: int, entries: list[Seen], plan: Plan, probe: tuple[int, float] | None = None) -> None:
        self.action, self.entries, self.plan = action, entries, plan
        self.probe = probe  # a packet's index, and a position to roll for it whatever was seen
        self.pending = [(number, entry) for number, entry in enumerate(entries, 1) if entry.kind == "packet"]
        self.moods = [entry for _, entry in moods_of(entries)]
        self.points: list[Point] = []
        self.packets: list[Packet] = []
        self.results: dict[str, list[float]] = {"roll": [], "luck": [], "morale": [], "pick": []}
        self._met: dict[tuple[str, str], int] = {}
        self._luck: dict[str, Point | None] = {}  # each piece's latest check
        self._factors: dict[str, float] = {}

    def _moment(self, what: str, piece: Piece) -> Moment:
        nth = self._met[what, piece.id] = self._met.get((what, piece.id), 0) + 1
        return Moment(self.action, what, piece.id, nth)

    def _choose(self, moment: Moment, options: list[float]) -> Point:
        """The first option is the plain one."""
        taken = self.plan.get(moment, options[0])
        taken = taken if taken in options else options[0]
        self.points.append(Point(moment, taken, [option for option in dict.fromkeys(options) if option != taken]))
        return self.points[-1]

    def packet(self, state: State, use: Use, effect: Damage, target: Piece) -> None:
        self._packet, self._factors = (use, effect, target, state.dice.rolls), {}

    def factor(self, name: str, value: float) -> None:
        self._factors[name] = value

    def roll(self, state: State, low: int, high: int, rolled: float) -> float:
        use, effect, target, earlier_rolls = self._packet
        number, entry = None, _UNSEEN
        if self.pending and _selects(state, self.pending[0][1], use, target):
            number, entry = self.pending.pop(0)
        luck = self._luck.get(use.actor.id) if use.chance and not effect.bare else None
        if luck and (entry.lucky if use.chance > 0 else entry.unlucky) is not None:
            luck.seen = entry.allows(use.luck)
        pieces, rows = (use.dealer().id, target.id), _rows(use, target)
        probed = self.probe[1] if self.probe and self.probe[0] == len(self.packets) else None
        hp, overdue = (target.hp(), target.stat(HP)), effect.amount is not None and effect.amount.of == "stored"
        self.packets.append(Packet(number, pieces, rows, self._factors, *hp, effect.bare, overdue, luck))
        if state.dice.rolls == earlier_rolls:  # a fixed amount
            return rolled
        position = MIDDLE
        if low < high:
            held = state.dice.roll.result(earlier_rolls)
            position = self._position(entry, target, low, high, held) if probed is None else probed
        self.results["roll"].append(position)
        return low + position * (high - low)  # as held dice will give it

    def _position(self, entry: Seen, target: Piece, low: int, high: int, held: float) -> float:
        moment, luck = self._moment("roll", target), self._factors.get("luck", 1.0) or 1.0
        # Damage is rounded up, so the aim is a little under each whole number.
        least, most = (_within(((end - 0.25) / luck - low) / (high - low), 0.0, 1.0) for end in _wanted(entry, target))
        if held >= 0.0 or least == most:
            return _within(held, least, most)
        self.points.append(Point(moment, self.plan.get(moment, MIDDLE), span=(most - least) * (high - low) * luck))
        self.packets[-1].roll = self.points[-1]
        return _within(least + self.points[-1].taken * (most - least), least, most)

    def check(self, state: State, what: str, piece: Piece, chance: float, happens: bool) -> bool:
        dice, later = state.dice, []
        if what in _SIGNS:
            held = dice.luck.result(dice.luck_checks - 1)
            # Luck is rolled before its packets, which may be those of the next entry or of any after it.
            said = [getattr(each, what) for _, each in self.pending if is_called(state, piece.id, each.source)]
            wanted, later = said[:1], said[1:]
        else:
            held = dice.morale.result(dice.morale_checks - 1)
            wanted = [bool(entry.morale) for entry in self.moods if is_morale(state, entry, what, piece.id)]
        possible = [result for result in (False, True) if (chance > 0.0 if result else chance < 1.0)]
        unseen = [happens] if held >= 0.0 else possible
        options = [result for result in wanted + unseen + later if result in possible + unseen]
        point = self._choose(self._moment(what, piece), list(map(float, options)))
        if what in _SIGNS:
            self._luck[piece.id] = point
        elif point.taken and any(wanted):
            self.moods.remove(next(entry for entry in self.moods if is_morale(state, entry, what, piece.id)))
            point.seen = True
        self.results["luck" if what in _SIGNS else "morale"].append(point.taken)
        return point.taken > 0.0

    def pick(self, state: State, piece: Piece, cells: list[int], drawn: int) -> int:
        aims = [entry.target for _, entry in self.pending if entry.target is not None]
        wanted = [other.cell for aim in aims for other in state.pieces if other.fights() and _is(state, other, aim)]
        landings = [entry.at for entry in self.entries if entry.at and is_called(state, piece.id, entry.stack)]
        seen = [int(cell) for cell in wanted + [board.cell_at(*at) for at in landings] if cell in cells]
        held = state.dice.pick.result(state.dice.picks - 1) >= 0.0
        point = self._choose(self._moment("pick", piece), [*seen, cells[drawn], *([] if held else cells)])
        point.seen = point.taken in seen
        self.results["pick"].append(index := cells.index(int(point.taken)))
        return index


_UNSEEN = Seen()


def _within(value: float, least: float, most: float) -> float:
    return max(least, min(value, most))


def _wanted(entry: Seen, target: Piece) -> tuple[float, float]:
    """The least and the most damage that could show as this entry."""
    endless, hp = float("inf"), int(target.hp())
    if entry.damage:
        return entry.damage, entry.damage
    if not entry.killed and target.last_stands < target.stat(LAST_STANDS) and not target.has(DEFERS):
        return hp if entry.damage == 0 else 0, endless  # a lethal roll kills nobody either
    if entry.killed is None or entry.damage == 0 or target.has(DEFERS) or target.kind != STACK:
        return 0, endless
    left, each = int(target.count) - entry.killed, int(target.stat(HP))
    return hp - left * each, hp - (left - 1) * each - 1 if left > 0 else endless


def _is(state: State, piece: Piece, aim: str | tuple[int, int] | None) -> bool:
    if isinstance(aim, tuple):
        return board.has(piece.footprint(), board.cell_at(*aim))
    return is_called(state, piece.id, aim)


def _selects(state: State, entry: Seen, use: Use, target: Piece) -> bool:
    from_source = is_called(state, use.dealer().id, entry.source)
    return from_source and entry.cause in (None, use.cause) and _is(state, target, entry.target)


def _rows(use: Use, target: Piece) -> list[Key]:
    rows = [(table, use.name) for table in ("spells", "abilities", "passives", "statuses")]
    for piece in (use.actor, use.caster, target):
        if piece.kind != HERO:
            rows.append(("creatures" if piece.kind == STACK else "objects", piece.kit.row.id))
        rows += [("statuses", held.status.id) for held in piece.statuses]
    return rows
