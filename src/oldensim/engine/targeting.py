"""What an ability can pick, and from where. Only public stats and flags are read."""

from librt.vecs import append, vec
from mypy_extensions import i64

from oldensim.content.schema.abilities import CAST, JUMP, MELEE, MOVE, REACH
from oldensim.content.schema.selection import OBJECT, STACK, Pick
from oldensim.content.schema.stats import NIMBLE, NO_SHOOTING, SPEED, TAUNT, TERROR, UNTARGETABLE
from oldensim.engine import board, routes, selection
from oldensim.engine.board import NOWHERE, Cells
from oldensim.engine.kits import Slot
from oldensim.engine.state import Piece, State


def can_shoot(state: State, stack: Piece) -> bool:
    if stack.has(NO_SHOOTING):
        return False
    if not stack.has(NIMBLE):
        for other in state.pieces:
            if other.side != stack.side and other.fights() and board.distance(stack.cell, other.cell) == 1:
                return False
    return True


def origins(state: State, stack: Piece, slot: Slot, target: Piece) -> Cells:
    """The hexes from which this strike lands on the target. A shot is made from where the stack stands."""
    mode = slot.ability.mode
    if mode != MELEE and mode != REACH:
        return board.only(stack.cell) if can_shoot(state, stack) else board.nothing()
    if target.kind == STACK:
        return board.ring(target.cell, mode + 1)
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
    cells = taunters = friends = board.nothing()
    for piece in state.pieces:
        if piece.kind != STACK or not selection.fits(pick.who, actor, piece) or not exposed(actor, slot, piece):
            continue
        here = board.only(piece.cell)
        if piece.count == 0:
            here = board.both(here, state.free)
        cells = board.either(cells, here)
        if piece.side == actor.side or piece.count == 0:
            friends = board.either(friends, here)
        elif piece.stat(TAUNT) > 0 and actor.kind == STACK:
            taunters = board.either(taunters, _taunting(piece, actor))
    if not board.is_empty(taunters):
        return board.either(taunters, friends)
    for thing in state.objects:
        if thing.kind == OBJECT and selection.fits(pick.who, actor, thing) and exposed(actor, slot, thing):
            cells = board.either(cells, board.only(thing.cell))
    return cells


def _taunting(taunter: Piece, actor: Piece) -> Cells:
    return board.both(board.only(taunter.cell), board.within(actor.cell, taunter.stat(TAUNT)))


def next_picks(state: State, actor: Piece, slot: Slot, picked: vec[i64]) -> Cells:
    """The hexes that can be picked after these. None of them is a dead end."""
    ability = slot.ability
    second = len(ability.choices) > 1 and len(picked) > 0
    pick = ability.choices[1] if second else ability.choices[0]
    if pick.what == "piece":
        cells = pieces(state, actor, slot, pick)
    elif pick.what == "hex" and ability.mode == CAST:
        cells = board.without(board.BOARD, state.setting.obstacles)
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
    for cell in picked:
        cells = board.without(cells, board.only(cell))
    return _with_a_sequel(state, actor, slot, cells) if len(ability.choices) > 1 and not second else cells


def _with_a_sequel(state: State, actor: Piece, slot: Slot, firsts: Cells) -> Cells:
    cells = firsts
    for index in range(board.size(firsts)):
        cell = board.nth(firsts, index)
        if board.is_empty(next_picks(state, actor, slot, append(vec[i64](), cell))):
            cells = board.without(cells, board.only(cell))
    return cells


def most_picks(slot: Slot) -> i64:
    return len(slot.ability.choices) * slot.ability.up_to
