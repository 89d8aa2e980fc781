"""Neutral guards, approximately: the game's own weights, read by a program of ours."""

from typing import Final, final

from oldensim.agents import guard_weights as weights
from oldensim.agents import worth
from oldensim.agents.guard_ground import Ground, sweep
from oldensim.agents.policy import Policy
from oldensim.agents.worth import of_stack
from oldensim.analysis.prices import strength_per_hp
from oldensim.content.schema.abilities import MELEE, SHOT
from oldensim.content.schema.selection import HERO
from oldensim.content.schema.stats import HP, NO_COUNTER
from oldensim.engine import board, pools, selection, strikes, targeting
from oldensim.engine.board import NOWHERE, Cells
from oldensim.engine.dice import Dice
from oldensim.engine.kits import Slot
from oldensim.engine.legality import Option, Options
from oldensim.engine.state import DONE, NO_CELLS, SUMMONED, WAITING, Choice, Piece, State
from oldensim.engine.use import direct_use

_YARDSTICK: Final = 0.1  # harm of this share of the active stack's strength counts as one kill, at any size of army
_FREE: Final = 1e15  # puts what leaves the turn open before what ends it


@final
class Guards(Policy):
    def choose(self, state: State, dice: Dice) -> Choice:
        options = Options(state)
        if state.round == 0:
            return options.choice(options.count - 1)  # guards stand as they were deployed
        turn = _Turn(state)
        for option in options.groups:
            slot = option.slot
            if slot is not None and not turn.leaves_focus(state.pieces[option.actor], slot):
                turn.consider(option, slot)
        best = turn.best
        if state.picking is not None:
            return options.choice(options.count - 1) if best is None else best
        first = options.groups[0]
        moves = first.cells if first.verb == "move" else board.nothing()
        if best is None:
            return turn.manoeuvre(options, moves)
        cell = turn.ground.way_out(moves, turn.points)
        return best if cell == NOWHERE else first.choice(cell)


@final
class _Turn:
    """The best use of an attack, ability or spell found so far."""

    def __init__(self, state: State) -> None:
        self.state: Final = state
        self.ground: Final = Ground(state)
        self.stack: Final = self.ground.stack
        self.scale: Final = weights.PER_KILL / (_YARDSTICK * of_stack(self.stack))  # points for a unit of strength
        self.best: Choice | None = None
        self.points = 0.0
        self.enemy_strength = 0.0  # worked out when first needed

    def leaves_focus(self, actor: Piece, slot: Slot) -> bool:
        """A hero spends Focus only when some would otherwise be lost, as creatures do more with it."""
        if actor.kind != HERO or slot.ability.focus == 0 or self.state.picking is not None:
            return False
        return self.state.side(actor.side).focus < pools.focus_cap(actor) - 1

    def consider(self, option: Option, slot: Slot) -> None:
        if board.is_empty(option.cells):
            self._weigh(option.choice(NOWHERE), slot)
            return
        cells = self._shortlist(option, slot)
        for index in range(board.size(cells)):
            self._weigh(option.choice(board.nth(cells, index)), slot)

    def _shortlist(self, option: Option, slot: Slot) -> Cells:
        if slot.ability.closes:  # the hex to strike from changes the blow only if it has an area
            return board.only(self.ground.best_of(option.cells)) if slot.ability.area is None else option.cells
        if targeting.pick_after(slot, len(option.picks)).what == "piece":
            return option.cells
        cells = board.nothing()
        for enemy in self.state.pieces:
            if enemy.side != self.stack.side and enemy.fights():
                cells = board.either(cells, board.only(board.nearest(option.cells, enemy.cell)))
        return cells

    def _weigh(self, choice: Choice, slot: Slot) -> None:
        actor = self.state.pieces[choice.actor]
        start = actor.cell
        if choice.goal != NOWHERE:
            actor.cell = choice.goal  # areas and counters depend on where it will stand
        good = worth.of_use(self.state, actor, slot, choice.picks)
        points = self._points(actor, choice, slot, good) if good > 0.0 else 0.0
        actor.cell = start
        if good <= 0.0:
            return
        if actor.keeps_turn(slot):
            if points <= 0.0:
                return
            points = _FREE * (1.0 + points)
        elif slot.ability.strikes:
            points += self.ground.worth(start if choice.goal == NOWHERE else choice.goal)
        # Even a bad trade is taken, or two careful sides would stand for ever.
        if self.best is None or points > self.points:
            self.best, self.points = choice, points

    def _points(self, actor: Piece, choice: Choice, slot: Slot, good: float) -> float:
        state, ability, role = self.state, slot.ability, self.ground.role
        blow = ability.damage
        if choice.more and len(choice.picks) == 1 and ability.mode == SHOT:
            good *= float(ability.up_to)  # the other targets are still to come
        target = selection.standing_on(state, choice.picks[0]) if len(choice.picks) > 0 else None
        if blow is None or target is None or target.side == actor.side or not target.fights():
            return self.scale * good
        lost = worth.hp_lost(state, direct_use(actor, slot, "strike", choice.picks), blow, target, 1.0)
        # `good` counts every HP alike. On the main target, a kill counts for more than a wound.
        good += strength_per_hp(target) * (_in_whole_creatures(target, lost) - lost)
        points = self.scale * good * role.taste(ability.mode) + self._appeal(target, lost)
        if target.origin == SUMMONED:
            points *= weights.ON_A_SUMMON
        if ability.mode == MELEE and strikes.provoking(actor, slot, target):
            points += self.scale * role.counter * _answer(state, target, actor) * (1.0 - lost / float(target.hp()))
        return points

    def _appeal(self, target: Piece, lost: float) -> float:
        points = 0.0
        if lost >= float(target.hp()):
            points += weights.PER_STACK * weights.BY_TIER[max(1, min(target.kit.tier, len(weights.BY_TIER))) - 1]
        if target.counters == 0 or target.has(NO_COUNTER):
            points += weights.CANNOT_ANSWER
        if target.phase == WAITING:
            points += weights.HAS_WAITED
        elif target.phase == DONE:
            points += weights.HAS_ACTED
        in_reach = board.both(board.within(target.cell, sweep(target)), self.state.side(self.stack.side).cells)
        if not board.is_empty(in_reach) or board.has(self.ground.shooters, target.cell):
            points += weights.THREATENS
        if self.enemy_strength == 0.0:
            for enemy in self.state.pieces:
                if enemy.side == target.side and enemy.fights():
                    self.enemy_strength += of_stack(enemy)
        return points + weights.IS_WEAK if of_stack(target) < weights.WEAK_SHARE * self.enemy_strength else points

    def manoeuvre(self, options: Options, moves: Cells) -> Choice:
        """With nothing worth striking: hold, wait, close in, or break through."""
        ground, stack = self.ground, self.stack
        cell = ground.way_out(moves, ground.worth(stack.cell))
        if cell != NOWHERE:
            return options.groups[0].choice(cell)
        holds = ground.holds_back()
        if not stack.waited and (holds or ground.expects_company()):
            return Choice("wait", stack.index, None, NO_CELLS, NOWHERE)
        if not holds:
            cell = ground.advance(moves, False)
            if cell == NOWHERE:
                for option in options.groups:
                    if option.verb == "attack":
                        return option.choice(board.nth(option.cells, 0))
                cell = ground.advance(moves, True)
        return Choice("skip" if cell == NOWHERE else "move", stack.index, None, NO_CELLS, cell)


def _in_whole_creatures(target: Piece, lost: float) -> float:
    """The HP of whole creatures that would earn as many points as this blow."""
    each = float(target.stat(HP))
    kills = float(int((lost + each * float(target.count) - float(target.hp())) / each))
    return (weights.PER_HP * lost + weights.PER_KILL * kills) / (weights.PER_HP + weights.PER_KILL / each)


def _answer(state: State, target: Piece, attacker: Piece) -> float:
    """The strength that the target's counter would take, were it unhurt."""
    slot = strikes.answer(state, target, attacker)
    if slot is None or (blow := slot.ability.damage) is None:
        return 0.0
    use = direct_use(target, slot, "counter", NO_CELLS)
    return strength_per_hp(attacker) * worth.hp_lost(state, use, blow, attacker, 1.0)
