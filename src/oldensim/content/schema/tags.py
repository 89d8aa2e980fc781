"""Sets of tags that are quick to compare."""

from collections.abc import Iterable
from typing import Final, final
from zlib import crc32

from mypy_extensions import i64


@final
class Tags:
    def __init__(self, names: Iterable[str] = ()) -> None:
        self.names: Final[frozenset[str]] = frozenset(names)
        self._listed: Final = sorted(self.names)  # quicker to go through
        # One bit a tag. Sets that share no bit share no tag, which settles most comparisons.
        self.bits: i64 = 0
        for name in self.names:
            self.bits |= 1 << crc32(name.encode()) % 62

    def meets(self, other: "Tags") -> bool:
        if self.bits & other.bits != 0:
            for name in self._listed:
                if name in other.names:
                    return True
        return False

    def joined(self, other: "Tags") -> "Tags":
        if other.bits == 0:
            return self
        return other if self.bits == 0 else Tags(self.names | other.names)


def prefixed(prefix: str, names: Iterable[str]) -> list[str]:
    """Immunities of every kind live in one set, so each kind marks its tags."""
    return [f"{prefix}:{name}" for name in names]


NO_TAGS: Final = Tags()
