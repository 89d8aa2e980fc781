"""A cheap, sensible policy: use whatever is free and helps, then take the best trade, or else close in."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from oldensim.agents import marching, rates, worth
from oldensim.agents.policy import Policy
from oldensim.content.schema.abilities import MELEE, SHOT
from oldensim.content.schema.selection import STACK
from oldensim.engine import board, damage, routes, selection, strikes, targeting
from oldensim.engine.board import NOWHERE, Cells
from oldensim.engine.dice import Dice
from oldensim.engine.kits import Slot
from oldensim.engine.legality import GOALS, Lister, Option, Options
from oldensim.engine.state import Choice, Piece, State, one_cell

_CAUTION: Final = 0.5  # how much of a counter's harm counts against an attack
_FIRST: Final = 1e30  # what leaves the turn open comes before what ends it


@final
class Quick(Policy):
    def choose(self, state: State, dice: Dice) -> Choice:
        if state.round == 0:
            return marching.deploy(state, Options(state))
        best = _Weigher(state)
        best.go_through(state)
        if best.score > 0.0:
            return best.choice()
        if state.picking is None:
            return marching.close_in(state, best.moves)
        options = Options(state)
        return options.choice(options.count - 1)


@final
@mypyc_attr(free_list_len=1)
class _Weigher(Lister):
    """Scores each option as it is listed, and keeps only the best."""

    def __init__(self, state: State) -> None:
        self.state: Final = state
        self.moves: Cells = board.nothing()
        self.score = 0.0
        self.best: Option | None = None
        self.cell: i64 = NOWHERE  # of a strike that may be made from anywhere, until it is chosen

    def choice(self) -> Choice:
        best, cell = self.best, self.cell
        assert best is not None
        if cell == NOWHERE and not board.is_empty(best.cells):
            cell = routes.best_origin(self.state, self.state.pieces[best.actor], best.cells)
        return best.choice(cell)

    def offer(self, verb: str, actor: Piece, slot: Slot | None, picks: vec[i64], role: i64, cells: Cells) -> None:
        if slot is None:
            self.moves = cells
            return
        before = self.score
        if not slot.ability.plain or actor.kind != STACK:
            if self.state.picking is not None or not worth.saves_focus(self.state, actor, slot):
                self._weigh_uses(actor, slot, picks, cells)
        else:
            self._weigh_shots(actor, slot, cells)
        if self.score > before:
            self.best = Option(verb, actor.index, slot, picks, role, cells)

    def offer_strike(self, stack: Piece, slot: Slot, target: Piece, origins: Cells) -> None:
        if not slot.ability.plain:
            super().offer_strike(stack, slot, target, origins)
        elif target.kind == STACK:
            before = self.score
            self._weigh_blows(stack, slot, target, origins)
            if self.score > before:
                self.best = Option(slot.verb, stack.index, slot, one_cell(target.cell), GOALS, origins)

    def roams(self) -> bool:
        """A stack that has a shot worth taking stays where it is."""
        return self.score == 0.0

    def _keep(self, cell: i64, score: float) -> None:
        if score > self.score:
            self.cell, self.score = cell, score

    def _weigh_blows(self, stack: Piece, slot: Slot, target: Piece, origins: Cells) -> None:
        state, weight = self.state, _weight(stack, slot)
        if slot.ability.area is None:
            harm = rates.of_attack(state, stack, slot, target).harm(float(stack.count), target)
            if weight * harm > self.score:
                self._keep(NOWHERE, weight * _net(state, stack, slot, target, board.first(origins), harm))
            return
        origins = routes.safest(state, stack.side, origins)
        for index in range(board.size(origins)):
            origin = board.nth(origins, index)
            harm = _splash(state, stack, slot, origin, target, float(stack.count))
            if weight * harm > self.score:
                self._keep(origin, weight * _net(state, stack, slot, target, origin, harm))

    def _weigh_shots(self, stack: Piece, slot: Slot, targets: Cells) -> None:
        state, weight = self.state, _weight(stack, slot)
        for enemy in state.pieces:
            if enemy.side != stack.side and enemy.fights() and board.has(targets, enemy.cell):
                shots = float(stack.count) * damage.range_factor(slot.ability, stack, enemy.cell)
                if slot.ability.area is None:
                    self._keep(enemy.cell, weight * rates.of_attack(state, stack, slot, enemy).harm(shots, enemy))
                else:
                    self._keep(enemy.cell, weight * _splash(state, stack, slot, stack.cell, enemy, shots))

    def _weigh_uses(self, actor: Piece, slot: Slot, picked: vec[i64], cells: Cells) -> None:
        state, weight, ability = self.state, _weight(actor, slot), slot.ability
        if board.is_empty(cells):
            self._keep(NOWHERE, weight * worth.of_use(state, actor, slot, picked))
            return
        if ability.closes:
            cells = board.only(routes.best_origin(state, actor, cells))
        else:
            cells = marching.likely_picks(state, cells, targeting.pick_after(slot, len(picked)).what)
        if ability.mode == SHOT and ability.up_to > 1 and len(picked) == 0:
            weight *= 0.99 * float(ability.up_to)
        home = actor.cell
        for index in range(board.size(cells)):
            cell, picks = board.nth(cells, index), picked
            if ability.closes or ability.travels:
                actor.cell = cell  # areas and ranges are measured from where the stack will stand
            if not ability.closes:
                picks = one_cell(cell) if len(picked) == 0 else append(picked[:], cell)
            self._keep(cell, weight * worth.of_use(state, actor, slot, picks))
        actor.cell = home


def _weight(actor: Piece, slot: Slot) -> float:
    if slot.index < 0:
        return 1.0
    weight = 1.0 / (1.0 + 0.05 * float(slot.ability.focus))
    return weight * _FIRST if actor.keeps_turn(slot) else weight


def _splash(state: State, stack: Piece, slot: Slot, origin: i64, target: Piece, creatures: float) -> float:
    """The harm to the enemies in an area, less that to friends."""
    harm, ability, aim = 0.0, slot.ability, target.cell
    home, stack.cell = stack.cell, origin
    pattern, way = state.setting.pack.patterns[ability.area or ""], selection.facing(stack, aim)
    for at in range(len(pattern.factors)):
        cell = selection.area_cell(pattern, at, way, aim)
        piece = target if cell == aim else selection.standing_on(state, cell)
        if piece is not None and piece.kind == STACK and selection.fits(ability.recipients, stack, piece):
            done = rates.of_attack(state, stack, slot, piece).harm(creatures * pattern.factors[at], piece)
            harm += -done if piece.side == stack.side else done
    stack.cell = home
    return harm


def _net(state: State, stack: Piece, slot: Slot, target: Piece, origin: i64, harm: float) -> float:
    """Less the counter. A bad trade still beats standing by, or two careful sides would never meet."""
    if target.counters == 0 or slot.ability.mode != MELEE or not strikes.provoking(stack, slot, target):
        return harm
    home, stack.cell = stack.cell, origin
    counter = strikes.answer(state, target, stack)
    stack.cell = home
    if counter is None:
        return harm
    lost = rates.of_attack(state, stack, slot, target).hp_lost(float(stack.count), target)
    left = float(target.count) * (1.0 - lost / float(target.hp()))
    return max(harm - _CAUTION * rates.of_attack(state, target, counter, stack).harm(left, stack), 0.01 * harm)
