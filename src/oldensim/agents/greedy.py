"""One step ahead: run each action as the middle run of its preview, and appraise what it leaves."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from oldensim.agents import appraisal, marching, worth
from oldensim.agents.policy import Foresight
from oldensim.analysis.previews import STILL
from oldensim.content.schema.stats import SPEED
from oldensim.engine import board, legality, routes, step, targeting, turns
from oldensim.engine.board import NOWHERE, Cells
from oldensim.engine.dice import Dice
from oldensim.engine.kits import Slot
from oldensim.engine.legality import Option, Options
from oldensim.engine.state import Choice, Piece, State

_FIRST: Final = 1000.0  # what helps and leaves the turn open comes before what ends it
_OWN_LOSSES: Final = 1.1  # beside the enemy's
_CAUTION: Final = 4 / 3  # the enemy's threats, beside its own
_PATIENCE: Final = 10  # rounds, over which its caution gives way to eagerness
_EAGERNESS: Final = 0.05  # the share of a stack's worth in being a whole move nearer the enemy
_IMPATIENCE: Final = 0.2  # added to that by the end
_SAVED_FOCUS: Final = 0.025  # what the hero must gain by Focus that a stack could use
_TOLL: Final = 0.2  # of a stack's worth, for a trap that it will have to cross sooner or later
_WALLED_OFF: Final = 20  # steps


@final
class Scored:
    def __init__(self, choice: Choice, gain: float, free: bool) -> None:
        self.choice: Final = choice
        self.gain: Final = gain  # as a share of the two armies' mean worth
        self.free: Final = free  # it leaves the turn open

    def rank(self) -> float:
        if not self.free:
            return self.gain
        return self.gain + _FIRST if self.gain > 1e-4 else self.gain - _FIRST


@final
class Greedy(Foresight):
    def __init__(self, hasty: bool = False) -> None:
        self.hasty: Final = hasty

    def choose(self, state: State, dice: Dice) -> Choice:
        return Survey(state, self.hasty).best().choice


@final
class Survey:
    """The likely whole actions of the side to act, each with its gain. A hasty one tries far fewer hexes."""

    def __init__(self, state: State, hasty: bool) -> None:
        self.hasty: Final = hasty
        self.state: Final = state
        self.side: Final = state.to_act
        self.actions: i64 = 0  # simulated
        self.scored = vec[Scored]()
        self.scale: Final = max(1e-9, (appraisal.of_army(state, 0) + appraisal.of_army(state, 1)) / 2.0)
        self.patience = max(0.0, 1.0 - float(max(state.round - 2, i64(0))) / float(_PATIENCE))
        if marching.has_tower(state, 1 - self.side):
            self.patience = 0.0
        self.tolled: Cells = board.nothing()
        self.toll = 0.0
        self.steps = vec[i64]()
        self.pull = 0.0
        if state.round > 0:
            self._find_the_way(state.pieces[state.active])
        self.now = 0.0
        self.now = self._appraised(state)
        groups = Options(state).groups
        self.can_strike = False
        for option in groups:
            self.can_strike = self.can_strike or option.verb == "attack"
        for option in groups:
            if option.verb != "flee" and option.verb != "surrender":
                self._try(option)

    def best(self) -> Scored:
        best = self.scored[0]
        for each in self.scored:
            if each.rank() > best.rank():
                best = each
        return best

    def _find_the_way(self, stack: Piece) -> None:
        """How many steps each hex is from an enemy, and what a step nearer is worth."""
        state = self.state
        self.steps = vec[i64]([0] * board.CELLS)
        foes, floor = marching.enemies(state), board.either(marching.floor(state, stack), board.only(stack.cell))
        seen = front = foes
        steps: i64 = 0
        while not board.is_empty(front):
            self._mark(front, steps)
            front = board.without(board.both(board.spread(front), floor), seen)
            seen, steps = board.either(seen, front), steps + 1
        cut_off = board.without(floor, seen)
        for index in range(board.size(cut_off)):
            cell = board.nth(cut_off, index)
            self.steps[cell] = _WALLED_OFF + board.distance(cell, board.nearest(foes, cell))
        if not marching.shoots(stack) and not marching.holds_the_town(state, stack):
            eagerness = _EAGERNESS + _IMPATIENCE * (1.0 - self.patience)
            self.tolled, self.toll = marching.behind_traps(state, stack), _TOLL * appraisal.of_stack(state, stack)
            self.pull = eagerness * appraisal.of_stack(state, stack) / float(max(stack.stat(SPEED), i64(1)))

    def _mark(self, cells: Cells, steps: i64) -> None:
        for index in range(board.size(cells)):
            self.steps[board.nth(cells, index)] = steps

    def _appraised(self, after: State) -> float:
        """Its own losses, friendly fire among them, weigh more than the enemy's. Objects count apart."""
        side = self.side
        if after.outcome is not None and board.is_empty(after.side(1 - side).cells):
            return 10.0 + appraisal.of_army(after, side) / self.scale
        lead = _OWN_LOSSES * appraisal.of_army(after, side) - appraisal.of_army(after, 1 - side)
        lead += appraisal.of_threats(after, side, _CAUTION * self.patience)
        if self.pull > 0.0:
            cell = after.pieces[self.state.active].cell
            lead -= self.pull * float(self.steps[cell])
            if board.has(self.tolled, cell):
                lead -= self.toll
        return lead / self.scale + appraisal.of_objects(after, side) + appraisal.of_pools(after, side) - self.now

    def _gain(self, choice: Choice) -> float:
        after = self.state.clone()
        after.dice = STILL.clone()
        step.act(after, choice)
        turns.settle(after)
        self.actions += 1
        gain = self._appraised(after)
        slot = choice.slot
        if slot is not None and worth.saves_focus(self.state, self.state.pieces[choice.actor], slot):
            gain -= _SAVED_FOCUS
        if choice.verb == "wait":  # it still has its move
            gain += self.pull * float(after.pieces[choice.actor].stat(SPEED)) / self.scale + 0.001
        return gain

    def _try(self, option: Option) -> None:
        slot, cells = option.slot, option.cells
        if board.is_empty(cells):
            self._add(option.choice(NOWHERE), slot)
            return
        if slot is not None and not slot.ability.closes and not slot.ability.travels:
            cells = self._likely(slot, len(option.picks), cells)
        elif self.hasty and self.state.round > 0:
            cells = self._few(option)
        best: Scored | None = None
        for index in range(board.size(cells)):
            choice = option.choice(board.nth(cells, index))
            if slot is not None and choice.more and slot.ability.up_to == 1:
                self._extend(choice, slot, -1e18)
            else:
                scored = self._add(choice, slot)
                if best is None or scored.gain > best.gain:
                    best = scored
        if slot is not None and slot.ability.up_to > 1:
            while best is not None and len(best.choice.picks) < slot.ability.up_to:
                best = self._extend(best.choice, slot, best.gain)

    def _few(self, option: Option) -> Cells:
        """One hex to strike from or, with nothing to strike, one to move to for each distance from the enemy."""
        slot, cells = option.slot, routes.safest(self.state, self.side, option.cells)
        stack = self.state.pieces[option.actor]
        if slot is not None and slot.ability.closes:
            if slot.ability.area is not None:
                return cells
            return board.only(routes.best_origin(self.state, stack, cells))
        if self.can_strike and slot is None:
            return board.nothing()
        few = board.nothing()
        seen: i64 = 0
        for index in range(board.size(cells)):
            cell = board.nth(cells, index)
            bit: i64 = 1 << min(self.steps[cell], i64(60))
            if seen & bit == 0 and self.steps[cell] <= self.steps[stack.cell] + 1:
                few, seen = board.either(few, board.only(cell)), seen | bit
        return few

    def _likely(self, slot: Slot, made: i64, cells: Cells) -> Cells:
        what = targeting.pick_after(slot, made).what
        likely = marching.likely_picks(self.state, cells, what)
        if what == "hex" and slot.ability.area is not None and not self.hasty:
            likely = board.both(cells, board.spread(marching.enemies(self.state)))
        return board.only(board.nth(cells, 0)) if board.is_empty(likely) else likely

    def _extend(self, picked: Choice, slot: Slot, to_beat: float) -> Scored | None:
        """Add the best further pick, if it does better than this."""
        cells = targeting.next_picks(self.state, self.state.pieces[picked.actor], slot, picked.picks)
        if board.is_empty(cells):
            return None
        cells = self._likely(slot, len(picked.picks), cells)
        best: Choice | None = None
        for index in range(board.size(cells)):
            choice = legality.picking(picked.actor, slot, append(picked.picks[:], board.nth(cells, index)))
            gain = self._gain(choice)
            if gain > to_beat:
                best, to_beat = choice, gain
        return None if best is None else self._keep(best, to_beat, slot)

    def _add(self, choice: Choice, slot: Slot | None) -> Scored:
        choice.more = False
        return self._keep(choice, self._gain(choice), slot)

    def _keep(self, choice: Choice, gain: float, slot: Slot | None) -> Scored:
        free = choice.verb == "place" or (slot is not None and self.state.pieces[choice.actor].keeps_turn(slot))
        scored = Scored(choice, gain, free)
        self.scored = append(self.scored, scored)
        return scored
