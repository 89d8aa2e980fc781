"""The first value that the rules cannot give, with all that helps to tell a slip from a wrong rule."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from typing import Any

from oldensim.analysis.auditing.bearing import bearing
from oldensim.analysis.auditing.wording import Names, in_actions, so_many_packets, span, term
from oldensim.content.ledger import Rule
from oldensim.engine import report
from oldensim.records.following.comparing import LUCK, Miss
from oldensim.records.following.search import Followed
from oldensim.records.following.stepping import Script
from oldensim.records.following.watching import Packet, Plan, is_called
from oldensim.records.scenario import HeldDice
from oldensim.records.seen import Seen
from oldensim.speech import later, tr
from oldensim.speech.joining import aside, clauses, headed, statements

_QUANTITIES = ("count", "min_damage", "max_damage", "amount", "high_amount", "attack", "defence")  # 1 is worth showing
_FIELDS = {"damage": "amount", "killed": "killed"}
_MOODS = {True: later("a morale event"), "good": later("good morale"), "bad": later("bad morale")}
_MOST_LATER = 30  # packets that an entry is tried against


@dataclass(frozen=True)
class Objection:
    action: int  # from 1; 0 is before the first
    entry: int | None  # from 1; None if the action itself is refused
    what: str
    seen: Any
    possible: Any
    place: str
    message: str
    packet: dict[str, Any] | None  # its event
    factors: dict[str, float]
    rules: list[Rule]
    hints: list[str]
    doubts: list[str]

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    def factors_in_words(self) -> list[tuple[str, str]]:
        return [(term(name), f"{round(value, 4):.12g}") for name, value in self.factors.items()]

    def lines(self) -> Iterator[str]:
        yield tr("Objection: {place}: {message}.", place=self.place, message=self.message)
        if self.factors:
            factors = map(" ".join, self.factors_in_words())
            yield tr("  Factors: {factors}", factors=clauses(factors))
        yield from (tr("  Hint: {hint}.", hint=hint) for hint in self.hints)
        yield from (tr("  In doubt: {doubt}.", doubt=doubt) for doubt in self.doubts)
        if self.rules:
            yield tr("  Unconfirmed rules that bear on it, which `oldensim rules` explains:")
        yield from (
            "    " + headed(aside(rule.id, term(rule.evidence)), rule.question or rule.text) for rule in self.rules
        )


class Inquiry:
    """Plays the action that went wrong again in other ways, so that all it says comes from the engine."""

    def __init__(self, followed: Followed, miss: Miss, names: Names) -> None:
        self.followed, self.miss, self.names = followed, miss, names
        self.script, self.step = followed.script, followed.steps[-1]
        self.before = followed.steps[-2] if self.step.number else None
        # How many of the action's packets come before the miss.
        self.earlier = 0 if miss.part == "hint" else len(self.step.packets)
        self.earlier = next((at for at, each in enumerate(self.step.packets) if each is miss.packet), self.earlier)

    def objection(self, drawn: dict[str, str]) -> Objection:
        miss, packet = self.miss, self.miss.packet
        read = packet.factors if packet else {}
        factors = {name: value for name, value in read.items() if value != 1 or name in _QUANTITIES}
        possible = self._ends(self.followed.plan) if miss.key in _FIELDS else miss.got
        return Objection(
            action=self.step.number,
            entry=miss.number or None,
            what=miss.key,
            seen=miss.seen,
            possible=possible,
            place=self.script.place(self.step.number, miss.number),
            message=self._message(possible),
            packet=packet.event if packet else None,
            factors=factors,
            rules=bearing(self.script, miss, factors, self._circumstances()),
            hints=[*self._with_other_luck(), *self._later_packet(), *self._packets_made()],
            doubts=list(self._doubts(drawn)),
        )

    def _entry(self) -> Seen:
        return self.script.entries(self.step.number)[self.miss.number - 1]

    def _ends(self, plan: Plan) -> list[int]:
        """Of the value that differs, with the lowest roll and the highest. A damage that was seen fixes the kills."""
        if self.miss.key == "killed" and self._entry().damage:
            return [self.miss.got] * 2
        tries = [self.script.play(self.before, plan, (self.earlier, end)).packets for end in (0.0, 1.0)]
        found = [packets[self.earlier].event for packets in tries if len(packets) > self.earlier]
        return sorted(event[_FIELDS[self.miss.key]] for event in found)

    def _message(self, possible: Any) -> str:
        miss, key, seen = self.miss, self.miss.key, self.miss.seen
        if miss.error is not None:
            return tr("the rules refuse it: {error}", error=miss.error)
        if miss.packet is not None:
            return tr(
                "{packet} {differs}",
                packet=self.names.packet(miss.packet),
                differs=self._of_packet(miss.packet, possible),
            )
        who = self.names.who(miss.pieces[0]) if miss.pieces else ""
        if key == "hint":
            return tr("the game hinted {seen}; by the rules, the action deals no damage of its own", seen=span(seen))
        if key == "packet":
            return tr("the game showed a packet that the rules do not give")
        if key == "stack":
            return tr("the game showed {who} on the field; by the rules, it is gone", who=seen)
        if key != "morale":
            return tr(
                "the game showed {who} with {key} = {seen}; the rules give {possible}",
                who=who,
                key=key,
                seen=seen,
                possible=possible,
            )
        if not seen:
            return tr("the game showed no morale event; the rules cannot avoid one for {who}", who=who)
        event = tr(_MOODS[seen])
        event = tr("{event} for {who}", event=event, who=who) if who else event
        return tr("the game showed {event}; the rules give no chance of it here", event=event)

    def _of_packet(self, packet: Packet, possible: Any) -> str:
        key, seen, event = self.miss.key, self.miss.seen, packet.event
        if key == "luck":
            return tr(
                "was {seen} in the game; by the rules, it can only be {possible}",
                seen=term(seen),
                possible=term(possible),
            )
        if key in ("hint", "range"):
            return tr(
                "had the range {seen} in the game; the rules give {possible}", seen=span(seen), possible=span(possible)
            )
        why = tr(" when {luck}", luck=term(LUCK[event["luck"]])) if "luck" in packet.factors else ""
        why = aside(why, term(event["prevented"])) if event["prevented"] else why
        if key == "killed":
            why += tr(", from {hp} HP at {each} a creature", hp=packet.hp, each=packet.each)
        did = tr("dealt {seen}" if key == "damage" else "killed {seen}", seen=seen)
        return tr("{did} in the game; the rules give {possible}{why}", did=did, possible=span(possible), why=why)

    def _circumstances(self) -> list[str]:
        state = self.step.state
        if self.miss.error is None or state is None:
            return []
        line = self.script.scenario.actions[self.step.number - 1]
        if state.outcome is not None:
            return ["ended"]
        return [line.do] if is_called(state, report.active(state) or "", line.stack) else ["turn"]

    def _with_other_luck(self) -> Iterator[str]:
        luck = self.miss.packet and self.miss.packet.luck
        if self.miss.key == "damage" and luck and luck.others and not luck.seen:
            ends = self._ends({**self.followed.plan, luck.moment: luck.others[0]})
            if len(ends) == 2:
                text = (
                    later("if it was {luck}, the rules give {ends}")
                    if luck.others[0]
                    else later("if it was not {luck}, the rules give {ends}")
                )
                yield tr(text, luck=term(luck.moment.what), ends=span(ends))

    def _later_packet(self) -> Iterator[str]:
        packet, packets = self.miss.packet, self.step.packets
        if self.miss.part != "packet" or packet is None:
            return
        entries = self.script.entries(self.step.number)[: self.miss.number]
        taken = max((at + 1 for at in range(self.earlier) if packets[at].number), default=0)
        for at in range(self.earlier + 1, min(len(packets), self.earlier + _MOST_LATER)):
            skipping = _with_entries(
                self.script, self.step.number, entries[:-1] + [Seen()] * (at - taken) + entries[-1:]
            )
            tried = skipping.play(self.before, self.followed.plan)
            if tried.miss is None and tried.packets[at].number:
                fitting = tried.packets[at]
                keys = [key for key in ("cause", "target") if fitting.event[key] != packet.event[key]]
                mend = tr("put {} before it for each packet that you missed")
                if keys:
                    mend = tr("add {keys}", keys=", ".join(f'{key} = "{fitting.event[key]}"' for key in keys))
                yield tr(
                    "it would fit a later packet, {packet}; if that is the one, {mend}",
                    packet=self.names.packet(fitting),
                    mend=mend,
                )
                return

    def _packets_made(self) -> Iterator[str]:
        if self.miss.key == "packet":
            made = [self.names.packet(packet) for packet in self.step.packets[:_MOST_LATER]]
            given = tr("the rules give {packets} here", packets=so_many_packets(len(self.step.packets)))
            yield headed(given, statements(made)) if made else given

    def _doubts(self, drawn: dict[str, str]) -> Iterator[str]:
        steps = self.followed.steps
        earlier = [(step.number, packet) for step in steps[:-1] for packet in step.packets]
        earlier += [(self.step.number, packet) for packet in self.step.packets[: self.earlier]]
        if unseen := [number for number, packet in earlier if self._could_matter(number, packet)]:
            what = tr("{so_many} {in_actions}", so_many=so_many_packets(len(unseen)), in_actions=in_actions(unseen))
            yield tr(
                "it may rest on damage that was not seen ({what}); other rolls were tried, but not all together",
                what=what,
            )
        points = [point for step in steps for point in step.points]
        if picks := [point.moment.action for point in points if point.moment.what == "pick" and not point.seen]:
            yield tr(
                "chance chose a target or a hex {where}; say which with `target`, or `stack` and `at`",
                where=in_actions(picks),
            )
        if self.followed.cut_short:
            yield tr("the search for unstated luck, morale and rolls reached its limit; state more of them")
        if self.script.scenario.dice != HeldDice():
            yield tr("[dice] holds results that were not seen, so no others were tried")
        if drawn:
            yield tr(
                "the game's battle may differ in {what}, which the scenario leaves to chance",
                what=tr("between draws:: and ").join(map(tr, drawn.values())),
            )

    def _could_matter(self, number: int, packet: Packet) -> bool:
        """Whether its damage is open, and touches the stacks of the miss."""
        miss, roll, luck = self.miss, packet.roll, packet.luck
        if roll is not None and roll.moment in self.followed.swaying:
            return True
        known = packet.number is not None and self.script.entries(number)[packet.number - 1].damage
        if roll is None and (known or luck is None or luck.seen or not luck.others):
            return False
        # The target's losses matter to the kills, but seldom to the damage.
        involved = miss.pieces[:1] if miss.packet and miss.key != "killed" and not miss.packet.overdue else miss.pieces
        return not involved or packet.pieces[1] in involved


def _with_entries(script: Script, number: int, entries: list[Seen]) -> Script:
    actions = list(script.scenario.actions)
    if number:
        actions[number - 1] = actions[number - 1].model_copy(update={"seen": entries})
    changes = {"actions": actions} if number else {"seen": entries}
    return replace(script, scenario=script.scenario.model_copy(update=changes))
