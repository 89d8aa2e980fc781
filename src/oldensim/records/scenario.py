"""The scenario format."""

from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from oldensim.content.files import explain
from oldensim.content.schema.base import MAX_NUMBER
from oldensim.content.schema.stats import UNLIMITED
from oldensim.content.shapes import known_keys
from oldensim.engine import board
from oldensim.engine.actions import VERBS, Action
from oldensim.engine.dice import MAX_SEED
from oldensim.engine.rulesets import DEFAULT_RULES, RULE_SETS
from oldensim.engine.state import MAX_COUNT
from oldensim.errors import BadInput, unknown

MAX_ARMY = 7
MAX_ROUNDS = 1000
MAX_ACTIONS = 100_000
MAX_ITEMS = 200  # in any other list


def _a_number(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError(f"should be a number, not {str(value).lower()}")
    return value


def _word(kind: str, *words: str) -> BeforeValidator:
    def check(value: object) -> str:
        word = str(value).strip().lower()
        if word not in words:
            raise ValueError(unknown(kind, word, words))
        return word

    return BeforeValidator(check)


def _two_numbers(value: object) -> object:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise ValueError("a hex is written [column, row]")
    return value


def _on_board(spot: tuple[int, int]) -> tuple[int, int]:
    if board.cell_at(*spot) == board.NOWHERE:
        raise ValueError(f"{list(spot)} is off the board: rows run 0 to 10, columns 0 to 11, or to 12 on odd rows")
    return spot


def _as_range(value: object) -> object:
    return value if isinstance(value, list | tuple) else (value, value)


def _rising(ends: tuple[int, int]) -> tuple[int, int]:
    if ends[0] > ends[1]:
        raise ValueError(f"a range is written [least, most], not {list(ends)}")
    return ends


def _plain_text(text: str) -> str:
    if not text.isprintable():
        raise ValueError(f"{text!r} holds a control character")
    return text


def _with_levels(value: object) -> object:
    """A list of names means the first level of each."""
    return dict.fromkeys(map(str, value), 1) if isinstance(value, list) else value


def _held(value: object, words: dict[str, float], results: type[float], example: str) -> object:
    if isinstance(value, str) and value.strip().lower() in words:
        return value.strip().lower()
    if isinstance(value, list) and all(isinstance(each, results | int) and 0 <= each <= 1 for each in value):
        return [results(each) for each in value]
    raise ValueError(f"should be {', '.join(map(repr, words))}, or a list of {example}")


ROLLS = {"random": -1.0, "min": 0.0, "mid": 0.5, "max": 1.0}
CHECKS = {"random": -1.0, "never": 0.0, "always": 1.0}

Whole = Annotated[int, BeforeValidator(_a_number)]
Count = Annotated[Whole, Field(ge=1, le=MAX_COUNT)]
Figure = Annotated[Whole, Field(ge=0, le=MAX_NUMBER)]
Small = Annotated[Whole, Field(ge=0, le=UNLIMITED)]
Level = Annotated[Whole, Field(ge=1, le=99)]
Rounds = Annotated[Whole, Field(ge=1, le=MAX_ROUNDS)]
Mood = Annotated[Whole, Field(ge=-99, le=99)]
Share = Annotated[float, Field(ge=-1000, le=1000), BeforeValidator(_a_number)]
Slots = Annotated[Whole, Field(ge=1, le=MAX_ARMY)]
Hex = Annotated[tuple[Whole, Whole], BeforeValidator(_two_numbers), AfterValidator(_on_board)]
Name = Annotated[str, Field(min_length=1, max_length=100), AfterValidator(_plain_text)]
Levels = Annotated[dict[Name, Level], Field(max_length=MAX_ITEMS), BeforeValidator(_with_levels)]
Roll = Annotated[str | list[float], BeforeValidator(lambda value: _held(value, ROLLS, float, "positions from 0 to 1"))]
Check = Annotated[str | list[bool], BeforeValidator(lambda value: _held(value, CHECKS, bool, "true and false"))]
RANGE = BeforeValidator(_as_range)
RISING = AfterValidator(_rising)


class Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, value: object) -> object:
        return known_keys(value, keys=[field.alias or name for name, field in cls.model_fields.items()])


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
    dealt: dict[Name, Share] = {}
    taken: dict[Name, Share] = {}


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
        if (self.status is None) == (self.spell is None):
            raise ValueError("give either `status` or `spell`")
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
        if (self.object is None) == (self.spell is None):
            raise ValueError("give either `spell` or `object`")
        return self


class Army(Table):
    hero: Hero | None = None
    focus: Small | None = None
    retreat: bool = False
    traps: Annotated[list[Placed], Field(max_length=MAX_ITEMS)] = []
    objects: Annotated[list[Placed], Field(max_length=MAX_ITEMS)] = []
    stacks: Annotated[list[Stack], Field(min_length=1, max_length=50)]


def _id_or_hex(value: object) -> object:
    if not isinstance(value, str) and not (isinstance(value, list) and [type(each) for each in value] == [int, int]):
        raise ValueError("a target is a stack's id, or a hex written [column, row]")
    return value


Target = Annotated[Name | tuple[int, int], BeforeValidator(_id_or_hex)]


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
    rules: Annotated[str, _word("rule set", *RULE_SETS)] = DEFAULT_RULES
    arena: Name = "open"
    obstacles: Annotated[list[Hex], Field(max_length=MAX_ITEMS)] | None = None
    seed: Annotated[Whole, Field(ge=0, le=MAX_SEED)] | None = None
    dice: HeldDice = Field(default_factory=HeldDice)
    tactics: bool | None = None
    round: Rounds = 1
    round_limit: Rounds = 100
    left: Army
    right: Army
    actions: Annotated[list[Scripted], Field(max_length=MAX_ACTIONS)] = []

    @model_validator(mode="after")
    def _rounds_agree(self) -> Self:
        if self.round > self.round_limit:
            raise ValueError(f"round {self.round} is past the round_limit of {self.round_limit}")
        if self.round > 1 and self.tactics:
            raise ValueError(f"the tactics phase comes before round 1, and this is round {self.round}")
        return self


def parse_scenario(data: dict[str, Any]) -> Scenario:
    try:
        return Scenario.model_validate(data)
    except ValidationError as error:
        raise BadInput(explain(error)) from None
