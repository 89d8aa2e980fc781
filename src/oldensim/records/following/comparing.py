"""The first thing in an action that differs from what was seen."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from oldensim.content.schema.selection import STACK
from oldensim.content.schema.stats import HP
from oldensim.engine.board import HEXES
from oldensim.engine.state import Event, Piece, State
from oldensim.errors import BadInput
from oldensim.records.following.watching import Follower, Packet, is_called, is_morale, moods_of
from oldensim.records.seen import Seen

# In the order in which they are compared.
PARTS = ("action", "hint", "packet", "morale", "stack")
_KEYS = ("action", "hint", "packet", "luck", "range", "damage", "killed", "morale", "stack", "at", "count", "hp")
LUCK = {1: "lucky", 0: "plain", -1: "unlucky"}


@dataclass(frozen=True)
class Miss:
    part: str
    number: int  # of the entry, or 0
    key: str
    seen: Any = None
    got: Any = None
    gap: float = 0.0  # how far apart they are, where a roll could close the distance
    pieces: tuple[str, ...] = ()
    packet: Packet | None = None
    error: BadInput | None = None

    @property
    def reach(self) -> tuple[int, int, int]:
        return PARTS.index(self.part), self.number, _KEYS.index(self.key)


def misses(follower: Follower, state: State, events: list[Event]) -> Iterator[Miss]:
    """`state` and `events` are what the follower's action left."""
    for packet in follower.packets:
        if packet.number is not None:
            for key, seen, got, gap in _differences(follower.entries[packet.number - 1], packet):
                yield Miss("packet", packet.number, key, seen, got, gap, packet.pieces, packet)
    for number, entry in follower.pending:
        yield Miss("packet", number, "packet", entry.stated(), len(follower.packets))
    yield from _morale(follower.entries, state, events)
    for number, entry in enumerate(follower.entries, 1):
        if entry.kind == "stack":
            yield from _stack(number, entry, state)


def _differences(entry: Seen, packet: Packet) -> Iterator[tuple[str, Any, Any, float]]:
    event = packet.event
    if not (entry.allows(event["luck"]) or (packet.bare and entry.allows(0))):
        yield "luck", LUCK[bool(entry.lucky) - bool(entry.unlucky)], LUCK[event["luck"]], 0
    if entry.range and list(entry.range) != event["range"]:
        yield "range", list(entry.range), event["range"], sum(event["range"]) - sum(entry.range)
    if entry.damage not in (None, event["amount"]):
        yield "damage", entry.damage, event["amount"], event["amount"] - entry.damage
    if entry.killed is not None and entry.killed != event["killed"]:
        left = event["count"] + event["killed"] - entry.killed
        gap = _beyond(packet.hp - event["amount"], left, packet.each) if left >= 0 else left * packet.each
        yield "killed", entry.killed, event["killed"], gap


def _beyond(hp: int, count: int, each: int) -> int:
    """How far these HP are from those of so many creatures."""
    return hp - max((count - 1) * each + 1, min(hp, count * each))


def _morale(entries: list[Seen], state: State, events: list[Event]) -> Iterator[Miss]:
    unclaimed = [event for event in events if event["type"] in ("morale", "bad_morale")]
    for number, entry in moods_of(entries):
        event = next((each for each in unclaimed if is_morale(state, entry, each["type"], each["id"])), None)
        if event is not None:
            unclaimed.remove(event)
        if entry.stack is not None and _piece(state, entry.stack) is None:  # or a denial would fit any name
            yield Miss("morale", number, "stack", entry.stack)
        elif (event is None) == bool(entry.morale):
            who = event["id"] if event else entry.stack
            yield Miss("morale", number, "morale", entry.morale, event is not None, pieces=(who,) if who else ())


def _piece(state: State, typed: str | None) -> Piece | None:
    pieces = [*(piece for piece in state.pieces if piece.kind == STACK), *state.objects]
    return next((piece for piece in pieces if is_called(state, piece.id, typed)), None)


def _stack(number: int, entry: Seen, state: State) -> Iterator[Miss]:
    piece = _piece(state, entry.stack)
    if piece is None:
        yield Miss("stack", number, "stack", entry.stack)
        return
    for key, seen, got, gap in _readings(entry, piece):
        if seen != got:
            yield Miss("stack", number, key, seen, got, gap, (piece.id,))


def _readings(entry: Seen, piece: Piece) -> Iterator[tuple[str, Any, Any, float]]:
    if entry.at is not None:
        yield "at", list(entry.at), list(HEXES[piece.cell]), 0
    if entry.count is not None:
        yield "count", entry.count, piece.count, _beyond(piece.hp(), entry.count, piece.stat(HP))
    if entry.hp is not None:
        yield "hp", entry.hp, piece.hp(), int(piece.hp()) - entry.hp
