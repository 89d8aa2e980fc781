"""What a stack's blow is worth against another, by the damage formula. It is remembered while no sheet changes."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from oldensim.analysis.prices import strength_per_hp
from oldensim.content.schema.abilities import Ability
from oldensim.content.schema.stats import BARRIER, HIT_CAP
from oldensim.engine import damage
from oldensim.engine.board import NOWHERE
from oldensim.engine.kits import Slot
from oldensim.engine.sheet import Sheet, base_sheet
from oldensim.engine.state import Piece, State
from oldensim.engine.use import Use

_CREATURES: Final = 1000  # so many that rounding is lost in them
_PLACES: Final = 8192


@final
class Rate:
    def __init__(self, slot: Slot, dealer: Sheet, target: Sheet) -> None:
        self.slot: Final = slot
        self.dealer: Final = dealer
        self.target: Final = target
        self.damage = 0.0  # of one creature, at a middle roll
        self.most = 1e18  # in one packet
        self.per_hp = 0.0  # of the target

    def hp_lost(self, creatures: float, target: Piece) -> float:
        return min(self.damage * creatures, min(self.most, float(target.hp())))

    def harm(self, creatures: float, target: Piece) -> float:
        return self.per_hp * self.hp_lost(creatures, target)


# A rate follows from its three keys alone, so no choice depends on what is in here.
_RATES: Final = vec[Rate]([Rate(Slot("", Ability()), base_sheet({}), base_sheet({}))] * _PLACES)


def of_attack(state: State, dealer: Piece, slot: Slot, target: Piece) -> Rate:
    place = slot.ability.mode
    if slot.index >= 0:
        place = 3 + (slot.index & 3)
    return _remembered(state, dealer, slot, target, place)


def of_counter(state: State, dealer: Piece, slot: Slot, target: Piece) -> Rate:
    return _remembered(state, dealer, slot, target, 7)


def _remembered(state: State, dealer: Piece, slot: Slot, target: Piece, place: i64) -> Rate:
    at = ((dealer.index * 32 + target.index) * 8 + place) & (_PLACES - 1)
    rate = _RATES[at]
    if rate.dealer is not dealer.sheet or rate.target is not target.sheet or rate.slot is not slot:
        rate = _RATES[at] = _worked_out(state, dealer, slot, target)
    return rate


def _worked_out(state: State, dealer: Piece, slot: Slot, target: Piece) -> Rate:
    rate, ability = Rate(slot, dealer.sheet, target.sheet), slot.ability
    rate.per_hp = strength_per_hp(target)
    effect = ability.damage
    if effect is None or effect.amount is not None or target.sheet.immune.meets(ability.damage_immunity):
        return rate
    home, dealer.cell = dealer.cell, NOWHERE  # so that no range or wall counts
    low, high = damage.ends(state, Use(ability, "", "strike", dealer, dealer, _CREATURES), effect, target, 1.0)
    dealer.cell = home
    rate.damage = float(low + high) / float(2 * _CREATURES)
    if target.has(BARRIER):
        rate.most = 1.0  # a scratch, so that it still gets broken
    elif target.stat(HIT_CAP) > 0:
        rate.most = float(target.stat(HIT_CAP))
    return rate
