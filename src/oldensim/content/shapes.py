"""The schema as pydantic sees it.

mypyc erases the literals, unions and bounds from a compiled class's annotations. So they are read from the
schema's source, and each class gets a shape that validates a table and hands it to the real class.
"""

import ast
import dataclasses
import operator
import typing
from collections.abc import Iterator, Mapping
from functools import cache, partial, reduce
from pathlib import Path
from typing import Annotated, Any, Literal, NotRequired

from pydantic import (
    AfterValidator,
    BeforeValidator,
    ConfigDict,
    Discriminator,
    Tag,
    TypeAdapter,
    ValidationInfo,
    with_config,
)
from typing_extensions import TypedDict

from oldensim.content.files import a_number
from oldensim.content.names import Words
from oldensim.content.schema import abilities, definitions, effects, modifiers, selection
from oldensim.content.schema.base import Link
from oldensim.content.schema.stats import FLAGS, STATS

_MODULES = (selection, effects, abilities, modifiers, definitions)  # each uses only those before it
_SHORTHAND = {"Who": "side", "Amount": "base"}  # the field that a bare value stands for
_EFFECTS: dict[str, type] = {kind.__name__.lower(): kind for kind in typing.get_args(effects.AnyEffect)}
_EFFECT_WORDS = Words("effect", _EFFECTS)
_CONFIG = ConfigDict(extra="forbid", str_max_length=200)  # with a limit, pydantic also refuses broken Unicode
_DO = Words("key", ["do"])

# The schema types these fields as plain text, so their words are listed here.
_LISTED = dict.fromkeys(["stats", "add", "percent", "override", "source", "target"], Words("stat", STATS))
_LISTED["flags"] = Words("flag", FLAGS)
TAG_FIELDS = ("tags", "tag", "do", "sign", "faction", "school", "dealt", "taken")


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
    fields = {name: _forgiving(real, name, hint) for name, hint in hints.items()}
    table = with_config(_CONFIG)(typing.cast(Any, TypedDict)(real.__name__, fields))
    check = BeforeValidator(partial(_as_table, keys=Words("key", hints), shorthand=_SHORTHAND.get(real.__name__)))
    return Annotated[table, check, AfterValidator(lambda fields: real(**fields))]


def _as_table(value: object, *, keys: Words, shorthand: str | None) -> object:
    if isinstance(value, dict):
        return keys.keys_of(value)
    return {shorthand: value} if shorthand else value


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


def _any_effect(by_name: dict[str, Any]) -> Any:
    choices = [Annotated[by_name[kind.__name__], Tag(do)] for do, kind in _EFFECTS.items()]
    return Annotated[reduce(operator.or_, choices), Discriminator(_do), BeforeValidator(_known_effect)]


def _do(effect: dict[str, Any]) -> str:
    return str(effect["do"])


def _known_effect(effect: object) -> object:
    table = _DO.keys_of(effect, required=False) if isinstance(effect, dict) else {}
    if "do" not in table:
        raise ValueError('an effect is a table with a `do`, such as { do = "damage" }')
    return table | {"do": _EFFECT_WORDS.require(table["do"])}


def _parts(hint: Any) -> Iterator[Any]:
    yield hint
    for inner in typing.get_args(hint):
        yield from _parts(inner)


def _tables(hint: Any) -> Iterator[str]:
    return (part.table for part in _parts(hint) if isinstance(part, Link))
