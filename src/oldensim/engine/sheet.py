"""A piece's stats and flags at one time. Once a piece has a sheet it is never changed, so clones share it."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from oldensim.content.schema.modifiers import Modifier
from oldensim.content.schema.stats import DEFAULTS, FARTHEST, pairs
from oldensim.content.schema.tags import NO_TAGS, Tags

_NO_SHARES: Final[dict[str, int]] = {}


@final
class Sheet:
    def __init__(self, values: vec[i64]) -> None:
        self.values: Final = values
        self.flags: i64 = 0
        self.dealt = _NO_SHARES  # by damage tag, in millionths
        self.taken = _NO_SHARES
        self.immune: Tags = NO_TAGS

    def copy(self) -> "Sheet":
        twin = Sheet(self.values[:])
        twin.flags, twin.dealt, twin.taken, twin.immune = self.flags, self.dealt, self.taken, self.immune
        return twin

    def equals(self, other: "Sheet") -> bool:
        if self.flags != other.flags:
            return False
        for stat in range(len(self.values)):
            if self.values[stat] != other.values[stat]:
                return False
        if self.immune is not other.immune and self.immune.names != other.immune.names:
            return False
        return _alike(self.dealt, other.dealt) and _alike(self.taken, other.taken)

    def add(self, modifier: Modifier, times: i64) -> None:
        """The parts of a modifier that simply add up."""
        adds = modifier.adds
        for at in range(0, len(adds), 2):
            self.values[adds[at]] = bounded(self.values[adds[at]] + adds[at + 1] * times)
        self.flags |= modifier.flag_set
        if modifier.by_tag:
            self.dealt = summed(self.dealt, modifier.dealt_by_tag, times)
            self.taken = summed(self.taken, modifier.taken_by_tag, times)
            self.immune = self.immune.joined(modifier.immunities)

    def set(self, settings: vec[i64]) -> None:
        for at in range(0, len(settings), 2):
            self.values[settings[at]] = settings[at + 1]


def _alike(shares: dict[str, int], others: dict[str, int]) -> bool:
    """In their order too, which a saved view shows."""
    return shares is others or list(shares.items()) == list(others.items())


def summed(shares: dict[str, int], more: dict[str, int], times: int) -> dict[str, int]:
    if len(more) == 0:
        return shares
    if len(shares) == 0 and times == 1:
        return more
    total = shares.copy()
    for tag, share in more.items():
        total[tag] = total.get(tag, 0) + share * times
    return total


def bounded(value: i64) -> i64:
    """So that no sum of stats overflows, however many modifiers are stacked."""
    return max(i64(-FARTHEST), min(value, i64(FARTHEST)))


def base_sheet(stats: dict[str, float]) -> Sheet:
    sheet = Sheet(vec[i64]([0] * len(DEFAULTS)))
    sheet.set(pairs(DEFAULTS | stats))
    return sheet
