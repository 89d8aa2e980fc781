"""The schema as pydantic sees it.

mypyc erases the literals, unions and bounds from a compiled class's annotations. So they are read from the
schema's source, and each class gets a shape that validates a table and hands it to the real class.
"""

import ast
import dataclasses
import typing
from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial
from pathlib import Path
from typing import Annotated, Any, Literal, NotRequired

from pydantic import BeforeValidator, ConfigDict, PlainValidator, TypeAdapter, ValidationInfo, with_config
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
from oldensim.content.schema.base import Link
from oldensim.content.schema.stats import FLAGS, STATS

# Each uses only those before it.
_MODULES = (selection, effects, abilities, modifiers, passives, heroes, battlefields, definitions)
_SHORTHAND = {"Who": "side", "Amount": "base"}  # the field that a bare value stands for
_EFFECTS: dict[str, type] = {kind.__name__.lower(): kind for kind in typing.get_args(effects.AnyEffect)}
_EFFECT_WORDS = Words("effect", _EFFECTS)
_CONFIG = ConfigDict(extra="forbid", str_max_length=200)  # with a limit, pydantic also refuses broken Unicode
_DO = Words("key", ["do"])

# The schema types these fields as plain text, so their words are listed here.
_LISTED = dict.fromkeys(["stats", "add", "percent", "override", "source", "target"], Words("stat", STATS))
_LISTED["flags"] = Words("flag", FLAGS)
TAG_FIELDS = ("tags", "tag", "do", "sign", "faction", "school", "dealt", "taken", "against", "pierce")

Reader = Callable[[object, object], Any]  # from plain data and a context to a definition


@dataclasses.dataclass(frozen=True)
class Shapes:
    pack: TypeAdapter[definitions.Pack]
    links: dict[type, dict[str, str]]  # by class and field, the table that the field's ids point into


@cache
def shapes() -> Shapes:
    readers: dict[type, Reader] = {}
    by_name: dict[str, Any] = {"AnyEffect": _shape(partial(_read_effect, readers))}
    hints: dict[type, dict[str, Any]] = {}
    for module in _MODULES:
        source = Path(str(module.__file__)).with_name(module.__name__.rpartition(".")[2] + ".py")
        for node in ast.parse(source.read_bytes()).body:
            if isinstance(node, ast.ClassDef):
                real = getattr(module, node.name)
                hints[real] = hints.get(real.__base__, {}) | dict(_annotations(node, vars(module) | by_name))
                readers[real] = _reader(real, hints[real])
                by_name[node.name] = _shape(readers[real])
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


def _reader(real: type, hints: dict[str, Any]) -> Reader:
    """Each class has an adapter of its own, because pydantic would rebuild a nested shape wherever it is used."""
    fields = {name: _forgiving(real, name, hint) for name, hint in hints.items()}
    adapter = TypeAdapter(with_config(_CONFIG)(typing.cast(Any, TypedDict)(real.__name__, fields)))
    keys, shorthand = Words("key", hints), _SHORTHAND.get(real.__name__)

    def read(value: object, context: object) -> Any:
        if isinstance(value, dict):
            value = keys.keys_of(value)
        elif shorthand:
            value = {shorthand: value}
        return real(**adapter.validate_python(value, context=context))

    return read


def _shape(read: Reader) -> Any:
    return Annotated[Any, PlainValidator(lambda value, info: read(value, info.context))]


def _forgiving(real: type, name: str, hint: Any) -> Any:
    """The field, reading its words however they are typed, and taking no true or false for a number."""
    parts = list(_parts(hint))
    choices = [word for part in parts if typing.get_origin(part) is Literal for word in typing.get_args(part)]
    listed = Words(name, choices) if choices else _LISTED.get(name)
    # Ids and tags depend on the content, so `parse_pack` hands them over as the context.
    table = next(_tables(hint), None)
    source = "tags" if name in TAG_FIELDS or real is modifiers.Immunity else table

    def respell(value: object, info: ValidationInfo) -> object:
        words = listed or (info.context or {}).get(source)
        if words is not None and table and isinstance(value, dict):  # its ids are its values
            return {key: _respelt(item, words) for key, item in value.items()}
        return value if words is None else _respelt(value, words)

    if int in parts or float in parts:
        hint = Annotated[hint, BeforeValidator(_numbers)]
    return Annotated[hint, BeforeValidator(respell)] if listed or source else hint


def _respelt(value: object, words: Words) -> object:
    """A table that gives numbers has its words as keys."""
    if isinstance(value, list):
        return [_respelt(item, words) for item in value]
    if isinstance(value, dict):
        return words.keys_of(value, required=False)
    return words.respell(value) if isinstance(value, str) else value


def _numbers(value: object) -> object:
    for item in value.values() if isinstance(value, Mapping) else value if isinstance(value, list) else ():
        _numbers(item)
    return a_number(value)


def _read_effect(readers: dict[type, Reader], effect: object, context: object) -> Any:
    table = _DO.keys_of(effect, required=False) if isinstance(effect, dict) else {}
    if "do" not in table:
        raise ValueError('an effect is a table with a `do`, such as { do = "damage" }')
    do = _EFFECT_WORDS.require(table["do"])
    return readers[_EFFECTS[do]](table | {"do": do}, context)


def _parts(hint: Any) -> Iterator[Any]:
    yield hint
    for inner in typing.get_args(hint):
        yield from _parts(inner)


def _tables(hint: Any) -> Iterator[str]:
    return (part.table for part in _parts(hint) if isinstance(part, Link))
