"""A preview: the action run three times, with each side's rolls held low, in the middle or high."""

from typing import Final

from mypy_extensions import i64

from oldensim.analysis.rehearsal import Rehearsal
from oldensim.analysis.results import Change, Loss, Preview, Run, Totals
from oldensim.content.schema.selection import HERO, STACK, TRAP
from oldensim.engine.actions import Action, describe
from oldensim.engine.board import HEXES
from oldensim.engine.dice import Dice, Hold
from oldensim.engine.state import SIDES, Choice, Event, Piece, State
from oldensim.records.match import Position

LOW: Final = 0.0
MIDDLE: Final = 0.5
HIGH: Final = 1.0
STILL: Final = Dice(0, Hold(steady=MIDDLE), Hold(steady=0.0), Hold(steady=0.0))  # what they give is never used


def preview(view: Position, action: Action) -> Preview:
    """What the action would do, as far as the view tells. IllegalAction if the side to act cannot take it."""
    rehearsal = Rehearsal(view)
    return preview_of(rehearsal, rehearsal.choice(action))


def preview_of(rehearsal: Rehearsal, choice: Choice) -> Preview:
    rehearsal.met.clear()
    low = run(rehearsal, choice, LOW, "my low rolls, their high")
    middle = run(rehearsal, choice, MIDDLE, "middle rolls")
    high = run(rehearsal, choice, HIGH, "my high rolls, their low")
    unknown = middle.unknown or low.unknown or high.unknown
    assumes = rehearsal.assumptions(["targets", "effect", "picks"])
    return Preview(describe(rehearsal.start, choice), low, middle, high, unknown, assumes)


def run(rehearsal: Rehearsal, choice: Choice, position: float, label: str) -> Run:
    log: list[Event] = []
    after = rehearsal.play(choice, position, STILL.clone(), log)
    packets: list[Event] = []
    given: dict[str, list[str]] = {}
    focus = {SIDES[0]: 0, SIDES[1]: 0}
    for event in log:
        kind: str = event["type"]
        if kind == "damage":
            packet, chance = event.copy(), rehearsal.luck[len(packets)]
            packet["lucky_chance"], packet["unlucky_chance"] = _share(chance), _share(-chance)
            packets.append(packet)
        elif kind == "status":
            statuses = given.setdefault(event["id"], [])
            if event["status"] not in statuses:
                statuses.append(event["status"])
        elif kind == "focus":
            focus[event["side"]] += event["change"]
    totals = _totals(rehearsal.start, after, rehearsal.viewer, given, focus)
    if rehearsal.unknown is None:
        return Run(label, packets, log, totals, None, None)
    return Run(label, packets, log, None, rehearsal.unknown, totals)


def _share(chance: float) -> float:
    return round(chance, 6) if chance > 0.0 else 0.0


def _totals(before: State, after: State, viewer: i64, given: dict[str, list[str]], focus: dict[str, int]) -> Totals:
    totals = Totals(Loss(0, 0), Loss(0, 0), Loss(0, 0), {}, focus, after.outcome)
    for stack in after.pieces:
        if stack.kind != HERO:
            earlier = before.pieces[stack.index] if stack.index < len(before.pieces) else None
            _add(totals, earlier, stack, "friend" if stack.side == viewer else "enemy", given)
    if len(before.objects) + len(after.objects) > 0:
        left = {thing.id: thing for thing in after.objects if thing.kind != TRAP}
        for thing in before.objects:
            if thing.kind != TRAP:
                _add(totals, thing, left.pop(thing.id) if thing.id in left else _destroyed(thing), "object", given)
        for thing in left.values():
            _add(totals, None, thing, "object", given)
    return totals


def _destroyed(thing: Piece) -> Piece:
    gone = thing.clone()
    gone.count = 0
    return gone


def _add(totals: Totals, before: Piece | None, after: Piece, group: str, given: dict[str, list[str]]) -> None:
    earlier = after if before is None else before
    hp, creatures = earlier.hp() - after.hp(), earlier.count - after.count
    if after.kind != STACK:
        creatures = 0
    if before is not None and hp == 0 and creatures == 0 and earlier.cell == after.cell and after.id not in given:
        return
    dies = after.count == 0 and (before is None or before.count > 0)
    at, statuses = list(HEXES[after.cell]), given.get(after.id, [])
    totals.stacks[after.id] = Change(
        group, Loss(hp, creatures), after.count, after.hp(), at, dies, before is None, statuses
    )
    loss = totals.enemies if group == "enemy" else totals.friends if group == "friend" else totals.objects
    loss.hp += hp
    loss.creatures += creatures
