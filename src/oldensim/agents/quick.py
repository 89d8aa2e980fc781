"""A cheap, sensible policy: use whatever is free and helps, then take the best trade, or else close in."""

from typing import Final, final

from mypy_extensions import i64

from oldensim.agents import worth
from oldensim.agents.policy import Policy
from oldensim.analysis.prices import strength_per_hp
from oldensim.content.schema.abilities import MELEE, SHOT
from oldensim.content.schema.selection import HERO, STRUCTURE
from oldensim.engine import board, pools, routes, selection, strikes, targeting
from oldensim.engine.board import NOWHERE, Cells
from oldensim.engine.dice import Dice
from oldensim.engine.kits import Slot
from oldensim.engine.legality import Option, Options
from oldensim.engine.state import NO_CELLS, Choice, Piece, State, one_cell
from oldensim.engine.use import direct_use

_CAUTION: Final = 0.5  # how much of a counter's harm counts against an attack
_FIRST: Final = 1e30  # what leaves the turn open comes before what ends it


@final
class Quick(Policy):
    def choose(self, state: State, dice: Dice) -> Choice:
        options = Options(state)
        if state.round == 0:
            return options.choice(options.count - 1)  # keep the deployment
        best: Choice | None = None
        best_score = 0.0
        for option in options.groups:
            slot = option.slot
            if slot is None or (state.picking is None and _saves_focus(state, state.pieces[option.actor], slot)):
                continue
            cells = _candidates(state, option, slot)
            for index in range(max(i64(1), board.size(cells))):
                cell: i64 = NOWHERE
                if not board.is_empty(cells):
                    cell = board.nth(cells, index)
                elif not board.is_empty(option.cells):
                    break
                choice = option.choice(cell)
                score = _score(state, choice, slot, best_score)
                if score > best_score:
                    best, best_score = choice, score
        if best is not None:
            return best
        return options.choice(options.count - 1) if state.picking is not None else _close_in(state, options)


def _saves_focus(state: State, actor: Piece, slot: Slot) -> bool:
    """The hero leaves Focus to creatures that can use it, until the pool is nearly full."""
    if actor.kind != HERO or slot.ability.focus == 0 or state.side(actor.side).focus >= pools.focus_cap(actor) - 1:
        return False
    for stack in state.pieces:
        if stack.side == actor.side and stack.fights():
            for other in stack.kit.slots:
                if other.ability.focus > 0:
                    return True
    return False


def _enemies(state: State) -> Cells:
    return state.side(1 - state.to_act).cells


def _candidates(state: State, option: Option, slot: Slot) -> Cells:
    """The few hexes of an option that are worth scoring."""
    if board.is_empty(option.cells):
        return option.cells
    if slot.ability.closes and slot.ability.area is not None:
        return routes.safest(state, state.to_act, option.cells)
    if slot.ability.closes:
        return board.only(routes.best_origin(state, state.pieces[option.actor], option.cells))
    what = targeting.pick_after(slot, len(option.picks)).what
    if what == "piece":
        return option.cells
    enemies = _enemies(state)
    if what == "hex":
        return board.both(option.cells, enemies)
    cells = board.nothing()
    for index in range(board.size(enemies)):
        cells = board.either(cells, board.only(board.nearest(option.cells, board.nth(enemies, index))))
    return cells


def _score(state: State, choice: Choice, slot: Slot, to_beat: float) -> float:
    actor, ability = state.pieces[choice.actor], slot.ability
    # Areas and ranges are measured from where the stack will stand.
    home = actor.cell
    if choice.goal != NOWHERE:
        actor.cell = choice.goal
    score = worth.of_use(state, actor, slot, choice.picks)
    if ability.mode == MELEE and score > (0.0 if actor.keeps_turn(slot) else to_beat):
        # A bad trade still beats standing by, or two careful sides would never meet.
        score = max(score - _CAUTION * _counter_cost(state, actor, slot, choice.picks[0]), 0.01 * score)
    actor.cell = home
    if choice.more and ability.up_to > 1 and len(choice.picks) == 1 and ability.mode == SHOT:
        score *= 0.99 * float(ability.up_to)
    score /= 1.0 + 0.05 * float(ability.focus)
    return score * _FIRST if actor.keeps_turn(slot) else score


def _counter_cost(state: State, attacker: Piece, slot: Slot, cell: i64) -> float:
    target = selection.standing_on(state, cell)
    blow = slot.ability.damage
    if target is None or blow is None or not strikes.provoking(attacker, slot, target):
        return 0.0
    counter = strikes.answer(state, target, attacker)
    answer = None if counter is None else counter.ability.damage
    if counter is None or answer is None:
        return 0.0
    lost = worth.hp_lost(state, direct_use(attacker, slot, "strike", one_cell(cell)), blow, target, 1.0)
    harm = worth.hp_lost(state, direct_use(target, counter, "counter", NO_CELLS), answer, attacker, 1.0)
    return strength_per_hp(attacker) * harm * (1.0 - lost / float(target.hp()))


def _close_in(state: State, options: Options) -> Choice:
    """Take the shortest way to an enemy. If there is none, break whatever is in reach, or else go straight at it."""
    stack = state.pieces[state.active]
    moves = options.groups[0]
    goals = routes.safest(state, stack.side, moves.cells) if moves.verb == "move" else board.nothing()
    if _holds_the_town(state, stack):
        return Choice("skip", stack.index, None, NO_CELLS, NOWHERE)
    cell = _nearest_to_enemies(
        state, stack, goals, routes.passable(state, stack) if routes.walks(stack) else board.everything()
    )
    if cell != NOWHERE:
        return moves.choice(cell)
    for option in options.groups:
        if option.verb == "attack":
            return option.choice(board.nth(option.cells, 0))
    cell = _nearest_to_enemies(state, stack, board.either(goals, board.only(stack.cell)), board.everything())
    if cell != stack.cell:
        return moves.choice(cell)
    return Choice("skip", stack.index, None, NO_CELLS, NOWHERE)


def _holds_the_town(state: State, stack: Piece) -> bool:
    """While a tower stands, time is on the town's side. A besieger with no catapult might never come in, though."""
    town = state.setting.town
    if not board.has(town, stack.cell) or not board.is_empty(board.both(town, _enemies(state))):
        return False
    for thing in state.objects:
        if thing.side == stack.side and thing.kind == STRUCTURE and len(thing.kit.slots) > 0:
            return state.side(1 - stack.side).has_hero
    return False


def _nearest_to_enemies(state: State, stack: Piece, goals: Cells, passable: Cells) -> i64:
    near = _enemies(state)
    while True:
        wider = board.spread(near)
        if not board.is_empty(board.both(wider, goals)):
            return board.nearest(board.both(wider, goals), stack.cell)
        wider = board.without(board.both(wider, passable), near)
        if board.is_empty(wider):
            return NOWHERE
        near = board.either(near, wider)
