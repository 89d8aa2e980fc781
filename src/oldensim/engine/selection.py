"""Which pieces fit a filter, and which an ability reaches."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from oldensim.content.schema.abilities import Ability
from oldensim.content.schema.definitions import Trap
from oldensim.content.schema.selection import (
    CORPSE,
    ENEMY,
    FRIEND,
    OBJECT,
    SELF,
    STACK,
    STRUCTURE,
    THINGS,
    TRAP,
    Chain,
    Pattern,
    Who,
)
from oldensim.content.schema.stats import SPELL_IMMUNITY
from oldensim.engine import board, chance, rounding, secrets
from oldensim.engine.board import NOWHERE
from oldensim.engine.state import LEFT, NOBODY, Piece, State
from oldensim.engine.use import Use

# For each hex, where to look first. It is only a guess, so all battles can share it.
_LAST_FOUND: Final = vec[i64]([0] * board.CELLS)


def _related(who: Who, viewer: Piece, piece: Piece) -> bool:
    relation: i64 = ENEMY  # objects belong to nobody, so anybody may attack them
    if piece is viewer:
        relation = SELF
    elif piece.side == viewer.side and piece.kind != OBJECT:
        relation = FRIEND
    if who.relations & relation == 0:
        return False
    return not who.narrow or (
        (len(who.tags) == 0 or who.tag_set.meets(piece.kit.tags))
        and (who.faction == "" or who.faction == piece.kit.faction)
        and piece.kit.tier >= who.min_tier
        and (who.max_tier == 0 or piece.kit.tier <= who.max_tier)
        and (who.origin == "any" or who.origin == piece.origin)
        and (piece.native or not who.native)
        and (who.down_to == 0.0 or piece.count <= rounding.down(who.down_to * float(piece.start)))
    )


def near(a: Piece, b: Piece, radius: i64) -> bool:
    return a.cell != NOWHERE and b.cell != NOWHERE and board.distance(a.cell, b.cell) <= radius


def describes(who: Who, viewer: Piece, piece: Piece) -> bool:
    """Whether the filter is true of the piece, living or dead."""
    return (who.relations == SELF or who.kind_bits & piece.kind != 0) and _related(who, viewer, piece)


def fits(who: Who, viewer: Piece, piece: Piece) -> bool:
    """Whether it can be acted on as it is now."""
    if piece.count > 0:
        return describes(who, viewer, piece)
    return who.kind_bits & CORPSE != 0 and (piece.corpse or piece is viewer) and _related(who, viewer, piece)


def living(state: State, who: Who, viewer: Piece) -> board.Cells:
    """The hexes of the living stacks on the sides that a filter names."""
    cells = own = board.nothing()
    if who.kind_bits & STACK == 0 and who.relations != SELF:
        return cells
    if viewer.kind == STACK:
        own = board.only(viewer.cell)
    if who.relations & FRIEND != 0:
        cells = board.without(state.side(viewer.side).cells, own)
    if who.relations & ENEMY != 0:
        cells = board.either(cells, state.side(1 - viewer.side).cells)
    return board.either(cells, own) if who.relations & SELF != 0 else cells


def affects(ability: Ability, tier: i64, piece: Piece) -> bool:
    """Whether an ability, or a spell of this tier, gets past the piece's immunities."""
    if piece.sheet.immune.wards & ability.immunity.bits != 0 and piece.sheet.immune.meets(ability.immunity):
        return False
    return tier == 0 or tier > piece.stat(SPELL_IMMUNITY)


def springs(thing: Piece, trap: Trap, stack: Piece) -> bool:
    return fits(trap.ability.recipients, thing, stack) and affects(trap.ability, 0, stack)


def standing_on(state: State, cell: i64) -> Piece | None:
    if cell == NOWHERE or board.has(state.free, cell):
        return None
    return _occupant(state, cell)


def _occupant(state: State, cell: i64) -> Piece | None:
    if _LAST_FOUND[cell] < len(state.pieces):
        likely = state.pieces[_LAST_FOUND[cell]]
        if likely.cell == cell and likely.count > 0:
            return likely
    for piece in state.pieces:
        if piece.cell == cell and piece.count > 0:
            _LAST_FOUND[cell] = piece.index
            return piece
    for thing in state.objects:
        if thing.kind & THINGS != 0 and board.has(thing.footprint(), cell):
            return thing
    return None


def corpse_on(state: State, cell: i64) -> Piece | None:
    for piece in state.pieces:
        if piece.corpse and piece.cell == cell:
            return piece
    return None


def found_on(state: State, cell: i64) -> Piece | None:
    """What a pick of this hex means."""
    return standing_on(state, cell) or corpse_on(state, cell)


def visible(piece: Piece, side: i64) -> bool:
    return not secrets.hides_trap(piece, side)


def lock_recipients(state: State, use: Use) -> vec[float]:
    """Fill `use.recipients` in order, and give the damage factor of each."""
    ability = use.ability
    factors = vec[float]()
    if len(use.picks) == 0 and ability.aim == "all":
        for piece in state.pieces:
            factors = _lock(use, piece, factors, 1.0)
        for thing in state.objects:
            factors = _lock(use, thing, factors, 1.0)
        return factors
    if len(use.picks) == 0 and ability.aim == "town":
        for thing in state.objects:
            if thing.kind == STRUCTURE:
                factors = _lock(use, thing, factors, 1.0)
        for piece in state.pieces:
            if piece.fights() and board.has(state.setting.town, piece.cell):
                factors = _lock(use, piece, factors, 1.0)
        return factors
    target = use.target
    if len(use.picks) == 0 and target is not None:
        if ability.area is None and _takes(use, target):
            return _lock(use, target, factors, 1.0)
        if target.cell != NOWHERE and (ability.area is not None or ability.recipients.kind_bits & CORPSE != 0):
            factors = _lock_area(state, use, target.cell, factors)
    for cell in use.picks:
        use.area_start = len(use.recipients)  # where areas overlap, each one hits
        factors = _lock_area(state, use, cell, factors)
        if len(ability.choices) > 1:
            break  # a second pick only says where to
    return factors


def _lock_area(state: State, use: Use, centre: i64, factors: vec[float]) -> vec[float]:
    area = use.ability.area
    if area is None:
        return _lock_hex(state, use, centre, factors, 1.0)
    pattern, way = state.setting.pack.patterns[area], facing(use.actor, centre)
    for at in range(len(pattern.factors)):
        cell = area_cell(pattern, at, way, centre)
        if cell != NOWHERE:
            factors = _lock_hex(state, use, cell, factors, pattern.factors[at])
    return factors


def area_cell(pattern: Pattern, at: i64, way: i64, centre: i64) -> i64:
    """One of a pattern's hexes, turned this way. NOWHERE if it is off the board."""
    return board.shifted(centre, way, pattern.steps[2 * at], pattern.steps[2 * at + 1])


def facing(actor: Piece, cell: i64) -> i64:
    if actor.cell == NOWHERE or actor.cell == cell:
        return board.EAST if actor.side == LEFT else board.WEST
    return board.direction(actor.cell, cell)


def _lock_hex(state: State, use: Use, cell: i64, factors: vec[float], factor: float) -> vec[float]:
    if use.ability.recipients.kind_bits & TRAP != 0:
        for thing in state.objects:
            if thing.kind == TRAP and board.has(thing.footprint(), cell):
                factors = _lock(use, thing, factors, factor)
    piece = standing_on(state, cell)
    if use.ability.recipients.kind_bits & CORPSE != 0 and (piece is None or not _takes(use, piece)):
        piece = corpse_on(state, cell)
    return factors if piece is None else _lock(use, piece, factors, factor)


def _lock(use: Use, piece: Piece, factors: vec[float], factor: float) -> vec[float]:
    if not _takes(use, piece) or among(use.recipients, piece, use.area_start):
        return factors
    use.recipients = append(use.recipients, piece)
    return append(factors, factor)


def _takes(use: Use, piece: Piece) -> bool:
    if use.forced and piece is use.target:
        return True
    return fits(use.ability.recipients, use.actor, piece) and affects(use.ability, use.tier, piece)


def among(pieces: vec[Piece], piece: Piece, start: i64 = 0) -> bool:
    for at in range(start, len(pieces)):
        if pieces[at] is piece:
            return True
    return False


def next_jump(state: State, use: Use, chain: Chain, last: Piece) -> Piece | None:
    """A random stack in range that the chain has not reached and can hurt. Held dice take the nearest."""
    candidates = vec[Piece]()
    for gap in range(i64(1), min(i64(chain.range), i64(board.FARTHEST)) + 1):
        for piece in state.pieces:
            if (
                piece.kind == STACK
                and board.distance(last.cell, piece.cell) == gap
                and _takes(use, piece)
                and not among(use.recipients, piece)
                and not piece.sheet.immune.meets(use.ability.damage_immunity)
            ):
                candidates = append(candidates, piece)
    if len(candidates) == 0:
        return None
    return candidates[chance.one_of(state, last, [piece.cell for piece in candidates])]


def traps_of(state: State, owner: i64, seen_by: i64 = NOBODY) -> board.Cells:
    cells = board.nothing()
    for thing in state.objects:
        if thing.kind == TRAP and thing.side == owner and visible(thing, seen_by):
            cells = board.either(cells, thing.footprint())
    return cells


def threats(state: State, stack: Piece) -> board.Cells:
    """The traps that its side knows of, but not those that are only for the other side."""
    cells = board.nothing()
    for thing in state.objects:
        trap = thing.kit.trap
        if trap is not None and visible(thing, stack.side) and _related(trap.ability.recipients, thing, stack):
            cells = board.either(cells, thing.footprint())
    return cells


def known_traps(state: State, side: i64) -> board.Cells:
    if len(state.objects) == 0:
        return board.nothing()
    return board.either(traps_of(state, side), traps_of(state, 1 - side, side))
