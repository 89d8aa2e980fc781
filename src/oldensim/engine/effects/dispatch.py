"""From an effect's definition to its function."""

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
)
from oldensim.engine import events, selection, strikes
from oldensim.engine.effects import arrivals, displacement, enchanting, harm, healing, resources
from oldensim.engine.state import Piece, State
from oldensim.engine.use import Use


def reaches(use: Use, effect: Effect, piece: Piece) -> bool:
    only = effect.only
    return (only is None or selection.fits(only, use.actor, piece)) and not piece.sheet.immune.meets(effect.immunity)


def apply(state: State, use: Use, effect: Effect, piece: Piece, factor: float) -> None:
    if not reaches(use, effect, piece):
        if piece.sheet.immune.meets(effect.immunity) and use.direct and piece is not use.actor:
            events.immune(state, piece, use.name)
        return
    if isinstance(effect, Damage):
        harm.deal(state, use, effect, piece, factor)
    elif isinstance(effect, Give):
        enchanting.give(state, use, effect, piece)
    elif isinstance(effect, Heal):
        healing.heal(state, use, effect, piece)
    elif isinstance(effect, Dispel):
        enchanting.dispel(state, use, effect, piece)
    elif isinstance(effect, Prolong):
        enchanting.prolong(state, use, effect, piece)
    elif isinstance(effect, Copy):
        enchanting.copy(state, use, effect, piece)
    elif isinstance(effect, Destroy):
        harm.destroy(state, use, effect, piece)
    elif isinstance(effect, Gain):
        resources.gain(state, use, effect, piece)
    elif isinstance(effect, Cooldown):
        resources.cooldown(state, effect, piece)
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
