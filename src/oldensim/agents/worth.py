"""A rough worth for what an ability would do now, from public numbers alone. Harm to the enemy is positive."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from oldensim.analysis.prices import strength_per_hp
from oldensim.content.schema.effects import Damage, Destroy, Dispel, Effect, Gain, Give, Heal, Place, Summon
from oldensim.content.schema.selection import HERO, STACK, STRUCTURE
from oldensim.content.schema.stats import BARRIER
from oldensim.engine import amounts, damage, pools, selection
from oldensim.engine.effects import dispatch
from oldensim.engine.kits import Slot
from oldensim.engine.state import SUMMONED, Piece, State
from oldensim.engine.use import Use, direct_use

_STATUS: Final = 0.08  # of a stack's worth
_SUMMON: Final = 0.25
_TOKEN: Final = 0.02  # for what is surely useful but hard to price


def of_stack(stack: Piece) -> float:
    return strength_per_hp(stack) * float(stack.hp())


def of_use(state: State, actor: Piece, slot: Slot, picks: vec[i64]) -> float:
    use = direct_use(actor, slot, "strike", picks)
    use.target = selection.found_on(state, picks[0]) if len(picks) > 0 else actor
    ability, target, total = slot.ability, use.target, 0.0
    if ability.single and target is not None:  # a legal pick is its only recipient
        for effect in ability.wave:
            total += _of_effect(state, use, effect, target, 1.0)
    elif len(ability.wave) > 0:
        factors = selection.lock_recipients(state, use)
        for at in range(len(factors)):
            for effect in ability.wave:
                total += _of_effect(state, use, effect, use.recipients[at], factors[at])
    for own in ability.after:
        if not isinstance(own, Heal):
            total += _of_effect(state, use, own, actor, 1.0)
    for change in ability.on_field:
        total += _of_arrival(state, use, change)
    return total


def _of_effect(state: State, use: Use, effect: Effect, piece: Piece, factor: float) -> float:
    if not dispatch.reaches(use, effect, piece):
        return 0.0
    if isinstance(effect, Gain) or effect.redirected:
        return _TOKEN * of_stack(state.pieces[state.active])
    if piece.kind == STRUCTURE and isinstance(effect, Damage):  # the weakest falls first
        breach = _TOKEN * of_stack(state.pieces[state.active]) * hp_lost(state, use, effect, piece, factor)
        return (-breach if piece.side == use.actor.side else breach) / float(piece.hp())
    if piece.kind != STACK:
        return 0.0
    good = _good_done(state, use, effect, piece, factor)
    return good if piece.side == use.actor.side else -good


def _good_done(state: State, use: Use, effect: Effect, stack: Piece, factor: float) -> float:
    if isinstance(effect, Damage):
        return -strength_per_hp(stack) * hp_lost(state, use, effect, stack, factor)
    if isinstance(effect, Give):
        status = state.setting.pack.statuses[effect.status]
        for held in stack.statuses:
            if held.status is status and not status.hidden:
                return 0.0
        if stack.sheet.immune.meets(status.immunity):
            return 0.0
        return _STATUS * of_stack(stack) * (-1.0 if status.sign == "negative" else 1.0)
    if isinstance(effect, Heal):
        missing = stack.start_hp() - stack.hp() if effect.revives else stack.wound
        return strength_per_hp(stack) * max(0.0, min(float(missing), amounts.value(state, effect.amount, use, stack)))
    if isinstance(effect, Dispel):
        good = 0.0
        for held in stack.statuses:
            if held.status.dispellable and not held.status.hidden and effect.tag in held.status.tag_set.names:
                good += _STATUS * of_stack(stack) * (1.0 if held.status.sign == "negative" else -1.0)
        return good
    if isinstance(effect, Destroy) and (
        effect.what == "piece" or (effect.what == "summon" and stack.origin == SUMMONED)
    ):
        return -of_stack(stack)
    return 0.0


def hp_lost(state: State, use: Use, effect: Damage, stack: Piece, factor: float) -> float:
    """At a middle roll. A barrier counts as a scratch, so that it still gets broken."""
    amount = effect.amount
    if stack.sheet.immune.meets(use.ability.damage_immunity):
        return 0.0
    if stack.has(BARRIER) or (amount is not None and amount.of == "focus_charges"):  # the enemy's Focus is secret
        return 1.0
    low, high = damage.ends(state, use, effect, stack, factor)
    return min(float(low + high) / 2.0, float(stack.hp()))


def _of_arrival(state: State, use: Use, effect: Effect) -> float:
    active = state.pieces[state.active]
    if isinstance(effect, Summon):
        model = use.target
        return _SUMMON * of_stack(model if model is not None and model.fights() else active)
    if isinstance(effect, Place):
        row = state.setting.pack.objects[effect.object]
        if row.trap is not None or len(row.passives) > 0:  # a mere obstacle is as likely to be in the way
            return _TOKEN * of_stack(active)
    return 0.0


def saves_focus(state: State, actor: Piece, slot: Slot) -> bool:
    """The hero leaves Focus to creatures that can use it, until the pool is nearly full."""
    if actor.kind != HERO or slot.ability.focus == 0 or state.side(actor.side).focus >= pools.focus_cap(actor) - 1:
        return False
    for stack in state.pieces:
        if stack.side == actor.side and stack.fights():
            for other in stack.kit.slots:
                if other.ability.focus > 0:
                    return True
    return False
