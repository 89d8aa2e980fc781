"""Working out a piece's sheet: base, flat, percent, conversion, override, clamp."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from oldensim.content.schema.base import MAX_NUMBER
from oldensim.content.schema.modifiers import Modifier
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
from oldensim.engine import board, events, influences, rounding
from oldensim.engine.board import NOWHERE
from oldensim.engine.kits import widest
from oldensim.engine.recipes import Recipe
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
    piece.radiates = widest(piece.auras)
    state.span = max(state.span, piece.radiates)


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
        if piece is mover:
            stale = _changed_company(state, mover, left)
        else:
            stale = _passed(mover, left, piece, max(piece.senses, mover.radiates))
        if stale and piece.fights():
            refresh(state, piece)


def _changed_company(state: State, mover: Piece, left: i64) -> bool:
    for piece in state.pieces:
        if _passed(mover, left, piece, max(mover.senses, piece.radiates)) and piece is not mover:
            return True
    for thing in state.objects:
        if _passed(mover, left, thing, thing.radiates):
            return True
    return False


def _passed(mover: Piece, left: i64, piece: Piece, radius: i64) -> bool:
    if radius == 0 or piece.count == 0 or piece.cell == NOWHERE:
        return False
    around = board.within(piece.cell, radius)
    return board.has(around, left) or board.has(around, mover.cell)


def came_or_went(state: State, piece: Piece) -> None:
    if len(piece.auras) > 0:
        refresh_all(state)
    else:
        refresh_around(state, piece, piece.cell)


def refresh(state: State, piece: Piece) -> None:
    sheet = resolve(state, piece)
    if sheet is not piece.sheet:
        hp, most_counters = piece.hp(), piece.stat(COUNTERS)
        install(state, piece, sheet)
        if piece.stat(COUNTERS) < most_counters:  # an effect may have added some beyond the most
            piece.counters = min(piece.counters, piece.stat(COUNTERS))
        if piece.hp() != hp:
            events.health(state, piece)
    piece.overwatch = min(piece.overwatch, piece.stat(OVERWATCH))


def install(state: State, piece: Piece, sheet: Sheet) -> None:
    piece.sheet = sheet
    state.wards |= sheet.immune.wards
    state.spell_immunity = max(state.spell_immunity, piece.stat(SPELL_IMMUNITY))
    state.shielded = state.shielded or piece.has(UNTARGETABLE) or piece.stat(TERROR) > 0
    state.taunted = state.taunted or piece.stat(TAUNT) > 0
    state.watchful = state.watchful or piece.stat(OVERWATCH) > 0
    state.assisted = state.assisted or piece.has(ASSIST)


def resolve(state: State, piece: Piece) -> Sheet:
    return sheet_by(influences.recipe_of(state, piece), state, piece)


def sheet_by(recipe: Recipe, state: State, piece: Piece) -> Sheet:
    """The recipe is the piece's own, as it is now."""
    unexplained = piece.unexplained
    whole = recipe if unexplained is None else recipe.plus(unexplained, 0)
    sheet = whole.sheet
    if sheet is None:
        sheet = _completed(explained(recipe, state, piece), unexplained)
        if sheet.equals(piece.sheet):  # what has been worked out from a sheet lasts as long as it does
            sheet = piece.sheet
        whole.sheet = sheet
    return sheet


def explained(recipe: Recipe, state: State, piece: Piece) -> Sheet:
    """By all that the state holds. A stat may still be below its floor of 0, which a secret bonus could make up for."""
    sheet = piece.kit.sheet.copy()
    late = vec[Modifier]()
    steps = recipe.steps()
    for at in range(len(steps) - 1, -1, -1):
        step = steps[at]
        modifier = step.part
        if isinstance(modifier, Modifier):
            sheet.add(modifier, step.number)
            if modifier.late:
                for _time in range(step.number):
                    late = append(late, modifier)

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


def _completed(sheet: Sheet, unexplained: Sheet | None) -> Sheet:
    if unexplained is not None:
        for stat in range(len(sheet.values)):
            sheet.values[stat] += unexplained.values[stat]
        sheet.flags |= unexplained.flags
        sheet.dealt = summed(sheet.dealt, unexplained.dealt, 1)
        sheet.taken = summed(sheet.taken, unexplained.taken, 1)
        sheet.immune = sheet.immune.joined(unexplained.immune)
    _clamp(sheet.values)
    return sheet
