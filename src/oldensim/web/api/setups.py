"""Where a scenario comes from, and where it goes: examples, typed text and TOML."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fastapi import APIRouter
from fastapi.responses import PlainTextResponse

from oldensim.content.describing.exporting import as_toml
from oldensim.content.files import read_table
from oldensim.errors import BadInput
from oldensim.records import typed
from oldensim.records.forms import MAX_ARMY
from oldensim.records.heroes import Hero
from oldensim.records.scenario import parse
from oldensim.speech import later, tr
from oldensim.web.api.stated import Asked, StatedScenario, scenario_of, tidied
from oldensim.web.api.tidying import tidy_hero, tidy_scenario
from oldensim.web.served import Served, Server

router = APIRouter(tags=["set-up"])
MAX_EXPORT = 2**17  # bytes of JSON; laying out TOML is slow
_FOLDER = Path(__file__).parent.with_name("examples")
_EXAMPLES = {
    "guards": (later("A hero meets guards"), later("A Temple army with two spells, against creatures with no hero.")),
    "heroes": (later("Two heroes"), later("Temple against Necropolis: seven stacks each, with skills and spells.")),
    "surrounded": (later("Surrounded"), later("30 to 50 Minotaurs in 3 to 5 stacks, drawn anew for each battle.")),
    "mid-battle": (later("In the thick of it"), later("Round 3, with losses, wounds, a status, a trap and a crystal.")),
    "utopia": (later("A Dragon Utopia"), later("The guards of a map object, in week 5 on the difficulty Deadly.")),
    "siege": (later("A siege"), later("Temple attacks a Necropolis town with walls, towers and a moat.")),
}


@dataclass(frozen=True)
class Example:
    id: str
    title: str
    about: str
    scenario: dict[str, Any] | None  # null if this content lacks something in it


class TypedText(Asked):
    text: str


@router.get("/examples")
def examples(served: Server) -> list[Example]:
    """Scenarios to start from."""
    return [Example(id, tr(title), tr(about), _example(served, id)) for id, (title, about) in _EXAMPLES.items()]


def _example(served: Served, id: str) -> dict[str, Any] | None:
    data = read_table(_FOLDER / f"{id}.toml")
    try:
        return tidied(served, data)
    except BadInput:
        return None


@router.post("/scenarios")
def tidy(served: Server, asked: StatedScenario) -> dict[str, Any]:
    """The same scenario with ids for its names. Nothing is kept."""
    return tidied(served, asked.scenario)


@router.post("/scenarios/toml", response_class=PlainTextResponse)
def toml(served: Server, asked: StatedScenario) -> str:
    """The scenario as a file."""
    if len(json.dumps(asked.scenario)) > MAX_EXPORT:
        raise BadInput(
            tr("a scenario of more than {most} KiB is not written as TOML; keep it as JSON", most=MAX_EXPORT >> 10)
        )
    return as_toml(tidy_scenario(scenario_of(served, asked.scenario), served.content.pack))


@router.post("/typed/army")
def typed_army(served: Server, asked: TypedText) -> list[dict[str, Any]]:
    """The stacks in a text such as "100 Reavers, 12 Phoenixes"."""
    stacks = typed.army(asked.text, served.content.pack, rough=True)
    if not 1 <= len(stacks) <= MAX_ARMY:
        raise BadInput(tr("an army has 1 to {most} stacks, not {count}", most=MAX_ARMY, count=len(stacks)))
    return stacks


@router.post("/typed/hero")
def typed_hero(served: Server, asked: TypedText) -> dict[str, Any]:
    """The hero in a text such as "attack 5, Expert Offense, Haste 2"."""
    pack = served.content.pack
    return tidy_hero(parse(Hero, typed.hero(asked.text, pack)), pack)
