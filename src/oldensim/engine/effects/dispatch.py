"""From an effect's definition to its function."""

from librt.vecs import vec

from oldensim.content.schema.effects import (
    Cooldown,
    Copy,
    Damage,
    Destroy,
    Dispel,
    Effect,
    Gain,
    Give,
    Heal,
    Move,
    Place,
    Prolong,
    Provoke,
    Summon,
    Tick,
)
from oldensim.engine import events, selection, strikes
from oldensim.engine.effects import arrivals, displacement, enchanting, harm, healing, resources
from oldensim.engine.state import MAX_EFFECTS, Piece, State
from oldensim.engine.use import Use


def reaches(use: Use, effect: Effect, piece: Piece) -> bool:
    only = effect.only
    return (only is None or selection.fits(only, use.actor, piece)) and not piece.sheet.immune.meets(effect.immunity)


def apply(state: State, use: Use, effect: Effect, piece: Piece, factor: float) -> None:
    state.effects += 1
    if state.effects > MAX_EFFECTS:
        return
    only = effect.only
    if only is not None and not selection.fits(only, use.actor, piece):
        return
    if not effect.redirected:
        _act(state, use, effect, piece, factor)
        return
    for other in instead(state, use, effect):
        state.effects += 1
        _act(state, use, effect, other, factor)


def instead(state: State, use: Use, effect: Effect) -> vec[Piece]:
    """Whom an effect with `on` acts on."""
    on, actor = effect.on, use.actor
    if on == "friends":
        return vec[Piece](
            [piece for piece in state.pieces if piece.fights() and piece.side == actor.side and piece is not actor]
        )
    if on == "second_pick":
        second = selection.found_on(state, use.picks[1]) if len(use.picks) > 1 else None
        return vec[Piece]() if second is None else vec[Piece]([second])
    return vec[Piece]([actor if on == "user" else state.hero(actor.side if on == "hero" else 1 - actor.side)])


def _act(state: State, use: Use, effect: Effect, piece: Piece, factor: float) -> None:
    if piece.sheet.immune.meets(effect.immunity):
        if use.direct and piece is not use.actor:
            events.immune(state, piece, use)
    elif isinstance(effect, Damage):
        harm.deal(state, use, effect, piece, factor)
    elif isinstance(effect, Give):
        enchanting.give(state, use, effect, piece)
    elif isinstance(effect, Heal):
        healing.heal(state, use, effect, piece)
    elif isinstance(effect, Dispel):
        enchanting.dispel(state, use, effect, piece)
    elif isinstance(effect, Prolong):
        enchanting.prolong(state, use, effect, piece)
    elif isinstance(effect, Tick):
        enchanting.tick(state, effect, piece)
    elif isinstance(effect, Copy):
        enchanting.copy(state, use, effect, piece)
    elif isinstance(effect, Destroy):
        harm.destroy(state, use, effect, piece)
    elif isinstance(effect, Gain):
        resources.gain(state, use, effect, piece)
    elif isinstance(effect, Cooldown):
        resources.cooldown(state, use, effect, piece)
    else:
        assert isinstance(effect, Provoke)
        strikes.run_amok(state, piece)


def apply_to_field(state: State, use: Use, effect: Effect) -> None:
    if isinstance(effect, Move):
        displacement.move(state, use, effect)
    elif isinstance(effect, Summon):
        arrivals.summon(state, use, effect)
    else:
        assert isinstance(effect, Place)
        arrivals.place(state, use, effect)
