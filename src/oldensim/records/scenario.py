"""The scenario format."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Annotated, Any, Self, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Discriminator,
    Field,
    Tag,
    ValidationError,
    ValidationInfo,
    model_validator,
)

from oldensim.content.files import a_number, explain
from oldensim.content.names import Words
from oldensim.content.schema.base import MAX_NUMBER
from oldensim.content.schema.stats import UNLIMITED
from oldensim.engine import board
from oldensim.engine.actions import VERBS, Action
from oldensim.engine.dice import MAX_SEED
from oldensim.engine.rulesets import DEFAULT_RULES, RULE_SETS
from oldensim.engine.state import MAX_COUNT
from oldensim.errors import BadInput

MAX_ARMY = 7
MAX_STACKS = 50  # of a side, with those summoned
MAX_NAME = 100
MAX_ROUNDS = 1000
MAX_ACTIONS = 100_000
MAX_ITEMS = 200  # in any other list


def _word(kind: str, *words: str) -> BeforeValidator:
    return BeforeValidator(Words(kind, words).require)


def _text_or_list(example: str) -> Discriminator:
    """Choosing the branch first keeps the other's complaint out of the message."""

    def branch(value: object) -> str | None:
        return "[text]" if isinstance(value, str) else "[list]" if isinstance(value, list | tuple) else None

    return Discriminator(branch, custom_error_type="shape", custom_error_message=f"should be {example}")


def _two_numbers(value: object) -> object:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise ValueError("a hex is written [column, row]")
    return value


def _on_board(spot: tuple[int, int]) -> tuple[int, int]:
    if board.cell_at(*spot) == board.NOWHERE:
        raise ValueError(f"{list(spot)} is off the board: rows run 0 to 10, columns 0 to 11, or to 12 on odd rows")
    return spot


def _as_range(value: object) -> object:
    if not isinstance(value, list | tuple):
        return value, value
    if len(value) != 2:
        raise ValueError("should be one number, or a range written [least, most]")
    return value


def _rising(ends: tuple[int, int]) -> tuple[int, int]:
    if ends[0] > ends[1]:
        raise ValueError(f"a range is written [least, most], not {list(ends)}")
    return ends


def _plain_text(text: str) -> str:
    text = " ".join(text.split())  # pasted text brings spaces of every kind
    if not text.isprintable():
        raise ValueError(f"{text!r} holds a control character")
    return text


def _with_levels(value: object) -> object:
    """A list of names means the first level of each."""
    return dict.fromkeys(map(str, value), 1) if isinstance(value, list) else value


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
Mood = Annotated[Whole, Field(ge=-99, le=99)]
Share = Annotated[float, Field(ge=-1000, le=1000, allow_inf_nan=False), NUMBER]
Position = Annotated[float, Field(ge=0, le=1, allow_inf_nan=False), NUMBER]
Seed = Annotated[Whole, Field(ge=0, le=MAX_SEED)]
Rules = Annotated[str, _word("rule set", *RULE_SETS)]
Slots = Annotated[Whole, Field(ge=1, le=MAX_ARMY)]
Hex = Annotated[tuple[Whole, Whole], BeforeValidator(_two_numbers), AfterValidator(_on_board)]
Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME), AfterValidator(_plain_text)]
Levels = Annotated[dict[Name, Level], Field(max_length=MAX_ITEMS), BeforeValidator(_with_levels)]
Shares = Annotated[dict[Name, Share], Field(max_length=MAX_ITEMS), BeforeValidator(_by_damage_tag)]
Target = Annotated[Annotated[Name, TEXT] | Annotated[Hex, LIST], _text_or_list("an id, or a hex written [column, row]")]
Roll = Annotated[
    Annotated[str, _word("roll", *ROLLS), TEXT] | Annotated[list[Position], Field(fail_fast=True), LIST],
    _text_or_list(f"{', '.join(map(repr, ROLLS))}, or a list of positions from 0 to 1"),
]
Check = Annotated[
    Annotated[str, _word("result", *CHECKS), TEXT] | Annotated[list[bool], Field(fail_fast=True), LIST],
    _text_or_list(f"{', '.join(map(repr, CHECKS))}, or a list of true and false"),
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
            if key not in _keys(cls).words and key in Scenario.model_fields:
                raise ValueError(f"the key {key!r} belongs at the top level: in TOML, above the first [table]")
        return _keys(cls).keys_of(value)


@cache
def _keys(table: type[Table]) -> Words:
    return Words("key", [field.alias or name for name, field in table.model_fields.items()])


class HeldDice(Table):
    roll: Roll = "random"
    luck: Check = "random"
    morale: Check = "random"


class Stats(Table):
    hp: Annotated[Figure, Field(ge=1)] | None = None
    attack: Figure | None = None
    defence: Figure | None = None
    damage: Annotated[tuple[Figure, Figure], RANGE, RISING] | None = None
    initiative: Figure | None = None
    speed: Small | None = None
    luck: Mood | None = None
    morale: Mood | None = None
    counters: Small | None = None
    armor_pen: Share | None = None
    attack_pen: Share | None = None
    dealt: Shares = {}
    taken: Shares = {}


def _check_source(key: str, named: str | None, spell: str | None, level: int) -> None:
    if (named is None) == (spell is None):
        raise ValueError(f"give either `spell` or `{key}`")
    if spell is None and level > 1:
        raise ValueError(f"`level` goes with `spell`, not with `{key}`")


class StatedStatus(Table):
    """A status by its own name, or by the spell that gives it."""

    status: Name | None = None
    spell: Name | None = None
    level: Level = 1
    rounds: Rounds | None = None  # this one included
    power: Figure | None = None
    charges: Small | None = None

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        _check_source("status", self.status, self.spell, self.level)
        return self


class Stack(Table):
    id: Name | None = None
    creature: Name | None = None
    count: Annotated[tuple[Count, Count], RANGE, RISING]
    split: Annotated[tuple[Slots, Slots], RANGE, RISING] = (1, 1)
    at: Hex | None = None
    stats: Stats | None = None
    lost: Annotated[Whole, Field(ge=0, le=MAX_COUNT)] = 0
    wounds: Figure = 0
    statuses: Annotated[list[StatedStatus], Field(max_length=MAX_ITEMS)] = []
    turn: Annotated[str, _word("turn", "ready", "waiting", "done")] = "ready"
    summoned: bool = False


class Hero(Table):
    name: Name | None = None
    level: Level | None = None
    attack: Small | None = None
    defence: Small | None = None
    spell_power: Small | None = None
    knowledge: Small | None = None
    luck: Mood | None = None
    morale: Mood | None = None
    mana: Figure | None = None
    skills: Levels = {}
    subskills: Annotated[list[Name], Field(max_length=MAX_ITEMS)] = []
    spells: Levels = {}
    artifacts: Levels = {}


class Placed(Table):
    """A trap or object, by its own name or by the spell that makes it."""

    spell: Name | None = None
    level: Level = 1
    object: Name | None = None
    at: Hex
    rounds: Rounds | None = None
    power: Figure | None = None

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        _check_source("object", self.object, self.spell, self.level)
        return self


class Army(Table):
    hero: Hero | None = None
    focus: Small | None = None
    retreat: bool = False
    tactics: bool | None = None
    traps: Annotated[list[Placed], Field(max_length=MAX_ITEMS)] = []
    objects: Annotated[list[Placed], Field(max_length=MAX_ITEMS)] = []
    stacks: Annotated[list[Stack], Field(min_length=1, max_length=MAX_STACKS)]


class Scripted(Table):
    stack: Name | None = None
    do: Annotated[str, _word("action", *VERBS)]
    name: Name | None = None
    target: Target | None = None
    at: Hex | None = None
    targets: Annotated[list[Target], Field(max_length=MAX_ITEMS)] = []
    origin: Hex | None = Field(None, alias="from")
    to: Hex | None = None
    path: Annotated[list[Hex], Field(max_length=MAX_ITEMS)] = []

    def action(self) -> Action:
        """`target` with `at` is two picks: whom, then where."""
        targets = [each for each in (self.target, self.at, *self.targets) if each is not None]
        return Action(
            self.do, stack=self.stack, name=self.name, targets=targets, origin=self.origin, to=self.to, path=self.path
        )


class Scenario(Table):
    rules: Rules = DEFAULT_RULES
    arena: Name = "open"
    obstacles: Annotated[list[Hex], Field(max_length=MAX_ITEMS)] | None = None
    seed: Seed | None = None
    dice: HeldDice = Field(default_factory=HeldDice)
    tactics: bool | None = None
    round: Rounds = 1
    round_limit: Rounds = 100
    left: Army
    right: Army
    actions: Annotated[list[Scripted], Field(max_length=MAX_ACTIONS, fail_fast=True)] = []

    @model_validator(mode="after")
    def _rounds_agree(self) -> Self:
        if self.round > self.round_limit:
            raise ValueError(f"round {self.round} is past the round_limit of {self.round_limit}")
        if self.round > 1 and self.tactics:
            raise ValueError(f"the tactics phase comes before round 1, and this is round {self.round}")
        return self


class Replacements(Table):
    """What a caller may give in place of a scenario's own."""

    seed: Seed | None = None
    rules: Rules | None = None


Parsed = TypeVar("Parsed", bound=BaseModel)


def parse(table: type[Parsed], data: object, context: object = None) -> Parsed:
    try:
        return table.model_validate(data, context=context)
    except ValidationError as error:
        raise BadInput(explain(error)) from None


def parse_scenario(data: dict[str, Any], damage_tags: Callable[[], Iterable[str]] | None = None) -> Scenario:
    """Few scenarios name a damage tag, so the tags are gathered only for one that does."""
    if damage_tags is None:
        return parse(Scenario, data)
    return parse(Scenario, data, cache(lambda: Words("damage tag", ["all", *sorted(damage_tags())])))
