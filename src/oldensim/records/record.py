"""The record format: writing it."""

import hashlib
import json
import os
import secrets
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from oldensim.content.packs import to_data, used_by
from oldensim.content.schema.definitions import Pack
from oldensim.engine.actions import describe
from oldensim.engine.match import Match
from oldensim.engine.rulesets import REVISION
from oldensim.engine.state import Choice, Event, State
from oldensim.errors import BadInput
from oldensim.records.pinning import roots
from oldensim.records.scenario import Scenario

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

    def record(self, choices: list[Choice]) -> dict[str, Any]:
        """History is only the choices; playing them again gives the events."""
        head = {
            "format": FORMAT,
            "version": VERSION,
            "rules": {"set": self.scenario.rules, "revision": REVISION},
            "content": self.content,
            "definitions": to_data(used_by(self.pack, roots(self.scenario, self.pack))),
            "start": self.scenario.model_dump(mode="json", exclude_defaults=True) | {"rules": self.scenario.rules},
        }
        match = Match(self.state.clone())
        last = opening = sealed(checksum("", head), {"events": self.events, "draws": match.draws})
        steps = []
        for choice in choices:
            action = describe(match.state, choice).to_json()
            events = match.perform(choice)
            last = sealed(last["checksum"], {"action": action, "events": events, "draws": match.draws})
            steps.append(last)
        end = sealed(last["checksum"], {"steps": len(steps), "outcome": match.outcome})
        return head | {"opening": opening, "steps": steps, "end": end}

    def save(self, choices: list[Choice], path: Path) -> None:
        write_whole(path, _a_step_a_line(self.record(choices)))


def _a_step_a_line(record: dict[str, Any]) -> str:
    def text(value: object) -> str:
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))

    parts = {key: text(value) for key, value in record.items() if key != "steps"}
    parts["steps"] = "[\n" + ",\n".join(map(text, record["steps"])) + "\n]"
    return "{\n" + ",\n".join(f'"{key}": {parts[key]}' for key in record) + "\n}\n"


def write_whole(path: Path, text: str) -> None:
    target = path.resolve()
    if target.exists() and not target.is_file():
        raise BadInput(f"{path}: cannot be written: it is not a file")
    draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("x", encoding="utf-8", newline="\n") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise BadInput(f"{path}: cannot be written: {error.strerror}") from None
    finally:
        with suppress(OSError):
            draft.unlink()
