"""Events in a player's words."""

from collections.abc import Callable
from copy import copy, deepcopy
from typing import Any

from oldensim.engine.state import SIDES, Event
from oldensim.records.naming import Namer
from oldensim.speech import later, tr
from oldensim.speech.joining import aside, clauses, closed_up, headed, hero_of, listed, side_name

_BLOWS = {
    "strike": later("{who} strikes {whom}"),
    "preemptive": later("{who} counters first, hitting {whom}"),
    "counter": later("{who} counters {whom}"),
    "assist": later("{who} defends its friend, hitting {whom}"),
    "extra": later("{who} strikes again, hitting {whom}"),
    "overwatch": later("{who} strikes on overwatch, hitting {whom}"),
    "berserk": later("{who} goes berserk, hitting {whom}"),
    "reflect": later("{who} reflects damage, hitting {whom}"),
}
_SPILL = later("The attack of {who} catches {whom}")
_SPILLS = dict.fromkeys(("preemptive", "counter"), later("The counter of {who} catches {whom}"))
_SPILLS["reflect"] = later("The reflected damage of {who} catches {whom}")
_PREVENTED = {
    "barrier": later("{blow}, but a barrier blocks it"),
    "deferred": later("{blow}, but the damage is put off to the next round"),
    "last_stand": later("{blow}, but a last stand saves it from death"),
}
_MOVES = {
    "walk": later("{who} walks to {hex}"),
    "fly": later("{who} flies to {hex}"),
    "blink": later("{who} blinks to {hex}"),
    "jump": later("{who} jumps to {hex}"),
    "return": later("{who} returns to {hex}"),
    "place": later("{who} is placed at {hex}"),
    "pull": later("{who} is pulled to {hex}"),
    "push": later("{who} is pushed to {hex}"),
    "teleport": later("{who} is teleported to {hex}"),
    "swap": later("{who} is swapped to {hex}"),
    "scatter": later("{who} is scattered to {hex}"),
}
_SIMPLE = {
    "wait": later("{who} waits"),
    "skip": later("{who} skips its turn"),
    "bad_morale": later("{who} loses its turn to low morale"),
    "morale": later("{who} has high morale, and acts again"),
    "trap": later("{who} is sprung"),
    "flee": later("{who} flees"),
    "death": later("{who} is wiped out"),
}
_GONE = {
    "destroyed": later("{who} is destroyed"),
    "expired": later("{who} is gone: its time is up"),
    "corpse": later("The corpse of {who} is gone"),
}
_ENDS = later("{status} on {who} ends")
_ENDINGS = {
    "expired": later("{status} on {who} runs out"),
    "dispelled": later("{status} on {who} is dispelled"),
    "used": later("{status} on {who} is used up"),
    "stolen": later("{status} on {who} is stolen"),
}
_LUCK = {1: later("hit::lucky"), -1: later("hit::unlucky")}
OUTCOMES = {
    "left": later("The left side wins"),
    "right": later("The right side wins"),
    "draw": later("Both armies fall: a draw"),
    "truncated": later("The battle is cut off at its limit, with no winner"),
}


class Narrator(Namer):
    """Tells a battle's events in order, keeping the scene that they draw."""

    def __init__(self, head: dict[str, Any], language: str = "en") -> None:
        super().__init__(head, language)
        upgrades = self.battlefield.get("siege", {}).get("upgrades", [])
        self._works = {key for each in upgrades for key in self.row("defences", each).get("works", {}).values()}
        self._focus = {side: head["start"][side].get("focus") for side in SIDES}

    @staticmethod
    def of_position(position: dict[str, Any], definitions: dict[str, Any], language: str = "en") -> "Narrator":
        """For what follows a reported position, such as a view's."""
        start = {side: {"stacks": [], "focus": position["focus"][side]} for side in SIDES}
        narrator = Narrator({"definitions": definitions, "start": start}, language)
        narrator.scene.enter(position)
        return narrator

    def copy(self) -> "Narrator":
        twin = copy(self)
        twin.scene, twin._focus = deepcopy(self.scene), self._focus.copy()
        return twin

    def pass_over(self, event: Event) -> None:
        """As `tell`, without the words."""
        self.scene.show(event)
        if event["type"] == "focus":
            self._focus[event["side"]] = event["total"]

    def tell(self, event: Event) -> str | None:
        """None for what a player need not read."""
        self.scene.show(event)
        kind = event["type"]
        if kind in _SIMPLE:
            return closed_up(tr(_SIMPLE[kind], who=self.who(event["id"])))
        teller: Callable[[Event], str | None] | None = getattr(self, f"_tell_{kind}", None)
        sentence = teller(event) if teller else None
        return sentence and closed_up(sentence)

    def _trait(self, event: Event) -> str:
        """The name of the passive that caused an event, if one did."""
        return self.named("passives", event.get("ability") or "")

    def _cause(self, event: Event) -> str:
        key = event["ability"]
        if title := self.title(key):
            return tr("name::{name}", name=title)
        if "counter_attack" in self.row("abilities", key).get("tags", []):
            return tr("its counter" if event["type"] == "heal" else "the counter")
        return ""

    def _caused(self, event: Event, alone: str, with_cause: str, **values: object) -> str:
        cause = self._cause(event)
        return tr(with_cause if cause else alone, who=self.who(event["id"]), cause=cause, **values)

    def _tell_round(self, event: Event) -> str:
        return tr("Round {round}", round=event["round"])

    def _tell_end(self, event: Event) -> str:
        return tr(OUTCOMES.get(event["outcome"], later("The battle is over")))

    def _tell_stack(self, event: Event) -> str | None:
        if self.scene.round == 0:
            return None
        text = later("{who} is summoned at {hex}, {count} strong")
        if event["origin"] == "reborn":
            text = later("{who} is reborn at {hex}, {count} strong")
        return tr(text, who=self.who(event["id"]), hex=event["at"], count=event["count"])

    def _tell_object(self, event: Event) -> str | None:
        if self.scene.round == 0 and event["object"] in self._works:
            return None  # the first board shows the town
        if self.sort_of(self.scene.known[event["id"]]) == "obstacle":
            return tr("An obstacle now blocks {hex}", hex=event["at"])
        who = self.who(event["id"])
        return tr("{who} appears, hidden from the enemy" if event["hidden"] else "{who} appears", who=who)

    def _tell_move(self, event: Event) -> str:
        text = _MOVES.get(event["how"], later("{who} moves to {hex}"))
        return tr(text, who=self.who(event["id"]), hex=event["path"][-1])

    def _tell_use(self, event: Event) -> str | None:
        if event["do"] == "attack" or event["cause"] == "extra":
            return None  # its packets tell it
        who, name = self.who(event["id"]), self.title(event["ability"]) or event["ability"]
        if event["do"] == "tower":
            return tr("{who} fires a salvo", who=who)
        uses = tr("casts {name}" if event["do"] == "cast" else "uses {name}", name=name)
        whom, hexes = self._aims(event)
        if whom:
            said = tr("{who} {uses} on {whom}", who=who, uses=uses, whom=listed(whom))
            return clauses([said, tr("choosing {hexes}", hexes=listed(hexes))]) if hexes else said
        return tr("{who} {uses} at {hexes}", who=who, uses=uses, hexes=listed(hexes)) if hexes else f"{who} {uses}"

    def _aims(self, event: Event) -> tuple[list[str], list[list[int]]]:
        """Whom it picks, and which hexes besides."""
        if self.row("abilities", event["ability"]).get("delivery") in ("move", "jump"):
            return [], []  # its move tells where
        if event["target"] is None:
            return [], event["picks"]
        first = self.scene.known[event["target"]]
        names = [tr("itself") if first.id == event["id"] else self.who(first.id)]
        if not first.count:
            names = [tr("the corpse of {who} at {hex}", who=names[0], hex=list(first.at))]
        others = [(spot, self.scene.standing_on(tuple(spot))) for spot in event["picks"][1:]]
        names += [self.who(figure.id) for _, figure in others if figure]
        return names, [spot for spot, figure in others if not figure]

    def _tell_damage(self, event: Event) -> str:
        blow, amount, hp, count = self.blow(event), event["amount"], event["hp"], event["count"]
        if event["prevented"]:
            return tr(_PREVENTED.get(event["prevented"], later("{blow}, but does no damage")), blow=blow)
        if event["target"] not in self.scene.stacks:
            text = later("{blow}: it loses {amount} HP, {hp} left")
            if self.sort_of(self.scene.known[event["target"]]) == "object":
                text = later("{blow}: it loses {amount} durability, {hp} left")
            return tr(text, blow=blow, amount=amount, hp=hp)
        low, high = event["range"] or (0, 0)
        notes = [tr("range {low}-{high}", low=low, high=high)] if low != high else []
        notes += [tr(_LUCK[event["luck"]])] if event["luck"] in _LUCK else []
        notes += [tr("stopped by an HP floor")] if amount < low and event["luck"] >= 0 else []
        blow = tr("{blow} for {amount}", blow=blow, amount=amount)
        killed = event["killed"]
        fall = tr("{count} fall" if killed > 1 else "1 falls", count=killed) if killed else tr("none falls")
        left = tr("1 left with {hp} HP", hp=hp) if count == 1 else tr("told::{count} left", count=count)
        return headed(aside(blow, clauses(notes)) if notes else blow, clauses([fall, left]))

    def blow(self, event: Event) -> str:
        """Who hits whom, with no numbers."""
        cause, key = event["cause"], event["ability"]
        who, whom = self.who(event["source"] or event["side"]), self.who(event["target"])
        if cause not in _BLOWS or event["source"] is None:
            if trait := self._trait(event):
                return tr("{trait} of {who} hits {whom}", trait=trait, who=who, whom=whom)
            title = self.title(key)
            return tr("{who} hits {whom}", who=tr("name::{name}", name=title) if title else who, whom=whom)
        if not event["main"]:  # an area's hexes are hit in order, so this may come before the blow at the target
            friend = self.scene.known[event["target"]].side == event["side"] and event["target"] in self.scene.stacks
            return tr(_SPILLS.get(cause, _SPILL), who=who, whom=tr("its friend {who}", who=whom) if friend else whom)
        shot = cause == "strike" and self.row("abilities", key).get("delivery") == "shot"
        return tr("{who} shoots {whom}" if shot else _BLOWS[cause], who=who, whom=whom)

    def _tell_slay(self, event: Event) -> str | None:
        if event["id"] not in self.scene.stacks:
            return None
        lost = tr("{count} creature" if event["killed"] == 1 else "{count} creatures", count=event["killed"])
        loses = self._caused(event, later("{who} loses {lost}"), later("{who} loses {lost} to {cause}"), lost=lost)
        return clauses([loses, tr("told::{count} left", count=event["count"])])

    def _tell_heal(self, event: Event) -> str:
        texts = later("{who} regains {hp} HP"), later("{who} regains {hp} HP from {cause}")
        healed, raised = self._caused(event, *texts, hp=event["amount"]), event["raised"]
        if not raised:
            return healed
        text = later("{raised} rise, {count} now") if raised > 1 else later("1 rises, {count} now")
        return headed(healed, tr(text, raised=raised, count=event["count"]))

    def _tell_extra_action(self, event: Event) -> str:
        texts = later("{who} gains an extra action"), later("{who} gains an extra action from {cause}")
        return self._caused(event, *texts)

    def _tell_lost_turn(self, event: Event) -> str:
        for key in self.scene.known[event["id"]].statuses:
            modifiers = self.row("statuses", key).get("modifiers", [])
            if self.status(key) and any("loses_turn" in modifier.get("flags", []) for modifier in modifiers):
                return tr("{who} loses its turn to {status}", who=self.who(event["id"]), status=self.status(key))
        return tr("{who} cannot act, and loses its turn", who=self.who(event["id"]))

    def _tell_immune(self, event: Event) -> str:
        return self._caused(event, later("{who} is immune"), later("{who} is immune to {cause}"))

    def _tell_gone(self, event: Event) -> str | None:
        return tr(_GONE[event["why"]], who=self.who(event["id"])) if event["why"] in _GONE else None

    def status_name(self, event: Event) -> str:
        """A hidden status with no name is a pack's bookkeeping."""
        return self.status(event["status"]) or ("" if event["hidden"] else event["status"])

    def _tell_status(self, event: Event) -> str | None:
        if not (name := self.status_name(event)):
            return None
        has = tr("{who} has {status}", who=self.who(event["id"]), status=name)
        if event["layers"] > 1:
            has = tr("{has} x{layers}", has=has, layers=event["layers"])
        if event["until"]:
            has = tr("{has} through round {round}", has=has, round=event["until"])
        trait = self._trait(event)
        return tr("{has}, from {trait}", has=has, trait=trait) if trait and trait != name else has

    def _tell_status_end(self, event: Event) -> str | None:
        if not (name := self.status_name(event)) or event["why"] == "death":
            return None
        # A hidden status that has done its work dispels itself.
        text = _ENDS if event["hidden"] and event["why"] == "dispelled" else _ENDINGS.get(event["why"], _ENDS)
        return tr(text, status=name, who=hero_of(event["id"]) if event["id"] in SIDES else self.who(event["id"]))

    def _tell_focus(self, event: Event) -> str:
        side, change, total = event["side"], event["change"], event["total"]
        before, self._focus[side] = self._focus[side], total
        said = _pool(later("{side} Focus {change:+}"), event)
        return aside(said, tr("pool::full")) if None not in (before, total) and before + change > total else said

    def _tell_mana(self, event: Event) -> str:
        return _pool(later("{side} mana {change:+}"), event)

    def _tell_surrender(self, event: Event) -> str:
        return tr("{who} surrenders, for {gold} gold", who=self.who(event["id"]), gold=event["gold"])


def _pool(text: str, event: Event) -> str:
    said = tr(text, side=side_name(event["side"]).capitalize(), change=event["change"])
    return said if event["total"] is None else clauses([said, tr("now {total}", total=event["total"])])
