"""One whole action, chosen in steps: a verb, then hexes. It only regroups what `Options` lists."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i8, i64

from oldensim.engine import board, step
from oldensim.engine.board import NOWHERE, Cells
from oldensim.engine.kits import Slot
from oldensim.engine.legality import Option, Options
from oldensim.engine.state import Choice, State
from oldensim.env.numbering import CELL_OF, COUNT, FIRST, SPOT_OF, SPOTS, STOP, slots_of

UNCHOSEN: Final = -1


@final
class Steps:
    def __init__(self, state: State, side: i64) -> None:
        """The state is a view's, and is never changed."""
        self.state: Final = state
        self.side: Final = side
        self.seated: Final = slots_of(state, side)
        self.verb: i64 = UNCHOSEN
        self.picked = vec[i64]()
        self.choice: Choice | None = None  # once it is whole

        self.verbs = vec[i64]()  # of each group, at the first step
        self.groups = vec[Option]()  # those that fit the steps so far
        self.hexes: Cells = board.nothing()
        self.may_stop = False
        self.lead: i64 = NOWHERE  # the first hex of a pair
        if state.outcome is None and state.to_act == side:
            self.groups = Options(state).groups
            self.verbs = vec[i64]([self._number(group.verb, group.slot) for group in self.groups])
        self.opening: Final = self.groups  # whatever steps follow

        pending = state.picking
        if pending is not None:
            self.verb, self.picked = self._number(pending.verb, pending.slot), pending.picks[:]
            self._offer(self.groups)

    def _number(self, verb: str, slot: Slot | None) -> i64:
        if slot is not None and slot.index >= 0:
            for each in self.seated:
                if each.slot is slot:
                    return each.number
        return FIRST[verb]

    def allows(self, number: i64) -> bool:
        if self.verb == UNCHOSEN:
            return number in self.verbs
        if 0 <= number < SPOTS:
            cell = CELL_OF[self.side][number]
            return cell != NOWHERE and board.has(self.hexes, cell)
        return number == STOP and self.may_stop

    def mask(self) -> vec[i8]:
        mask = vec[i8]([0] * COUNT)
        if self.verb == UNCHOSEN:
            for number in self.verbs:
                mask[number] = 1
            return mask
        spots = SPOT_OF[self.side]
        for cell in range(i64(board.CELLS)):
            if board.has(self.hexes, cell):
                mask[spots[cell]] = 1
        if self.may_stop:
            mask[STOP] = 1
        return mask

    def take(self, number: i64) -> Choice | None:
        """A step that is allowed. It gives the choice once that is whole."""
        if self.verb == UNCHOSEN:
            self._take_verb(number)
        elif number == STOP:
            self._stop()
        else:
            cell = CELL_OF[self.side][number]
            self.picked = append(self.picked, cell)
            if self.lead == NOWHERE:
                self._take_first(cell)
            else:
                self._take_second(cell)
        return self.choice

    def _take_verb(self, number: i64) -> None:
        self.verb = number
        groups = vec[Option]([self.groups[at] for at in range(len(self.groups)) if self.verbs[at] == number])
        if board.is_empty(groups[0].cells):
            self._made(groups[0].choice(NOWHERE))
        else:
            self._offer(groups)

    def _stop(self) -> None:
        for group in self.groups:
            if board.is_empty(group.cells):
                self._made(group.choice(NOWHERE))
                return

    def _offer(self, groups: vec[Option]) -> None:
        self.groups, self.hexes, self.may_stop = groups, board.nothing(), False
        for group in groups:
            self.hexes = board.either(self.hexes, self.firsts(group))
            self.may_stop = self.may_stop or board.is_empty(group.cells)

    def _take_first(self, cell: i64) -> None:
        self.groups = vec[Option]([group for group in self.groups if board.has(self.firsts(group), cell)])
        self.hexes, self.may_stop = board.nothing(), False
        for group in self.groups:
            self.hexes = board.either(self.hexes, self._seconds(group))
        if board.is_empty(self.hexes):
            self._made(self.groups[0].choice(cell))
        else:
            self.lead = cell

    def _take_second(self, cell: i64) -> None:
        lead, self.lead = self.lead, NOWHERE
        for group in self.groups:
            if board.has(self._seconds(group), cell):
                self._made(group.choice(cell if _ends_on_a_goal(group) else lead))
                return

    def _made(self, choice: Choice) -> None:
        if choice.more:
            trial = self.state.clone()
            step.perform(trial, choice)
            self._offer(Options(trial).groups)
        else:
            self.choice = choice
            self._offer(vec[Option]())

    def firsts(self, group: Option) -> Cells:
        """The stack to place, the target to close with, or else the group's own hexes."""
        if group.verb == "place":
            return board.only(self.state.pieces[group.actor].cell)
        return board.only(group.picks[0]) if _ends_on_a_goal(group) else group.cells

    def _seconds(self, group: Option) -> Cells:
        if _ends_on_a_goal(group):
            return group.cells
        # A shooter may also walk up to its target, so a plain shot says that it stays.
        return board.only(self.state.pieces[group.actor].cell) if group.verb == "attack" else board.nothing()


def _ends_on_a_goal(group: Option) -> bool:
    slot = group.slot
    return group.verb == "place" if slot is None else slot.ability.closes
