"""The values and tables that a scenario is made of, as people type them."""

from functools import cache
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Discriminator,
    Field,
    Tag,
    ValidationInfo,
    model_validator,
)

from oldensim.content.files import a_number
from oldensim.content.names import Words
from oldensim.content.schema.base import MAX_NUMBER
from oldensim.content.schema.stats import UNLIMITED
from oldensim.engine import board
from oldensim.engine.dice import MAX_SEED
from oldensim.engine.rulesets import RULE_SETS
from oldensim.engine.state import MAX_COUNT
from oldensim.speech import later, tr

MAX_ARMY = 7
MAX_STACKS = 50  # of a side, with those summoned
MAX_NAME = 100
MAX_ROUNDS = 1000
MAX_ACTIONS = 100_000
MAX_RESULTS = 1_000_000  # of one kind, in [dice.first]
MAX_ITEMS = 200  # in any other list
TOP_LEVEL: set[str] = set()  # the keys of a whole scenario


def word(kind: str, *words: str) -> BeforeValidator:
    return BeforeValidator(Words(kind, words).require)


def _text_or_list(text: str) -> Discriminator:
    """Choosing the branch first keeps the other's complaint out of the message."""

    def branch(value: object) -> str | None:
        return "[text]" if isinstance(value, str) else "[list]" if isinstance(value, list | tuple) else None

    return Discriminator(branch, custom_error_type="shape", custom_error_message=text)


def _two_numbers(value: object) -> object:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise ValueError(tr("a hex is written [column, row]"))
    return value


def _on_board(spot: tuple[int, int]) -> tuple[int, int]:
    if board.cell_at(*spot) == board.NOWHERE:
        raise ValueError(
            tr("{hex} is off the board: rows run 0 to 10, columns 0 to 11, or to 12 on odd rows", hex=list(spot))
        )
    return spot


def _as_range(value: object) -> object:
    if not isinstance(value, list | tuple):
        return value, value
    if len(value) != 2:
        raise ValueError(tr("should be one number, or a range written [least, most]"))
    return value


def as_numbers(table: dict[str, Any], *keys: str) -> dict[str, Any]:
    """For writing a table back: of these keys, each range of one number is that number."""
    return table | {key: table[key][0] for key in keys if key in table and table[key][0] == table[key][1]}


def _rising(ends: tuple[int, int]) -> tuple[int, int]:
    if ends[0] > ends[1]:
        raise ValueError(tr("a range is written [least, most], not {ends}", ends=list(ends)))
    return ends


def _plain_text(text: str) -> str:
    text = " ".join(text.split())  # pasted text brings spaces of every kind
    if not text.isprintable():
        raise ValueError(tr("{text!r} holds a control character", text=text))
    return text


def _with_levels(value: object) -> object:
    """A list of names means the first level of each."""
    return dict.fromkeys(map(str, value), 1) if isinstance(value, list) else value


def _not_a_name(value: object) -> object:
    if isinstance(value, str) and not value.strip().isdigit():
        raise ValueError(tr("should be the week's number, from 1; a named week or month goes in `astrology`"))
    return value


def _by_damage_tag(shares: object, info: ValidationInfo) -> object:
    """A misspelt tag would silently change nothing."""
    if not (isinstance(shares, dict) and shares and info.context):
        return shares
    return info.context().keys_of(shares)


ROLLS = {"random": -1.0, "min": 0.0, "mid": 0.5, "max": 1.0}
CHECKS = {"random": -1.0, "never": 0.0, "always": 1.0}

TEXT, LIST = Tag("[text]"), Tag("[list]")
NUMBER = BeforeValidator(a_number)
Whole = Annotated[int, NUMBER]
Count = Annotated[Whole, Field(ge=1, le=MAX_COUNT)]
Figure = Annotated[Whole, Field(ge=0, le=MAX_NUMBER)]
Small = Annotated[Whole, Field(ge=0, le=UNLIMITED)]
Level = Annotated[Whole, Field(ge=1, le=99)]
Rounds = Annotated[Whole, Field(ge=1, le=MAX_ROUNDS)]
Week = Annotated[Whole, Field(ge=1, le=UNLIMITED), BeforeValidator(_not_a_name)]
Mood = Annotated[Whole, Field(ge=-99, le=99)]
Share = Annotated[float, Field(ge=-1000, le=1000, allow_inf_nan=False), NUMBER]
Position = Annotated[float, Field(ge=0, le=1, allow_inf_nan=False), NUMBER]
Seed = Annotated[Whole, Field(ge=0, le=MAX_SEED)]
Rules = Annotated[str, word("rule set", *RULE_SETS)]
Slots = Annotated[Whole, Field(ge=1, le=MAX_ARMY)]
Hex = Annotated[tuple[Whole, Whole], BeforeValidator(_two_numbers), AfterValidator(_on_board)]
Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME), AfterValidator(_plain_text)]
Levels = Annotated[
    dict[Name, Annotated[Small, Field(ge=1)]], Field(max_length=MAX_ITEMS), BeforeValidator(_with_levels)
]
Shares = Annotated[dict[Name, Share], Field(max_length=MAX_ITEMS), BeforeValidator(_by_damage_tag)]
Target = Annotated[
    Annotated[Name, TEXT] | Annotated[Hex, LIST],
    _text_or_list(later("should be an id, or a hex written [column, row]")),
]
Roll = Annotated[
    Annotated[str, word("roll", *ROLLS), TEXT] | Annotated[list[Position], Field(fail_fast=True), LIST],
    _text_or_list(later("should be 'random', 'min', 'mid', 'max', or a list of positions from 0 to 1")),
]
Check = Annotated[
    Annotated[str, word("result", *CHECKS), TEXT] | Annotated[list[bool], Field(fail_fast=True), LIST],
    _text_or_list(later("should be 'random', 'never', 'always', or a list of true and false")),
]
RANGE = BeforeValidator(_as_range)
RISING = AfterValidator(_rising)


class Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, value: object) -> object:
        if not isinstance(value, dict):
            return value
        for key in value:
            if key not in _keys(cls).words and key in TOP_LEVEL:
                raise ValueError(
                    tr("the key {key!r} belongs at the top level: in TOML, above the first [table]", key=key)
                )
        return _keys(cls).keys_of(value)


@cache
def _keys(table: type[Table]) -> Words:
    return Words("key", [field.alias or name for name, field in table.model_fields.items()])
