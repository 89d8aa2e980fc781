"""Playing one action of a script under a follower."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from oldensim.content.schema.definitions import Pack
from oldensim.engine import checking, step
from oldensim.engine.actions import Action, describe
from oldensim.engine.dice import Dice, Hold
from oldensim.engine.state import Event, State
from oldensim.errors import BadInput
from oldensim.records.following.comparing import Miss, misses
from oldensim.records.following.watching import MIDDLE, Follower, Packet, Plan, Point
from oldensim.records.match import Match
from oldensim.records.opening import open_battle
from oldensim.records.scenario import Scenario
from oldensim.records.script import end_placement, with_exact_ids
from oldensim.records.seen import Seen
from oldensim.speech import tr

OWN_CAUSES = ("strike", "spell", "ability")


@dataclass
class Step:
    """The opening, or an action, with all that follows it up to the next decision."""

    number: int
    state: State | None  # after it; dropped once no repair can go back so far
    miss: Miss | None = None
    action: Action | None = None  # with ids for its names
    points: list[Point] = field(default_factory=list)
    packets: list[Packet] = field(default_factory=list)
    results: dict[str, list[float]] = field(default_factory=dict)
    hint: Packet | None = None


@dataclass(frozen=True)
class Script:
    scenario: Scenario  # as it was stated
    start: Scenario  # pinned
    pack: Pack

    def entries(self, number: int) -> list[Seen]:
        return self.scenario.actions[number - 1].seen if number else self.scenario.seen

    def place(self, number: int, entry: int = 0) -> str:
        action = (
            tr("action {number} ({verb})", number=number, verb=self.scenario.actions[number - 1].do)
            if number
            else tr("before the first action")
        )
        return tr("{action}, entry {entry}", action=action, entry=entry) if entry else action

    def play(self, before: Step | None, plan: Plan, probe: tuple[int, float] | None = None) -> Step:
        """The step after this one."""
        number = before.number + 1 if before else 0
        follower = Follower(number, self.entries(number), plan, probe)
        played = Step(number, None, None, None, follower.points, follower.packets, follower.results)
        if before is None:
            state, events = open_battle(self.start, self.pack, watcher=follower)
        else:
            assert before.state is not None
            state = before.state.clone()
            try:
                events = self._act(played, state, follower)
            except BadInput as error:
                return Step(number, state, Miss("action", 0, "action", error=error))
        if state.round == 0 and number < len(self.scenario.actions):
            # What round 1 opens with comes before the next action, so it is seen in this one.
            state.watcher = follower
            events += end_placement(Match(state), with_exact_ids(state, self.scenario.actions[number].action()))
        played.state, state.watcher = state, None
        _attach(follower.packets, events)
        played.miss = next(_wrong_hints(follower.entries, played.hint), None)
        played.miss = played.miss or next(misses(follower, state, events), None)
        return played

    def _act(self, played: Step, state: State, follower: Follower) -> list[Event]:
        line = self.scenario.actions[played.number - 1]
        action = played.action = with_exact_ids(state, line.action())
        choice = checking.choice_for(state, action)
        if action.name and choice.slot is not None and choice.slot.index >= 0:
            action.name = choice.slot.id
        if any(entry.kind == "hint" for entry in line.seen):
            played.hint = _hinted(state, describe(state, choice))
        if line.hover:
            return []
        state.watcher = follower
        return Match(state).perform(choice)


def _attach(packets: list[Packet], events: list[Event]) -> None:
    for packet, event in zip(packets, (event for event in events if event["type"] == "damage"), strict=True):
        packet.event = event


def _hinted(position: State, action: Action) -> Packet | None:
    """The action's main packet if nothing came in its way. `action` has its whole route."""
    state, follower = position.clone(), Follower(0, [], {})
    choice = checking.choice_for(state, action)
    for piece in state.pieces:
        piece.overwatch = piece.counters = 0
    for thing in state.objects:
        if thing.kit.trap is not None:
            thing.count = 0
    events: list[Event] = []
    state.dice = Dice(0, Hold(steady=MIDDLE), Hold(steady=0.0), Hold(steady=0.0))
    state.log, state.watcher = events, follower
    step.act(state, choice)
    _attach(follower.packets, events)
    own = [packet for packet in follower.packets if packet.event["cause"] in OWN_CAUSES]
    return min(own, key=lambda packet: not packet.event["main"], default=None)


def _wrong_hints(entries: list[Seen], hint: Packet | None) -> Iterator[Miss]:
    for number, entry in enumerate(entries, 1):
        if entry.kind != "hint" or entry.range is None:
            continue
        if hint is None:
            yield Miss("hint", number, "hint", list(entry.range))
        elif (ends := hint.event["range"]) != list(entry.range):
            yield Miss("hint", number, "hint", list(entry.range), ends, sum(ends) - sum(entry.range), hint.pieces, hint)
