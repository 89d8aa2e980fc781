"""The schema as pydantic sees it.

mypyc erases the literals, unions and bounds from a compiled class's annotations. So they are read from the
schema's source, and each class gets a shape that validates a table and hands it to the real class.
"""

import ast
import dataclasses
import operator
import typing
from collections.abc import Iterator
from functools import cache, partial, reduce
from pathlib import Path
from typing import Annotated, Any, NotRequired

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Discriminator, Tag, TypeAdapter, with_config
from typing_extensions import TypedDict

from oldensim.content.schema import abilities, definitions, effects, modifiers, selection
from oldensim.content.schema.base import Link
from oldensim.errors import unknown

_MODULES = (selection, effects, abilities, modifiers, definitions)  # each uses only those before it
_SHORTHAND = {"Who": "side", "Amount": "base"}  # the field that a bare value stands for
_EFFECTS: dict[str, type] = {kind.__name__.lower(): kind for kind in typing.get_args(effects.AnyEffect)}


@dataclasses.dataclass(frozen=True)
class Shapes:
    pack: TypeAdapter[definitions.Pack]
    links: dict[type, dict[str, str]]  # by class and field, the table that the field's ids point into


@cache
def shapes() -> Shapes:
    by_name: dict[str, Any] = {}
    hints: dict[type, dict[str, Any]] = {}
    for module in _MODULES:
        source = Path(str(module.__file__)).with_name(module.__name__.rpartition(".")[2] + ".py")
        for node in ast.parse(source.read_bytes()).body:
            if isinstance(node, ast.ClassDef):
                real = getattr(module, node.name)
                hints[real] = hints.get(real.__base__, {}) | dict(_annotations(node, vars(module) | by_name))
                by_name[node.name] = _shape(real, hints[real])
        if module is effects:
            by_name["AnyEffect"] = _any_effect(by_name)
    links = {real: {name: table for name in of for table in _tables(of[name])} for real, of in hints.items()}
    return Shapes(TypeAdapter(by_name["Pack"]), links)


def _annotations(node: ast.ClassDef, scope: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    given = {field.name: field for field in dataclasses.fields(scope[node.name]) if field.init}
    for line in node.body:
        if isinstance(line, ast.AnnAssign) and isinstance(line.target, ast.Name) and line.target.id in given:
            hint = eval(compile(ast.Expression(line.annotation), node.name, "eval"), scope)
            yield line.target.id, hint if _is_required(given[line.target.id]) else NotRequired[hint]


def _is_required(field: dataclasses.Field[Any]) -> bool:
    return field.default is dataclasses.MISSING and field.default_factory is dataclasses.MISSING


def _shape(real: type, hints: dict[str, Any]) -> Any:
    table = with_config(ConfigDict(extra="forbid"))(typing.cast(Any, TypedDict)(real.__name__, hints))
    check = BeforeValidator(partial(known_keys, keys=hints, shorthand=_SHORTHAND.get(real.__name__)))
    return Annotated[table, check, AfterValidator(lambda fields: real(**fields))]


def known_keys(value: object, *, keys: typing.Collection[str], shorthand: str | None = None) -> object:
    """Refuse a table with an unknown key, offering the nearest ones that belong there."""
    if not isinstance(value, dict):
        return {shorthand: value} if shorthand else value
    for key in value:
        if key not in keys:
            raise ValueError(unknown("key", str(key), keys))
    return value


def _any_effect(by_name: dict[str, Any]) -> Any:
    choices = [Annotated[by_name[kind.__name__], Tag(do)] for do, kind in _EFFECTS.items()]
    return Annotated[reduce(operator.or_, choices), Discriminator(_do), BeforeValidator(_known_effect)]


def _do(effect: dict[str, Any]) -> str:
    return str(effect["do"])


def _known_effect(effect: object) -> object:
    do = str(effect.get("do", "") if isinstance(effect, dict) else "")
    if do not in _EFFECTS:
        raise ValueError(unknown("effect", do, _EFFECTS))
    return effect


def _tables(hint: Any) -> Iterator[str]:
    if isinstance(hint, Link):
        yield hint.table
    for inner in typing.get_args(hint):
        yield from _tables(inner)
