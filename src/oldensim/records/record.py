"""The record format: writing it."""

import hashlib
import json
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from oldensim.content.files import MAX_BYTES, has_too_many_brackets, write_whole
from oldensim.content.game.installs import check_outside_game
from oldensim.content.packs import to_data, used_by
from oldensim.content.schema.definitions import Pack
from oldensim.engine.actions import describe
from oldensim.engine.rulesets import REVISION
from oldensim.engine.state import Choice, Event, State
from oldensim.errors import BadInput
from oldensim.records.battle import Battle
from oldensim.records.forms import MAX_ACTIONS
from oldensim.records.match import Match, side_index
from oldensim.records.opening import open_battle
from oldensim.records.pinning import roots
from oldensim.records.scenario import Scenario
from oldensim.speech import tr

FORMAT = "oldensim-record"
VERSION = 1


def checksum(previous: str, data: object) -> str:
    """Each covers the one before, so nothing can be changed, dropped or moved unnoticed."""
    text = previous + json.dumps(data, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def sealed(previous: str, part: dict[str, Any]) -> dict[str, Any]:
    return part | {"checksum": checksum(previous, part)}


@dataclass(frozen=True)
class Start:
    """How a battle began."""

    scenario: Scenario  # pinned
    pack: Pack
    content: str  # what the pack was made from, in words
    state: State  # never played on
    events: list[Event]

    def steps(self, choices: list[Choice]) -> Iterator[dict[str, Any]]:
        """History is only the choices; playing them again gives the events."""
        match = Match(self.state.clone())
        for choice in choices:
            action = describe(match.state, choice).to_json()
            yield {"action": action, "events": match.perform(choice), "draws": match.draws}

    def seen_by(self, side: str, choices: list[Choice]) -> list[Event]:
        """The public form of every event. The opening is played again too, to be seen."""
        events = open_battle(self.scenario, self.pack, side_index(side))[1]
        match = Match(self.state.clone())
        return events + [event for choice in choices for event in match.perform(choice, side)]

    def used(self) -> Pack:
        """The definitions that the battle can reach."""
        return used_by(self.pack, roots(self.scenario, self.pack))

    def head(self) -> dict[str, Any]:
        """What a record holds before its events."""
        return {
            "format": FORMAT,
            "version": VERSION,
            "rules": {"set": self.scenario.rules, "revision": REVISION},
            "content": self.content,
            "definitions": to_data(self.used()),
            "start": self.scenario.model_dump(mode="json", exclude_defaults=True) | {"rules": self.scenario.rules},
        }

    def record(self, choices: list[Choice], outcome: str | None) -> dict[str, Any]:
        head = self.head()
        last = opening = sealed(checksum("", head), {"events": deepcopy(self.events), "draws": self.state.dice.draws})
        steps = [last := sealed(last["checksum"], step) for step in self.steps(choices)]
        end = sealed(last["checksum"], {"steps": len(steps), "outcome": outcome})
        return head | {"opening": opening, "steps": steps, "end": end}

    def save(self, choices: list[Choice], outcome: str | None, path: Path) -> None:
        write_record(self.record(choices, outcome), path)


def begin(pinned: Scenario, pack: Pack, content: str) -> Battle:
    """The battle before its first action."""
    state, events = open_battle(pinned, pack)
    return Battle(state.clone(), Start(pinned, pack, content, state, events))


def write_record(record: dict[str, Any], path: Path) -> None:
    raw = encoded(record)
    if len(record["steps"]) > MAX_ACTIONS or len(raw) > MAX_BYTES or has_too_many_brackets(raw):
        raise BadInput(
            tr(
                "{path}: not written: a record holds at most {steps} steps and {most} MiB",
                path=path,
                steps=MAX_ACTIONS,
                most=MAX_BYTES >> 20,
            )
        )
    check_outside_game(path)
    write_whole(path, raw)


def encoded(record: dict[str, Any]) -> bytes:
    # A pack's file name may not be valid Unicode. It then gets the escapes that JSON reads back.
    return _a_step_a_line(record).encode(errors="backslashreplace")


def _a_step_a_line(record: dict[str, Any]) -> str:
    def text(value: object) -> str:
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))

    parts = {key: text(value) for key, value in record.items() if key != "steps"}
    parts["steps"] = "[\n" + ",\n".join(map(text, record["steps"])) + "\n]"
    return "{\n" + ",\n".join(f'"{key}": {parts[key]}' for key in record) + "\n}\n"
