"""Effects on statuses."""

from typing import Final

from librt.vecs import append
from mypy_extensions import i64

from oldensim.content.schema.definitions import Status
from oldensim.content.schema.effects import Copy, Dispel, Give, Prolong, Tick
from oldensim.content.schema.modifiers import ROUND_START, TURN_START
from oldensim.content.schema.stats import (
    DEFERS,
    KEEPS_NEGATIVE,
    KEEPS_POSITIVE,
    NEGATIVE_CAP,
    NEGATIVE_GIVEN,
    NEGATIVE_TAKEN,
    POSITIVE_GIVEN,
    POSITIVE_TAKEN,
)
from oldensim.engine import amounts, events, selection, statuses, triggers
from oldensim.engine.state import FOREVER, READY, Held, Piece, State
from oldensim.engine.use import Use

MAX_TICKS: Final = 1000


def give(state: State, use: Use, effect: Give, piece: Piece) -> None:
    if piece.count > 0:
        rounds = amounts.rounds(state, effect.rounds, use, piece)
        bestow(state, use, state.setting.pack.statuses[effect.status], piece, rounds, 1, effect.charges)


def bestow(state: State, use: Use, status: Status, piece: Piece, rounds: i64, layers: i64, charges: i64) -> None:
    if rounds < FOREVER and not status.fixed_rounds and status.sign != "neutral":
        rounds = max(i64(1), _lengthened(use, status.sign == "positive", piece, rounds))
    until = statuses.last_round(state, status, rounds)
    statuses.give(state, piece, Held(status, use.caster.index, use.power, until, layers, charges, use.boost), use)


def _lengthened(use: Use, positive: bool, piece: Piece, rounds: i64) -> i64:
    if use.direct:
        rounds += use.caster.stat(POSITIVE_GIVEN if positive else NEGATIVE_GIVEN)
    rounds += piece.stat(POSITIVE_TAKEN if positive else NEGATIVE_TAKEN)
    if not positive and piece.stat(NEGATIVE_CAP) > 0:
        return min(rounds, piece.stat(NEGATIVE_CAP))
    return rounds


def dispel(state: State, use: Use, effect: Dispel, piece: Piece) -> None:
    tag, own = effect.tag, use.held
    if tag == "":
        if own is not None:
            statuses.end(state, use.actor, own, "used")
        return
    if (tag == "positive" and piece.has(KEEPS_POSITIVE)) or (tag == "negative" and piece.has(KEEPS_NEGATIVE)):
        return
    for held in piece.statuses:
        if (held.status.dispellable or effect.forced) and tag in held.status.tag_set.names:
            statuses.end(state, piece, held, "used" if effect.forced else "dispelled")


def prolong(state: State, use: Use, effect: Prolong, piece: Piece) -> None:
    change = amounts.whole(state, effect.rounds, use, piece)
    own = use.held
    if effect.tag == "":
        if own is not None:
            _add_rounds(state, use, use.actor, own, change)
        return
    for held in piece.statuses:
        if not held.status.fixed_rounds and effect.tag in held.status.tag_set.names:
            _add_rounds(state, use, piece, held, change)


def _add_rounds(state: State, use: Use, piece: Piece, held: Held, change: i64) -> None:
    if held.until >= FOREVER:
        return
    until = statuses.last_round(state, held.status, statuses.rounds_left(state, held) + change)
    if until < state.round:
        statuses.end(state, piece, held, "expired")
    else:
        longer = held.lasting(until)
        statuses.replace(piece, held, longer)
        events.status(state, piece, longer, use)


def tick(state: State, effect: Tick, piece: Piece) -> None:
    """A status with no end ticks as if this round were its last but one."""
    for held in piece.statuses:
        if effect.tag not in held.status.tag_set.names:
            continue
        if piece.phase == READY and piece.count > 0:
            triggers.fire_status(state, TURN_START, piece, held)
        for _ in range(i64(1) if held.until >= FOREVER else min(held.until - state.round, i64(MAX_TICKS))):
            if piece.count > 0:
                triggers.fire_status(state, ROUND_START | TURN_START, piece, held)
        statuses.end(state, piece, held, "used")


def copy(state: State, use: Use, effect: Copy, piece: Piece) -> None:
    if effect.how == "mimic":
        _mimic(state, use, effect, piece)
    elif effect.how == "share":
        for held in use.actor.statuses:
            if _copyable(held, effect) and piece.count > 0:
                statuses.give(state, piece, _without_debt(held), use, copied=True)
    else:
        for held in piece.statuses:
            if _copyable(held, effect) and held.status.dispellable and use.actor.count > 0:
                statuses.end(state, piece, held, "stolen")
                statuses.give(state, use.actor, _without_debt(held), use, copied=True)


def _mimic(state: State, use: Use, effect: Copy, piece: Piece) -> None:
    """Once for each use that gives the status, and not at all if that use reaches this piece anyway."""
    moment = use.moment
    if moment is None:
        return
    gained, giver = moment.gained, moment.use
    if gained is None or giver is None or not _copyable(gained, effect):
        return
    if not selection.among(giver.mimics, piece) and not selection.among(giver.recipients, piece):
        giver.mimics = append(giver.mimics, piece)
        statuses.give(state, piece, gained, use, copied=True)


def _copyable(held: Held, effect: Copy) -> bool:
    return held.status.copyable and effect.tag in held.status.tag_set.names


def _without_debt(held: Held) -> Held:
    """A barrier's charges are copied; deferred damage stays with the stack that took it."""
    return held.storing(0) if held.status.flag_set & DEFERS != 0 else held
