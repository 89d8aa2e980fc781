"""A variant as a line of text, such as `riders.count=12; left.hero.artifacts+=Ogre's Club`."""

import re
import tomllib
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from oldensim.content.names import fold
from oldensim.engine.state import SIDES
from oldensim.errors import BadInput, unknown
from oldensim.records.scenario import Scenario
from oldensim.speech import tr

_CHANGE = re.compile(r"([^=]+?)\s*([+-]?=)(.*)", re.DOTALL)
_STEP = re.compile(r"([^\[\]]+?)\s*(?:\[(\d{1,6})\])?")
_MAX_LENGTH = 1000


@dataclass
class Terms:
    """A scenario, and what it is played with."""

    data: dict[str, Any]
    game: str | Path | None = None
    mods: list[Path] = field(default_factory=list)
    rules: str | None = None


def changed(terms: Terms, text: str) -> Terms:
    if len(text) > _MAX_LENGTH:
        raise BadInput(tr("longer than {most} characters; put the variant in a file of its own", most=_MAX_LENGTH))
    terms = deepcopy(terms)
    for part in text.strip().removesuffix(";").split(";"):
        match = _CHANGE.fullmatch(part.strip())
        if match is None or not match[3].strip():
            raise BadInput(tr("write KEY=VALUE, KEY+=NAME or KEY-=NAME, as in left_1.count=20 or rules=0.81"))
        path, how, value = match[1], match[2], match[3].strip()
        if fold(path) in ("game", "rules") and how == "=":
            setattr(terms, fold(path), value.strip("\"'"))
        elif fold(path) in ("mod", "mods") and how != "-=":
            terms.mods.append(Path(value.strip("\"'")))
        elif fold(path) == "seed":
            raise BadInput(tr("variants are played on the same seeds"))
        else:
            _apply(*_place(terms.data, path), how, _value(value))
    return terms


def _value(text: str) -> Any:
    """As in TOML, but a name needs no quotes."""
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        return text


def _key(table: dict[str, Any], typed: str) -> str:
    return next((key for key in table if fold(key) == fold(typed)), typed)


def _place(data: dict[str, Any], path: str) -> tuple[Any, Any]:
    """The table or list that holds the value, and its key or index there."""
    names = [name.strip() for name in path.split(".")]
    holder: Any = data
    if fold(names[0].partition("[")[0]) not in map(fold, Scenario.model_fields):
        holder = _stack(data, names.pop(0))
        if not names:
            raise BadInput(tr("say which key of the stack, as in {path}.count", path=path))
    key: Any = None
    for name in names:
        if key is not None:
            holder = holder.setdefault(key, {}) if isinstance(holder, dict) else holder[key]
        step = _STEP.fullmatch(name)
        if step is None or not isinstance(holder, dict):
            raise BadInput(
                tr(
                    "{path} leads nowhere: it has no {name!r}. An item of a list is written stacks[1]",
                    path=path,
                    name=name,
                )
            )
        key = _key(holder, step[1])
        if step[2] is not None:
            holder, key = holder.get(key), int(step[2]) - 1
            if not (isinstance(holder, list) and 0 <= key < len(holder)):
                raise BadInput(tr("{path} leads nowhere: it has no {name!r}. Items count from 1", path=path, name=name))
    return holder, key


def _stack(data: dict[str, Any], id: str) -> dict[str, Any]:
    """One with no id goes by its side and its place in the list."""
    stacks = {}
    for side in SIDES:
        army = data[_key(data, side)]
        listed = army.get(_key(army, "stacks")) if isinstance(army, dict) else None  # an earlier change may be at fault
        for number, stack in enumerate(listed if isinstance(listed, list) else [], 1):
            if isinstance(stack, dict):
                stacks[str(stack.get(_key(stack, "id")) or f"{side}_{number}")] = stack
    if _key(stacks, id) not in stacks:
        raise BadInput(unknown("stack or key", id, [*stacks, *Scenario.model_fields, "game", "mod"]))
    found: dict[str, Any] = stacks[_key(stacks, id)]
    return found


def _shifted(old: Any, by: int) -> int | list[int]:
    """A range moves as a whole."""
    if type(old) is int:
        return old + by
    if len(old) != 2 or any(type(end) is not int for end in old):
        raise BadInput(tr("the scenario states no number there to add to or take from; use ="))
    return [end + by for end in old]


def _apply(holder: Any, key: Any, how: str, value: Any) -> None:
    if how == "=":
        holder[key] = value
        return
    old = holder.setdefault(key, []) if isinstance(holder, dict) else holder[key]
    if type(value) is int and (type(old) is int or isinstance(old, list)):
        if fold(str(key)) == "at":
            raise BadInput(tr("a hex takes no sum; use ="))
        holder[key] = _shifted(old, value if how == "+=" else -value)
    elif not isinstance(old, list | dict):
        raise BadInput(tr("{how} takes a number for a number, or a name for a list; use =", how=how))
    elif how == "-=":
        gone = next((each for each in old if fold(str(each)) == fold(str(value))), None)
        if gone is None:
            raise BadInput(tr("{value!r} is not listed there, so it cannot be taken away", value=value))
        old.remove(gone) if isinstance(old, list) else old.pop(gone)
    elif isinstance(old, list):
        old += value if isinstance(value, list) else [value]
    else:
        old |= value if isinstance(value, dict) else {str(value): 1}
