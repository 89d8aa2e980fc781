"""The life of a status: given, stacked, counted down, and ended."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from oldensim.content.schema.definitions import Status
from oldensim.content.schema.modifiers import DISPELLED, EXPIRED, GAINED_STATUS
from oldensim.content.schema.stats import NEGATIVE_CAP
from oldensim.engine import events, stats, triggers
from oldensim.engine.state import FOREVER, Held, Piece, State
from oldensim.engine.use import Use

MAX_LAYERS: Final = 999
MAX_STATUSES: Final = 200  # on one piece


def last_round(state: State, status: Status, rounds: i64) -> i64:
    """When a status given now for so many rounds ends."""
    if rounds >= FOREVER:
        return FOREVER
    if status.max_rounds > 0:
        rounds = min(rounds, i64(status.max_rounds))
    if status.clock == "next_round":
        rounds += 1
    return state.last_round(rounds)


def rounds_left(state: State, held: Held) -> i64:
    """Those that still count, as `last_round` would be given them."""
    if held.until >= FOREVER:
        return FOREVER
    return held.until - last_round(state, held.status, 0)


def give(state: State, piece: Piece, new: Held, use: Use | None, copied: bool = False) -> None:
    """No trigger hears of a copy, or of a stated position's status, which has no use."""
    status = new.status
    if piece.sheet.immune.meets(status.immunity):
        events.immune_to_status(state, piece, new)
        return
    if status.floors:
        new = new.storing(piece.count)
    if status.ignores_giver and use is not None:
        use.gave = status
    old = None if status.stacking == "separate" else _find(piece, status)
    if old is None:
        if len(piece.statuses) >= MAX_STATUSES:
            return
        piece.statuses = append(piece.statuses[:], new)
        events.status(state, piece, new, use)
    elif status.stacking == "none":
        return
    else:
        stacked = _stacked(state, piece, old, new)
        replace(piece, old, stacked)
        events.status(state, piece, stacked, use)
    stats.statuses_changed(state, piece)
    if use is not None and not copied and not status.quiet:
        triggers.fire(state, GAINED_STATUS, piece, use, 0, new)


def _stacked(state: State, piece: Piece, old: Held, new: Held) -> Held:
    status = new.status
    until, layers = max(old.until, new.until), old.layers
    if status.stacking != "layers":
        until = max(until, last_round(state, status, rounds_left(state, old) + rounds_left(state, new)))
    if not status.fixed_rounds and status.sign == "negative" and until < FOREVER and piece.stat(NEGATIVE_CAP) > 0:
        until = min(until, last_round(state, status, piece.stat(NEGATIVE_CAP)))
    if status.stacking != "rounds":
        layers = min(layers + new.layers, i64(MAX_LAYERS))
    return Held(status, new.source, new.power, until, layers, max(old.stored, new.stored), new.boost)


def _find(piece: Piece, status: Status) -> Held | None:
    for held in piece.statuses:
        if held.status is status:
            return held
    return None


def current(piece: Piece, earlier: Held) -> Held | None:
    """The status as it is now, if the piece still has it."""
    for held in piece.statuses:
        if held is earlier:
            return held
    return None if earlier.status.stacking == "separate" else _find(piece, earlier.status)


def granting(piece: Piece, flag: i64) -> Held | None:
    for held in piece.statuses:
        if held.status.flag_set & flag != 0:
            return held
    return None


def replace(piece: Piece, old: Held, new: Held | None) -> None:
    """No sheet changes here: the caller sees to that."""
    kept = vec[Held](capacity=len(piece.statuses))
    for held in piece.statuses:
        if held is not old:
            kept = append(kept, held)
        elif new is not None:
            kept = append(kept, new)
    piece.statuses = kept


def end(state: State, piece: Piece, earlier: Held, why: str) -> None:
    held = current(piece, earlier)
    if held is None:
        return
    replace(piece, held, None)
    events.status_ended(state, piece, held, why)
    stats.statuses_changed(state, piece)
    if piece.count > 0 and len(held.status.triggers) > 0:
        triggers.fire_status(state, EXPIRED if why == "expired" else DISPELLED, piece, held)


def count_down(state: State, piece: Piece) -> None:
    """At the start of a round."""
    for held in piece.statuses:
        if piece.count == 0 and held.status.on_corpse == "pauses":
            if held.until < FOREVER:
                replace(piece, held, held.lasting(held.until + 1))
        elif held.until < state.round:
            end(state, piece, held, "expired")


def on_death(state: State, dead: Piece) -> None:
    for held in dead.statuses:
        if held.status.on_corpse == "ends":
            end(state, dead, held, "death")
    for piece in state.pieces:
        for held in piece.statuses:
            if held.source == dead.index and held.status.ends_with_provider:
                end(state, piece, held, "provider")


def on_revival(state: State, piece: Piece) -> None:
    for held in piece.statuses:
        if not held.status.survives_revival:
            end(state, piece, held, "revival")
