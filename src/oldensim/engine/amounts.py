"""The value of an amount, for one use and one recipient."""

from mypy_extensions import i64

from oldensim.content.schema.effects import Amount
from oldensim.content.schema.selection import STACK
from oldensim.content.schema.stats import (
    ATTACK,
    BROOD,
    DEFENCE,
    HEROIC_PER_LEVEL,
    HP,
    KNOWLEDGE,
    LEVEL,
    MORALE,
    SPELL_POWER,
)
from oldensim.engine import pools, rounding, selection, statuses
from oldensim.engine.state import FOREVER, Piece, State
from oldensim.engine.use import Use


def value(state: State, amount: Amount, use: Use, target: Piece) -> float:
    scaled = amount.per_power * float(use.power)
    if amount.step > 1:
        scaled = rounding.truncated(scaled / float(amount.step))
    total = amount.base + scaled
    hero = state.hero(use.caster.side)
    if amount.per_attribute != 0.0:
        points = hero.stat(ATTACK) + hero.stat(DEFENCE) + hero.stat(SPELL_POWER) + hero.stat(KNOWLEDGE)
        total += amount.per_attribute * float(points)
    if amount.of != "one":
        if amount.of == "army_hp":
            total += hero.share(BROOD)
        total *= float(_basis(state, amount, use, target))
    per_level = amount.per_level + (hero.share(HEROIC_PER_LEVEL) if amount.heroic else 0.0)
    if per_level != 0.0:
        total *= 1.0 + per_level * float(hero.stat(LEVEL) - 1)
    return total


def whole(state: State, amount: Amount, use: Use, target: Piece) -> i64:
    return rounding.down(value(state, amount, use, target))


def rounds(state: State, amount: Amount | None, use: Use, target: Piece) -> i64:
    if amount is None:
        return FOREVER
    return max(i64(1), min(whole(state, amount, use, target), i64(FOREVER)))


def _basis(state: State, amount: Amount, use: Use, target: Piece) -> i64:
    of = amount.of
    if of == "dealt":
        return use.dealt
    if of == "harm":
        return use.harm
    if of == "morale":
        return use.actor.stat(MORALE)
    if of == "full_hp":
        return target.count * target.stat(HP)
    if of == "recipients":
        return len(use.recipients)
    if of == "creature_hp":
        return target.stat(HP)
    if of == "start_hp":
        return target.start_hp()
    if of == "current_hp":
        return target.hp()
    if of == "lost_hp":
        return max(i64(0), target.start_hp() - target.hp())
    if of == "tier":
        return target.kit.tier
    if of == "focus_charges":
        return state.side(target.side).focus // pools.CHARGE
    if of == "focus_spent":
        return use.focus_spent
    if of == "army_hp":
        return _army_hp(state, amount, use)
    if of == "stored":
        return _take_stored(use)
    moment = use.moment
    return 0 if moment is None else moment.amount


def _army_hp(state: State, amount: Amount, use: Use) -> i64:
    total: i64 = 0
    among = amount.among
    for piece in state.pieces:
        came = piece.kind == STACK and piece.side == use.caster.side and piece.came_with_army()
        if came and (among is None or selection.describes(among, use.caster, piece)):
            total += piece.start_hp()
    return total


def _take_stored(use: Use) -> i64:
    held = use.held
    if held is None:
        return 0
    emptied = use.held = held.storing(0)
    statuses.replace(use.actor, held, emptied)
    return held.stored
