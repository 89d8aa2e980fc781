"""Actions as players and files state them, and the list of legal ones."""

import operator
from collections.abc import Iterator, Sequence
from typing import Any, Final, SupportsIndex, final, overload

from mypy_extensions import i64, mypyc_attr

from oldensim.content.schema.selection import STACK
from oldensim.engine import selection, step, targeting
from oldensim.engine.board import HEXES, NOWHERE, Hex
from oldensim.engine.legality import Options
from oldensim.engine.state import Choice, State

VERBS: Final = ("move", "attack", "ability", "cast", "hero", "tower", "wait", "skip", "place", "flee", "surrender")
Target = str | Hex  # a piece's id, or a hex


@final
class Action:
    """One decision of the side to act. With `more`, it is a pick that another must follow."""

    def __init__(
        self,
        do: str,
        *,
        stack: str | None = None,
        name: str | None = None,
        target: str | Sequence[int] | None = None,
        targets: Sequence[str | Sequence[int]] | None = None,
        origin: Sequence[int] | None = None,
        to: Sequence[int] | None = None,
        path: Sequence[Sequence[int]] | None = None,
        more: bool = False,
    ) -> None:
        self.do = do
        self.stack = stack  # the one that acts, or during whose turn the hero does
        self.name = name  # of the ability or spell
        self.targets: tuple[Target, ...] = ()
        if target is not None or targets is not None:
            given = [*([] if target is None else [target]), *(targets or ())]
            self.targets = tuple([each if isinstance(each, str) else _hex(each) for each in given])
        self.origin: Hex | None = None if origin is None else _hex(origin)  # the hex to strike from
        self.to: Hex | None = None if to is None else _hex(to)
        self.path: tuple[Hex, ...] = () if path is None else tuple([_hex(spot) for spot in path])
        self.more = more

    @property
    def target(self) -> Target | None:
        return self.targets[0] if self.targets else None

    def to_json(self) -> dict[str, Any]:
        """As a scenario's script has it."""
        targets = [each if isinstance(each, str) else list(each) for each in self.targets]
        fields: dict[str, Any] = {"stack": self.stack, "do": self.do, "name": self.name}
        if len(targets) == 1:
            fields["target" if isinstance(targets[0], str) else "at"] = targets[0]
        else:
            fields["targets"] = targets
        fields["from"] = list(self.origin or ())
        fields["to"] = list(self.to or ())
        fields["path"] = [list(spot) for spot in self.path]
        fields["more"] = self.more
        return {key: value for key, value in fields.items() if value}

    def _fields(self) -> dict[str, Any]:
        fields = {"stack": self.stack, "name": self.name, "targets": self.targets, "origin": self.origin}
        return {
            key: value
            for key, value in (fields | {"to": self.to, "path": self.path, "more": self.more}).items()
            if value
        }

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Action) and self.do == other.do and self._fields() == other._fields()

    def __hash__(self) -> int:
        return hash((self.do, tuple(self._fields().items())))

    def __repr__(self) -> str:
        return f"Action({', '.join([repr(self.do), *[f'{key}={value!r}' for key, value in self._fields().items()]])})"

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (self.do, self._fields())


def _hex(spot: Sequence[SupportsIndex]) -> Hex:
    return tuple(map(operator.index, spot))


def _rebuild(do: str, fields: dict[str, Any]) -> Action:
    return Action(do, **fields)


def describe(state: State, choice: Choice) -> Action:
    """A choice in full: ids for names, and the whole route."""
    action = Action(choice.verb, more=choice.more)
    actor, slot = state.pieces[choice.actor], choice.slot
    if actor.kind == STACK:
        action.stack = actor.id
    path = step.path_of(state, choice)
    if len(path) > 0:
        action.path = tuple([HEXES[cell] for cell in path])
    if slot is None:
        if choice.goal != NOWHERE:
            action.to = HEXES[choice.goal]
        return action
    if slot.index >= 0:
        action.name = slot.id
    if slot.ability.closes:
        action.origin = HEXES[choice.goal]
    targets: list[Target] = []
    for cell in choice.picks:
        piece = None
        if targeting.pick_after(slot, len(targets)).what == "piece":
            piece = selection.found_on(state, cell)
        targets.append(HEXES[cell] if piece is None else piece.id)
    action.targets = tuple(targets)
    return action


@final
@mypyc_attr(weakrefs=True)
class LegalActions:
    """A sequence of every legal action. Only those asked for are built."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.options: Final = Options(state)

    def __len__(self) -> int:
        return self.options.count

    @overload
    def __getitem__(self, index: SupportsIndex) -> Action: ...
    @overload
    def __getitem__(self, index: slice) -> list[Action]: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Action | list[Action]:
        if isinstance(index, slice):
            return [self._at(each) for each in range(*index.indices(len(self)))]
        number = index if isinstance(index, int) else operator.index(index)
        if not -len(self) <= number < len(self):
            raise IndexError("there are not so many legal actions")
        return self._at(number % len(self))

    def _at(self, index: i64) -> Action:
        return describe(self.state, self.options.choice(index))

    def __iter__(self) -> Iterator[Action]:
        for index in range(len(self)):
            yield self._at(index)

    def __contains__(self, action: object) -> bool:
        return self.count(action) > 0

    def count(self, action: object) -> int:
        return list(self).count(action) if isinstance(action, Action) else 0

    def index(self, action: Action) -> int:
        return list(self).index(action)

    def __reversed__(self) -> Iterator[Action]:
        return reversed(list(self))

    def __repr__(self) -> str:
        return f"<{len(self)} legal actions>"


Sequence.register(LegalActions)
