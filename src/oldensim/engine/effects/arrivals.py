"""Summons, rebirths, objects and traps."""

from mypy_extensions import i64

from oldensim.content.schema import modifiers
from oldensim.content.schema.effects import Place, Summon
from oldensim.content.schema.selection import STACK
from oldensim.content.schema.stats import HP
from oldensim.engine import amounts, board, field, rounding, selection, statuses, triggers
from oldensim.engine.board import NOWHERE
from oldensim.engine.effects import enchanting
from oldensim.engine.kits import Kit
from oldensim.engine.state import (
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
    model = use.target or use.actor
    cell = model.cell
    if len(use.picks) > 0:
        cell = use.picks[len(use.picks) - 1]
    if cell == NOWHERE or not board.has(state.free, cell):
        return
    stack = _reborn(state, use, effect) if effect.reborn else _new(state, use, effect, model)
    if stack is None:
        return
    if model.corpse and use.ability.choices and use.ability.choices[0].what == "piece":
        field.remove_corpse(state, model)
    field.arrive(state, stack, cell)
    status = effect.status
    if status is not None:
        enchanting.bestow(state, use, state.setting.pack.statuses[status], effect.rounds, 0, stack)
    triggers.fire(state, modifiers.SUMMONED, stack, use)


def _new(state: State, use: Use, effect: Summon, model: Piece) -> Piece | None:
    creature = effect.creature
    if len(state.pieces) >= MAX_PIECES or (creature is None and model.kind != STACK):
        return None
    kit = model.kit if creature is None else state.setting.kit(state.setting.pack.creatures[creature])
    count = _count(state, use, effect, model, kit)
    side = use.actor.side
    return field.new_stack(
        state, _name(state, side, kit), side, kit, count, PERMANENT if effect.permanent else SUMMONED
    )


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
            field.place_object(state, row, use.actor, centre, rounds, use.power)
            continue
        for cell, _ in selection.area_around(state, area, use.actor, centre):
            field.place_object(state, row, use.actor, cell, rounds, use.power)
