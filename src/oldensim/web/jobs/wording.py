"""The lab's results as reports, in the language being spoken."""

from functools import lru_cache
from typing import Any

from pydantic import TypeAdapter

from oldensim.content.languages import in_language
from oldensim.lab.advising.results import Advice
from oldensim.lab.optimising.plans import Plan
from oldensim.lab.optimising.results import Optimisation
from oldensim.lab.simulating.results import Simulation
from oldensim.lab.wording import INTERVALS, ONE_DRAW, players, verdict
from oldensim.records.tokens import board_of
from oldensim.speech import language, tr
from oldensim.web.jobs.reports import Advised, DrawnPlan, Estimate, Optimised, Simulated

_adapter = lru_cache(TypeAdapter)


def simulated(result: Simulation, trend: list[tuple[int, Estimate]]) -> Simulated:
    data = result.to_json()
    variants: list[dict[str, Any]] = [data | {"difference": None}, *data["variants"]]
    for variant, each in zip(result.variants, variants, strict=True):
        creatures = variant.findings.source.pack.creatures
        for stack in (stack for part in (each, each["worst_case"]) if part for stack in part["stacks"] or []):
            stack["name"] = in_language(creatures[stack["creature"]].names, language()) or stack["id"]
    notes = [tr(INTERVALS), *dict.fromkeys(note for each in variants for note in each["notes"].values())]
    said = {"players": players(result.agents), "variants": variants, "trend": trend, "notes": notes}
    report: Simulated = _adapter(Simulated).validate_python(said)
    return report


def advised(result: Advice) -> Advised:
    data = result.to_json(language())
    said = {
        "players": players(result.agents) if result.agents else "",
        "notes": [*data["notes"].values(), tr(INTERVALS)],
    }
    report: Advised = _adapter(Advised).validate_python(data | said)
    return report


def optimised(result: Optimisation) -> Optimised:
    data = result.to_json()
    notes, plan = data["notes"], result.plan or result.found
    said: dict[str, Any] = {
        "words": verdict(data["verdict"], result.chance, data["plan"]["gold"], data["own"]["gold"]),
        "warning": notes.pop("fragile", None),
        "players": [players(agents) for agents in result.searchers],
        "own": _drawn(result, None, language()),
        "found": plan and _drawn(result, plan, language()),
        "army": result.plan and data["scenario"][data["side"]],
        "checks": [check | {"players": players(check["agents"])} for check in data["checks"] if check["difference"]],
        "notes": [*notes.values(), *[tr(ONE_DRAW)] * ("drawn" in notes), tr(INTERVALS)],
    }
    report: Optimised = _adapter(Optimised).validate_python(data | said)
    return report


@lru_cache(maxsize=8)
def _drawn(result: Optimisation, plan: Plan | None, code: str) -> DrawnPlan:
    narrator, slots = result.shown(plan, code)
    return DrawnPlan(slots, result.ground.gold(plan or result.ground.own), board_of(narrator))
