"""The board as the events alone redraw it. No rule is applied here, so a record of any revision can be watched."""

from dataclasses import dataclass, field

from oldensim.engine.state import Event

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


class Scene:
    def __init__(self) -> None:
        self.stacks: dict[str, Figure] = {}
        self.objects: dict[str, Figure] = {}  # still on the field
        self.known: dict[str, Figure] = {}  # everything there has been
        self.round = 0
        self.outcome: str | None = None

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
        elif kind == "round":
            self.round = event["round"]
        elif kind == "end":
            self.outcome = event["outcome"]

    def _add_stack(self, event: Event) -> None:
        side, earlier = event["side"], self.stacks.get(event["id"])  # a reborn stack keeps its token
        number = 1 + sum(stack.side == side for stack in self.stacks.values())
        token = earlier.token if earlier else f"{side[0].upper()}{number}"
        start = earlier.start if earlier else event["count"]
        stack = Figure(
            event["id"], token, side, event["creature"], tuple(event["at"]), event["count"], start, event["hp"]
        )
        self.stacks[stack.id] = self.known[stack.id] = stack
