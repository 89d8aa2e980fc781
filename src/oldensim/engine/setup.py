"""Laying out a battle before its first action."""

from librt.vecs import append
from mypy_extensions import i64

from oldensim.content.schema.modifiers import BATTLE_START
from oldensim.content.schema.selection import HERO, STACK
from oldensim.content.schema.stats import HARMONY, NO_TACTICS, REINFORCEMENT, START_FOCUS, UNRESTRICTED
from oldensim.engine import field, pools, rounding, stats, tactics, triggers, turns
from oldensim.engine.dice import Dice
from oldensim.engine.kits import Kit
from oldensim.engine.state import ARMY, LEFT, MAX_COUNT, RIGHT, SIDES, Piece, Setting, Side, State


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
        state.side(side).harmony = harmony(state, side)
        if state.hero(side).has(HARMONY):
            state.side(side).harmony = max(state.side(side).harmony, i64(0))
    # Every stack is in place before any arrives, so that each arrives with the stats that the others give it.
    for stack, cell in zip(stacks, cells, strict=True):
        stack.cell = cell
    log, state.log = state.log, None
    stats.refresh_all(state)
    state.log = log
    for stack in stacks:
        if state.round <= 1 and stack.origin == ARMY:
            _reinforce(stack)
        field.arrive(state, stack, stack.cell)
    for side in range(i64(LEFT), RIGHT + 1):
        hero = state.hero(side)
        state.side(side).focus = max(i64(0), min(hero.stat(START_FOCUS), pools.focus_cap(hero)))
        if state.side(side).has_hero:
            state.side(side).mana = pools.full_mana(hero)
    triggers.fire_for_all(state, BATTLE_START)


def harmony(state: State, side: i64) -> i64:
    """The morale that an army has from its mix of factions."""
    factions = {stack.kit.faction for stack in state.pieces if stack.side == side and stack.came_with_army()}
    factions.discard("")
    return 2 - len(factions) if factions else 0


def _reinforce(stack: Piece) -> None:
    joining = rounding.down(float(stack.count) * stack.share(REINFORCEMENT))
    stack.temporary = max(i64(0), min(joining, MAX_COUNT - stack.count))
    stack.count += stack.temporary


def begin(state: State, first_round: i64, placing: list[bool]) -> None:
    if first_round > 1:
        turns.begin(state, first_round)
        return
    state.round = 0
    for side in range(i64(LEFT), RIGHT + 1):
        hero = state.hero(side)
        barred = hero.has(NO_TACTICS) and not hero.has(UNRESTRICTED)
        if placing[side] and not barred and tactics.can_place(state, side):
            state.side(side).placements = tactics.PLACEMENTS
    tactics.proceed(state)
