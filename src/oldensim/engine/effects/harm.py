"""Packets of damage, and removing creatures outright."""

from mypy_extensions import i64

from oldensim.content.schema.base import MAX_NUMBER
from oldensim.content.schema.effects import Damage, Destroy
from oldensim.content.schema.modifiers import DAMAGED
from oldensim.content.schema.selection import HERO, OBJECT, STACK, STRUCTURE
from oldensim.content.schema.stats import BARRIER, BLOODLESS, DEFERS, FOCUS_ON_HIT, HIT_CAP, HP, HP_FLOOR, LAST_STANDS
from oldensim.engine import amounts, damage, events, field, pools, rounding, statuses, triggers
from oldensim.engine.state import SUMMONED, Piece, State
from oldensim.engine.use import Use


def deal(state: State, use: Use, effect: Damage, target: Piece, factor: float) -> None:
    if target.count == 0 or target.kind & (STACK | OBJECT | STRUCTURE) == 0:
        return
    if target.sheet.immune.meets(use.ability.damage_immunity) and not effect.bare:
        events.immune(state, target, use)
        return
    watcher = state.watcher
    if watcher is not None:
        watcher.packet(state, use, effect, target)
    ends = damage.ends(state, use, effect, target, factor)
    given = effect.amount
    if given is not None and ends[1] == 0:
        return
    amount = damage.roll(state, use, effect, target, ends[0], ends[1])
    overdue = given is not None and given.of == "stored"  # capped and deferred once already
    cap = target.stat(HIT_CAP)
    if cap > 0 and not overdue:
        amount = min(amount, cap)
        if target.kind == STACK:  # as the client's preview has it; an object's range is damage, not durability
            ends = min(ends[0], cap), min(ends[1], cap)
    if target.stat(HP_FLOOR) > 0:
        floor = rounding.up(target.share(HP_FLOOR) * float(_floored_count(target) * target.stat(HP)))
        amount = max(i64(0), min(amount, target.hp() - floor))

    if target.has(BARRIER):
        events.packet(state, use, target, ends, 0, 0, "barrier")
        _wear_barrier(state, target)
    elif target.has(DEFERS) and not overdue and _defer(target, amount):
        events.packet(state, use, target, ends, 0, 0, "deferred")
    elif amount >= target.hp() and target.last_stands < target.stat(LAST_STANDS):
        target.last_stands += 1
        events.packet(state, use, target, ends, 0, 0, "last_stand")
    else:
        killed = _lose(target, amount)
        events.packet(state, use, target, ends, amount, killed, "")
        if amount > 0:
            _react(state, use, effect, target, amount)


def _floored_count(target: Piece) -> i64:
    for held in target.statuses:
        if held.status.floors:
            return held.stored
    return target.start


def _wear_barrier(state: State, target: Piece) -> None:
    held = statuses.granting(target, BARRIER)
    if held is not None and held.stored > 1:
        statuses.replace(target, held, held.storing(held.stored - 1))
    elif held is not None:
        statuses.end(state, target, held, "used")


def _defer(target: Piece, amount: i64) -> bool:
    held = statuses.granting(target, DEFERS)
    if held is not None:
        statuses.replace(target, held, held.storing(_sum(held.stored, amount)))
    return held is not None


def _lose(target: Piece, amount: i64) -> i64:
    """Take HP from the wounded creature first, and give the number of creatures that fell."""
    each = target.stat(HP)
    left = max(i64(0), target.hp() - amount)
    count = (left + each - 1) // each
    killed = target.count - count
    target.count, target.wound = count, count * each - left
    target.temporary = max(i64(0), target.temporary - killed)
    if target.kind != STACK:
        return 0
    return killed


def _sum(total: i64, amount: i64) -> i64:
    return min(total + amount, i64(MAX_NUMBER) * MAX_NUMBER)


def _react(state: State, use: Use, effect: Damage, target: Piece, amount: i64) -> None:
    if target.kind == STACK:
        if effect.earns_focus:
            pools.earn(state, target, target.stat(FOCUS_ON_HIT))
        use.harm = _sum(use.harm, amount)
        if not target.has(BLOODLESS):
            use.dealt = _sum(use.dealt, amount)
    dead = target.count == 0
    if dead:
        field.fall(state, target, use)
    triggers.fire(state, DAMAGED, target, use, amount)
    if dead:
        field.mourn(state, target, use)


def destroy(state: State, use: Use, effect: Destroy, piece: Piece) -> None:
    count = effect.count
    if piece.kind == HERO or (effect.what == "summon" and piece.origin != SUMMONED):
        return
    if piece.count == 0:
        if piece.corpse and effect.what == "piece":
            field.remove_corpse(state, piece)
    elif effect.what == "lifetime":
        if piece.kind != STACK:
            field.expire_object(state, piece)
    elif effect.what == "temporary":
        _slay(state, use, piece, piece.temporary)
    elif effect.what == "creatures" and count is not None:
        _slay(state, use, piece, min(piece.count, amounts.whole(state, count, use, piece)))
    else:
        _slay(state, use, piece, piece.count)


def _slay(state: State, use: Use, piece: Piece, count: i64) -> None:
    if count <= 0:
        return
    each = piece.stat(HP)
    killed = _lose(piece, piece.hp() - (piece.count - count) * each)
    events.slain(state, use, piece, killed)
    if piece.count == 0:
        if piece is use.actor:  # a summon whose time is up has no killer but itself
            use = Use(use.ability, use.name, use.cause, piece, piece, use.power)
        field.fall(state, piece, use)
        field.mourn(state, piece, use)
