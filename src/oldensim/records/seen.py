"""What the real game showed, as a scenario states it."""

import re
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, PlainValidator, model_validator

from oldensim.content.names import Words, fold
from oldensim.records.forms import MAX_ITEMS, RANGE, RISING, Hex, Name, Table, Target, Whole, word
from oldensim.speech import tr

CAUSES = (
    *("strike", "preemptive", "counter", "assist", "extra", "overwatch", "berserk"),
    *("spell", "ability", "trap", "reflect", "effect"),
)
MAX_SEEN = 5 * MAX_ITEMS  # one spell can hit every stack several times
_MOODS: dict[str, bool | str] = {"good": "good", "high": "good", "positive": "good", "true": True, "yes": True}
_MOODS |= {"bad": "bad", "low": "bad", "negative": "bad", "false": False, "no": False, "none": False}
_KEYS = {
    "packet": ("damage", "killed", "lucky", "unlucky", "range", "target", "source", "cause"),
    "morale": ("morale", "stack"),
    "stack": ("stack", "at", "count", "hp"),
}


def _mood(value: object) -> bool | str:
    if fold(str(value)) not in _MOODS:
        Words("morale event", ["good", "bad", "true", "false"]).require(value)
    return _MOODS[fold(str(value))]


def _as_shown(value: object) -> object:
    """The game writes a range with a dash."""
    return re.split("[-–—~]|\\.\\.", value) if isinstance(value, str) and not value.strip().isdigit() else value


Amount = Annotated[Whole, Field(ge=0, le=10**15)]


class Seen(Table):
    """A packet, a hint, a morale event, or a stack after the action."""

    stack: Name | None = None
    cause: Annotated[str, word("cause", *CAUSES)] | None = None
    source: Name | None = None
    target: Target | None = None
    damage: Amount | None = None
    killed: Amount | None = None
    lucky: bool | None = None
    unlucky: bool | None = None
    range: Annotated[tuple[Amount, Amount], RANGE, BeforeValidator(_as_shown), RISING] | None = None
    morale: Annotated[Any, PlainValidator(_mood)] | None = None  # "good", "bad", True for either, or False
    at: Hex | None = None
    count: Amount | None = None
    hp: Amount | None = None

    def stated(self) -> dict[str, Any]:
        return {key: value for key in type(self).model_fields if (value := getattr(self, key)) is not None}

    @cached_property
    def kind(self) -> Literal["packet", "hint", "morale", "stack"]:
        if self.morale is not None:
            return "morale"
        if self.stack is not None:
            return "stack"
        return "hint" if list(self.stated()) == ["range"] else "packet"

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        keys = list(self.stated())
        if keys == ["stack"]:
            raise ValueError(tr("say what was seen of the stack: `at`, `count`, `hp` or `morale`"))
        if self.kind == "stack" and (stray := [key for key in keys if key in _KEYS["packet"]]):
            raise ValueError(
                tr("`{key}` is of a packet, which names its stacks with `target` and `source`", key=stray[0])
            )
        for key in keys:
            if self.kind == "morale" and key not in _KEYS["morale"]:
                raise ValueError(tr("`morale` needs an entry of its own, without `{key}`", key=key))
            if self.kind == "packet" and key not in _KEYS["packet"]:
                raise ValueError(
                    tr('`{key}` goes in an entry of its own with `stack`: {{ stack = "id", {key} = ... }}', key=key)
                )
        if self.lucky and self.unlucky:
            raise ValueError(tr("a packet cannot be both `lucky` and `unlucky`"))
        return self

    def allows(self, luck: int) -> bool:
        """`luck` is 1 for lucky, -1 for unlucky, or 0."""
        return self.lucky in (None, luck > 0) and self.unlucky in (None, luck < 0)


def _as_entries(value: object) -> object:
    """One entry needs no list, and a bare number is a packet's damage."""
    entries = value if isinstance(value, list | tuple) else [value]
    return [{"damage": entry} if isinstance(entry, int | float | str) else entry for entry in entries]


Sightings = Annotated[list[Seen], Field(max_length=MAX_SEEN, fail_fast=True), BeforeValidator(_as_entries)]
