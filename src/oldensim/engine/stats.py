"""Working out a piece's sheet: base, flat, percent, conversion, override, clamp."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from oldensim.content.schema.base import MAX_NUMBER
from oldensim.content.schema.modifiers import Modifier, Per
from oldensim.content.schema.selection import HERO, SELF, STACK
from oldensim.content.schema.stats import (
    ASSIST,
    ATTACK,
    COUNTERS,
    DEFENCE,
    HP,
    INITIATIVE,
    KNOWLEDGE,
    LUCK,
    MAX_DAMAGE,
    MAX_LUCK,
    MAX_MORALE,
    MIN_DAMAGE,
    MIN_LUCK,
    MIN_MORALE,
    MORALE,
    OBJECT_HP,
    ONE,
    OVERWATCH,
    SPEED,
    SPELL_IMMUNITY,
    SPELL_POWER,
    STATS,
    TAUNT,
    TERROR,
    UNTARGETABLE,
)
from oldensim.engine import board, events, rounding, selection
from oldensim.engine.sheet import Sheet, bounded, summed
from oldensim.engine.state import Piece, State

_INHERITED: Final = vec[i64]([ATTACK, DEFENCE, LUCK, MORALE])
NEVER_NEGATIVE: Final = vec[i64](
    [ATTACK, DEFENCE, MIN_DAMAGE, INITIATIVE, SPEED, COUNTERS, OVERWATCH, SPELL_POWER, KNOWLEDGE]
)


def statuses_changed(state: State, piece: Piece) -> None:
    """A status that moves the most counters or overwatch strikes moves those left by as much."""
    had_auras = len(piece.auras) > len(piece.kit.auras)
    gather(state, piece)
    counters = piece.counters - piece.stat(COUNTERS)
    overwatch = piece.overwatch - piece.stat(OVERWATCH)
    if had_auras or len(piece.auras) > len(piece.kit.auras) or piece.kind == HERO:
        refresh_all(state)
    else:
        refresh(state, piece)
    piece.counters = max(i64(0), counters + piece.stat(COUNTERS))
    piece.overwatch = max(i64(0), overwatch + piece.stat(OVERWATCH))


def gather(state: State, piece: Piece) -> None:
    """Note the auras and triggers that the piece carries, so that others need not search its statuses."""
    piece.auras = piece.kit.auras
    piece.listens = 0
    for trigger in piece.kit.triggers:
        _listen(state, piece, trigger.moments, trigger.subject.relations)
    for held in piece.statuses:
        for trigger in held.status.triggers:
            _listen(state, piece, trigger.moments, trigger.subject.relations)
        for modifier in held.status.modifiers:
            if modifier.to is not None:
                piece.auras = append(piece.auras[:], modifier)


def _listen(state: State, piece: Piece, moments: i64, relations: i64) -> None:
    piece.listens |= moments
    if relations != SELF:
        state.overheard |= moments


def refresh_all(state: State) -> None:
    for piece in state.pieces:  # the heroes come first, and their stacks inherit from them
        if piece.count > 0:
            refresh(state, piece)
    for thing in state.objects:
        refresh(state, thing)


def refresh_around(state: State, mover: Piece, left: i64) -> None:
    """After a piece has come, gone, or moved from the hex `left`."""
    if state.span == 0:
        return
    for piece in state.pieces:
        radius = piece.senses
        if len(mover.auras) > 0 or piece is mover:
            radius = state.span
        if radius > 0 and piece.fights():
            gap = min(board.distance(left, piece.cell), board.distance(mover.cell, piece.cell))
            if gap <= radius:
                refresh(state, piece)


def came_or_went(state: State, piece: Piece) -> None:
    if len(piece.auras) > 0:
        refresh_all(state)
    else:
        refresh_around(state, piece, piece.cell)


def refresh(state: State, piece: Piece) -> None:
    hp, most_counters = piece.hp(), piece.stat(COUNTERS)
    sheet = resolve(state, piece)
    if not sheet.equals(piece.sheet):  # what agents have worked out from a sheet lasts as long as it does
        install(state, piece, sheet)
    if piece.stat(COUNTERS) < most_counters:  # an effect may have added some beyond the most
        piece.counters = min(piece.counters, piece.stat(COUNTERS))
    piece.overwatch = min(piece.overwatch, piece.stat(OVERWATCH))
    if piece.hp() != hp:
        events.health(state, piece)


def install(state: State, piece: Piece, sheet: Sheet) -> None:
    piece.sheet = sheet
    state.wards |= sheet.immune.bits
    state.spell_immunity = max(state.spell_immunity, piece.stat(SPELL_IMMUNITY))
    state.shielded = state.shielded or piece.has(UNTARGETABLE) or piece.stat(TAUNT) > 0 or piece.stat(TERROR) > 0
    state.watchful = state.watchful or piece.stat(OVERWATCH) > 0
    state.assisted = state.assisted or piece.has(ASSIST)


def resolve(state: State, piece: Piece) -> Sheet:
    return completed(explained(state, piece), piece.unexplained)


def explained(state: State, piece: Piece) -> Sheet:
    """By all that the state holds. A stat may still be below its floor of 0, which a secret bonus could make up for."""
    sheet = piece.kit.sheet.copy()
    late = vec[Modifier]()
    for modifier in piece.kit.varying:
        late = _add(state, piece, sheet, modifier, 1, late)
    for held in piece.statuses:
        for modifier in held.status.modifiers:
            if modifier.to is None:
                late = _add(state, piece, sheet, modifier, held.layers, late)
    for modifier in _auras_on(state, piece):
        late = _add(state, piece, sheet, modifier, 1, late)

    hero = state.hero(piece.side)
    if piece.kind == STACK:
        for stat in _INHERITED:
            sheet.values[stat] += hero.stat(stat)
        sheet.values[MORALE] += state.side(piece.side).harmony
    elif piece.kind != HERO:
        sheet.values[HP] += rounding.down(piece.kit.hp_per_power * float(piece.power))
        if piece.kit.hero_hp:
            sheet.values[HP] += hero.stat(OBJECT_HP)

    if len(late) > 0:
        _finish(sheet, late, hero.sheet)
    _limit(sheet.values)
    return sheet


def _add(
    state: State, piece: Piece, sheet: Sheet, modifier: Modifier, times: i64, late: vec[Modifier]
) -> vec[Modifier]:
    per = modifier.per
    if per is not None:
        times *= _times(state, piece, per)
    if times > 0:
        sheet.add(modifier, times)
    if modifier.late:
        for _ in range(times):
            late = append(late, modifier)
    return late


def _times(state: State, piece: Piece, per: Per) -> i64:
    if per.count == "stacks":
        piece.senses = max(piece.senses, i64(per.radius))
        state.span = max(state.span, piece.senses)
        count: i64 = 0
        for other in state.pieces:
            if other.fights() and selection.near(piece, other, per.radius) and selection.fits(per.who, piece, other):
                count += 1
        return count
    kinds: set[str] = set()
    for other in state.pieces:
        if selection.describes(per.who, piece, other) and other.came_with_army():
            if per.count == "any":
                return 1
            kinds.add(other.kit.row.id)
    kinds.discard(piece.kit.row.id)
    return len(kinds)


def _auras_on(state: State, piece: Piece) -> vec[Modifier]:
    auras = vec[Modifier]()
    for provider in state.pieces:
        if len(provider.auras) > 0 and provider.count > 0:
            auras = _add_auras(state, provider, piece, auras)
    for provider in state.objects:
        if len(provider.auras) > 0:
            auras = _add_auras(state, provider, piece, auras)
    return auras


def _add_auras(state: State, provider: Piece, piece: Piece, auras: vec[Modifier]) -> vec[Modifier]:
    for aura in provider.auras:
        who = aura.to
        state.span = max(state.span, i64(aura.radius))
        if who is None or not selection.describes(who, provider, piece):
            continue
        if aura.radius > 0 and not selection.near(provider, piece, aura.radius):
            continue
        for at in range(len(auras)):
            if aura.group != "" and auras[at].group == aura.group:
                if aura.strength > auras[at].strength:
                    auras[at] = aura
                break
        else:
            auras = append(auras, aura)
    return auras


def _finish(sheet: Sheet, late: vec[Modifier], hero: Sheet) -> None:
    values = sheet.values
    percents = vec[i64]([0] * len(values))
    for modifier in late:
        for at in range(0, len(modifier.percents), 2):
            percents[modifier.percents[at]] += modifier.percents[at + 1]
    for stat in range(len(values)):
        if percents[stat] != 0:
            scaled = float(values[stat]) * float(ONE + percents[stat]) / float(ONE)
            values[stat] = bounded(rounding.nearest(scaled))
    before = values[:]  # conversions do not feed each other
    _clamp(before)
    for modifier in late:
        for conversion in modifier.convert:
            source = before if conversion.of == "self" else hero.values
            gained = float(max(i64(0), source[STATS[conversion.source]])) * conversion.share
            target = STATS[conversion.target]
            values[target] = bounded(values[target] + rounding.nearest(gained))
    for modifier in late:
        immunity = values[SPELL_IMMUNITY]
        sheet.set(modifier.overrides)
        values[SPELL_IMMUNITY] = max(immunity, values[SPELL_IMMUNITY])  # a lesser ward takes nothing away


def _clamp(values: vec[i64]) -> None:
    for stat in NEVER_NEGATIVE:
        values[stat] = _between(0, values[stat], MAX_NUMBER)
    _limit(values)


def _limit(values: vec[i64]) -> None:
    values[HP] = _between(1, values[HP], MAX_NUMBER)
    values[MAX_DAMAGE] = _between(values[MIN_DAMAGE], values[MAX_DAMAGE], MAX_NUMBER)
    values[LUCK] = _between(values[MIN_LUCK], values[LUCK], values[MAX_LUCK])
    values[MORALE] = _between(values[MIN_MORALE], values[MORALE], values[MAX_MORALE])


def _between(low: i64, value: i64, high: i64) -> i64:
    return max(low, min(value, high))


def completed(sheet: Sheet, unexplained: Sheet | None) -> Sheet:
    if unexplained is not None:
        for stat in range(len(sheet.values)):
            sheet.values[stat] += unexplained.values[stat]
        sheet.flags |= unexplained.flags
        sheet.dealt = summed(sheet.dealt, unexplained.dealt, 1)
        sheet.taken = summed(sheet.taken, unexplained.taken, 1)
        sheet.immune = sheet.immune.joined(unexplained.immune)
    _clamp(sheet.values)
    return sheet
