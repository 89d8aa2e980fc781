"""Laying out a battle before its first action."""

from librt.vecs import append
from mypy_extensions import i64

from oldensim.content.schema.modifiers import BATTLE_START
from oldensim.content.schema.selection import HERO, STACK
from oldensim.content.schema.stats import START_FOCUS
from oldensim.engine import field, pools, stats, tactics, triggers, turns
from oldensim.engine.dice import Dice
from oldensim.engine.kits import Kit
from oldensim.engine.state import ARMY, LEFT, RIGHT, SIDES, Piece, Setting, Side, State


def empty_field(setting: Setting, dice: Dice, sides: list[Side], heroes: list[Kit]) -> State:
    state = State(setting, dice, sides[LEFT], sides[RIGHT])
    for side in range(i64(LEFT), RIGHT + 1):
        hero = Piece(SIDES[side], side, HERO, side, heroes[side])
        hero.reset_clocks()
        state.pieces = append(state.pieces, hero)
        stats.gather(state, hero)
    return state


def muster(state: State, cells: list[int]) -> None:
    """Put the stacks made by `field.new_stack` on these cells, and fire what fires at the start."""
    stacks = [piece for piece in state.pieces if piece.kind == STACK]
    for side in range(i64(LEFT), RIGHT + 1):
        factions = {stack.kit.faction for stack in stacks if stack.side == side and stack.origin == ARMY} - {""}
        state.side(side).harmony = 2 - len(factions) if factions else 0
    # Every stack is in place before any arrives, so that each arrives with the stats that the others give it.
    for stack, cell in zip(stacks, cells, strict=True):
        stack.cell = cell
    log, state.log = state.log, None
    stats.refresh_all(state)
    state.log = log
    for stack in stacks:
        field.arrive(state, stack, stack.cell)
    for side in range(i64(LEFT), RIGHT + 1):
        hero = state.hero(side)
        state.side(side).focus = min(hero.stat(START_FOCUS), pools.focus_cap(hero))
        if state.side(side).has_hero:
            state.side(side).mana = pools.full_mana(hero)
    triggers.fire_for_all(state, BATTLE_START)


def begin(state: State, first_round: i64, placing: list[bool]) -> None:
    if first_round > 1:
        turns.begin(state, first_round)
        return
    state.round = 0
    for side in range(i64(LEFT), RIGHT + 1):
        if placing[side] and tactics.can_place(state, side):
            state.side(side).placements = tactics.PLACEMENTS
    tactics.proceed(state)
