"""Effects on statuses."""

from librt.vecs import append
from mypy_extensions import i64

from oldensim.content.schema.definitions import Status
from oldensim.content.schema.effects import Amount, Copy, Dispel, Give, Prolong
from oldensim.content.schema.stats import DEFERS, DURATION, KEEPS_NEGATIVE, KEEPS_POSITIVE
from oldensim.engine import amounts, events, selection, statuses
from oldensim.engine.state import FOREVER, Held, Piece, State
from oldensim.engine.use import Use


def give(state: State, use: Use, effect: Give, piece: Piece) -> None:
    if piece.count > 0:
        bestow(state, use, state.setting.pack.statuses[effect.status], effect.rounds, effect.charges, piece)


def bestow(state: State, use: Use, status: Status, length: Amount | None, charges: i64, piece: Piece) -> None:
    rounds = amounts.rounds(state, length, use, piece)
    if use.direct and rounds < FOREVER and not status.fixed_rounds:
        rounds = max(i64(1), rounds + use.caster.stat(DURATION))
    until = statuses.last_round(state, status, rounds)
    statuses.give(state, piece, Held(status, use.caster.index, use.power, until, 1, charges), use)


def dispel(state: State, use: Use, effect: Dispel, piece: Piece) -> None:
    tag, own = effect.tag, use.held
    if tag == "":
        if own is not None:
            statuses.end(state, use.actor, own, "used")
        return
    if (tag == "positive" and piece.has(KEEPS_POSITIVE)) or (tag == "negative" and piece.has(KEEPS_NEGATIVE)):
        return
    for held in piece.statuses:
        if held.status.dispellable and tag in held.status.tag_set.names:
            statuses.end(state, piece, held, "dispelled")


def prolong(state: State, use: Use, effect: Prolong, piece: Piece) -> None:
    change = amounts.whole(state, effect.rounds, use, piece)
    for held in piece.statuses:
        if held.until < FOREVER and not held.status.fixed_rounds and effect.tag in held.status.tag_set.names:
            until = statuses.last_round(state, held.status, statuses.rounds_left(state, held) + change)
            if until < state.round:
                statuses.end(state, piece, held, "expired")
            else:
                longer = held.lasting(until)
                statuses.replace(piece, held, longer)
                events.status(state, piece, longer, use)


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
