"""Everything that the side to act may do, counted in sets of hexes so that nothing is built until it is chosen."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from oldensim.content.schema.abilities import REACH
from oldensim.content.schema.selection import OBJECT
from oldensim.content.schema.stats import EXTRA_CASTS, NO_RETREAT, NO_SPELLS, SILENCED, UNRESTRICTED
from oldensim.engine import board, pools, routes, selection, tactics, targeting, towers
from oldensim.engine.board import NOWHERE, Cells
from oldensim.engine.dice import Dice
from oldensim.engine.kits import Slot
from oldensim.engine.state import MAX_PIECES, NO_CELLS, Choice, Piece, State, one_cell

# Why a slot cannot be used.
USABLE: Final = 0
IS_SILENCED: Final = 1
USED_UP: Final = 2
COOLING: Final = 3
LACKS_FOCUS: Final = 4
HAS_CAST: Final = 5
SAME_SCHOOL: Final = 6
LACKS_MANA: Final = 7
BANNED: Final = 8

# What the hexes of an option are.
_NO_HEX: Final = 0
GOALS: Final = 1
_PICKS: Final = 2


@final
@mypyc_attr(free_list_len=1)
class Option:
    """Actions that differ in one hex only."""

    def __init__(self, verb: str, actor: i64, slot: Slot | None, picks: vec[i64], role: i64, cells: Cells) -> None:
        self.verb = verb
        self.actor = actor
        self.slot = slot
        self.picks = picks
        self.role = role
        self.cells = cells
        self.count = _count(role, cells)

    def choice(self, cell: i64) -> Choice:
        slot = self.slot
        if self.role == _PICKS and slot is not None:
            picks = one_cell(cell) if len(self.picks) == 0 else append(self.picks[:], cell)
            choice = picking(self.actor, slot, picks)
            choice.more = len(choice.picks) < targeting.most_picks(slot)
            return choice
        return Choice(self.verb, self.actor, slot, self.picks, cell)


def _count(role: i64, cells: Cells) -> i64:
    if role == _NO_HEX:
        return 1
    return board.size(cells)


def _nth_choice(groups: vec[Option], index: i64) -> Choice:
    for group in groups:
        if index < group.count:
            if group.role == _NO_HEX:
                return group.choice(NOWHERE)
            return group.choice(board.nth(group.cells, index))
        index -= group.count
    raise IndexError("there are not so many legal actions")


def _plain(verb: str, actor: i64) -> Option:
    return Option(verb, actor, None, NO_CELLS, _NO_HEX, board.nothing())


# Every turn has these, so they are made once.
_WAITS: Final = vec[Option]([_plain("wait", actor) for actor in range(MAX_PIECES)])
_SKIPS: Final = vec[Option]([_plain("skip", actor) for actor in range(MAX_PIECES)])


def picking(actor: i64, slot: Slot, picks: vec[i64]) -> Choice:
    """A use that needs no choice of where to stand. A move or jump goes to its pick."""
    goal: i64 = NOWHERE
    if slot.ability.travels:
        goal = picks[0]
    return Choice(slot.verb, actor, slot, picks, goal)


class Lister:
    """Goes through all that the side to act may do, and tells `offer` or, of what needs no choosing, `offer_plain`."""

    def offer(self, verb: str, actor: Piece, slot: Slot | None, picks: vec[i64], role: i64, cells: Cells) -> None:
        raise NotImplementedError

    def offer_strike(self, stack: Piece, slot: Slot, target: Piece, origins: Cells) -> None:
        self.offer(slot.verb, stack, slot, one_cell(target.cell), GOALS, origins)

    def offer_plain(self, option: Option) -> None:
        pass

    def roams(self) -> bool:
        """Whether to go on to the attacks that a shooter would have to close in for."""
        return True

    def go_through(self, state: State) -> None:
        pending = state.picking
        if state.outcome is not None:
            return
        if pending is not None:
            self._continue(state, pending)
        elif state.round == 0:
            self._tactics(state)
        else:
            self._turn(state, state.pieces[state.active])

    def _add(self, verb: str, actor: Piece, slot: Slot | None, picks: vec[i64], role: i64, cells: Cells) -> None:
        if role == _NO_HEX or not board.is_empty(cells):
            self.offer(verb, actor, slot, picks, role, cells)

    def _continue(self, state: State, pending: Choice) -> None:
        actor, slot = state.pieces[pending.actor], pending.slot
        assert slot is not None
        self._add(
            slot.verb, actor, slot, pending.picks, _PICKS, targeting.next_picks(state, actor, slot, pending.picks)
        )
        if slot.ability.up_to > 1:
            self._add(slot.verb, actor, slot, pending.picks, _NO_HEX, board.nothing())

    def _tactics(self, state: State) -> None:
        zone = tactics.zone(state, state.to_act)
        for stack in state.pieces:
            if stack.side == state.to_act and stack.fights():
                self._add("place", stack, None, NO_CELLS, GOALS, tactics.places(state, stack, zone))
        self.offer_plain(_SKIPS[state.to_act])

    def _turn(self, state: State, stack: Piece) -> None:
        hero = state.hero(stack.side)
        reach = routes.reachable(state, stack)
        self._add("move", stack, None, NO_CELLS, GOALS, reach)
        stands = board.either(reach, board.only(stack.cell))
        covered = board.nothing()
        for slot in stack.kit.attacks:
            covered = self._strike(state, stack, slot, stands, covered)
            if not slot.ability.closes and not self.roams():
                break
        for slot in stack.kit.slots:
            if hindrance(state, stack, slot) == USABLE:
                self._use(state, stack, slot, stands)
        for slot in hero.kit.slots:
            why = hindrance(state, hero, slot)
            if why == USABLE:
                self._use(state, hero, slot, stands)
            elif why == HAS_CAST:
                break  # only spells follow a spell
        if not board.is_empty(state.side(stack.side).walls):
            for slot in towers.orders(state, stack.side):
                self._use(state, hero, slot, stands)
        if not stack.waited:
            self.offer_plain(_WAITS[stack.index])
        self.offer_plain(_SKIPS[stack.index])
        if may_retreat(state, stack.side):
            self.offer_plain(_plain("flee", hero.index))
            if state.side(1 - stack.side).has_hero:
                self.offer_plain(_plain("surrender", hero.index))

    def _use(self, state: State, actor: Piece, slot: Slot, stands: Cells) -> None:
        if slot.ability.strikes:
            self._strike(state, actor, slot, stands, board.nothing())
        elif len(slot.ability.choices) == 0:
            self._add(slot.verb, actor, slot, NO_CELLS, _NO_HEX, board.nothing())
        else:
            self._add(slot.verb, actor, slot, NO_CELLS, _PICKS, targeting.next_picks(state, actor, slot, NO_CELLS))

    def _strike(self, state: State, stack: Piece, slot: Slot, stands: Cells, covered: Cells) -> Cells:
        """`covered` are the targets that an earlier plain attack already hits from where the stack stands."""
        if not slot.ability.closes:
            if not targeting.can_shoot(state, stack):
                return covered
            targets = board.without(targeting.next_picks(state, stack, slot, NO_CELLS), covered)
            self._add(slot.verb, stack, slot, NO_CELLS, _PICKS, targets)
            return board.either(covered, targets)
        near = board.spread(board.spread(stands)) if slot.ability.mode == REACH else board.spread(stands)
        near = board.both(near, selection.living(state, slot.ability.choices[0].who, stack))
        if board.is_empty(near) and not _any_object(state):
            return covered
        targets = targeting.next_picks(state, stack, slot, NO_CELLS)
        near = board.both(near, targets)
        for target in state.pieces:
            if board.is_empty(near):
                break
            if target.fights() and board.has(near, target.cell):
                covered = self._approaches(state, stack, slot, target, stands, covered)
                near = board.without(near, board.only(target.cell))
        for thing in state.objects:
            if thing.kind == OBJECT and board.has(targets, thing.cell):
                covered = self._approaches(state, stack, slot, thing, stands, covered)
        return covered

    def _approaches(
        self, state: State, stack: Piece, slot: Slot, target: Piece, stands: Cells, covered: Cells
    ) -> Cells:
        origins = board.both(targeting.origins(state, stack, slot, target), stands)
        if board.has(covered, target.cell):
            origins = board.without(origins, board.only(stack.cell))
        if not board.is_empty(origins):
            self.offer_strike(stack, slot, target, origins)
        return board.either(covered, board.only(target.cell)) if board.has(origins, stack.cell) else covered


@final
@mypyc_attr(free_list_len=1)
class Options(Lister):
    def __init__(self, state: State) -> None:
        self.groups = vec[Option](capacity=16)
        self.count: i64 = 0
        self.go_through(state)

    def offer(self, verb: str, actor: Piece, slot: Slot | None, picks: vec[i64], role: i64, cells: Cells) -> None:
        self.offer_plain(Option(verb, actor.index, slot, picks, role, cells))

    def offer_plain(self, option: Option) -> None:
        self.groups = append(self.groups, option)
        self.count += option.count

    def choice(self, index: i64) -> Choice:
        return _nth_choice(self.groups, index)

    def allow(self, state: State, choice: Choice) -> bool:
        """Whether a whole choice, made in some other position, is legal in this one."""
        slot, picks = choice.slot, choice.picks
        for group in self.groups:
            if group.slot is not slot or group.actor != choice.actor or group.verb != choice.verb:
                continue
            if group.role == _NO_HEX:
                return True
            if group.role == GOALS and group.picks == picks and board.has(group.cells, choice.goal):
                return True
            if group.role == _PICKS and slot is not None and board.has(group.cells, picks[0]):
                for made in range(1, len(picks)):
                    cells = targeting.next_picks(state, state.pieces[choice.actor], slot, picks[:made])
                    if not board.has(cells, picks[made]):
                        return False
                return True
        return False


@final
class Lottery(Lister):
    """Draws from what `Options` would list. It hands out no option, so each draw writes over those of the last."""

    def __init__(self) -> None:
        self._groups = vec[Option]()
        self._used: i64 = 0
        self._count: i64 = 0

    def draw(self, state: State, dice: Dice) -> Choice:
        self._used = self._count = 0
        self.go_through(state)
        return _nth_choice(self._groups, dice.below(self._count))

    def offer(self, verb: str, actor: Piece, slot: Slot | None, picks: vec[i64], role: i64, cells: Cells) -> None:
        self._write(verb, actor.index, slot, picks, role, cells)

    def offer_plain(self, option: Option) -> None:
        self._write(option.verb, option.actor, None, option.picks, option.role, option.cells)

    def _write(self, verb: str, actor: i64, slot: Slot | None, picks: vec[i64], role: i64, cells: Cells) -> None:
        if self._used == len(self._groups):
            self._groups = append(self._groups, _plain(verb, actor))
        group = self._groups[self._used]
        group.verb, group.actor, group.slot, group.picks = verb, actor, slot, picks
        group.role, group.cells, group.count = role, cells, _count(role, cells)
        self._used += 1
        self._count += group.count


def _any_object(state: State) -> bool:
    for thing in state.objects:
        if thing.kind == OBJECT:
            return True
    return False


def hindrance(state: State, actor: Piece, slot: Slot) -> i64:
    """What keeps an ability or spell from being used now, whatever its target."""
    ability, side = slot.ability, state.side(actor.side)
    if slot.tier > 0 and pools.casts_extra(state, actor):
        if side.extra_casts >= actor.stat(EXTRA_CASTS):
            return HAS_CAST
        if slot.school in side.schools and not slot.any_order:
            return SAME_SCHOOL
    if slot.tier > 0:
        if (slot.banned or actor.has(NO_SPELLS)) and not actor.has(UNRESTRICTED):
            return BANNED
    elif actor.has(SILENCED) and not slot.basic and not ability.never_disabled and not actor.has(UNRESTRICTED):
        return IS_SILENCED
    if slot.uses > 0 and actor.times_used(slot) >= slot.uses:
        return USED_UP
    if actor.ready_in(slot) > state.round:
        return COOLING
    if ability.focus > 0 and side.focus < pools.CHARGE * actor.cost(slot):
        return LACKS_FOCUS
    if slot.tier > 0 and side.mana < pools.mana_cost(state, actor, slot):
        return LACKS_MANA
    return USABLE


def may_retreat(state: State, index: i64) -> bool:
    side, hero = state.side(index), state.hero(index)
    barred = hero.has(NO_RETREAT) and not hero.has(UNRESTRICTED)
    return side.may_retreat and side.has_hero and not side.just_cast and not barred
