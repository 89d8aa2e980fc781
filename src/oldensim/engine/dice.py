"""Chance: a small generator that can be copied, the damage sampler, and ways to hold each roll still."""

import math
from typing import Final, final

from mypy_extensions import i64

from oldensim.engine.rounding import f32

MAX_SEED: Final = 2**63 - 1
_32_BITS: Final = 0xFFFFFFFF
_ATTEMPTS: Final = 10


@final
class Hold:
    """Results fixed in advance: those `listed`, one each time, and then `steady` for good.

    A roll or a check is a number from 0 to 1, and a pick is an index.
    """

    def __init__(self, listed: tuple[float, ...] = (), steady: float = -1.0) -> None:
        self.listed: Final = listed
        self.steady: Final = steady  # negative: not held

    def result(self, asked: i64) -> float:
        return self.listed[asked] if asked < len(self.listed) else self.steady


FREE: Final = Hold()


def _mixed(word: i64) -> i64:
    word = ((word ^ word >> 16) * 0x21F0AAAD) & _32_BITS
    word = ((word ^ word >> 15) * 0x735A2D97) & _32_BITS
    return word ^ word >> 15


def _rotated(word: i64, bits: i64) -> i64:
    return (word << bits | word >> (32 - bits)) & _32_BITS


@final
class Dice:
    """xoshiro128**, masked to 32 bits at each step so that compiled and interpreted code agree."""

    def __init__(self, seed: i64, roll: Hold = FREE, luck: Hold = FREE, morale: Hold = FREE, pick: Hold = FREE) -> None:
        self.a: i64 = 0
        self.b: i64 = 0
        self.c: i64 = 0
        self.d: i64 = 0
        self.draws: i64 = 0
        self.fresh: dict[int, int] | None = None  # by the number of draws made, the seed that takes over
        self.roll: Final = roll
        self.luck: Final = luck
        self.morale: Final = morale
        self.pick: Final = pick
        self.picks: i64 = 0
        self.rolls: i64 = 0
        self.luck_checks: i64 = 0
        self.morale_checks: i64 = 0
        self.reseed(seed)

    def reseed(self, seed: i64) -> None:
        """New chance from here on. What is held stays so."""
        self.a = _mixed((seed + 0x9E3779B9) & _32_BITS)
        self.b = _mixed((self.a + (seed >> 32) + 0x9E3779B9) & _32_BITS)
        self.c = _mixed((self.b + 0x9E3779B9) & _32_BITS)
        self.d = _mixed((self.a + self.c + 0x9E3779B9) & _32_BITS)

    def clone(self) -> "Dice":
        twin = Dice(0, self.roll, self.luck, self.morale, self.pick)
        twin.a, twin.b, twin.c, twin.d = self.a, self.b, self.c, self.d
        twin.draws, twin.rolls, twin.picks = self.draws, self.rolls, self.picks
        twin.luck_checks, twin.morale_checks = self.luck_checks, self.morale_checks
        twin.fresh = self.fresh
        return twin

    def _word(self) -> i64:
        fresh = self.fresh
        if fresh is not None and self.draws in fresh:
            self.reseed(fresh[self.draws])
        self.draws += 1
        word = (_rotated((self.b * 5) & _32_BITS, 7) * 9) & _32_BITS
        carried = (self.b << 9) & _32_BITS
        self.c ^= self.a
        self.d ^= self.b
        self.b ^= self.c
        self.a ^= self.d
        self.c ^= carried
        self.d = _rotated(self.d, 11)
        return word

    def uniform(self) -> float:
        return float(self._word()) / 4294967296.0

    def below(self, count: i64) -> i64:
        return (self._word() * count) >> 32

    def sample(self, low: i64, high: i64, deviations: float) -> float:
        """A damage roll that favours the middle. Held or not, it uses the draws of at least one attempt."""
        position = self.roll.result(self.rolls)
        self.rolls += 1
        if position >= 0.0 or low == high:
            self._word()
            self._word()
        else:
            position = self._position(deviations)
        return float(low) + position * float(high - low)

    def _position(self, deviations: float) -> float:
        for _ in range(_ATTEMPTS):
            radius = math.sqrt(-2.0 * math.log(1.0 - self.uniform()))
            # Single precision hides the last digit of log and cos, on which C libraries differ.
            position = 0.5 + f32(radius * math.cos(2.0 * math.pi * self.uniform())) / deviations
            if 0.0 <= position <= 1.0:
                return position
        return self.uniform()

    def one_of(self, count: i64) -> i64:
        """A random target. With rolls held for good it is the first, and a choice of one draws nothing."""
        if count == 1:
            return 0
        held = self.pick.result(self.picks)
        self.picks += 1
        if held >= 0.0:
            return min(i64(int(held)), count - 1)
        if self.roll.steady >= 0.0:
            return 0
        return self.below(count)

    def luck_strikes(self, chance: float) -> bool:
        self.luck_checks += 1
        return self._check(self.luck.result(self.luck_checks - 1), chance)

    def morale_strikes(self, chance: float) -> bool:
        self.morale_checks += 1
        return self._check(self.morale.result(self.morale_checks - 1), chance)

    def _check(self, held: float, chance: float) -> bool:
        return held > 0.0 if held >= 0.0 else self.uniform() < chance
