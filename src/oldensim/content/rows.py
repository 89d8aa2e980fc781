"""A table of the game's, whose rows are validated only when a battle asks for them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from oldensim.errors import BadInput


class Outline(NamedTuple):
    """What is asked of every row at once, so that none has to be read for it."""

    links: Sequence[tuple[str, str]] = ()  # each a table and an id
    tags: Sequence[str] = ()
    damage_tags: Sequence[str] = ()


class Title(NamedTuple):
    names: dict[str, str]
    aliases: tuple[str, ...]
    variant: bool


def titles_in(data: Mapping[str, dict[str, Any]]) -> dict[str, Title]:
    return {
        key: Title(row.get("names", {}), tuple(row.get("aliases", ())), row.get("variant", False))
        for key, row in data.items()
    }


class Rows(dict[str, Any]):
    """A dict, because a compiled `Pack` takes nothing else. It has every id, and a refused one raises BadInput.

    `items` and `values` read every row, and leave out only those too faulty to read. What they give may be refused.
    """

    def __init__(
        self,
        data: Mapping[str, dict[str, Any]],
        outlines: Mapping[str, Outline],  # of the rows that can be read
        read: Callable[[str], Any],
        refusal: Callable[[str], str | None],
    ) -> None:
        super().__init__(dict.fromkeys(data))
        self._data, self._outlines, self._read, self.refusal = data, outlines, read, refusal

    def __getitem__(self, key: str) -> Any:
        if key in self and (refusal := self.refusal(key)):
            raise BadInput(refusal)
        return self._row(key)

    def __iter__(self) -> Iterator[str]:
        return super().__iter__()  # with its own, Python copies a dict through `__getitem__`

    def get(self, key: str, default: Any = None) -> Any:
        return self[key] if key in self else default  # noqa: SIM401

    def items(self) -> Any:
        return self._readable.items()

    def values(self) -> Any:
        return self._readable.values()

    def outline(self, key: str) -> Outline:
        return self._outlines.get(key, Outline())

    @cached_property
    def titles(self) -> dict[str, Title]:
        return titles_in(self._data)

    @cached_property
    def _readable(self) -> dict[str, Any]:
        return {key: self._row(key) for key in self if key in self._outlines}

    def _row(self, key: str) -> Any:
        if super().__getitem__(key) is None:
            self[key] = self._read(key)
        return super().__getitem__(key)
