"""Which modifiers bear on a piece now, and how many times each counts."""

from librt.vecs import append, vec
from mypy_extensions import i64

from oldensim.content.schema.modifiers import Modifier, Per
from oldensim.content.schema.selection import STACK
from oldensim.engine import board, selection
from oldensim.engine.board import NOWHERE
from oldensim.engine.recipes import EMPTY, Recipe
from oldensim.engine.state import Piece, State


def recipe_of(state: State, piece: Piece) -> Recipe:
    """All that its sheet follows from: the kit, each modifier with the times that it counts, and the hero's sheet."""
    recipe = piece.kit.recipe
    for modifier in piece.kit.varying:
        recipe = _with(recipe, state, piece, modifier, 1)
    for held in piece.statuses:
        for modifier in held.status.modifiers:
            if modifier.to is None:
                recipe = _with(recipe, state, piece, modifier, held.layers)
    for modifier in _auras_on(state, piece):
        recipe = _with(recipe, state, piece, modifier, 1)
    number = piece.power
    if piece.kind == STACK:
        number = state.side(piece.side).harmony
    return recipe.plus(state.hero(piece.side).sheet, number)


def _with(recipe: Recipe, state: State, piece: Piece, modifier: Modifier, times: i64) -> Recipe:
    per = modifier.per
    if per is not None:
        times *= _times(state, piece, per)
    return recipe.plus(modifier, times) if times > 0 else recipe


def _times(state: State, piece: Piece, per: Per) -> i64:
    if per.count == "stacks":
        return _stacks_near(state, piece, per)
    if per.who.native or per.who.down_to > 0.0:
        return _in_the_armies(state, piece, per)
    asked = _armies(state).plus(piece.kit, piece.index).plus(per, piece.side)
    if asked.times < 0:
        asked.times = _in_the_armies(state, piece, per)
    return asked.times


def _stacks_near(state: State, piece: Piece, per: Per) -> i64:
    piece.senses = max(piece.senses, i64(per.radius))
    state.span = max(state.span, piece.senses)
    count: i64 = 0
    if piece.cell != NOWHERE:
        around = board.within(piece.cell, per.radius)
        for other in state.pieces:
            if other.fights() and other.cell != NOWHERE and board.has(around, other.cell):
                count += i64(selection.fits(per.who, piece, other))
    return count


def _armies(state: State) -> Recipe:
    armies = state.armies
    if armies is None:
        armies = EMPTY
        for piece in state.pieces:
            if piece.came_with_army():
                armies = armies.plus(piece.kit, piece.index).plus(piece.origin, piece.side)
        state.armies = armies
    return armies


def _in_the_armies(state: State, piece: Piece, per: Per) -> i64:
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
        if aura.radius > 0 and not selection.near(provider, piece, aura.radius):
            continue
        if who is None or not selection.describes(who, provider, piece):
            continue
        for at in range(len(auras)):
            if aura.group != "" and auras[at].group == aura.group:
                if aura.strength > auras[at].strength:
                    auras[at] = aura
                break
        else:
            auras = append(auras, aura)
    return auras
