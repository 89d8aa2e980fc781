"""Sets of tags that are quick to compare."""

from collections.abc import Iterable
from typing import Final, final
from zlib import crc32

from librt.vecs import vec
from mypy_extensions import i64


@final
class Tags:
    def __init__(self, names: Iterable[str] = ()) -> None:
        self.names: Final[frozenset[str]] = frozenset(names)
        self._listed: Final = sorted(self.names)  # quicker to go through
        # One bit a tag. Sets that share no bit share no tag, which settles most comparisons.
        self.bits: i64 = 0
        self.wards: i64 = 0  # the bits of those that are immunities to abilities
        for name in self.names:
            bit: i64 = 1 << crc32(name.encode()) % 62
            self.bits |= bit
            if name.startswith("ability:"):
                self.wards |= bit

    def meets(self, other: "Tags") -> bool:
        if self.bits & other.bits != 0:
            for name in self._listed:
                if name in other.names:
                    return True
        return False

    def joined(self, other: "Tags") -> "Tags":
        if other.bits == 0:
            return self
        if self.bits == 0:
            return other
        at = (i64(id(self)) * 31 + i64(id(other))) % _PLACES
        union = _UNIONS[at]
        if union.first is not self or union.second is not other:
            union = _UNIONS[at] = _Union(self, other)
        return union.both


@final
class _Union:
    """Remembered, as many sheets differ in their numbers and not in their immunities."""

    def __init__(self, first: Tags, second: Tags) -> None:
        self.first: Final = first
        self.second: Final = second
        self.both: Final = Tags(first.names | second.names)


def prefixed(prefix: str, names: Iterable[str]) -> list[str]:
    """Immunities of every kind live in one set, so each kind marks its tags."""
    return [f"{prefix}:{name}" for name in names]


NO_TAGS: Final = Tags()
_PLACES: Final = 2039  # a prime
_UNIONS: Final = vec[_Union]([_Union(NO_TAGS, NO_TAGS)] * _PLACES)
