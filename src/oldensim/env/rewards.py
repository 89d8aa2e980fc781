"""What a battle's course is worth to the left side. The right side gets the opposite."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from oldensim.analysis.prices import price
from oldensim.engine.state import LEFT, RIGHT, SIDES, State


@final
class Rewards:
    """It reads only counts and prices, which both sides see."""

    def __init__(self, state: State, shaping: float) -> None:
        self.shaping: Final = shaping
        # Fixed at the start, as the price of a creature that has none would move with every status.
        self.prices: Final = vec[float]([price(piece) for piece in state.pieces])
        self.left: Final = self._gold(state, LEFT)
        self.right: Final = self._gold(state, RIGHT)
        self.paid = self._lead(state)

    def collect(self, state: State) -> float:
        """What has been earned since the last call. The end of a battle is for one call only."""
        reward = 0.0
        if self.shaping != 0.0:
            lead = self._lead(state)
            reward, self.paid = self.shaping * (lead - self.paid), lead
        if state.outcome == SIDES[LEFT]:
            return reward + 1.0
        return reward - 1.0 if state.outcome == SIDES[RIGHT] else reward

    def _lead(self, state: State) -> float:
        return self._gold(state, LEFT) / max(self.left, 1.0) - self._gold(state, RIGHT) / max(self.right, 1.0)

    def _gold(self, state: State, side: i64) -> float:
        gold = 0.0
        for stack in state.pieces:
            if stack.side == side and stack.fights() and stack.came_with_army():
                each = self.prices[stack.index] if stack.index < len(self.prices) else price(stack)
                gold += each * float(stack.count - stack.temporary)
        return gold
