"""The figures that the guards' agent takes from the game's battle AI at its middle level, in points.

The game gives weights and no program, so what each multiplies is our reading: see `oldensim rules ai.`.
"""

from typing import Final, final

from mypy_extensions import i64

from oldensim.content.schema.abilities import MELEE, REACH, SHOT
from oldensim.engine import targeting
from oldensim.engine.state import Piece, State

# A blow.
PER_HP: Final = 40.0
PER_KILL: Final = 1000.0
PER_STACK: Final = 60.0  # destroyed, times its tier's figure
BY_TIER: Final = [1.0, 2.0, 3.0, 5.0, 8.0, 14.0, 30.0, 90.0]
ON_A_SUMMON: Final = 0.1  # a factor

# Its target.
CANNOT_ANSWER: Final = 500.0
HAS_WAITED: Final = 250.0
HAS_ACTED: Final = -150.0
THREATENS: Final = 500.0
IS_WEAK: Final = 200.0
WEAK_SHARE: Final = 0.05  # of its army's strength

# A hex.
PER_HEX_GAINED: Final = 40.0
PER_SHOOTER_BLOCKED: Final = 80.0
PER_FRIEND_BESIDE: Final = -17.0
ON_A_TRAP: Final = -300.0

UPPER_HAND: Final = 0.15  # the lead in shooters at which melee holds back, as a share of the army's strength


@final
class Role:
    def __init__(
        self, melee: float, reach: float, shot: float, counter: float, danger: float, aim: float, stay: float
    ) -> None:
        self.melee: Final = melee  # these three are factors on a blow, by how it is delivered
        self.reach: Final = reach
        self.shot: Final = shot
        self.counter: Final = counter  # a factor on what the answer would cost
        self.danger: Final = danger  # for a hex that the enemy can strike next
        self.aim: Final = aim  # for a hex from which it can strike next
        self.stay: Final = stay  # for its own hex

    def taste(self, mode: i64) -> float:
        if mode == MELEE:
            return self.melee
        if mode == REACH:
            return self.reach
        return self.shot if mode == SHOT else 1.0


FIGHTER: Final = Role(melee=1.0, reach=1.0, shot=1.0, counter=-0.5, danger=-1200.0, aim=500.0, stay=0.0)
REACHER: Final = Role(melee=0.75, reach=1.0, shot=0.75, counter=-1.0, danger=-600.0, aim=250.0, stay=0.0)
SHOOTER: Final = Role(melee=0.75, reach=0.75, shot=1.0, counter=0.0, danger=-17.0, aim=-333.0, stay=100.0)
BLOCKED: Final = Role(melee=1.0, reach=1.0, shot=1.0, counter=-0.5, danger=-1200.0, aim=500.0, stay=150.0)


def born_as(stack: Piece) -> Role:
    """By its attacks."""
    role = FIGHTER
    for slot in stack.kit.attacks:
        if slot.ability.mode == SHOT:
            return SHOOTER
        if slot.ability.mode == REACH:
            role = REACHER
    return role


def role_of(state: State, stack: Piece) -> Role:
    role = born_as(stack)
    return BLOCKED if role is SHOOTER and not targeting.can_shoot(state, stack) else role
