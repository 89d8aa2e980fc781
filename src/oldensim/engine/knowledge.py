"""A battle as one side knows it: the secrets are taken out, and what they visibly do is left, unexplained."""

from dataclasses import replace
from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from oldensim.content.schema.definitions import Status
from oldensim.content.schema.modifiers import Trigger
from oldensim.content.schema.selection import HERO
from oldensim.content.schema.stats import OPENS_GATES, STATS
from oldensim.content.schema.tags import Tags
from oldensim.engine import board, field, influences, narrowing, pools, secrets, selection, setup, stats
from oldensim.engine.dice import Dice
from oldensim.engine.kits import ATTRIBUTES, Kit
from oldensim.engine.sheet import Sheet, summed
from oldensim.engine.state import NO_TRIGGERS, Held, Piece, Setting, State

_PUBLIC: Final = vec[i64]([STATS[name] for name in ATTRIBUTES])
_NO_GAP: Final = Sheet(vec[i64]())


def known_to(state: State, side: i64, knows_hero: bool) -> State:
    enemy = 1 - side
    known = state.clone()
    known.dice = Dice(0)
    known.objects = vec[Piece]([thing for thing in known.objects if selection.visible(thing, side)])
    if known.to_act != side:
        known.picking = None
    if secrets.hides_placement(state, enemy, side):
        _undo_placement(known, enemy)
    known.side(enemy).placements = min(known.side(enemy).placements, i64(1))
    if knows_hero or not secrets.hides_sources(state, enemy, side):
        known.setting = narrowing.narrowed(known, (side, True))
        return known

    drop_hidden_statuses(known, enemy)
    if known.side(enemy).has_hero:
        _forget_hero(known, enemy)
    known.setting = narrowing.narrowed(known, (side, False))
    _veil_statuses(known, known.pieces, enemy)
    _veil_statuses(known, known.objects, enemy)
    keep_effects(known, enemy)
    if known.side(enemy).has_hero:
        estimate_pools(known, enemy)
    return known


def _undo_placement(state: State, side: i64) -> None:
    stacks = vec[Piece]([stack for stack in state.pieces if stack.side == side and stack.fights()])
    for stack in stacks:
        state.mark(stack, False)
    for stack in stacks:
        stack.cell = board.nearest(state.free, stack.home)
        state.mark(stack, True)
    stats.refresh_all(state)  # or a bonus from neighbours would tell who stands together


def drop_hidden_statuses(state: State, enemy: i64) -> None:
    """Those from the enemy hero."""
    for piece in state.pieces:
        _drop_hidden(piece, enemy)
    for thing in state.objects:
        _drop_hidden(thing, enemy)


def _drop_hidden(piece: Piece, hero: i64) -> None:
    for held in piece.statuses:
        if held.status.hidden and held.source == hero:
            piece.statuses = vec[Held]([one for one in piece.statuses if not one.status.hidden or one.source != hero])
            return


def _forget_hero(state: State, enemy: i64) -> None:
    hero, side = state.hero(enemy), state.side(enemy)
    change_kit(hero, state.setting.bare_hero)
    side.casts, side.extra_casts = len(side.schools), 0
    side.harmony = setup.harmony(state, enemy)
    if hero.has(OPENS_GATES):
        side.doors = board.both(side.doors, side.walls)
    for piece in state.pieces:
        if piece.side == enemy and piece.native:
            piece.native = field.at_home(state, piece.kit)
    set_boosts(state, enemy, {})


def change_kit(hero: Piece, kit: Kit) -> None:
    """The abilities that it keeps keep their cooldowns."""
    slots, clocks = hero.kit.slots, hero.clocks
    hero.kit, hero.spent = kit, NO_TRIGGERS
    hero.reset_clocks()
    for slot in kit.slots:
        for old in slots:
            if old.id == slot.id and old.verb == slot.verb:
                hero.set_clock(slot, clocks[2 * old.index], clocks[2 * old.index + 1])
                break


def set_boosts(state: State, hero: i64, boosts: dict[str, int]) -> None:
    """Of the statuses and objects that this hero's spells have made, by their ids."""
    for piece in state.pieces:
        _set_boosts(piece, hero, boosts)
    for thing in state.objects:
        _set_boosts(thing, hero, boosts)
        if thing.side == hero:
            boost: i64 = boosts.get(thing.kit.row.id, 0)
            thing.power, thing.boost = max(i64(0), thing.power - thing.boost + boost), boost


def _set_boosts(piece: Piece, hero: i64, boosts: dict[str, int]) -> None:
    for at in range(len(piece.statuses)):
        held = piece.statuses[at]
        if held.source == hero and held.boost != boosts.get(held.status.id, 0):
            piece.statuses = piece.statuses[:]
            piece.statuses[at] = held.boosted(boosts.get(held.status.id, 0))


def _veil_statuses(state: State, pieces: vec[Piece], enemy: i64) -> None:
    """A hidden status from an enemy creature is no secret, but loses its name and triggers."""
    for piece in pieces:
        for at in range(len(piece.statuses)):
            held = piece.statuses[at]
            if held.status.hidden and state.pieces[held.source].side == enemy:
                status = nameless(state.setting, held.status)
                piece.statuses = piece.statuses[:]
                piece.statuses[at] = Held(status, held.source, held.power, held.until, held.layers, held.stored)
        if len(piece.spent) > 0:
            _forget_spent(piece)


def nameless(setting: Setting, status: Status) -> Status:
    """Its first tag is the id that it had."""
    made = setting.nameless
    if status.id != "" and status.id not in made:
        made[status.id] = replace(status, id="", names={}, tags=(status.id, *status.tags), triggers=())
    return made.get(status.id, status)


def carried_triggers(piece: Piece) -> list[Trigger]:
    return [*piece.kit.triggers, *[trigger for held in piece.statuses for trigger in held.status.triggers]]


def _forget_spent(piece: Piece) -> None:
    kept = vec[Trigger]()
    for trigger in carried_triggers(piece):
        for spent in piece.spent:
            if spent is trigger:
                kept = append(kept, trigger)
    piece.spent = kept


def keep_effects(state: State, enemy: i64) -> None:
    """Whatever has been taken out or put in, every sheet that can be seen stays as it is."""
    state.forget_hints()
    for piece in state.pieces:
        stats.gather(state, piece)
    for thing in state.objects:
        stats.gather(state, thing)
    for piece in state.pieces:
        _keep_effect(state, piece, piece.kind == HERO and piece.side == enemy)
    for thing in state.objects:
        _keep_effect(state, thing, False)


def _keep_effect(state: State, piece: Piece, attributes_only: bool) -> None:
    """Give the piece one anonymous modifier that makes up the difference to its real sheet."""
    piece.senses = 0
    recipe = influences.recipe_of(state, piece)
    compared = recipe.plus(piece.sheet, 1 + i64(attributes_only))
    if compared.sheet is None:
        compared.sheet = _gap(piece.sheet, stats.explained(recipe, state, piece), attributes_only)
    piece.unexplained = None if compared.sheet is _NO_GAP else compared.sheet
    stats.install(state, piece, stats.sheet_by(recipe, state, piece))


def _gap(real: Sheet, explained: Sheet, attributes_only: bool) -> Sheet:
    gap, differs = Sheet(_gaps(real.values, explained.values, attributes_only)), False
    for value in gap.values:
        if value != 0:
            differs = True
    if not attributes_only:
        gap.flags = real.flags & ~explained.flags
        gap.dealt = _difference(real.dealt, explained.dealt)
        gap.taken = _difference(real.taken, explained.taken)
        if real.immune is not explained.immune:
            gap.immune = Tags(real.immune.names - explained.immune.names)
    if differs or gap.flags != 0 or len(gap.dealt) + len(gap.taken) > 0 or gap.immune.bits != 0:
        return gap
    return _NO_GAP


def _gaps(real: vec[i64], explained: vec[i64], attributes_only: bool) -> vec[i64]:
    gaps = real[:]
    for stat in range(len(gaps)):
        gaps[stat] -= explained[stat]
    for stat in stats.NEVER_NEGATIVE:
        if real[stat] == 0 and explained[stat] < 0:
            gaps[stat] = 0
    if attributes_only:
        for stat in range(len(gaps)):
            if stat not in _PUBLIC:
                gaps[stat] = 0
    return gaps


def _difference(real: dict[str, int], explained: dict[str, int]) -> dict[str, int]:
    if len(explained) == 0:
        return real
    return {tag: share for tag, share in summed(real, explained, -1).items() if share != 0}


def estimate_pools(state: State, enemy: i64) -> None:
    """What the public log adds up to."""
    side = state.side(enemy)
    side.focus = side.focus_seen
    side.mana = max(i64(0), pools.full_mana(state.hero(enemy)) + side.mana_seen)
