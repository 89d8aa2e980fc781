"""The scenario format."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Annotated, Any, Self, TypeVar

from pydantic import (
    BaseModel,
    Field,
    ValidationError,
    model_validator,
)

from oldensim.content.files import explain
from oldensim.content.names import Words
from oldensim.engine.actions import VERBS, Action
from oldensim.engine.rulesets import DEFAULT_RULES
from oldensim.engine.state import MAX_COUNT
from oldensim.errors import BadInput
from oldensim.records.forms import (
    MAX_ACTIONS,
    MAX_ITEMS,
    MAX_RESULTS,
    MAX_STACKS,
    RANGE,
    RISING,
    TOP_LEVEL,
    Check,
    Count,
    Figure,
    Hex,
    Level,
    Mood,
    Name,
    Position,
    Roll,
    Rounds,
    Rules,
    Seed,
    Share,
    Shares,
    Slots,
    Small,
    Table,
    Target,
    Week,
    Whole,
    word,
)
from oldensim.records.heroes import Hero
from oldensim.records.seen import Sightings
from oldensim.speech import tr

_RESULTS = Field(max_length=MAX_RESULTS, fail_fast=True)


class FirstDice(Table):
    """Results that come before those that are held in the ordinary way."""

    roll: Annotated[list[Position], _RESULTS] = []
    luck: Annotated[list[bool], _RESULTS] = []
    morale: Annotated[list[bool], _RESULTS] = []
    pick: Annotated[list[Small], _RESULTS] = []


class FreshDice(Table):
    """A new seed in mid-battle: how a record keeps one of many endings of the same position."""

    after: Figure  # so many draws
    seed: Seed


class HeldDice(Table):
    first: FirstDice = Field(default_factory=FirstDice)
    roll: Roll = "random"
    luck: Check = "random"
    morale: Check = "random"
    fresh: Annotated[list[FreshDice], Field(max_length=MAX_ITEMS)] = []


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
        raise ValueError(tr("give either `spell` or `{key}`", key=key))
    if spell is None and level > 1:
        raise ValueError(tr("`level` goes with `spell`, not with `{key}`", key=key))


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
    turn: Annotated[str, word("turn", "ready", "waiting", "done")] = "ready"
    summoned: bool = False

    @classmethod
    def of(cls, creature: str, count: int, **keys: object) -> "Stack":
        return cls.model_validate({"creature": creature, "count": count} | keys)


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
    own_land: bool | None = None
    guards: Name | None = None
    variant: Level | None = None
    stacks: Annotated[list[Stack], Field(min_length=1, max_length=MAX_STACKS)] = []

    @model_validator(mode="after")
    def _has_stacks(self) -> Self:
        if self.guards is None and not self.stacks:
            raise ValueError(tr("give its `stacks`"))
        if self.guards is None and self.variant:
            raise ValueError(tr("`variant` goes with `guards`"))
        return self


class Damaged(Table):
    at: Hex
    hp: Figure


class Siege(Table):
    faction: Name | None = None
    fortification: Small | None = None
    upgrades: Annotated[list[Name], Field(max_length=MAX_ITEMS)] = []
    buildings: Small | None = None
    damaged: Annotated[list[Damaged], Field(max_length=MAX_ITEMS)] = []


class Scripted(Table):
    stack: Name | None = None
    do: Annotated[str, word("action", *VERBS)]
    name: Name | None = None
    target: Target | None = None
    at: Hex | None = None
    targets: Annotated[list[Target], Field(max_length=MAX_ITEMS)] = []
    origin: Hex | None = Field(None, alias="from")
    to: Hex | None = None
    path: Annotated[list[Hex], Field(max_length=MAX_ITEMS)] = []
    seen: Sightings = []
    hover: bool = False

    @model_validator(mode="after")
    def _only_hints(self) -> Self:
        if self.hover and not (self.seen and all(entry.kind == "hint" for entry in self.seen)):
            raise ValueError(
                tr("with `hover` nothing is played, so give the hint alone: seen = [{ range = [23, 42] }]")
            )
        return self

    def action(self) -> Action:
        """`target` with `at` is two picks: whom, then where."""
        targets = [each for each in (self.target, self.at, *self.targets) if each is not None]
        return Action(
            self.do, stack=self.stack, name=self.name, targets=targets, origin=self.origin, to=self.to, path=self.path
        )


class Scenario(Table):
    rules: Rules = DEFAULT_RULES
    arena: Name | None = None
    terrain: Name | None = None
    difficulty: Name | None = None
    week: Week | None = None
    astrology: Name | None = None
    siege: Siege | None = None
    obstacles: Annotated[list[Hex], Field(max_length=MAX_ITEMS)] | None = None
    seed: Seed | None = None
    dice: HeldDice = Field(default_factory=HeldDice)
    tactics: bool | None = None
    round: Rounds = 1
    round_limit: Rounds = 100
    left: Army
    right: Army
    actions: Annotated[list[Scripted], Field(max_length=MAX_ACTIONS, fail_fast=True)] = []
    seen: Sightings = []  # before the first action

    def sightings(self) -> int:
        """How many entries say what the game showed."""
        lists = [self.seen, *(line.seen for line in self.actions)]
        return sum(bool(entry.stated()) for entries in lists for entry in entries)

    @model_validator(mode="after")
    def _hints_have_actions(self) -> Self:
        if any(entry.kind == "hint" for entry in self.seen):
            raise ValueError(tr("seen: `range` alone is the hint for an action, so it belongs in that action's `seen`"))
        return self

    @model_validator(mode="after")
    def _rounds_agree(self) -> Self:
        if self.round > self.round_limit:
            raise ValueError(
                tr("round {round} is past the round_limit of {limit}", round=self.round, limit=self.round_limit)
            )
        if self.round > 1 and self.tactics:
            raise ValueError(tr("the tactics phase comes before round 1, and this is round {round}", round=self.round))
        return self

    @model_validator(mode="after")
    def _one_place(self) -> Self:
        if self.left.guards:
            raise ValueError(tr("guards defend, so `guards` belongs under [right]"))
        if self.siege and self.right.guards:
            raise ValueError(tr("the right side defends a town or a map object: give `siege` or `guards`, not both"))
        if self.siege and self.right.retreat:
            raise ValueError(tr("a town's defender cannot retreat, so leave out right.retreat"))
        if self.right.guards and self.right.hero:
            raise ValueError(tr("guards have no hero, so leave out right.hero"))
        if (self.difficulty or self.week) and (not self.right.guards or (self.right.stacks and not self.right.variant)):
            raise ValueError(tr("`difficulty` and `week` scale only `guards`, and never stated `stacks`"))
        return self


TOP_LEVEL.update(Scenario.model_fields)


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


def replacements(seed: object = None, rules: object = None) -> dict[str, Any]:
    """Those that are given, checked, under a scenario's keys."""
    return parse(Replacements, {"seed": seed, "rules": rules}).model_dump(exclude_none=True)


def action_of(data: object) -> Action:
    """From a line of a script, or a record's step."""
    return parse(Scripted, data).action()


def parse_scenario(data: dict[str, Any], damage_tags: Callable[[], Iterable[str]] | None = None) -> Scenario:
    """Few scenarios name a damage tag, so the tags are gathered only for one that does."""
    if damage_tags is None:
        return parse(Scenario, data)
    return parse(Scenario, data, cache(lambda: Words("damage tag", ["all", *sorted(damage_tags())])))
