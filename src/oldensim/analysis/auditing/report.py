"""The report that a player sends in: the scenario pinned to ids, under the findings."""

from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version
from typing import Any

from oldensim.content.describing.exporting import as_toml, comment
from oldensim.content.names import Words
from oldensim.engine.rulesets import REVISION
from oldensim.errors import BadInput
from oldensim.records.following.search import Followed
from oldensim.records.scenario import Scripted
from oldensim.records.script import ids_of

_NAMING = ("stack", "source", "target", "targets")


def report(followed: Followed, content: str, findings: list[str]) -> str:
    start, scenario = followed.script.start, followed.script.scenario
    head = [
        "A report from `oldensim audit`: what the real game showed, against the rules.",
        f"Program: oldensim {_version()}",
        f"Rules: {start.rules}, revision {REVISION}",
        f"Content: {content}",
        "Game version (please add it):",
        *findings,
    ]
    state = followed.steps[-1].state
    ids = Words("id", ids_of(state) if state else [])
    data = {"rules": start.rules} | start.model_copy(update={"seen": scenario.seen}).model_dump(
        mode="json", exclude_defaults=True
    )
    names = {step.number: step.action.name for step in followed.steps if step.action}
    lines = [_line(line, names.get(number)) for number, line in enumerate(scenario.actions, 1)]
    return "".join(map(comment, head)) + "\n" + as_toml(_with_ids(data | {"actions": lines}, ids))


def _version() -> str:
    try:
        return version("oldensim")
    except PackageNotFoundError:
        return "of an unknown version"


def _line(line: Scripted, name: str | None) -> dict[str, Any]:
    """It keeps to what the player stated: a route or a turn that the rules chose was not seen."""
    return line.model_dump(mode="json", exclude_defaults=True, by_alias=True) | ({"name": name} if name else {})


def _with_ids(value: Any, ids: Words, key: str = "") -> Any:
    if isinstance(value, dict):
        return {key: _with_ids(item, ids, key) for key, item in value.items()}
    if isinstance(value, list):
        single = key in ("count", "damage") and len(value) == 2 and value[0] == value[1]
        return value[0] if single else [_with_ids(item, ids, key) for item in value]
    with suppress(BadInput):  # past the objection, an id may be of anything
        return ids.respell(value) if key in _NAMING and isinstance(value, str) else value
    return value
