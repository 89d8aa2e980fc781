"""A tree search over battles sampled from the view, with a budget counted in simulated actions.

The root halves its candidates stage by stage. Below it, a node stands for a line of actions rather than a state, as the
dice differ each time. Past the tree a hasty `greedy` plays both sides to the end of a round, which is then appraised.
"""

import math
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from oldensim.agents import appraisal
from oldensim.agents.greedy import Scored, Survey
from oldensim.agents.policy import Foresight
from oldensim.analysis import prices
from oldensim.analysis.previews import STILL
from oldensim.engine import step, tactics
from oldensim.engine.board import NOWHERE
from oldensim.engine.dice import Dice
from oldensim.engine.legality import Options
from oldensim.engine.state import DONE, NO_CELLS, Choice, State

BUDGET: Final = 8000
_CANDIDATES: Final = 12
_A_CANDIDATE: Final = 250  # of the budget: about what one visit costs with full armies
_PLACEMENTS: Final = 5  # in the tactics phase
_RIPE: Final = 4  # visits, after which a node gets children
_CHILDREN: Final = 3
_CURIOSITY: Final = 0.03
_SMALL: Final = 6  # so few stacks that a further round is cheap
_WIN: Final = 0.3  # beside the share of the army that is left
_DELAY: Final = 0.003  # for each round, or a sure win could always be put off


@final
class Node:
    def __init__(self, choice: Choice, prior: float) -> None:
        self.choice: Final = choice
        self.prior: Final = prior  # greedy's gain, less that of its best way to end the turn
        self.visits: i64 = 0
        self.total = 0.0  # for the side that searches
        self.children = vec[Node]()

    def mean(self) -> float:
        return self.total / float(max(self.visits, i64(1)))

    def promise(self) -> float:
        """The prior counts for less as visits come in."""
        return self.mean() + self.prior * (0.1 + 1.0 / float(max(self.visits, i64(1))))


@final
class Search(Foresight):
    def __init__(self, budget: i64 = BUDGET) -> None:
        self.budget: Final = budget

    def choose(self, state: State, dice: Dice) -> Choice:
        if state.round == 0 and state.side(state.to_act).placements <= tactics.PLACEMENTS - _PLACEMENTS:
            return Choice("skip", state.to_act, None, NO_CELLS, NOWHERE)
        return Tree(state, dice, self.budget).ranked()[0].choice


@final
class Tree:
    def __init__(self, root: State, dice: Dice, budget: i64) -> None:
        self.root: Final = root
        self.side: Final = root.to_act
        self.dice: Final = dice
        self.left: i64 = budget
        self.own: Final = max(1e-9, appraisal.of_army(root, root.to_act))
        self.scale: Final = math.hypot(self.own, appraisal.of_army(root, 1 - root.to_act))
        self.gold: Final = max(1e-9, prices.of_army(root, root.to_act))
        self.last_round: Final = _horizon(root)

    def ranked(self) -> list[Node]:
        """The root's candidates, best first: by how long they stayed in the running, and then by their promise."""
        running = self._candidates(self.root, False, max(i64(2), min(self.left // _A_CANDIDATE, i64(_CANDIDATES))))
        dropped: list[Node] = []
        while len(running) > 1:
            until = self.left - self.left // math.ceil(math.log2(float(len(running))))
            whole = self._sweep(running)
            while whole and self.left > until:
                whole = self._sweep(running)
            if running[0].visits > 0:
                running.sort(key=Node.promise, reverse=True)
            half = (len(running) + 1) // 2
            running, dropped = running[:half], running[half:] + dropped
        return running + dropped

    def _candidates(self, state: State, hasty: bool, most: i64) -> list[Node]:
        """Greedy's best. Each of a kind counts against the next, so that the many moves do not crowd out the rest."""
        survey = Survey(state, hasty)
        self.left -= survey.actions
        first, ending = survey.best(), max([each.gain for each in survey.scored if not each.free], default=0.0)
        seen: dict[tuple[str, int, str, int], int] = {}
        ordered: list[tuple[float, int, Node]] = []
        for each in sorted(survey.scored, key=_gain, reverse=True):
            kind, prior = _kind(each.choice), each.gain if each.free else each.gain - ending
            place = float(seen.get(kind, 0)) * (0.01 if each.choice.slot is None else 0.03) - prior
            seen[kind] = seen.get(kind, 0) + 1
            ordered.append((-math.inf if each is first else place, len(ordered), Node(each.choice, prior)))
        return [node for _, _, node in sorted(ordered)[:most]]

    def _sweep(self, nodes: list[Node]) -> bool:
        """Visit each with the same dice, so that luck tells less. A sweep that the budget cuts short does not count."""
        dice = STILL if nodes[0].visits == 0 else Dice(self.dice.below(0x7FFFFFFF))
        visited: list[tuple[list[Node], float]] = []
        for node in nodes:
            state = self.root.clone()
            state.dice = dice.clone()
            line = self._descend(state, node)
            if not self._play_on(state):
                return False
            visited.append((line, self._value(state)))
        for line, value in visited:
            for each in line:
                each.visits += 1
                each.total += value
        return True

    def _descend(self, state: State, first: Node) -> list[Node]:
        line: list[Node] = []
        node: Node | None = first
        while node is not None and self.left > 0:
            line.append(node)
            step.perform(state, node.choice)
            self.left -= 1
            node = self._child(state, node) if state.outcome is None and state.round > 0 else None
        return line

    def _child(self, state: State, node: Node) -> Node | None:
        if node.visits < _RIPE or state.round > self.last_round:
            return None
        if len(node.children) == 0:
            node.children = vec[Node](self._candidates(state, True, _CHILDREN))
        sign, options = 1.0 if state.to_act == self.side else -1.0, Options(state)
        best: Node | None = None
        best_score = -math.inf
        for child in node.children:
            tries = float(child.visits + 1)
            score = (sign * (child.total + node.mean()) + _CURIOSITY * math.sqrt(float(node.visits))) / tries
            score += child.prior / math.sqrt(tries)
            if score > best_score and options.allow(state, child.choice):
                best, best_score = child, score
        return best

    def _play_on(self, state: State) -> bool:
        while state.round == 0 and state.outcome is None:
            tactics.ready(state)
            tactics.proceed(state)
        while state.outcome is None and state.round <= self.last_round and self.left > 0:
            survey = Survey(state, True)
            step.perform(state, survey.best().choice)
            self.left -= survey.actions + 1
        return self.left > 0

    def _value(self, state: State) -> float:
        """About the share of the stronger army that would be left, and a bonus for being that army."""
        side, rounds = self.side, float(state.round - self.root.round)
        own, enemy = appraisal.of_army(state, side), appraisal.of_army(state, 1 - side)
        if own + enemy == 0.0:
            return 0.0
        if enemy == 0.0:
            return _WIN + self.own * prices.of_army(state, side) / self.gold / self.scale - _DELAY * rounds
        if own > 0.0:
            edge = appraisal.of_threats(state, side, 1.0)
            edge += self.scale * (appraisal.of_objects(state, side) + appraisal.of_pools(state, side))
            own, enemy = max(own + edge / 2.0, 0.1 * own), max(enemy - edge / 2.0, 0.1 * enemy)
        lead = (own * own - enemy * enemy) / math.hypot(own, enemy) / self.scale
        return lead + _WIN * (own - enemy) / (own + enemy) - _DELAY * rounds


def _horizon(root: State) -> i64:
    """The end of this round or, once half of it has gone, of the next."""
    stacks = [stack for stack in root.pieces if stack.fights()]
    last = max(root.round, i64(1))
    if 2 * len([stack for stack in stacks if stack.phase == DONE]) >= len(stacks):
        last += 1
    if len(stacks) <= _SMALL:
        last += 1
    return last


def _gain(scored: Scored) -> float:
    return scored.gain


def _kind(choice: Choice) -> tuple[str, int, str, int]:
    """One ability, or one strike at one target."""
    slot = choice.slot
    if slot is None:
        return choice.verb, choice.actor, "", 0
    return choice.verb, choice.actor, slot.id, choice.picks[0] if slot.ability.closes or slot.index < 0 else 0
