"""Making ready for a scenario's script, and what a script may leave unsaid."""

from dataclasses import replace

from oldensim.content.names import Words, fold
from oldensim.content.packs import ready
from oldensim.content.schema.definitions import Pack
from oldensim.content.schema.selection import STACK
from oldensim.engine.actions import Action
from oldensim.engine.state import LEFT, RIGHT, SIDES, Event, State
from oldensim.records.match import Match
from oldensim.records.pinning import pin, roots
from oldensim.records.scenario import Scenario


def stage(scenario: Scenario, pack: Pack, seed: int) -> tuple[Scenario, Pack]:
    """The pinned start, and the definitions that its battle needs."""
    placed = {fold(line.stack or "") for line in scenario.actions if line.do == "place"}
    pinned = _letting_place(pin(scenario, pack, seed), placed)
    return pinned, _without_layouts(ready(pack, roots(pinned, pack)))


def _without_layouts(pack: Pack) -> Pack:
    """The start has its obstacles, and a record need not carry the hundreds that were not drawn."""
    return replace(pack, arenas={key: replace(arena, layouts=()) for key, arena in pack.arenas.items()})


def _letting_place(start: Scenario, placed: set[str]) -> Scenario:
    """A side whose stacks the script places has a tactics phase, unless the scenario says otherwise."""
    for side in SIDES:
        army = getattr(start, side)
        if start.tactics is None and army.tactics is None and any(fold(stack.id) in placed for stack in army.stacks):
            start = start.model_copy(update={side: army.model_copy(update={"tactics": True})})
    return start


def ids_of(state: State) -> list[str]:
    return [piece.id for piece in state.pieces if piece.kind == STACK] + [thing.id for thing in state.objects]


def with_exact_ids(state: State, action: Action) -> Action:
    ids = Words("id", ids_of(state))
    action.stack = action.stack and ids.respell(action.stack)
    action.targets = tuple(ids.respell(each) if isinstance(each, str) else each for each in action.targets)
    return action


def end_placement(match: Match, action: Action) -> list[Event]:
    """A script need not spell out that a side has finished placing before this action."""
    events: list[Event] = []
    while match.round == 0 and _ends_placement(match.state, action):
        events += match.apply(Action("skip"))
    return events


def _ends_placement(state: State, action: Action) -> bool:
    if action.do == "place":
        defenders = [piece.id for piece in state.pieces if piece.kind == STACK and piece.side == RIGHT]
        return state.to_act == LEFT and action.stack in defenders
    return action.do != "skip" or action.stack is not None
