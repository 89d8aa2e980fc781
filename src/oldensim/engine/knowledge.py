"""A battle as one side knows it: the secrets are taken out, and what they visibly do is left, unexplained."""

from dataclasses import replace
from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from oldensim.content.schema.definitions import Status
from oldensim.content.schema.selection import HERO
from oldensim.content.schema.stats import STATS
from oldensim.content.schema.tags import Tags
from oldensim.engine import board, pools, selection, stats
from oldensim.engine.dice import Dice
from oldensim.engine.kits import ATTRIBUTES
from oldensim.engine.sheet import Sheet, summed
from oldensim.engine.state import Held, Piece, Side, State

_PUBLIC: Final = [STATS[name] for name in ATTRIBUTES]


def known_to(state: State, side: i64) -> State:
    enemy = 1 - side
    known = state.clone()
    known.dice = Dice(0)
    known.objects = vec[Piece]([thing for thing in known.objects if selection.visible(thing, side)])
    if known.to_act != side:
        known.picking = None
    if known.round == 0:
        _undo_placement(known, enemy)

    hero = known.hero(enemy)
    if known.side(enemy).has_hero:
        hero.kit = known.setting.bare_hero
    hero.clocks = hero.clocks[: 2 * len(hero.kit.slots)]
    everything = [*known.pieces, *known.objects]
    for piece in everything:
        piece.statuses = _public_statuses(known, piece, enemy)
        stats.gather(known, piece)
    for piece in everything:
        _keep_effect(known, piece, piece is hero)
    _forget_pools(known.side(enemy), hero)
    return known


def _undo_placement(state: State, side: i64) -> None:
    stacks = [stack for stack in state.pieces if stack.side == side and stack.fights()]
    if all(stack.cell == stack.home for stack in stacks):
        return
    for stack in stacks:
        state.mark(stack, False)
    for stack in stacks:
        stack.cell = board.nearest(state.free, stack.home)
        state.mark(stack, True)


def _public_statuses(state: State, piece: Piece, enemy: i64) -> vec[Held]:
    """A hidden status from the enemy hero goes. One from a creature is no secret, but loses its name and triggers."""
    kept = vec[Held]()
    for held in piece.statuses:
        source = state.pieces[held.source]
        if not held.status.hidden or source.side != enemy:
            kept = append(kept, held)
        elif source.kind != HERO:
            kept = append(
                kept, Held(_nameless(held.status), held.source, held.power, held.until, held.layers, held.stored)
            )
    return kept


def _nameless(status: Status) -> Status:
    return replace(status, id="", names={}, tags=(status.id, *status.tags), triggers=())


def _keep_effect(state: State, piece: Piece, attributes_only: bool) -> None:
    """Give the piece one anonymous modifier that makes up the difference to its real sheet."""
    real = piece.sheet
    piece.unexplained = None
    explained = stats.resolve(state, piece)
    gap = Sheet(vec[i64]([real.values[stat] - explained.values[stat] for stat in range(len(real.values))]))
    if attributes_only:
        for stat in range(len(gap.values)):
            if stat not in _PUBLIC:
                gap.values[stat] = 0
    else:
        gap.flags = real.flags & ~explained.flags
        gap.dealt = _difference(real.dealt, explained.dealt)
        gap.taken = _difference(real.taken, explained.taken)
        gap.immune = Tags(real.immune.names - explained.immune.names)
    if gap.flags != 0 or gap.dealt or gap.taken or gap.immune.names or any(value != 0 for value in gap.values):
        piece.unexplained = gap
    piece.sheet = stats.resolve(state, piece)


def _difference(real: dict[str, int], explained: dict[str, int]) -> dict[str, int]:
    return {tag: share for tag, share in summed(real, explained, -1).items() if share != 0}


def _forget_pools(side: Side, hero: Piece) -> None:
    side.focus = side.focus_seen
    side.mana = 0
    if side.has_hero:
        side.mana = max(i64(0), pools.full_mana(hero) + side.mana_seen)
    side.placements = min(side.placements, i64(1))
