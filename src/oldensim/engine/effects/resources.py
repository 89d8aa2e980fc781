"""Effects on Focus, mana, actions, counters and cooldowns."""

from mypy_extensions import i64

from oldensim.content.schema.effects import Cooldown, Gain
from oldensim.content.schema.stats import EXTRA_ACTIONS, NO_FOCUS, UNLIMITED
from oldensim.engine import amounts, chance, events, pools
from oldensim.engine.sheet import bounded
from oldensim.engine.state import DONE, WAITING, Piece, State
from oldensim.engine.use import Use


def gain(state: State, use: Use, effect: Gain, piece: Piece) -> None:
    amount = amounts.whole(state, effect.amount, use, piece)
    other = 1 - piece.side
    if effect.what == "focus":
        if effect.steals:
            amount = min(amount, state.side(other).focus)
            pools.change_focus(state, other, -amount)
        if amount < 0 or not piece.has(NO_FOCUS):
            pools.change_focus(state, piece.side, amount)
    elif effect.what == "mana":
        if effect.steals:
            amount = min(amount, state.side(other).mana)
            pools.change_mana(state, other, -amount)
        pools.change_mana(state, piece.side, amount)
    elif effect.what == "casts":
        side = state.side(piece.side)
        side.casts = bounded(side.casts - amount)
    elif effect.what == "counters":
        if amount <= -UNLIMITED:
            piece.counters = 0
        elif piece.counters < UNLIMITED:
            piece.counters = max(i64(0), piece.counters + amount)
    elif piece.fights():
        _add_actions(state, use, piece, min(amount, piece.stat(EXTRA_ACTIONS) - piece.extra_actions))


def _add_actions(state: State, use: Use, stack: Piece, count: i64) -> None:
    if count > 0:
        stack.extra_actions += count
        stack.actions += count
        if stack.phase == DONE:
            stack.phase = WAITING
        events.extra_action(state, use, stack)


def cooldown(state: State, use: Use, effect: Cooldown, piece: Piece) -> None:
    given = effect.chance
    if given is not None:
        odds = amounts.value(state, given, use, piece)
        if odds <= 0.0 or not chance.morale(state, "effect", piece, odds):
            return
    for slot in piece.kit.slots:
        if len(effect.abilities) > 0 and slot.id not in effect.abilities:
            continue
        ready_in, used = piece.ready_in(slot), piece.times_used(slot)
        if effect.how == "start":
            ready_in = state.round + piece.cooldown(slot)
        elif effect.how == "clear":
            ready_in = state.round
        elif effect.how == "recharge":
            used = max(i64(0), used - 1)
        elif slot.tier > 0:
            ready_in -= 1
        piece.set_clock(slot, ready_in, used)
