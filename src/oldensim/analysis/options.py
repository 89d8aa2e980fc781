"""The active stack's options, its hero's included, with the best trade first."""

import re
from dataclasses import dataclass

from oldensim.analysis.odds import SAMPLES, odds
from oldensim.analysis.outcomes import Outcome, free_hex, outcomes
from oldensim.analysis.previews import preview
from oldensim.analysis.rehearsal import Rehearsal
from oldensim.analysis.results import Loss, Odds, Preview, Result, Run
from oldensim.engine import board, checking
from oldensim.engine.actions import Action, describe
from oldensim.engine.state import SIDES, Choice, State
from oldensim.errors import BadInput
from oldensim.records import typed_actions
from oldensim.records.match import View
from oldensim.records.telling import OUTCOMES
from oldensim.records.typed import plain
from oldensim.speech import later, tr

BEST = 15
ROW_SAMPLES = 500  # a table has many rows to sample
_AT_EQUAL_TRADE = ("attack", "ability", "hero", "tower", "move", "wait", "skip", "cast", "flee", "surrender")
_NOTES = {
    "trade": later(
        "Trade is the gold value of the HP that the other side loses, less the acting side's, in the middle "
        "run. It leaves out statuses, summons, objects, position, Focus and mana."
    ),
    "unpriced": later("A creature with no price is valued by its strength."),
    "greedy": later(
        "Where several targets may be picked, each single one is listed, and the best is extended one pick "
        "at a time for as long as that helps. Other sets are not listed."
    ),
    "spellbook": later("The enemy hero's spells are secret, so none is listed."),
}


@dataclass(slots=True)
class Option(Result):
    number: int
    action: Action
    others: list[list[int]]  # the other hexes that give the same outcome
    trade: int  # in gold; unless it is known, only so far
    known: bool


@dataclass(slots=True)
class Exchange(Result):
    """One action in full."""

    preview: Preview
    odds: Odds
    friendly_fire: list[Loss]  # in each run, what the acting side's own packets take from its stacks


@dataclass(slots=True)
class Row(Option):
    exchange: Exchange


@dataclass(slots=True)
class Table(Result):
    options: list[Row]
    total: int  # with those left out
    notes: dict[str, str]


def why_none(view: View) -> str | None:
    """Why no stack has options, if that is so."""
    if view.outcome is not None:
        return tr("The battle is over, so there is nothing to preview. {outcome}.", outcome=tr(OUTCOMES[view.outcome]))
    if view.round == 0:
        advice = tr('Put `tactics = false` at the top of the scenario, or end each side\'s placing with `do = "skip"`.')
        return tr("This is the tactics phase, so no stack has a turn to preview. {advice}", advice=advice)
    return None


def ranked(view: View) -> list[Option]:
    """As the view has them, whichever side is to act. Those whose outcome is unknown come last."""
    if why_none(view):
        return []
    found = sorted(outcomes(Rehearsal(view)), key=_rank)
    return [_option(number, view.state, outcome) for number, outcome in enumerate(found, 1)]


def picked(view: View, text: str) -> Action:
    """The legal action that a player means by an option's number, or by words."""
    if reason := why_none(view):
        raise BadInput(reason)
    if not re.fullmatch(r"[-#]?\d{1,9}", text := plain(text)):
        return describe(view.state, checking.choice_for(view.state, typed_actions.action(text, view.state)))
    listed, number = ranked(view), int(text.lstrip("#"))
    if not 1 <= number <= len(listed):
        raise BadInput(tr("the options run from 1 to {count}, not {number}", count=len(listed), number=number))
    return listed[number - 1].action


def table(view: View, most: int | None = BEST, samples: int = ROW_SAMPLES, seed: int = 0) -> Table:
    """The `most` best options and, so that spells cannot crowd them out, the best of each kind that the stack has."""
    if reason := why_none(view):
        return Table([], 0, {"none": reason})
    listed = ranked(view)
    firsts = {_kind(view, each.action): each.number for each in reversed(listed)}
    kept = {number for kind, number in firsts.items() if kind is not None}
    rows = [
        Row(each.number, each.action, each.others, each.trade, each.known, exchange(view, each.action, samples, seed))
        for each in listed
        if most is None or each.number <= most or each.number in kept
    ]
    return Table(rows, len(listed), _notes(view, rows))


def exchange(view: View, action: Action, samples: int = SAMPLES, seed: int = 0) -> Exchange:
    shown = preview(view, action)
    return Exchange(shown, odds(view, action, samples, seed), [_friendly_fire(view.state, run) for run in shown.runs])


def _kind(view: View, action: Action) -> tuple[object, ...] | None:
    """The moves, the plain attacks on one stack, or the uses of one of its abilities."""
    if action.do == "attack" and any(piece.id == action.target for piece in view.state.pieces):
        return action.do, action.target
    return (action.do, action.name) if action.do in ("move", "ability") else None


def _rank(outcome: Outcome) -> tuple[bool, int, int]:
    return not outcome.known, -round(outcome.trade), _AT_EQUAL_TRADE.index(outcome.choices[0].verb)


def _option(number: int, state: State, outcome: Outcome) -> Option:
    first = min(outcome.choices, key=lambda choice: _effort(state, choice))
    others = sorted({free_hex(choice) for choice in outcome.choices} - {free_hex(first), board.NOWHERE})
    hexes = [list(board.HEXES[cell]) for cell in others]
    return Option(number, describe(state, first), hexes, round(outcome.trade), outcome.known)


def _effort(state: State, choice: Choice) -> tuple[int, int]:
    """Of choices that do the same, the one to show is the shortest way to a strike, or else the nearest the enemy."""
    cell, enemies = free_hex(choice), state.side(1 - state.to_act).cells
    if cell == board.NOWHERE:
        return 0, 0
    if choice.slot is not None and choice.slot.ability.closes:
        return len(choice.path), board.distance(cell, state.pieces[choice.actor].cell)
    return board.distance(cell, board.nearest(enemies, cell)), len(choice.path)


def _friendly_fire(state: State, run: Run) -> Loss:
    hp = {piece.id: piece.hp() for piece in state.pieces[2:] if piece.side == state.to_act}
    loss = Loss(0, 0)
    for event in run.events:
        id = event["target"] if event["type"] == "damage" else event.get("id")
        if id in hp and "hp" in event:
            if event["type"] == "damage" and event["side"] == SIDES[state.to_act]:
                loss.hp += hp[id] - event["hp"]  # the packet's own amount includes overkill
                loss.creatures += event["killed"]
            hp[id] = event["hp"]
    return loss


def _notes(view: View, rows: list[Row]) -> dict[str, str]:
    state = view.state
    actors = state.pieces[state.active], state.hero(state.to_act)
    several = {slot.id for actor in actors for slot in actor.kit.slots if slot.ability.up_to > 1}
    applies = {
        "unpriced": any(piece.fights() and piece.kit.gold == 0 for piece in state.pieces),
        "greedy": any(row.action.name in several for row in rows),
        "spellbook": view.to_act != view.side and view.enemy_hero == "secret",
    }
    return {key: tr(note) for key, note in _NOTES.items() if applies.get(key, True)}
