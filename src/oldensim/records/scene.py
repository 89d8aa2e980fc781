"""The board as the events alone redraw it. No rule is applied here, so a record of any revision can be watched."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from oldensim.engine.state import SIDES, Event

Spot = tuple[int, ...]


@dataclass
class Figure:
    id: str
    token: str  # short, for the board: L1, R2; empty for an object
    side: str
    row: str  # the id of its creature or object
    at: Spot
    count: int = 1
    start: int = 1
    hp: int | None = None  # none for a trap
    corpse: bool = False
    covers: list[Spot] = field(default_factory=list)
    statuses: list[str] = field(default_factory=list)


def token(side: str, number: int) -> str:
    return f"{side[0].upper()}{number}"


class Scene:
    def __init__(self, start: dict[str, Any] | None = None) -> None:
        """`start`, the pinned scenario of a record, adds the obstacles and the losses before the first event."""
        start = start or {}
        stacks = [stack for side in SIDES if side in start for stack in start[side]["stacks"]]
        self.obstacles = {tuple(spot) for spot in start.get("obstacles", [])}
        self._lost = {stack["id"]: stack.get("lost", 0) for stack in stacks}
        self._numbers = Counter[str]()
        self.stacks: dict[str, Figure] = {}
        self.objects: dict[str, Figure] = {}  # still on the field
        self.known: dict[str, Figure] = {}  # everything there has been
        self.round = 0
        self.outcome: str | None = None

    def enter(self, position: dict[str, Any]) -> None:
        """Begin from a reported position, with no events."""
        self.round, self.outcome = position["round"], position["outcome"]
        self.obstacles = {tuple(spot) for spot in position["obstacles"]}
        for id, stack in position["stacks"].items():
            self._add_stack(stack | {"id": id})
            figure = self.stacks[id]
            figure.start, figure.corpse = stack["start"], stack["corpse"]
            figure.statuses = [held["status"] for held in stack["statuses"]]
        for id, thing in position["objects"].items():
            self.show(thing | {"type": "object", "id": id})

    def show(self, event: Event) -> None:
        kind = event["type"]
        if kind == "stack":
            self._add_stack(event)
        elif kind == "object":
            thing = Figure(event["id"], "", event["side"], event["object"], tuple(event["at"]), hp=event["hp"])
            thing.covers = [tuple(spot) for spot in event["covers"]]
            self.objects[thing.id] = self.known[thing.id] = thing
        elif kind == "move":
            self.known[event["id"]].at = tuple(event["path"][-1])
        elif kind in ("damage", "heal", "slay", "health"):
            figure = self.known[event["target" if kind == "damage" else "id"]]
            figure.count, figure.hp, figure.corpse = event["count"], event["hp"], False
        elif kind == "death":
            self.known[event["id"]].corpse = event["corpse"]
        elif kind == "gone":
            self.known[event["id"]].corpse = False
            self.objects.pop(event["id"], None)
        elif kind in ("status", "status_end") and event["id"] in self.known:
            figure = self.known[event["id"]]
            others = [status for status in figure.statuses if status != event["status"]]
            figure.statuses = [*others, event["status"]] if kind == "status" else others
        elif kind == "round":
            self.round = event["round"]
        elif kind == "end":
            self.outcome = event["outcome"]

    def standing_on(self, spot: Spot) -> Figure | None:
        stacks = (stack for stack in self.stacks.values() if stack.count and stack.at == spot)
        things = (thing for thing in self.objects.values() if thing.hp and spot in thing.covers)
        return next(stacks, None) or next(things, None)

    def _add_stack(self, event: Event) -> None:
        side, earlier = event["side"], self.stacks.get(event["id"])  # a reborn stack keeps its token
        self._numbers[side] += earlier is None
        mark = earlier.token if earlier else token(side, self._numbers[side])
        start = earlier.start if earlier else event["count"] + self._lost.get(event["id"], 0)
        stack = Figure(
            event["id"], mark, side, event["creature"], tuple(event["at"]), event["count"], start, event["hp"]
        )
        self.stacks[stack.id] = self.known[stack.id] = stack
