"""Events in a player's words."""

from collections.abc import Callable

from oldensim.content.names import display
from oldensim.content.schema.definitions import Pack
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
_PREVENTED = {
    "barrier": "a barrier blocks it",
    "deferred": "the damage is put off to the next round",
    "last_stand": "it refuses to die",
}
_MOVES = {
    "walk": "walks",
    "fly": "flies",
    "blink": "blinks",
    "jump": "jumps",
    "return": "returns",
    "place": "is placed",
    "pull": "is pulled",
    "push": "is pushed",
    "teleport": "is teleported",
    "swap": "is swapped",
}
_SIMPLE = {
    "wait": "{} waits",
    "skip": "{} skips its turn",
    "lost_turn": "{} cannot act, and loses its turn",
    "bad_morale": "{} loses its turn to low morale",
    "morale": "{} has high morale, and acts again",
    "extra_action": "{} gains an extra action",
    "trap": "{} is sprung",
    "flee": "{} flees",
    "death": "{} is wiped out",
}
_GONE = {"destroyed": "{} is destroyed", "expired": "{} is gone", "corpse": "The corpse of {} is gone"}
_ENDINGS = {"expired": "runs out", "dispelled": "is dispelled", "used": "is used up", "stolen": "is stolen"}
OUTCOMES = {
    "left": "The left side wins",
    "right": "The right side wins",
    "draw": "Both armies fall: a draw",
    "truncated": "The battle is cut off at its limit, with no winner",
}


class Narrator:
    """Tells a battle's events in order, keeping the scene that they draw."""

    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.scene = Scene()

    def tell(self, event: Event) -> str | None:
        """None for what a player need not read."""
        self.scene.show(event)
        kind = event["type"]
        if kind in _SIMPLE:
            return _SIMPLE[kind].format(self.who(event["id"]))
        teller: Callable[[Event], str | None] | None = getattr(self, f"_tell_{kind}", None)
        return teller(event) if teller else None

    def name(self, figure: Figure) -> str:
        if not figure.token:
            return display(self.pack.objects[figure.row], figure.row)
        return figure.id if figure.row == PLAIN else display(self.pack.creatures[figure.row], figure.row)

    def who(self, id: str) -> str:
        if id in SIDES:
            return f"The {id} hero"
        figure = self.scene.known[id]
        return f"{self.name(figure)} {figure.token or f'at {list(figure.at)}'}"

    def _title(self, key: str) -> str:
        """Of whatever an event names as its ability."""
        pack = self.pack
        for table in (pack.spells, pack.abilities, pack.statuses, pack.objects, pack.passives):
            if key in table and table[key].names:
                return display(table[key], key)
        return ""

    def _tell_round(self, event: Event) -> str:
        return f"Round {event['round']}"

    def _tell_end(self, event: Event) -> str:
        return OUTCOMES[event["outcome"]]

    def _tell_stack(self, event: Event) -> str | None:
        if self.scene.round == 0:
            return None
        how = "is reborn" if event["origin"] == "reborn" else "is summoned"
        return f"{self.who(event['id'])} {how} at {event['at']}, {event['count']} strong"

    def _tell_object(self, event: Event) -> str:
        return f"{self.who(event['id'])} appears" + (", hidden from the enemy" if event["hidden"] else "")

    def _tell_move(self, event: Event) -> str:
        return f"{self.who(event['id'])} {_MOVES[event['how']]} to {event['path'][-1]}"

    def _tell_use(self, event: Event) -> str | None:
        if event["do"] == "attack" or event["cause"] == "extra":
            return None  # its packets tell it
        target, picks = event["target"], event["picks"]
        aims = [self.who(target), *picks[1:]] if target not in (None, event["id"]) else picks
        verb = "casts" if event["do"] == "cast" else "uses"
        on = f" on {' and '.join(map(str, aims))}" if aims else ""
        return f"{self.who(event['id'])} {verb} {self._title(event['ability']) or event['ability']}{on}"

    def _tell_damage(self, event: Event) -> str:
        cause, source, target = event["cause"], event["source"], self.who(event["target"])
        if cause in _BLOWS and source is not None:
            blow = f"{self.who(source)} {self._blow(event)} {target}"
        else:
            blow = f"{self._title(event['ability']) or self.who(source or event['side'])} hits {target}"
        if event["prevented"]:
            return f"{blow}, but {_PREVENTED[event['prevented']]}"
        low, high = event["range"]
        notes = [f"range {low}-{high}"] if low != high else []
        notes += {1: ["lucky"], -1: ["unlucky"]}.get(event["luck"], [])
        blow += f" for {event['amount']}" + (f" ({', '.join(notes)})" if notes else "")
        if event["target"] not in self.scene.stacks:
            return f"{blow}: {event['hp']} durability left"
        return f"{blow}: {_fall(event['killed'])}, {event['count']} left"

    def _blow(self, event: Event) -> str:
        if not event["main"]:
            return "also hits"
        ability = self.pack.abilities.get(event["ability"])
        shot = event["cause"] == "strike" and ability is not None and ability.delivery == "shot"
        return "shoots" if shot else _BLOWS[event["cause"]]

    def _tell_slay(self, event: Event) -> str | None:
        if event["id"] not in self.scene.stacks:
            return None
        return f"{self.who(event['id'])} loses {event['killed']}{self._by(event, 'to')}, {event['count']} left"

    def _tell_heal(self, event: Event) -> str:
        raised = f": {event['raised']} rise, {event['count']} now" if event["raised"] else ""
        return f"{self.who(event['id'])} regains {event['amount']} HP{self._by(event, 'from')}{raised}"

    def _by(self, event: Event, word: str) -> str:
        title = self._title(event["ability"])
        return f" {word} {title}" if title else ""

    def _tell_immune(self, event: Event) -> str:
        return f"{self.who(event['id'])} is immune{self._by(event, 'to')}"

    def _tell_gone(self, event: Event) -> str | None:
        return _GONE[event["why"]].format(self.who(event["id"])) if event["why"] in _GONE else None

    def _tell_status(self, event: Event) -> str | None:
        if event["hidden"]:
            return None
        layers = f" x{event['layers']}" if event["layers"] > 1 else ""
        until = f" through round {event['until']}" if event["until"] else ""
        return f"{self.who(event['id'])} has {self._title(event['status']) or event['status']}{layers}{until}"

    def _tell_status_end(self, event: Event) -> str | None:
        if event["hidden"] or event["why"] == "death":
            return None
        title = self._title(event["status"]) or event["status"]
        return f"{title} on {self.who(event['id'])} {_ENDINGS.get(event['why'], 'ends')}"

    def _tell_focus(self, event: Event) -> str:
        return f"{event['side'].capitalize()} Focus {event['change']:+}, now {event['total']}"

    def _tell_mana(self, event: Event) -> str:
        return f"{event['side'].capitalize()} mana {event['change']:+}, now {event['total']}"

    def _tell_surrender(self, event: Event) -> str:
        return f"{self.who(event['id'])} surrenders, for {event['gold']} gold"


def _fall(killed: int) -> str:
    return "none falls" if killed == 0 else "1 falls" if killed == 1 else f"{killed} fall"
