"""A plan is the army's slots in order. `Ground` knows which plans the player can carry out, and states one."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from oldensim.content.names import find
from oldensim.engine import board, tactics
from oldensim.engine.board import Hex
from oldensim.engine.state import SIDES, State
from oldensim.errors import BadInput
from oldensim.lab.simulating.cases import Case, opened
from oldensim.lab.simulating.drawing import Drawn
from oldensim.lab.simulating.tally import Troop
from oldensim.records.forms import MAX_ARMY, MAX_NAME
from oldensim.records.pinning import PLAIN, pin
from oldensim.records.places import cells_of, starting_hexes
from oldensim.records.scenario import Army, Scenario, Stack
from oldensim.speech import later, tr

BEFORE_THE_BATTLE = later("a plan is made before the battle")


class Slot(NamedTuple):
    kind: int
    size: int
    at: Hex | None = None  # none: where the game deploys this slot


Plan = tuple[Slot, ...]


class Ground:
    """The same in every process, and for every seed: nothing here rests on what a battle draws."""

    def __init__(self, case: Case, side: int, anyway: bool) -> None:
        source = opened(case)
        assert isinstance(source, Drawn)
        self.source, self.side = source, side
        self.army: Army = getattr(source.scenario, SIDES[side])
        _check(source.scenario, self.army, SIDES[side])
        self.kinds: list[Stack] = []  # one of each set of stacks that could be merged
        self.creatures: list[str] = []
        self.prices: list[int] = []
        state, members = source.open(0)
        priced = {state.pieces[at].id: source.troops[member].price for at, member in enumerate(members) if member >= 0}
        pinned = iter(getattr(pin(source.scenario, source.bare, 0), SIDES[side]).stacks)
        own = []
        for stated in self.army.stacks:
            for part in [next(pinned) for _ in range(min(stated.split[0], stated.count[0]))]:
                if not stated.summoned:
                    own.append(Slot(self._kind(stated, priced[part.id]), part.count[0], stated.at))
        self.own: Plan = tuple(own)
        self.has_phase = state.round == 0 and state.side(side).placements > 0
        zone = self._zone(state) if self.has_phase or anyway else []
        self.zone = zone if len(zone) >= MAX_ARMY else []  # empty: only the order of the slots can be chosen

    def _kind(self, stated: Stack, price: int) -> int:
        creature = find("creature", stated.creature or PLAIN, self.source.pack.creatures)
        for at, kind in enumerate(self.kinds):
            if (self.creatures[at], kind.stats, kind.statuses) == (creature, stated.stats, stated.statuses):
                return at
        self.kinds.append(stated)
        self.creatures.append(creature)
        self.prices.append(price)
        return len(self.kinds) - 1

    def _zone(self, state: State) -> list[Hex]:
        """The hexes that are free whatever is drawn. A stated hex would push an obstacle or an enemy out of its way."""
        source, enemy = self.source, SIDES[1 - self.side]
        others = getattr(source.scenario, enemy).stacks + [stack for stack in self.army.stacks if stack.summoned]
        spots = [stack.at for stack in others if stack.at] + [
            at for each in getattr(source.arena, enemy) for at in each
        ]
        free = state.free
        for stack in state.pieces[2:]:
            free = board.either(free, board.only(stack.cell))
        for taken in (cells_of(spots), *source.obstacles):
            free = board.without(free, taken)
        return board.hexes(board.both(free, tactics.zone(state, self.side)))

    def spawns(self, stacks: int) -> list[Hex]:
        return starting_hexes(getattr(self.source.arena, SIDES[self.side]), stacks)

    def gold(self, plan: Plan) -> int:
        return sum(self.prices[slot.kind] * slot.size for slot in plan)

    def scenario(self, plan: Plan | None) -> Scenario:
        """With none, the player's own. A plan with hexes is the outcome of the tactics phase, so no other follows."""
        given = self.source.scenario
        if plan is None:
            return given
        seen, stacks = Counter[int](), []
        taken = {stack.id for stack in given.left.stacks + given.right.stacks}
        for slot in plan:
            seen[slot.kind] += 1
            id = self.kinds[slot.kind].id
            if id and seen[slot.kind] > 1:
                id = f"{id}-{seen[slot.kind]}"
                id = None if id in taken or len(id) > MAX_NAME else id
            stated = {"id": id, "count": (slot.size, slot.size), "split": (1, 1), "at": slot.at}
            stacks.append(self.kinds[slot.kind].model_copy(update=stated))
        update = {"stacks": stacks + [stack for stack in self.army.stacks if stack.summoned]}
        army = self.army.model_copy(update=update | ({"tactics": False} if self.zone else {}))
        return given.model_copy(update={SIDES[self.side]: army})


def _check(scenario: Scenario, army: Army, side: str) -> None:
    if scenario.round > 1:
        raise BadInput(
            tr("{rule}, and this is round {round}; try `advise`", rule=tr(BEFORE_THE_BATTLE), round=scenario.round)
        )
    if army.guards:
        raise BadInput(tr("guards choose neither their split nor their places; optimise the left side"))
    if all(stack.summoned for stack in army.stacks):
        raise BadInput(tr("{side}: every stack is summoned, so there is no army to arrange", side=side))
    for number, stack in enumerate(army.stacks, 1):
        if stack.count[0] < stack.count[1] or stack.split[0] < stack.split[1]:
            raise BadInput(
                tr(
                    "{side}.stacks[{number}]: a plan cannot rest on a draw, so give your own army no ranges",
                    side=side,
                    number=number,
                )
            )
        if stack.lost or stack.wounds or stack.turn != "ready":
            raise BadInput(
                tr(
                    "{side}.stacks[{number}]: {rule}, so leave out `lost`, `wounds` and `turn`",
                    side=side,
                    number=number,
                    rule=tr(BEFORE_THE_BATTLE),
                )
            )


class Arrayed(NamedTuple):
    """A plan as a rival."""

    case: Case
    side: int
    anyway: bool  # it may place its stacks with no tactics phase
    plan: Plan | None

    def open(self, seed: int) -> tuple[State, list[Troop], list[int]]:
        source = drawn(self)
        state, members = source.open(seed)
        return state, source.troops, members


ground_of = lru_cache(maxsize=4)(Ground)


@lru_cache(maxsize=100)
def drawn(start: Arrayed) -> Drawn:
    ground = ground_of(start.case, start.side, start.anyway)
    return Drawn(ground.scenario(start.plan), ground.source.pack, ground.source.content)
