"""What requests state: their common forms, scenarios and actions."""

from functools import partial
from typing import Annotated, Any

from fastapi import Body
from pydantic import BaseModel, ConfigDict, Field

from oldensim.content.packs import damage_tags
from oldensim.records.battle import Battle
from oldensim.records.forms import MAX_ITEMS
from oldensim.records.loading import start_scenario
from oldensim.records.scenario import Scenario, parse_scenario
from oldensim.web.api.tidying import tidy_scenario
from oldensim.web.served import Served

EXAMPLE = {
    "left": {"stacks": [{"creature": "Reaver", "count": 100}]},
    "right": {"stacks": [{"creature": "Phoenix", "count": 12}]},
}
StatedAction = Annotated[
    dict[str, Any], Body(description="As in a scenario's script.", examples=[{"do": "move", "to": [3, 5]}])
]


class Asked(BaseModel):
    model_config = ConfigDict(extra="forbid")


class StatedScenario(Asked):
    scenario: dict[str, Any] = Field(examples=[EXAMPLE])


class Pointing(Asked):
    key: str = Field(description="Of an offer.")
    picks: list[tuple[int, int]] = Field([], max_length=MAX_ITEMS)


def scenario_of(served: Served, data: dict[str, Any]) -> Scenario:
    scenario = parse_scenario(data, partial(damage_tags, served.content.pack))
    return scenario if "rules" in scenario.model_fields_set else scenario.model_copy(update={"rules": served.rules})


def battle_of(served: Served, data: dict[str, Any]) -> Battle:
    """After its script."""
    return start_scenario(data, served.content.pack, served.content.label, rules=scenario_of(served, data).rules)


def tidied(served: Served, data: dict[str, Any]) -> dict[str, Any]:
    """For the page. Its numbers hold 53 bits, so a longer seed is given as text, which a scenario takes too."""
    pack = served.content.pack
    tidy = tidy_scenario(parse_scenario(data, partial(damage_tags, pack)), pack)
    for seeded in (tidy, *tidy.get("dice", {}).get("fresh", [])):
        if seeded.get("seed", 0) >= 2**53:
            seeded["seed"] = str(seeded["seed"])
    return tidy
