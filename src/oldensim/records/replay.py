"""Reading a record, and playing it again step by step."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, model_validator

from oldensim.content.packs import check_links, parse_pack
from oldensim.content.schema.definitions import Pack
from oldensim.engine.rulesets import REVISION, RULE_SETS
from oldensim.engine.state import Event
from oldensim.errors import BadInput, IllegalAction, Mismatch, located, unknown
from oldensim.records.battle import Battle
from oldensim.records.forms import MAX_ACTIONS
from oldensim.records.heroes import EVERY_HERO
from oldensim.records.pinning import pin
from oldensim.records.record import FORMAT, VERSION, begin, checksum
from oldensim.records.scenario import Scripted, parse, parse_scenario
from oldensim.records.views import refuse_view
from oldensim.speech import tr
from oldensim.speech.joining import listed

_HEAD = ("format", "version", "rules", "content", "definitions", "start")


class Part(BaseModel):
    """Nobody types a record, so nothing in one is forgiven."""

    model_config = ConfigDict(extra="forbid", strict=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _no_more_keys(cls, value: object) -> object:
        """pydantic would gather a fault for each of a million."""
        if isinstance(value, dict) and len(value) > len(fields := cls.model_fields):
            raise ValueError(unknown("key", next(str(key) for key in value if key not in fields), fields))
        return value


class Identity(Part):
    set: str
    revision: int


class Opening(Part):
    events: Annotated[list[Event], Field(fail_fast=True)]
    draws: int
    checksum: str


class Step(Opening):
    action: dict[str, Any]  # unread until it is played: another revision may have other actions


class End(Part):
    steps: int
    outcome: str | None
    checksum: str


class Record(Part):
    format: str
    version: int
    rules: Identity
    content: str
    definitions: dict[str, Any]
    start: dict[str, Any]
    opening: Opening
    steps: Annotated[list[Step], Field(max_length=MAX_ACTIONS, fail_fast=True)]
    end: End

    def pack(self) -> Pack:
        pack = parse_pack(self.definitions, "definitions")
        check_links(pack, "definitions")
        if EVERY_HERO not in pack.passives:
            raise BadInput(tr("definitions: the passive {name!r} is missing", name=EVERY_HERO))
        return pack

    def has_current_rules(self) -> bool:
        return self.rules.set in RULE_SETS and self.rules.revision == REVISION


def is_record(data: dict[str, Any]) -> bool:
    return "format" in data or "steps" in data


def parse_record(data: dict[str, Any]) -> Record:
    refuse_view(data)
    if data.get("format") != FORMAT:
        raise BadInput(tr("not a record: `run --save` writes one"))
    if data.get("version") != VERSION:
        raise BadInput(
            tr(
                "the record has format version {found!r:.20}; this oldensim reads {version}",
                found=data.get("version"),
                version=VERSION,
            )
        )
    with located(tr("the record is damaged")):
        return parse(Record, data)


def replay(data: dict[str, Any]) -> Battle:
    """The battle at the record's end. Raises Mismatch at the first difference."""
    record = parse_record(data)
    if not record.has_current_rules():
        raise BadInput(
            tr(
                "recorded under rules {rules!r:.20} revision {revision}, and this is revision {current} of "
                "{rule_sets}: it can be watched (replay --watch), not verified or continued",
                rules=record.rules.set,
                revision=record.rules.revision,
                current=REVISION,
                rule_sets=listed(RULE_SETS),
            )
        )
    pack = record.pack()
    with located("start"):
        scenario = parse_scenario(record.start)
        if scenario.rules != record.rules.set:
            raise Mismatch(
                tr("it has rules {rules}, and the record says {stated}", rules=scenario.rules, stated=record.rules.set)
            )
        battle = begin(pin(scenario, pack, scenario.seed or 0), pack, record.content)
    seals = _Seals(data)
    _compare(tr("record::the start"), record.opening, battle.start.events, battle.draws)
    seals.check(tr("record::the start"), data["opening"])
    for number, step in enumerate(record.steps, 1):
        with located(tr("the record is damaged: steps[{number}].action", number=number)):
            line = parse(Scripted, step.action)
        where = tr(
            "step {number} ({action})", number=number, action=" ".join(filter(None, [line.stack, line.do, line.name]))
        )
        try:
            events = battle.apply(line.action())
        except IllegalAction as error:
            raise Mismatch(tr("{where}: the action is refused: {error}", where=where, error=error)) from None
        _compare(where, step, events, battle.draws)
        seals.check(where, data["steps"][number - 1])
    seals.check_end(record)
    if record.end.outcome != battle.outcome:
        raise Mismatch(
            tr(
                "the end: the record has outcome {recorded!r}, the replay {replayed!r}",
                recorded=record.end.outcome,
                replayed=battle.outcome,
            )
        )
    return battle


def check_seals(data: dict[str, Any]) -> Record:
    """That a record is as it was written, whatever rules it was played under."""
    record = parse_record(data)
    seals = _Seals(data)
    seals.check(tr("record::the start"), data["opening"])
    for number, step in enumerate(data["steps"], 1):
        seals.check(tr("step {number}", number=number), step)
    seals.check_end(record)
    return record


class _Seals:
    def __init__(self, data: dict[str, Any]) -> None:
        self.end = data["end"]
        self.previous = checksum("", {key: data[key] for key in _HEAD})

    def check(self, where: str, part: dict[str, Any]) -> None:
        self.previous = checksum(self.previous, {key: value for key, value in part.items() if key != "checksum"})
        if self.previous != part["checksum"]:
            raise Mismatch(tr("{where}: the checksum is wrong, so the record has been edited", where=where))

    def check_end(self, record: Record) -> None:
        if record.end.steps != len(record.steps):
            raise Mismatch(
                tr(
                    "the record is cut: it has {count} of its {steps} steps",
                    count=len(record.steps),
                    steps=record.end.steps,
                )
            )
        self.check(tr("record::the end"), self.end)


def _compare(where: str, recorded: Opening, events: list[Event], draws: int) -> None:
    for number, (old, new) in enumerate(zip(recorded.events, events, strict=False), 1):
        for key in new | old:
            if key not in old or key not in new or old[key] != new[key]:
                raise Mismatch(
                    tr(
                        "{where}, event {number} ({kind}): "
                        "the record has {key:.40} {recorded!r:.80}, the replay {replayed!r:.80}",
                        where=where,
                        number=number,
                        kind=new["type"],
                        key=key,
                        recorded=old.get(key),
                        replayed=new.get(key),
                    )
                )
    if len(recorded.events) != len(events):
        raise Mismatch(
            tr(
                "{where}: the record has {recorded} events, the replay {replayed}",
                where=where,
                recorded=len(recorded.events),
                replayed=len(events),
            )
        )
    if recorded.draws != draws:
        raise Mismatch(
            tr(
                "{where}: the record has used {recorded} draws, the replay {replayed}",
                where=where,
                recorded=recorded.draws,
                replayed=draws,
            )
        )
