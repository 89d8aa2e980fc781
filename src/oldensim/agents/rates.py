"""What a stack's blow is worth against another, by the damage formula. It is remembered for their two sheets."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from oldensim.analysis.prices import strength_per_hp
from oldensim.content.schema.abilities import Ability
from oldensim.content.schema.stats import BARRIER, HIT_CAP
from oldensim.engine import damage
from oldensim.engine.board import NOWHERE
from oldensim.engine.kits import Slot
from oldensim.engine.rulesets import RuleSet
from oldensim.engine.sheet import Sheet, base_sheet
from oldensim.engine.state import Piece, State
from oldensim.engine.use import Use

_CREATURES: Final = 1000  # so many that rounding is lost in them
_PLACES: Final = 4093  # a prime; a larger table falls out of the processor's cache


@final
class Rate:
    def __init__(self, slot: Slot, dealer: Sheet, target: Sheet, origin: str, rules: RuleSet | None) -> None:
        self.slot: Final = slot
        self.dealer: Final = dealer
        self.target: Final = target
        self.origin: Final = origin  # of the target
        self.rules: Final = rules
        self.damage = 0.0  # of one creature, at a middle roll
        self.most = 1e18  # in one packet
        self.per_hp = 0.0  # of the target

    def hp_lost(self, creatures: float, target: Piece) -> float:
        return min(self.damage * creatures, min(self.most, float(target.hp())))

    def harm(self, creatures: float, target: Piece) -> float:
        return self.per_hp * self.hp_lost(creatures, target)


# A rate follows from its keys alone, so no choice depends on what is in here.
_RATES: Final = vec[Rate]([Rate(Slot("", Ability()), base_sheet({}), base_sheet({}), "", None)] * _PLACES)


def of_attack(state: State, dealer: Piece, slot: Slot, target: Piece) -> Rate:
    """Or of a counter."""
    at = (i64(id(dealer.sheet)) * 1021 + i64(id(target.sheet)) * 31 + i64(id(slot))) % _PLACES
    rate = _RATES[at]
    if (
        rate.dealer is not dealer.sheet
        or rate.target is not target.sheet
        or rate.slot is not slot
        or rate.origin is not target.origin
        or rate.rules is not state.setting.rules
    ):
        rate = _RATES[at] = _worked_out(state, dealer, slot, target)
    return rate


def _worked_out(state: State, dealer: Piece, slot: Slot, target: Piece) -> Rate:
    rate, ability = Rate(slot, dealer.sheet, target.sheet, target.origin, state.setting.rules), slot.ability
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
