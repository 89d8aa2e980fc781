"""A finished battle as a row of numbers, and rows summed in memory that does not grow with their number."""

import math
from typing import Final, final

from mypy_extensions import i64

from oldensim.engine.state import State

OUTCOMES: Final = ["left", "right", "draw", "truncated"]
# A row has these, then the starting count and the loss of each troop.
OUTCOME: Final = 0
ROUNDS: Final = 1
ACTIONS: Final = 2
GOLD: Final = 3  # that the left side lost; the right's follows
TROOPS: Final = 5
_EXACT: Final = 2048  # larger values share a bucket with those within a thousandth of them


@final
class Troop:
    """What losses are counted by: a stack or, where the stacks are drawn, those that stand for one."""

    def __init__(self, id: str, side: int, creature: str, price: int) -> None:
        self.id: Final = id
        self.side: Final = side
        self.creature: Final = creature
        self.price: Final = price


def row_of(state: State, actions: int, troops: list[Troop], members: list[int]) -> list[int]:
    """`members` has the troop of each piece that the battle opened with, or -1."""
    row = [0] * (TROOPS + 2 * len(troops))
    row[OUTCOME], row[ROUNDS], row[ACTIONS] = OUTCOMES.index(str(state.outcome)), state.round, actions
    for index, member in enumerate(members):
        if member >= 0:
            stack, troop = state.pieces[index], troops[member]
            lost: int = max(i64(0), stack.start - (stack.count - stack.temporary))
            row[TROOPS + 2 * member] += int(stack.start)
            row[TROOPS + 2 * member + 1] += lost
            row[GOLD + troop.side] += lost * troop.price
    return row


@final
class Bucket:
    def __init__(self, value: int, battle: int) -> None:
        self.value: Final = value  # the first that fell in it, and in which battle
        self.battle: Final = battle
        self.times: i64 = 0


@final
class Sums:
    def __init__(self) -> None:
        self.count = 0
        self.total = 0
        self.squares = 0

    def add(self, value: int) -> None:
        self.count += 1
        self.total += value
        self.squares += value * value

    def mean(self) -> float:
        return self.total / self.count

    def standard_error(self) -> float:
        spread = self.squares * self.count - self.total * self.total
        return math.sqrt(spread / max(1, self.count - 1)) / self.count


@final
class Series:
    """Of values from 0. The mean and the ends are exact."""

    def __init__(self) -> None:
        self.sums: Final = Sums()
        self.least = 0
        self.most = 0
        self.buckets: Final[dict[int, Bucket]] = {}

    def add(self, value: int, battle: int) -> None:
        if self.sums.count == 0 or value < self.least:
            self.least = value
        if value > self.most:
            self.most = value
        self.sums.add(value)
        step = 1
        while value >= _EXACT * step:
            step *= 2
        key = value - value % step
        bucket = self.buckets.get(key)
        if bucket is None:
            bucket = self.buckets[key] = Bucket(value, battle)
        bucket.times += 1

    def ordered(self) -> list[Bucket]:
        return [self.buckets[key] for key in sorted(self.buckets)]

    def percentile(self, percent: int) -> Bucket:
        """The least that so many in a hundred do not exceed."""
        seen = 0
        for bucket in self.ordered():
            seen += int(bucket.times)
            if 100 * seen >= percent * self.sums.count:
                return bucket
        raise ValueError("the series is empty")


@final
class Tally:
    def __init__(self, troops: int) -> None:
        self.battles = 0
        self.actions = 0
        self.rounds: Final = Series()
        self.gold: Final = [Series(), Series()]
        self.starts: Final = [Series() for _ in range(troops)]
        self.losses: Final = [Series() for _ in range(troops)]
        self.costs: Final = [Series() for _ in OUTCOMES]  # see `cost`
        self.worst = 0  # for the left side
        self.worst_row: list[int] = []

    def add(self, battle: int, row: list[int]) -> None:
        self.battles += 1
        self.actions += row[ACTIONS]
        self.rounds.add(row[ROUNDS], battle)
        self.costs[row[OUTCOME]].add(cost(row), battle)
        for side in range(2):
            self.gold[side].add(row[GOLD + side], battle)
        for troop in range(len(self.losses)):
            self.starts[troop].add(row[TROOPS + 2 * troop], battle)
            self.losses[troop].add(row[TROOPS + 2 * troop + 1], battle)
        if self.battles == 1 or _is_worse(row, self.worst_row):
            self.worst, self.worst_row = battle, row

    def times(self, outcome: str) -> int:
        return self.costs[OUTCOMES.index(outcome)].sums.count

    def commonest(self) -> str:
        return max(OUTCOMES, key=self.times)

    def typical(self) -> Bucket:
        """Of the commonest outcome, the battle of the median cost."""
        return self.costs[OUTCOMES.index(self.commonest())].percentile(50)


def cost(row: list[int]) -> int:
    """The gold that the winner lost or, with no winner, the left side."""
    return row[GOLD + 1] if row[OUTCOME] == 1 else row[GOLD]


_BADNESS: Final = [0, 2, 1, 1]  # of each outcome


def _is_worse(row: list[int], other: list[int]) -> bool:
    if _BADNESS[row[OUTCOME]] != _BADNESS[other[OUTCOME]]:
        return _BADNESS[row[OUTCOME]] > _BADNESS[other[OUTCOME]]
    if row[GOLD] != other[GOLD]:
        return row[GOLD] > other[GOLD]
    return row[GOLD + 1] < other[GOLD + 1]


@final
class Difference:
    """A variant less the first, battle by battle."""

    def __init__(self) -> None:
        self.wins: Final = Sums()  # of the left side
        self.gold: Final = [Sums(), Sums()]

    def add(self, first: list[int], row: list[int]) -> None:
        self.wins.add(int(row[OUTCOME] == 0) - int(first[OUTCOME] == 0))
        for side in range(2):
            self.gold[side].add(row[GOLD + side] - first[GOLD + side])
