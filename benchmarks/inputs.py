"""What `scaling.py` works on. Each input grows in step with `size`, which is 1 for a usual one."""

import json
import tomllib
from functools import cached_property
from pathlib import Path

import oldensim

EXAMPLES = Path(__file__).parents[1] / "examples"
FULL = tomllib.loads((EXAMPLES / "full-battle.toml").read_text(encoding="utf-8"))
_TROLL = (EXAMPLES / "mods" / "bog-troll.toml").read_text(encoding="utf-8")


def deathless(stacks, rounds):
    """Two armies that cannot kill each other, so every stack acts in every round."""
    army = {"stacks": [{"count": 1000, "stats": {"hp": 10**6, "speed": 5}}] * stacks}
    return {"seed": 1, "round_limit": rounds, "left": army, "right": army}


class Inputs:
    def __init__(self, size, game, folder):
        self.size, self.game, self.folder = size, game, Path(folder)

    def file(self, name, data):
        path = self.folder / f"{self.size}-{name}"
        path.write_text(data if isinstance(data, str) else json.dumps(data), encoding="utf-8")
        return path

    def load(self, scenario):
        return oldensim.load(scenario, game=self.game)

    def played(self, scenario):
        battle = self.load(scenario)
        oldensim.play(battle, "quick", "quick")
        return battle

    @cached_property
    def hosts(self):
        """Seven stacks against seven, with heroes and ever larger counts."""

        def army(side):
            stacks = [stack | {"count": stack["count"] * self.size} for stack in FULL[side]["stacks"]]
            return FULL[side] | {"stacks": stacks}

        return FULL | {"left": army("left"), "right": army("right")}

    @cached_property
    def long(self):
        """1,400 actions for each size."""
        return deathless(7, 100 * self.size)

    @cached_property
    def finished(self):
        return self.played(self.long)

    @cached_property
    def record(self):
        self.finished.save(path := self.folder / f"{self.size}-record.json")
        return path

    @cached_property
    def crowd(self):
        """Four summoned stacks a side for each size, in the middle of the field."""

        def army(columns):
            spots = [[column, row] for column in columns for row in range(11)][: 4 * self.size]
            own = {"creature": "Swordsman", "count": 100}
            return {"stacks": [own | {"at": at, "summoned": at != spots[0]} for at in spots]}

        return {"seed": 1, "obstacles": [], "left": army([4, 3, 2, 1]), "right": army([6, 7, 8, 9])}

    @cached_property
    def summoning(self):
        """A script that summons a copy, which lasts one round, 18 times for each size."""
        scenario = deathless(1, 18 * self.size + 1)
        scenario["left"] = scenario["left"] | {"hero": {"mana": 10**5, "spells": ["Mirror Copy"]}}
        battle = self.load(scenario)
        while battle.round < scenario["round_limit"]:
            wanted = (action for verb in ("cast", "skip") for action in battle.legal_actions() if action.do == verb)
            battle.apply(next(wanted))
        return scenario | {"actions": [step["action"] for step in battle.record()["steps"]]}

    @cached_property
    def witnessed(self):
        """14 actions for each size, with the damage that each showed."""
        steps = self.played(deathless(7, self.size + 2)).record()["steps"][: 14 * self.size + 10]
        packets = ([event for event in step["events"] if event["type"] == "damage"] for step in steps)
        seen = ([{"damage": packet["amount"]} for packet in each] for each in packets)
        return self.long | {
            "actions": [step["action"] | {"seen": each} for step, each in zip(steps, seen, strict=True)]
        }

    @cached_property
    def pack(self):
        """50 creatures for each size, each with an ability, a status and a passive of its own."""
        names = "bog_troll", "Bog Troll", "mud_throw", "mired", "regrowth"
        copies = [_TROLL] * 50 * self.size
        for name in names:
            copies = [text.replace(name, f"{name}_{number}") for number, text in enumerate(copies)]
        return self.file("pack.toml", "\n".join(copies))

    @cached_property
    def variants(self):
        """With the scenario itself, one for each size."""
        return [f"left.hero.attack={7 + number}" for number in range(self.size - 1)]
