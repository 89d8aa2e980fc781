"""The plan that was found, beside the player's own."""

import json
import math
from pathlib import Path
from typing import Any, NamedTuple

from oldensim.analysis.wording import Teller
from oldensim.content.describing.exporting import as_toml
from oldensim.content.files import write_whole
from oldensim.content.game.installs import check_outside_game
from oldensim.content.packs import guesses
from oldensim.engine.rulesets import REVISION
from oldensim.engine.state import SIDES
from oldensim.lab.optimising.plans import Arrayed, Ground, Plan, drawn
from oldensim.lab.racing.figures import ENOUGH, Gap, Mean, interval, summary
from oldensim.lab.racing.legs import Agents
from oldensim.lab.racing.track import Runner
from oldensim.lab.simulating.subjects import Subject
from oldensim.records.forms import as_numbers
from oldensim.records.match import COMPILED
from oldensim.records.telling import Narrator
from oldensim.speech import later, tr

_NOTES = {
    "slots": later("With no tactics phase, the order of the army's slots decides where its stacks start."),
    "tactics": later("Order the slots before the battle, and move the stacks to their hexes in the tactics phase."),
    "anyway": later("This side has no tactics phase, so the game will not let you choose these hexes."),
    "cramped": later(
        "Too few hexes of the zone are free in every battle, so only the split and the order were chosen."
    ),
    "fragile": later(
        "Played by greedy it falls short of that chance, so it leans on how quick plays: take a little more."
    ),
    "stated": later(
        "Your own plan keeps the hexes that you stated; the others start where the game deploys their slots."
    ),
}


class Check(NamedTuple):
    """On seeds that the search never saw."""

    own: Runner
    found: Runner

    def gap(self) -> Gap:
        return Gap(self.found.endings, self.own.endings)

    def to_json(self) -> dict[str, Any]:
        both = min(len(self.own.endings), len(self.found.endings))
        figures = {key: summary(runner.endings[:both]) for key, runner in self._asdict().items()}
        return {"agents": list(self.own.agents)} | figures | {"difference": self.gap().to_json()}


class Optimisation:
    def __init__(self, subject: Subject, ground: Ground, own: Arrayed, seed: int, chance: float | None) -> None:
        self.subject, self.ground, self.own, self.seed = subject, ground, own, seed
        self.chance = chance  # that the smallest army must reach
        self.found: Plan | None = None  # the best so far
        self.searchers: list[Agents] = []
        self.checks: list[Check] = []
        self.battles = self.plans = 0
        self.stopped: str | None = None  # why; None while it runs
        self.error: str | None = None
        self.progress = 0.0  # from 0 to 1

    def _gains(self) -> list[Mean]:
        return [gain for gain in (check.gap().merit for check in self.checks) if gain.samples >= ENOUGH]

    @property
    def verdict(self) -> str:
        """One of "better", "kept" and "unchecked"; or for the smallest army "enough", "short" and "unproven"."""
        if not (gains := self._gains()):
            return "unchecked"
        if self.chance is not None:
            low, high = interval(self.checks[0].found.endings)
            whole = self.found is None or self.ground.gold(self.found) == self.ground.gold(self.ground.own)
            return "enough" if low >= self.chance else "short" if whole and high < self.chance else "unproven"
        return "better" if _is_a_gain(gains) else "kept"

    @property
    def plan(self) -> Plan | None:
        """What is advised. None is the player's own plan."""
        gains = self._gains()
        return self.found if self.verdict == "enough" or (gains and _is_a_gain(gains)) else None

    def shown(self, plan: Plan | None, language: str) -> tuple[Narrator, list[str]]:
        """One opening, as its side sees it, and the slots in words."""
        side = SIDES[self.ground.side]
        narrator = Teller(drawn(self.own._replace(plan=plan)).battle(self.seed).view(side), language).narrator
        names = (narrator.name(stack) for stack in narrator.scene.stacks.values() if stack.side == side)
        return narrator, [f"{slot.size:,} {name}" for slot, name in zip(plan or self.ground.own, names, strict=False)]

    def scenario(self) -> dict[str, Any]:
        """With the advised plan. What the given one leaves open stays so."""
        scenario = self.ground.scenario(self.plan)
        data: dict[str, Any] = {"rules": scenario.rules} | scenario.model_dump(mode="json", exclude_defaults=True)
        for stack in (stack for side in SIDES for stack in data[side].get("stacks", [])):
            stack |= as_numbers(stack, "count", "split")
        return {key: value for key, value in data.items() if value != {}}

    def save(self, path: str | Path) -> None:
        """As JSON if the name says so, and otherwise as TOML."""
        data, path = self.scenario(), Path(path)
        check_outside_game(path)
        write_whole(path, (json.dumps(data, indent=1) if path.suffix.lower() == ".json" else as_toml(data)).encode())

    def to_json(self) -> dict[str, Any]:
        ground, source = self.ground, self.ground.source
        about = {"rules": source.rules, "revision": REVISION, "content": self.subject.label, "compiled": COMPILED}
        return about | {
            "guesses": guesses(source.pack),
            "seed": self.seed,
            "side": SIDES[ground.side],
            "agents": [list(agents) for agents in self.searchers],
            "battles": self.battles,
            "plans": self.plans,
            "stopped": self.stopped,
            "error": self.error,
            "chance": self.chance,
            "verdict": self.verdict,
            "own": self._plan(ground.own),
            "found": self.found and self._plan(self.found),
            "plan": self._plan(self.plan or ground.own),
            "checks": [check.to_json() for check in self.checks],
            "scenario": self.scenario(),
            "notes": self._notes() | self.subject.notes,
        }

    def _plan(self, plan: Plan) -> dict[str, Any]:
        creatures = self.ground.creatures
        stacks = [{"creature": creatures[kind], "count": size, "at": at and list(at)} for kind, size, at in plan]
        return {"gold": self.ground.gold(plan), "stacks": stacks}

    def _notes(self) -> dict[str, str]:
        ground = self.ground
        placed, unplaced = ("tactics", "cramped") if ground.has_phase else ("anyway", "slots")
        keys = [placed] if ground.zone else [unplaced, *["stated"] * any(slot.at for slot in ground.own)]
        if self.verdict == "enough" and any(
            interval(each.found.endings)[1] < (self.chance or 0) for each in self.checks
        ):
            keys.append("fragile")
        return {key: tr(_NOTES[key]) for key in keys}


def _is_a_gain(gains: list[Mean]) -> bool:
    """Over all the agents that judged, each counting the same."""
    deviation = math.hypot(*(gain.deviation for gain in gains))
    return Mean(sum(gain.value for gain in gains), deviation, min(gain.samples for gain in gains)).is_above_zero()
