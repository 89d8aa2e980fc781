"""Setting up small battles, so that a test reads like a rule: place stacks, hold the dice, act, assert."""

import oldensim
from oldensim.content.packs import check_links, overlay, parse_pack, starter
from oldensim.records.loading import start_scenario
from oldensim.records.scenario import Scripted

STILL = {"roll": "mid", "luck": "never", "morale": "never"}


def stack(id, at, count=1, creature=None, *, state=None, **stats):
    """A plain stack unless a creature is named. `state` holds other keys, such as wounds and statuses."""
    named = {"creature": creature} if creature else {}
    return {"id": id, "at": list(at), "count": count, "stats": stats} | named | (state or {})


def army(*stacks, **keys):
    return {"stacks": list(stacks)} | keys


def mage(*, knowledge=50, **hero):
    """A hero with mana to spare."""
    return {"knowledge": knowledge} | hero


class Table:
    """A battle under rules 0.81 with the dice held still, unless told otherwise. `pack` adds rows to the content."""

    def __init__(self, left, right, *, pack=None, dice=None, content=None, **keys):
        content = content or starter()
        if pack:
            content = overlay([content, parse_pack(pack, "pack")])
            check_links(content, "pack")
        sides = {
            name: army(*side) if isinstance(side, list) else side for name, side in (("left", left), ("right", right))
        }
        scenario = {"rules": "0.81", "seed": 1, "dice": STILL | (dice or {})} | sides | keys
        self.battle = start_scenario(scenario, content, "test")
        self.events = []  # of the latest action

    def do(self, do, stack=None, **keys):
        """An action in a script's words; `origin` stands for `from`."""
        if "origin" in keys:
            keys["from"] = keys.pop("origin")
        self.events = self.battle.apply(Scripted.model_validate({"do": do, "stack": stack} | keys).action())
        return self

    def attack(self, target, stack=None, **keys):
        return self.do("attack", stack, target=target, **keys)

    def cast(self, name, target=None, **keys):
        return self.do("cast", name=name, target=target, **keys)

    def ability(self, name, target=None, **keys):
        return self.do("ability", name=name, target=target, **keys)

    def skip_until(self, active=None, round=None):
        """Skip turns until this stack is active, in this round or later. `events` then holds all that happened."""
        events = []
        while self.battle.round < (round or 0) or active not in (None, self.battle.active):
            events += self.battle.apply(oldensim.Action("skip"))
        self.events = events
        return self

    def of_type(self, kind):
        return [event for event in self.events if event["type"] == kind]

    @property
    def hits(self):
        """The latest action's packets, as (cause, target, amount)."""
        return [(event["cause"], event["target"], event["amount"]) for event in self.of_type("damage")]

    @property
    def position(self):
        return self.battle.to_json()

    def __getitem__(self, id):
        """A stack or object, as `run --json` reports it."""
        position = self.position
        return (position["stacks"] | position["objects"])[id]

    def statuses(self, id):
        return [held["status"] for held in self[id]["statuses"]]
