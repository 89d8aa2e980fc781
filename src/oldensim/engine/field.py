"""Pieces coming onto the field and leaving it."""

from librt.vecs import append, vec
from mypy_extensions import i64

from oldensim.content.schema.definitions import FieldObject
from oldensim.content.schema.modifiers import DIED, EXPIRED
from oldensim.content.schema.selection import KINDS, SCENERY, STACK, TRAP
from oldensim.content.schema.stats import ALWAYS_NATIVE, COUNTERS, OVERWATCH
from oldensim.engine import board, events, selection, stats, statuses, triggers
from oldensim.engine.board import HEXES
from oldensim.engine.kits import Kit
from oldensim.engine.state import SIDES, SUMMONED, Piece, State
from oldensim.engine.use import Use


def new_stack(state: State, id: str, side: i64, kit: Kit, count: i64, origin: str) -> Piece:
    stack = Piece(id, len(state.pieces), STACK, side, kit)
    stack.count = stack.start = count
    stack.origin = origin
    stack.native = state.hero(side).has(ALWAYS_NATIVE) or at_home(state, kit)
    state.pieces = append(state.pieces, stack)
    if stack.came_with_army():
        state.armies = None
    return stack


def at_home(state: State, kit: Kit) -> bool:
    return kit.terrain != "" and kit.terrain == state.setting.terrain


def arrive(state: State, piece: Piece, cell: i64) -> None:
    """A new piece, or a stack reborn."""
    piece.cell = piece.home = cell
    piece.reset_clocks()
    stats.gather(state, piece)
    stats.install(state, piece, stats.resolve(state, piece))
    refill(piece)
    events.arrived(state, piece)
    occupy(state, piece)


def refill(piece: Piece) -> None:
    piece.counters = piece.stat(COUNTERS)
    piece.overwatch = piece.stat(OVERWATCH)


def occupy(state: State, piece: Piece) -> None:
    if piece.kind != TRAP:
        state.mark(piece, True)
    stats.came_or_went(state, piece)


def place_object(
    state: State, row: FieldObject, maker: Piece, cell: i64, rounds: i64, power: i64, boost: i64 = 0
) -> Piece | None:
    """None if there is no room."""
    # Named by its hex, because a serial number would count the hidden traps.
    name = f"{SIDES[maker.side]}_{row.id}_{HEXES[cell][0]}_{HEXES[cell][1]}"
    kind = KINDS.get(row.kind, SCENERY) if row.trap is None else TRAP
    thing = Piece(name, maker.side, kind, maker.side, state.setting.kit(row))
    thing.cell, thing.power, thing.boost, thing.maker = cell, power, boost, maker.index
    room = state.free
    if thing.kind == TRAP:
        room = board.without(room, selection.traps_of(state, maker.side))
    if not board.is_empty(board.without(thing.footprint(), room)):
        return None
    thing.until = state.last_round(rounds)
    state.objects = append(state.objects[:], thing)
    arrive(state, thing, cell)
    return thing


def remove_object(state: State, thing: Piece, why: str) -> None:
    thing.count = 0
    state.objects = vec[Piece]([other for other in state.objects if other is not thing])
    events.gone(state, thing, why)
    _vacate(state, thing)


def expire_object(state: State, thing: Piece) -> None:
    """It leaves first, so that whatever it holds can take its hex."""
    remove_object(state, thing, "expired")
    triggers.fire_status(state, EXPIRED, thing, None)


def _vacate(state: State, piece: Piece) -> None:
    if piece.kind != TRAP:
        state.mark(piece, False)
    stats.came_or_went(state, piece)


def fall(state: State, piece: Piece, use: Use) -> None:
    """Its count has reached 0. Its statuses stay until `mourn`, so that they can still react."""
    if piece.kind != STACK:
        remove_object(state, piece, "destroyed")
        return
    if piece.kit.leaves_corpse and piece.origin != SUMMONED:
        older = selection.corpse_on(state, piece.cell)
        if older is not None:
            remove_corpse(state, older)
        piece.corpse = True
    events.died(state, piece, use.dealer())
    _vacate(state, piece)


def mourn(state: State, piece: Piece, use: Use) -> None:
    triggers.fire(state, DIED, piece, use)
    if piece.kind == STACK and piece.count == 0:
        statuses.on_death(state, piece)


def remove_corpse(state: State, corpse: Piece) -> None:
    corpse.corpse = False
    events.gone(state, corpse, "corpse")


def relocate(state: State, stack: Piece, cell: i64) -> None:
    """Onto a free hex."""
    left = stack.cell
    state.mark(stack, False)
    stack.cell = cell
    state.mark(stack, True)
    stats.refresh_around(state, stack, left)


def swap(state: State, one: Piece, other: Piece) -> None:
    state.mark(one, False)
    state.mark(other, False)
    one.cell, other.cell = other.cell, one.cell
    state.mark(one, True)
    state.mark(other, True)
    stats.refresh_around(state, one, other.cell)
    stats.refresh_around(state, other, one.cell)
