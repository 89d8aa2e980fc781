"""Summons, rebirths, objects and traps."""

from mypy_extensions import i64

from oldensim.content.schema import modifiers
from oldensim.content.schema.definitions import Status
from oldensim.content.schema.effects import Place, Summon
from oldensim.content.schema.selection import OBJECT, STACK
from oldensim.content.schema.stats import HATCHLINGS, HP, LIFETIME, MOST_CREATURES, SUMMONING
from oldensim.engine import amounts, board, field, rounding, selection, statuses, triggers
from oldensim.engine.board import NOWHERE
from oldensim.engine.effects import enchanting
from oldensim.engine.kits import Kit
from oldensim.engine.state import (
    FOREVER,
    MAX_COUNT,
    MAX_PIECES,
    NOBODY,
    PERMANENT,
    REBORN,
    SIDES,
    SUMMONED,
    Piece,
    State,
    one_cell,
)
from oldensim.engine.use import Use


def summon(state: State, use: Use, effect: Summon) -> None:
    choices = use.ability.choices
    picked = len(choices) > 0 and choices[0].what == "piece"
    model = (use.target or use.actor) if picked or len(choices) == 0 else use.actor
    cell = model.cell
    if len(use.picks) > 0:
        cell = use.picks[len(use.picks) - 1]
    if cell == NOWHERE or not board.has(state.free, cell):
        return
    stack = _reborn(state, use, effect) if effect.reborn else _new(state, use, effect, model)
    if stack is None:
        return
    if model.corpse and picked:
        field.remove_corpse(state, model)
    field.arrive(state, stack, cell)
    status = effect.status
    if status is not None:
        _mark(state, use, effect, state.setting.pack.statuses[status], stack)
    triggers.fire(state, modifiers.SUMMONED, stack, use)


def _mark(state: State, use: Use, effect: Summon, status: Status, stack: Piece) -> None:
    rounds = amounts.rounds(state, effect.rounds, use, stack)
    if rounds < FOREVER:
        rounds = max(i64(1), rounds + stack.stat(LIFETIME))
    layers: i64 = 1
    given = effect.layers
    if given is not None:
        layers = max(i64(0), min(amounts.whole(state, given, use, stack), i64(statuses.MAX_LAYERS)))
    enchanting.bestow(state, use, status, stack, rounds, layers, 0)


def _new(state: State, use: Use, effect: Summon, model: Piece) -> Piece | None:
    creature = effect.creature
    if len(state.pieces) >= MAX_PIECES or (creature is None and model.kind != STACK):
        return None
    kit = model.kit if creature is None else state.setting.kit(state.setting.pack.creatures[creature])
    count = _count(state, use, effect, model, kit)
    if creature is not None:
        count = _bolstered(state, use, kit, count)
    side = 1 - use.actor.side if effect.for_enemy else use.actor.side
    return field.new_stack(
        state, _name(state, side, kit), side, kit, count, PERMANENT if effect.permanent else SUMMONED
    )


def _bolstered(state: State, use: Use, kit: Kit, count: i64) -> i64:
    count = rounding.down(float(count) * (1.0 + use.caster.share(SUMMONING)))
    if use.actor.kind == OBJECT:
        count += state.hero(use.actor.side).stat(HATCHLINGS)
    most = kit.sheet.values[MOST_CREATURES]
    return max(i64(1), min(count, most if most > 0 else i64(MAX_COUNT)))


def _reborn(state: State, use: Use, effect: Summon) -> Piece | None:
    """The same stack to its player, but a new one to the rules: no statuses, no cooldowns, no opening triggers."""
    if use.actor.maker == NOBODY:
        return None
    stack = state.pieces[use.actor.maker]
    if stack.count > 0:
        return None
    for held in stack.statuses:
        statuses.end(state, stack, held, "revival")
    stack.count = min(_count(state, use, effect, stack, stack.kit), stack.start)
    stack.origin, stack.corpse = REBORN, False
    state.armies = None
    return stack


def _count(state: State, use: Use, effect: Summon, model: Piece, kit: Kit) -> i64:
    most: i64 = MAX_COUNT
    count = effect.count
    if count is not None:
        most = min(most, amounts.whole(state, count, use, model))
    elif len(effect.hp) == 0:
        most = model.count
    if len(effect.hp) > 0:
        hp = 0.0
        for part in effect.hp:
            hp += amounts.value(state, part, use, model)
        most = min(most, rounding.down(hp / float(max(i64(1), kit.sheet.values[HP]))))
    return max(most, i64(1))


def _name(state: State, side: i64, kit: Kit) -> str:
    number = 1
    taken = {piece.id for piece in state.pieces}
    while f"{SIDES[side]}_{kit.row.id}_{number}" in taken:
        number += 1
    return f"{SIDES[side]}_{kit.row.id}_{number}"


def place(state: State, use: Use, effect: Place) -> None:
    pack = state.setting.pack
    row, area = pack.objects[effect.object], effect.area
    target = use.target or use.actor
    rounds = amounts.rounds(state, effect.rounds, use, target)
    if len(use.picks) == 0 and target.cell == NOWHERE:
        return
    for centre in use.picks if len(use.picks) > 0 else one_cell(target.cell):
        if area is None:
            field.place_object(state, row, use.actor, centre, rounds, use.power, use.boost)
            continue
        pattern, way = pack.patterns[area], selection.facing(use.actor, centre)
        for at in range(len(pattern.factors)):
            cell = selection.area_cell(pattern, at, way, centre)
            if cell != NOWHERE:
                field.place_object(state, row, use.actor, cell, rounds, use.power, use.boost)
