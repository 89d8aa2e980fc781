"""Events in a player's words."""

from collections.abc import Callable, Sequence
from typing import Any

from oldensim.content.languages import in_language
from oldensim.engine.state import SIDES, Event
from oldensim.records.pinning import PLAIN
from oldensim.records.scene import Figure, Scene

_BLOWS = {
    "strike": "strikes",
    "preemptive": "counters first, hitting",
    "counter": "counters",
    "assist": "defends its friend, hitting",
    "extra": "strikes again, hitting",
    "overwatch": "strikes on overwatch, hitting",
    "berserk": "goes berserk, hitting",
    "reflect": "reflects damage, hitting",
}
_SPILLS = {"preemptive": "counter", "counter": "counter", "reflect": "reflected damage"}  # any other is an attack
_PREVENTED = {
    "barrier": "a barrier blocks it",
    "deferred": "the damage is put off to the next round",
    "last_stand": "a last stand saves it from death",
}
_MOVES = {
    "walk": "walks to",
    "fly": "flies to",
    "blink": "blinks to",
    "jump": "jumps to",
    "return": "returns to",
    "place": "is placed at",
    "pull": "is pulled to",
    "push": "is pushed to",
    "teleport": "is teleported to",
    "swap": "is swapped to",
    "scatter": "is scattered to",
}
_SIMPLE = {
    "wait": "{} waits",
    "skip": "{} skips its turn",
    "bad_morale": "{} loses its turn to low morale",
    "morale": "{} has high morale, and acts again",
    "trap": "{} is sprung",
    "flee": "{} flees",
    "death": "{} is wiped out",
}
_GONE = {"destroyed": "{} is destroyed", "expired": "{} is gone: its time is up", "corpse": "The corpse of {} is gone"}
_ENDINGS = {"expired": "runs out", "dispelled": "is dispelled", "used": "is used up", "stolen": "is stolen"}
OUTCOMES = {
    "left": "The left side wins",
    "right": "The right side wins",
    "draw": "Both armies fall: a draw",
    "truncated": "The battle is cut off at its limit, with no winner",
}


def battlefield(start: dict[str, Any]) -> dict[str, Any]:
    """What a record's start says of the place and the time, by id."""
    stated = {key: start.get(key) for key in ("arena", "terrain", "astrology", "difficulty", "week", "siege")}
    stated |= {key: start["right"].get(key) for key in ("guards", "variant")}
    return {key: value for key, value in stated.items() if value is not None}


class Narrator:
    """Tells a battle's events in order, keeping the scene that they draw.

    It reads a record's head as plain data, so that words which this version does not know cannot stop it.
    """

    def __init__(self, head: dict[str, Any], language: str = "en") -> None:
        self.language = language
        self.definitions = head["definitions"]
        self.scene = Scene(head["start"])
        self.battlefield = battlefield(head["start"])
        upgrades = self.battlefield.get("siege", {}).get("upgrades", [])
        self._works = {key for each in upgrades for key in self._row("defences", each).get("works", {}).values()}
        self._focus = {side: head["start"][side].get("focus") for side in SIDES}

    @staticmethod
    def of_position(position: dict[str, Any], definitions: dict[str, Any], language: str = "en") -> "Narrator":
        """For what follows a reported position, such as a view's."""
        start = {side: {"stacks": [], "focus": position["focus"][side]} for side in SIDES}
        narrator = Narrator({"definitions": definitions, "start": start}, language)
        narrator.scene.enter(position)
        return narrator

    def tell(self, event: Event) -> str | None:
        """None for what a player need not read."""
        self.scene.show(event)
        kind = event["type"]
        if kind in _SIMPLE:
            return _SIMPLE[kind].format(self.who(event["id"]))
        teller: Callable[[Event], str | None] | None = getattr(self, f"_tell_{kind}", None)
        return teller(event) if teller else None

    def circumstances(self) -> str:
        """The place and the time, or nothing for a plain field."""
        at, parts = self.battlefield, []
        if siege := at.get("siege"):
            upgrades = [self._called("defences", key) for key in siege.get("upgrades", [])]
            walls = f"fortification {siege['fortification']}" + (f" ({listed(upgrades)})" if upgrades else "")
            parts += [f"Siege of a town of the {self._called('towns', siege['faction'])}", walls]
            parts += [f"{siege['buildings']} building{'' if siege['buildings'] == 1 else 's'}"]
        if "guards" in at:
            parts += [f"Guards of {self._called('sites', at['guards'])}"]
        parts += [f"{key} {at[key]}" for key in ("variant", "difficulty", "week") if key in at]
        parts += [self._called("weeks", at["astrology"])] if "astrology" in at else []
        parts += [f"{self._called('terrains', at['terrain'])} terrain"] if "terrain" in at else []
        return ", ".join(parts)

    def sort_of(self, thing: Figure) -> str:
        """What an object is to a player."""
        row = self._row("objects", thing.row)
        if row.get("kind") == "structure":
            return (
                "tower" if row.get("salvos") else "gate" if row.get("gate") else "door" if row.get("doors") else "wall"
            )
        return "trap" if thing.hp is None else "obstacle" if row.get("kind") == "scenery" else "object"

    def name(self, figure: Figure) -> str:
        if figure.row == PLAIN and figure.token:
            return figure.id
        return self._called("creatures" if figure.token else "objects", figure.row)

    def who(self, id: str) -> str:
        if id in SIDES:
            return f"The {id} hero"
        figure = self.scene.known[id]
        return f"{self.name(figure)} {figure.token or f'at {list(figure.at)}'}"

    def _row(self, table: str, key: str) -> dict[str, Any]:
        row: dict[str, Any] = self.definitions.get(table, {}).get(key, {})
        return row

    def _named(self, row: dict[str, Any]) -> str:
        return in_language(row.get("names", {}), self.language)

    def _called(self, table: str, key: str) -> str:
        return self._named(self._row(table, key)) or key

    def _title(self, key: str) -> str:
        """Of whatever an event names as its ability."""
        tables = ("spells", "abilities", "statuses", "objects", "passives")
        names = (self._named(self._row(table, key)) for table in tables)
        return next(filter(None, names), "")

    def status(self, key: str) -> str:
        return self._named(self._row("statuses", key))

    def _trait(self, event: Event) -> str:
        """The name of the passive that caused an event, if one did."""
        return self._named(self._row("passives", event.get("ability") or ""))

    def _by(self, event: Event, word: str) -> str:
        key = event["ability"]
        title = self._title(key)
        if not title and "counter_attack" in self._row("abilities", key).get("tags", []):
            title = "its counter" if event["type"] == "heal" else "the counter"
        return f" {word} {title}" if title else ""

    def _tell_round(self, event: Event) -> str:
        return f"Round {event['round']}"

    def _tell_end(self, event: Event) -> str:
        return OUTCOMES.get(event["outcome"], "The battle is over")

    def _tell_stack(self, event: Event) -> str | None:
        if self.scene.round == 0:
            return None
        how = "is reborn" if event["origin"] == "reborn" else "is summoned"
        return f"{self.who(event['id'])} {how} at {event['at']}, {event['count']} strong"

    def _tell_object(self, event: Event) -> str | None:
        if self.scene.round == 0 and event["object"] in self._works:
            return None  # the first board shows the town
        if self.sort_of(self.scene.known[event["id"]]) == "obstacle":
            return f"An obstacle now blocks {event['at']}"
        return f"{self.who(event['id'])} appears" + (", hidden from the enemy" if event["hidden"] else "")

    def _tell_move(self, event: Event) -> str:
        return f"{self.who(event['id'])} {_MOVES.get(event['how'], 'moves to')} {event['path'][-1]}"

    def _tell_use(self, event: Event) -> str | None:
        if event["do"] == "attack" or event["cause"] == "extra":
            return None  # its packets tell it
        if event["do"] == "tower":
            return f"{self.who(event['id'])} fires a salvo"
        verb = "casts" if event["do"] == "cast" else "uses"
        return f"{self.who(event['id'])} {verb} {self._title(event['ability']) or event['ability']}{self._aims(event)}"

    def _aims(self, event: Event) -> str:
        if self._row("abilities", event["ability"]).get("delivery") in ("move", "jump"):
            return ""  # its move tells where
        if event["target"] is None:
            return f" at {listed(event['picks'])}" if event["picks"] else ""
        first = self.scene.known[event["target"]]
        names = ["itself" if first.id == event["id"] else self.who(first.id)]
        if not first.count:
            names = [f"the corpse of {names[0]} at {list(first.at)}"]
        others = [(spot, self.scene.standing_on(tuple(spot))) for spot in event["picks"][1:]]
        names += [self.who(figure.id) for _, figure in others if figure]
        hexes = [spot for spot, figure in others if not figure]
        return f" on {listed(names)}" + (f", choosing {listed(hexes)}" if hexes else "")

    def _tell_damage(self, event: Event) -> str:
        blow = f"{self._blow(event)} {self.who(event['target'])}"
        if event["prevented"]:
            return f"{blow}, but {_PREVENTED.get(event['prevented'], 'does no damage')}"
        if event["target"] not in self.scene.stacks:
            unit = "durability" if self.sort_of(self.scene.known[event["target"]]) == "object" else "HP"
            return f"{blow}: it loses {event['amount']} {unit}, {event['hp']} left"
        low, high = event["range"] or (0, 0)
        notes = [f"range {low}-{high}"] if low != high else []
        notes += {1: ["lucky"], -1: ["unlucky"]}.get(event["luck"], [])
        notes += ["stopped by an HP floor"] if event["amount"] < low and event["luck"] >= 0 else []
        hp = f" with {event['hp']} HP" if event["count"] == 1 else ""
        blow += f" for {event['amount']}" + (f" ({', '.join(notes)})" if notes else "")
        return f"{blow}: {_so_many(event['killed'], 'fall')}, {event['count']} left{hp}"

    def _blow(self, event: Event) -> str:
        cause, key, dealer = event["cause"], event["ability"], self.who(event["source"] or event["side"])
        if cause not in _BLOWS or event["source"] is None:
            trait = self._trait(event)
            return f"{f'{trait} of {dealer}' if trait else self._title(key) or dealer} hits"
        if not event["main"]:  # an area's hexes are hit in order, so this may come before the blow at the target
            friend = self.scene.known[event["target"]].side == event["side"] and event["target"] in self.scene.stacks
            return f"The {_SPILLS.get(cause, 'attack')} of {dealer} catches{' its friend' if friend else ''}"
        shot = cause == "strike" and self._row("abilities", key).get("delivery") == "shot"
        return f"{dealer} {'shoots' if shot else _BLOWS[cause]}"

    def _tell_slay(self, event: Event) -> str | None:
        if event["id"] not in self.scene.stacks:
            return None
        lost = f"{event['killed']} creature{'s' if event['killed'] != 1 else ''}"
        return f"{self.who(event['id'])} loses {lost}{self._by(event, 'to')}, {event['count']} left"

    def _tell_heal(self, event: Event) -> str:
        raised = f": {_so_many(event['raised'], 'rise')}, {event['count']} now" if event["raised"] else ""
        return f"{self.who(event['id'])} regains {event['amount']} HP{self._by(event, 'from')}{raised}"

    def _tell_extra_action(self, event: Event) -> str:
        return f"{self.who(event['id'])} gains an extra action{self._by(event, 'from')}"

    def _tell_lost_turn(self, event: Event) -> str:
        for key in self.scene.known[event["id"]].statuses:
            modifiers = self._row("statuses", key).get("modifiers", [])
            if self.status(key) and any("loses_turn" in modifier.get("flags", []) for modifier in modifiers):
                return f"{self.who(event['id'])} loses its turn to {self.status(key)}"
        return f"{self.who(event['id'])} cannot act, and loses its turn"

    def _tell_immune(self, event: Event) -> str:
        return f"{self.who(event['id'])} is immune{self._by(event, 'to')}"

    def _tell_gone(self, event: Event) -> str | None:
        return _GONE[event["why"]].format(self.who(event["id"])) if event["why"] in _GONE else None

    def status_name(self, event: Event) -> str:
        """A hidden status with no name is a pack's bookkeeping."""
        return self.status(event["status"]) or ("" if event["hidden"] else event["status"])

    def _tell_status(self, event: Event) -> str | None:
        if not (name := self.status_name(event)):
            return None
        layers = f" x{event['layers']}" if event["layers"] > 1 else ""
        until = f" through round {event['until']}" if event["until"] else ""
        trait = self._trait(event)
        why = f", from {trait}" if trait and trait != name else ""
        return f"{self.who(event['id'])} has {name}{layers}{until}{why}"

    def _tell_status_end(self, event: Event) -> str | None:
        if not (name := self.status_name(event)) or event["why"] == "death":
            return None
        # A hidden status that has done its work dispels itself.
        how = "ends" if event["hidden"] and event["why"] == "dispelled" else _ENDINGS.get(event["why"], "ends")
        holder = f"the {event['id']} hero" if event["id"] in SIDES else self.who(event["id"])
        return f"{name} on {holder} {how}"

    def _tell_focus(self, event: Event) -> str:
        side, change, total = event["side"], event["change"], event["total"]
        before, self._focus[side] = self._focus[side], total
        full = " (full)" if None not in (before, total) and before + change > total else ""
        return f"{side.capitalize()} Focus {change:+}{_now(event)}{full}"

    def _tell_mana(self, event: Event) -> str:
        return f"{event['side'].capitalize()} mana {event['change']:+}{_now(event)}"

    def _tell_surrender(self, event: Event) -> str:
        return f"{self.who(event['id'])} surrenders, for {event['gold']} gold"


def _now(event: Event) -> str:
    return "" if event["total"] is None else f", now {event['total']}"


def _so_many(count: int, verb: str) -> str:
    return f"{count} {verb}" if count > 1 else f"{count or 'none'} {verb}s"


def listed(items: Sequence[object]) -> str:
    *others, last = map(str, items)
    return f"{', '.join(others)} and {last}" if others else last
