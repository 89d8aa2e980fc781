"""The actions worth playing out: search's, each move once, and the player's own."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from oldensim.agents.search import Tree
from oldensim.analysis.options import picked
from oldensim.analysis.previews import STILL
from oldensim.engine import checking, report, step
from oldensim.engine.actions import Action, describe
from oldensim.engine.dice import Dice
from oldensim.errors import BadInput, located
from oldensim.records import typed_actions
from oldensim.records.chinese_actions import in_english
from oldensim.records.match import View
from oldensim.records.typed import plain
from oldensim.speech import tr

MOST = 8
_OF_A_KIND = 3  # hexes for one move, or for one strike at one stack


@dataclass
class Candidate:
    action: Action
    considered: bool = False  # the player asked for it


def meant(view: View, wishes: str | Action | Sequence[str | Action]) -> list[Action]:
    """The player's own actions, in full."""
    if not isinstance(wishes, Sequence) or isinstance(wishes, str):
        wishes = [wishes]
    if len(wishes) > MOST:
        raise BadInput(tr("consider at most {most} actions", most=MOST))
    with located(tr("the action to consider")):
        return [_meant(view, wish) for wish in wishes]


def _meant(view: View, wish: object) -> Action:
    if isinstance(wish, str):
        wish = picked(view, wish) if view.round else _placing(view, wish)
    if not isinstance(wish, Action) or wish.more:
        raise BadInput(f"give a whole action, or its words, not {wish!r:.80}")
    return describe(view.state, checking.choice_for(view.state, wish))


def _placing(view: View, text: str) -> Action:
    verb = in_english(plain(text), lambda _: False).casefold().split()[:1]
    typed = typed_actions.action(text, view.state) if verb in (["place"], ["skip"]) else None
    if typed and typed.do == "skip":
        return typed
    match typed.targets if typed else ():
        case (str(stack), tuple(spot)):
            return Action("place", stack=stack, to=spot)
    raise BadInput(tr('in the tactics phase, write "place L1 at [1, 5]" or "skip"'))


def candidates(view: View, own: Sequence[Action], seed: int, budget: int) -> list[Candidate]:
    """In search's order, and then those of the player that it did not think of."""
    state = view.state
    found: dict[str, Candidate] = {}
    kinds = Counter[tuple[object, ...]]()
    for node in Tree(state.clone(), Dice(seed), budget).ranked():
        action = describe(state, node.choice)
        kind = action.do, action.stack, action.name, action.target if isinstance(action.target, str) else None
        if len(found) < MOST and kinds[kind] < _OF_A_KIND and (effect := _effect(view, action)) not in found:
            found[effect] = Candidate(action)
            kinds[kind] += 1
    if view.round == 0:  # to leave the army as it stands is what a placement has to beat
        found.setdefault(_effect(view, Action("skip")), Candidate(Action("skip")))
    return list((found | {_effect(view, action): Candidate(action, True) for action in own}).values())


def _effect(view: View, action: Action) -> str:
    """The position that its middle run leaves."""
    after = view.state.clone()
    after.dice = STILL.clone()
    step.act(after, checking.choice_for(after, action))
    position = report.report(after)
    position["stacks"] = {id: stack for id, stack in position["stacks"].items() if stack["count"]}  # wherever one fell
    return json.dumps([position, after.pieces[after.active].actions], sort_keys=True)
