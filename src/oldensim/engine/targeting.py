"""What an ability can pick, and from where. Only public stats and flags are read."""

from librt.vecs import vec
from mypy_extensions import i64

from oldensim.content.schema.abilities import JUMP, MOVE, REACH
from oldensim.content.schema.selection import CORPSE, OBJECT, STACK, STRUCTURE, Pick, Who
from oldensim.content.schema.stats import NIMBLE, NO_SHOOTING, SPEED, TAUNT, TERROR, UNTARGETABLE
from oldensim.engine import board, routes, selection
from oldensim.engine.board import NOWHERE, Cells
from oldensim.engine.kits import Slot
from oldensim.engine.state import Piece, State, one_cell


def can_shoot(state: State, stack: Piece) -> bool:
    engaged = not board.is_empty(board.both(board.within(stack.cell, 1), state.side(1 - stack.side).cells))
    return not stack.has(NO_SHOOTING) and (stack.has(NIMBLE) or not engaged)


def origins(state: State, stack: Piece, slot: Slot, target: Piece) -> Cells:
    """The hexes from which this strike lands on the target. A shot is made from where the stack stands."""
    mode = slot.ability.mode
    if not slot.ability.closes:
        return board.only(stack.cell) if can_shoot(state, stack) else board.nothing()
    if target.kind == STACK:
        return board.ring(target.cell, 2 if mode == REACH else 1)
    near = target.footprint()
    if mode == REACH:
        near = board.spread(near)
    return board.without(board.spread(near), near)


def exposed(actor: Piece, slot: Slot, piece: Piece) -> bool:
    """Whether nothing about the piece keeps it from being picked."""
    if piece.side != actor.side and (piece.has(UNTARGETABLE) or 0 < actor.kit.tier <= piece.stat(TERROR)):
        return False
    return selection.affects(slot.ability, slot.tier, piece)


def pieces(state: State, actor: Piece, slot: Slot, pick: Pick) -> Cells:
    """The hexes of the pieces that a pick allows, wherever they are. A corpse needs its hex free."""
    who = pick.who
    cells = selection.living(state, who, actor)
    warded = state.wards & slot.ability.immunity.bits != 0 or 0 < slot.tier <= state.spell_immunity
    if warded or state.shielded or who.narrow:
        for stack in state.pieces:
            if not stack.fights() or not board.has(cells, stack.cell):
                continue
            if not exposed(actor, slot, stack) or (who.narrow and not selection.fits(who, actor, stack)):
                cells = board.without(cells, board.only(stack.cell))
    if who.kind_bits & CORPSE != 0:
        for stack in state.pieces:
            if stack.corpse and board.has(state.free, stack.cell) and _allowed(actor, slot, who, stack):
                cells = board.either(cells, board.only(stack.cell))
    if who.kind_bits & (OBJECT | STRUCTURE) != 0:
        for thing in state.objects:
            if who.kind_bits & thing.kind != 0 and _allowed(actor, slot, who, thing):
                cells = board.either(cells, board.only(thing.cell))
    return _taunted(state, actor, cells) if state.taunted and actor.kind == STACK else cells


def _allowed(actor: Piece, slot: Slot, who: Who, piece: Piece) -> bool:
    return selection.fits(who, actor, piece) and exposed(actor, slot, piece)


def _taunted(state: State, actor: Piece, cells: Cells) -> Cells:
    """With a taunter near, the only enemies left to pick are taunters."""
    taunters = board.nothing()
    for enemy in state.pieces:
        if enemy.stat(TAUNT) > 0 and enemy.side != actor.side and enemy.fights():
            near = board.within(actor.cell, enemy.stat(TAUNT))
            taunters = board.either(taunters, board.both(board.only(enemy.cell), near))
    if board.is_empty(board.both(cells, taunters)):
        return cells
    return board.both(cells, board.either(taunters, board.either(state.side(actor.side).cells, state.free)))


def next_picks(state: State, actor: Piece, slot: Slot, picked: vec[i64]) -> Cells:
    """The hexes that can be picked after these. None of them is a dead end."""
    ability = slot.ability
    second = len(ability.choices) > 1 and len(picked) > 0
    pick = pick_after(slot, len(picked))
    if pick.what == "piece":
        cells = pieces(state, actor, slot, pick)
    elif pick.what == "hex" and not ability.travels:
        cells = board.without(board.everything(), state.setting.obstacles)
    elif slot.places:
        cells = board.without(state.free, selection.known_traps(state, actor.side))
    else:
        cells = state.free

    centre = picked[0] if second else actor.cell
    if ability.mode == MOVE:
        cells = board.both(cells, routes.reachable(state, actor))
    elif ability.mode == JUMP:
        cells = board.both(cells, state.free)
        if pick.range == 0:
            cells = board.both(cells, board.within(centre, actor.stat(SPEED)))
    if pick.range > 0 and centre != NOWHERE:
        cells = board.both(cells, board.within(centre, pick.range))
    if pick.near > 0:
        beside = state.side(actor.side).cells
        for _ring in range(min(i64(pick.near), i64(board.FARTHEST))):
            beside = board.spread(beside)
        cells = board.both(cells, beside)
    for cell in picked:
        cells = board.without(cells, board.only(cell))
    return _with_a_sequel(state, actor, slot, cells) if len(ability.choices) > 1 and not second else cells


def _with_a_sequel(state: State, actor: Piece, slot: Slot, firsts: Cells) -> Cells:
    cells = firsts
    for index in range(board.size(firsts)):
        cell = board.nth(firsts, index)
        if board.is_empty(next_picks(state, actor, slot, one_cell(cell))):
            cells = board.without(cells, board.only(cell))
    return cells


def pick_after(slot: Slot, made: i64) -> Pick:
    """What is asked for once so many picks are made. An ability with `up_to` asks the same each time."""
    choices = slot.ability.choices
    return choices[min(made, i64(len(choices) - 1))]


def most_picks(slot: Slot) -> i64:
    return len(slot.ability.choices) * slot.ability.up_to
