"""A battle as one side knows it: the secrets are taken out, and what they visibly do is left, unexplained."""

from dataclasses import replace
from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from oldensim.content.schema.definitions import Status
from oldensim.content.schema.selection import HERO
from oldensim.content.schema.stats import SEES_HERO, SEES_PLACEMENT, STATS
from oldensim.content.schema.tags import Tags
from oldensim.engine import board, pools, selection, stats
from oldensim.engine.dice import Dice
from oldensim.engine.kits import ATTRIBUTES
from oldensim.engine.sheet import Sheet, summed
from oldensim.engine.state import NO_TRIGGERS, Held, Piece, Side, State

_PUBLIC: Final = vec[i64]([STATS[name] for name in ATTRIBUTES])


def known_to(state: State, side: i64) -> State:
    enemy = 1 - side
    known = state.clone()
    known.dice, known.setting = Dice(0), state.setting.blank(side)
    known.objects = vec[Piece]([thing for thing in known.objects if selection.visible(thing, side)])
    if known.to_act != side:
        known.picking = None
    if known.round == 0 and not state.hero(side).has(SEES_PLACEMENT):
        _undo_placement(known, enemy)
    known.side(enemy).placements = min(known.side(enemy).placements, i64(1))
    if state.hero(side).has(SEES_HERO):
        return known

    hero = known.hero(enemy)
    if known.side(enemy).has_hero:
        hero.kit = known.setting.bare_hero
    hero.spent = NO_TRIGGERS
    hero.reset_clocks()
    for slot in hero.kit.slots:  # every hero's own come first
        hero.set_clock(slot, state.hero(enemy).ready_in(slot), state.hero(enemy).times_used(slot))
    known.forget_hints()
    _hide_statuses(known, known.pieces, enemy)
    _hide_statuses(known, known.objects, enemy)
    for piece in known.pieces:
        _keep_effect(known, piece, piece is hero)
    for piece in known.objects:
        _keep_effect(known, piece, False)
    _forget_pools(known.side(enemy), hero)
    return known


def _undo_placement(state: State, side: i64) -> None:
    stacks = vec[Piece]([stack for stack in state.pieces if stack.side == side and stack.fights()])
    for stack in stacks:
        state.mark(stack, False)
    for stack in stacks:
        stack.cell = board.nearest(state.free, stack.home)
        state.mark(stack, True)
    stats.refresh_all(state)  # or a bonus from neighbours would tell who stands together


def _hide_statuses(state: State, pieces: vec[Piece], enemy: i64) -> None:
    """A hidden status from the enemy hero goes. One from a creature is no secret, but loses its name and triggers."""
    for piece in pieces:
        kept = vec[Held]()
        for held in piece.statuses:
            source = state.pieces[held.source]
            if not held.status.hidden or source.side != enemy:
                kept = append(kept, held)
            elif source.kind != HERO:
                status = _nameless(state, held.status)
                kept = append(kept, Held(status, held.source, held.power, held.until, held.layers, held.stored))
        piece.statuses = kept
        stats.gather(state, piece)


def _nameless(state: State, status: Status) -> Status:
    made = state.setting.nameless
    if status.id != "" and status.id not in made:
        made[status.id] = replace(status, id="", names={}, tags=(status.id, *status.tags), triggers=())
    return made.get(status.id, status)


def _keep_effect(state: State, piece: Piece, attributes_only: bool) -> None:
    """Give the piece one anonymous modifier that makes up the difference to its real sheet."""
    real = piece.sheet
    piece.unexplained, piece.senses = None, 0
    piece.sheet = explained = stats.resolve(state, piece)
    gap = Sheet(real.values[:])
    differs = False
    for stat in range(len(gap.values)):
        gap.values[stat] -= explained.values[stat]
        if attributes_only and stat not in _PUBLIC:
            gap.values[stat] = 0
        differs = differs or gap.values[stat] != 0
    if not attributes_only:
        gap.flags = real.flags & ~explained.flags
        gap.dealt = _difference(real.dealt, explained.dealt)
        gap.taken = _difference(real.taken, explained.taken)
        if real.immune is not explained.immune:
            gap.immune = Tags(real.immune.names - explained.immune.names)
    if differs or gap.flags != 0 or len(gap.dealt) + len(gap.taken) > 0 or gap.immune.bits != 0:
        piece.unexplained = gap
        stats.add_unexplained(explained, gap)
    stats.install(state, piece, explained)


def _difference(real: dict[str, int], explained: dict[str, int]) -> dict[str, int]:
    if len(explained) == 0:
        return real
    return {tag: share for tag, share in summed(real, explained, -1).items() if share != 0}


def _forget_pools(side: Side, hero: Piece) -> None:
    side.focus = side.focus_seen
    side.mana = 0
    if side.has_hero:
        side.mana = max(i64(0), pools.full_mana(hero) + side.mana_seen)
