"""The schema as pydantic sees it.

mypyc erases the literals, unions and bounds from a compiled class's annotations. So they are read from the
schema's source, and each class gets a shape that validates a table and hands it to the real class.
"""

import ast
import dataclasses
import typing
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, cached_property
from pathlib import Path
from types import ModuleType
from typing import Annotated, Any, Literal, NotRequired

from pydantic import (
    AfterValidator,
    BeforeValidator,
    ConfigDict,
    FailFast,
    PlainValidator,
    TypeAdapter,
    ValidationInfo,
    with_config,
)
from typing_extensions import TypedDict

from oldensim.content.files import a_number
from oldensim.content.names import Words
from oldensim.content.schema import (
    abilities,
    battlefields,
    definitions,
    effects,
    heroes,
    modifiers,
    passives,
    selection,
)
from oldensim.content.schema.base import Link, Share
from oldensim.content.schema.stats import FLAGS, SHARES, STATS

_MODULES = (selection, effects, abilities, modifiers, passives, heroes, battlefields, definitions)
_SHORTHAND = {"Who": "side", "Amount": "base"}  # the field that a bare value stands for
_EFFECTS: dict[str, type] = {kind.__name__.lower(): kind for kind in typing.get_args(effects.AnyEffect)}
_EFFECT_WORDS = Words("effect", _EFFECTS)
_CONFIG = ConfigDict(extra="forbid", str_max_length=200)  # with a limit, pydantic also refuses broken Unicode
_SHARE = typing.get_args(Share)[1]  # its bounds
_DO = Words("key", ["do"])

# The schema types these fields as plain text, so their words are listed here.
_LISTED = dict.fromkeys(["stats", "add", "percent", "override", "source", "target"], Words("stat", STATS))
_LISTED["flags"] = Words("flag", FLAGS)
TAG_FIELDS = ("tags", "tag", "do", "sign", "faction", "school", "dealt", "taken", "against", "pierce")


@dataclasses.dataclass(frozen=True)
class _FailingFast:
    """Stands for a container in annotations. Only the first fault is told, so no more are gathered."""

    real: Any

    def __getitem__(self, parts: object) -> Any:
        return Annotated[self.real[parts], FailFast()]


_FAILING_FAST = {"tuple": _FailingFast(tuple), "dict": _FailingFast(dict)}


class Shape:
    """Each part is worked out when it is first wanted, as a small battle uses few of the classes."""

    def __init__(self, module: ModuleType, node: ast.ClassDef) -> None:
        self.real: type = getattr(module, node.name)
        self._module, self._node = module, node

    @cached_property
    def hints(self) -> dict[str, Any]:
        base = shapes().get(self.real.__mro__[1])
        return (base.hints if base else {}) | dict(_annotations(self.real, self._node, vars(self._module) | _by_name()))

    @cached_property
    def links(self) -> dict[str, str]:
        """By field, the table that its ids point into."""
        return {name: table for name, hint in self.hints.items() for table in _tables(_parts(hint))}

    @cached_property
    def _keys(self) -> Words:
        return Words("key", self.hints)

    @cached_property
    def _adapter(self) -> TypeAdapter[Any]:
        """Each class has its own, because pydantic would rebuild a nested shape wherever it is used."""
        fields = {name: _forgiving(self.real, name, hint) for name, hint in self.hints.items()}
        return TypeAdapter(with_config(_CONFIG)(typing.cast(Any, TypedDict)(self._node.name, fields)))

    def read(self, value: object, context: object) -> Any:
        """From plain data to a definition."""
        if isinstance(value, dict):
            value = self._keys.keys_of(value)
        elif shorthand := _SHORTHAND.get(self._node.name):
            value = {shorthand: value}
        return self.real(**self._adapter.validate_python(value, context=context))


@cache
def shapes() -> dict[type, Shape]:
    found = []
    for module in _MODULES:
        source = Path(str(module.__file__)).with_name(module.__name__.rpartition(".")[2] + ".py")
        found += [Shape(module, node) for node in ast.parse(source.read_bytes()).body if isinstance(node, ast.ClassDef)]
    return {shape.real: shape for shape in found}


@cache
def pack_adapter() -> TypeAdapter[definitions.Pack]:
    return TypeAdapter(_by_name()["Pack"])


@cache
def _by_name() -> dict[str, Any]:
    """What stands for each class in an annotation."""
    readers = {real.__name__: shape.read for real, shape in shapes().items()} | {"AnyEffect": _read_effect}
    return {name: _read_by(read) for name, read in readers.items()} | _FAILING_FAST


def _annotations(real: type, node: ast.ClassDef, scope: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    given = {field.name: field for field in dataclasses.fields(real) if field.init}
    for line in node.body:
        if isinstance(line, ast.AnnAssign) and isinstance(line.target, ast.Name) and line.target.id in given:
            hint = eval(compile(ast.Expression(line.annotation), node.name, "eval"), scope)
            yield line.target.id, hint if _is_required(given[line.target.id]) else NotRequired[hint]


def _is_required(field: dataclasses.Field[Any]) -> bool:
    return field.default is dataclasses.MISSING and field.default_factory is dataclasses.MISSING


def _read_by(read: Callable[[object, object], Any]) -> Any:
    return Annotated[Any, PlainValidator(lambda value, info: read(value, info.context))]


def _forgiving(real: type, name: str, hint: Any) -> Any:
    """The field, reading its words however they are typed, and taking no true or false for a number."""
    parts = list(_parts(hint))
    choices = [word for part in parts if typing.get_origin(part) is Literal for word in typing.get_args(part)]
    listed = Words(name, choices) if choices else _LISTED.get(name)
    # Ids and tags depend on the content, so `parse_pack` hands them over as the context.
    table = next(_tables(parts), None)
    source = "tags" if name in TAG_FIELDS or real is modifiers.Immunity else table

    def respell(value: object, info: ValidationInfo) -> object:
        words = listed or (info.context or {}).get(source)
        if words is not None and table and isinstance(value, dict):  # its ids are its values
            return {key: _respelt(item, words) for key, item in value.items()}
        return value if words is None else _respelt(value, words)

    if int in parts or float in parts:
        hint = Annotated[hint, BeforeValidator(_numbers)]
    if name in ("stats", "add", "override"):
        hint = Annotated[hint, AfterValidator(_with_shares_in_range)]
    return Annotated[hint, BeforeValidator(respell)] if listed or source else hint


def _with_shares_in_range(stats: dict[str, float]) -> dict[str, float]:
    for name, value in stats.items():
        if name in SHARES and not _SHARE.ge <= value <= _SHARE.le:
            raise ValueError(f"{name} is a share, from {_SHARE.ge} to {_SHARE.le}, not {value:g}")
    return stats


def _respelt(value: object, words: Words) -> object:
    """A table that gives numbers has its words as keys."""
    if isinstance(value, list):
        return [_respelt(item, words) for item in value]
    if isinstance(value, dict):
        return words.keys_of(value, required=False)
    return words.respell(value) if isinstance(value, str) else value


def _numbers(value: object) -> object:
    if isinstance(value, Mapping):
        return {key: _numbers(item) for key, item in value.items()}
    return [_numbers(item) for item in value] if isinstance(value, list) else a_number(value)


def _read_effect(value: object, context: object) -> Any:
    table = _DO.keys_of(value, required=False) if isinstance(value, dict) else {}
    if "do" not in table:
        raise ValueError('an effect is a table with a `do`, such as { do = "damage" }')
    do = _EFFECT_WORDS.require(table["do"])
    return shapes()[_EFFECTS[do]].read(table | {"do": do}, context)


def _parts(hint: Any) -> Iterator[Any]:
    yield hint
    for inner in typing.get_args(hint):
        yield from _parts(inner)


def _tables(parts: Iterable[Any]) -> Iterator[str]:
    return (part.table for part in parts if isinstance(part, Link))
