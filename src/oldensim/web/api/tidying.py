"""A scenario as the page edits it: only what was stated, with ids for names, and one number for a range of one."""

from typing import Any

from oldensim.content.names import find
from oldensim.content.schema.definitions import Pack
from oldensim.engine.dice import Dice
from oldensim.engine.state import SIDES
from oldensim.errors import located
from oldensim.records.forms import Table, as_numbers
from oldensim.records.heroes import Hero, pin_hero
from oldensim.records.places import row_of
from oldensim.records.scenario import Scenario, Stack
from oldensim.records.siege import pin_siege

# The table that each key names a row of, and the word for such a row.
_NAMING = {
    "creature": ("creatures", "creature"),
    "spell": ("spells", "spell"),
    "status": ("statuses", "status"),
    "object": ("objects", "object"),
    "arena": ("arenas", "arena"),
    "terrain": ("terrains", "terrain"),
    "astrology": ("weeks", "week or month"),
    "difficulty": ("difficulties", "difficulty"),
    "guards": ("sites", "guarded object"),
}


def tidy_scenario(scenario: Scenario, pack: Pack) -> dict[str, Any]:
    data = _with_ids(_stated(scenario), pack)
    for side in SIDES:
        army, tidy = getattr(scenario, side), _with_ids(data[side], pack)
        with located(side):
            if army.stacks:
                tidy["stacks"] = tidy_stacks(army.stacks, pack)
            if army.hero is not None:
                tidy["hero"] = tidy_hero(army.hero, pack)
            for placed in tidy.get("traps", []) + tidy.get("objects", []):
                _with_ids(placed, pack)
    if scenario.siege and (built := pin_siege(scenario, pack, Dice(0)).siege):
        # Each town has a moat of its own, so the town decides which is meant.
        own = {key: pack.defences[key] for key in built.upgrades}
        upgrades = [find("upgrade", name, own) for name in scenario.siege.upgrades]
        data["siege"] |= {"faction": built.faction, "fortification": built.fortification}
        data["siege"] |= {"upgrades": upgrades} if upgrades else {}
    return data


def tidy_stacks(stacks: list[Stack], pack: Pack) -> list[dict[str, Any]]:
    tidy = [as_numbers(_with_ids(_stated(stack), pack), "count", "split") for stack in stacks]
    for stack in tidy:
        for status in stack.get("statuses", []):
            _with_ids(status, pack)
    return tidy


def tidy_hero(hero: Hero, pack: Pack) -> dict[str, Any]:
    """Without what its name brings, so that another name can be given to it."""
    named, bare = pin_hero(hero, pack), pin_hero(hero.model_copy(update={"name": None, "laws": {}}), pack)
    stated = _stated(bare.model_copy(update={"name": named.name, "laws": named.laws}))
    return {key: value for key, value in stated.items() if value not in ([], {})}


def _stated(table: Table) -> dict[str, Any]:
    return table.model_dump(mode="json", by_alias=True, exclude_unset=True, exclude_none=True)


def _with_ids(data: dict[str, Any], pack: Pack) -> dict[str, Any]:
    for key in data.keys() & _NAMING.keys():
        table, kind = _NAMING[key]
        data[key] = row_of(kind, data[key], getattr(pack, table)).id
    return data
