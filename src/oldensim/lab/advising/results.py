"""The candidates in order, with what their battles say."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Any

from oldensim.analysis.wording import Teller
from oldensim.engine.rulesets import REVISION
from oldensim.engine.state import SIDES
from oldensim.lab.advising.candidates import Candidate
from oldensim.lab.advising.playing import Step
from oldensim.lab.racing.figures import Gap, loss, summary
from oldensim.lab.racing.legs import Agents, Ending
from oldensim.lab.racing.track import Runner
from oldensim.lab.simulating.tally import Troop
from oldensim.records.match import COMPILED, View
from oldensim.speech import later, tr
from oldensim.speech.joining import headed, side_name

_SURE = 2.58  # 99%, as many pairs are compared many times
_SLIGHT = 0.02  # a chance to win that smaller losses can make up for, while the samples cannot tell that it is real
_NOTES = {
    "secret": later(
        "The enemy hero's spells and skills are secret, so it plays without them, and the chances are too kind."
    ),
    "supplied": later("These numbers rest on the enemy hero that you supplied."),
    "tactics": later(
        "Each placement is judged as your last, with the enemy where you last saw it. Ask again after each."
    ),
}


class Option:
    def __init__(self, candidate: Candidate, place: int, runner: Runner) -> None:
        self.action, self.considered = candidate.action, candidate.considered
        self.place = place  # in search's order, from 1
        self.runner = runner
        self.line: list[Step] = []

    @property
    def endings(self) -> list[Ending]:
        return self.runner.endings

    def beats(self, other: "Option") -> str | None:
        """By what the samples show it to be better, if they do: "wins" or "losses"."""
        gap = Gap(self.endings, other.endings)
        if gap.chance.is_above_zero(_SURE):
            return "wins"
        saving = gap.gold._replace(value=-gap.gold.value)
        fewer_wins = gap.chance.value < -min(_SLIGHT, gap.chance.reach(_SURE))
        return "losses" if saving.is_above_zero(_SURE) and not fewer_wins else None

    def typical_seed(self) -> int:
        """Of the commonest outcome, the battle of the median cost."""
        outcome = Counter(each.outcome for each in self.endings).most_common(1)[0][0]
        alike = sorted((each.merit, at) for at, each in enumerate(self.endings) if each.outcome == outcome)
        return self.runner.base + alike[len(alike) // 2][1]


def ranked(options: Sequence[Option], most: int | None = None) -> list[Option]:
    """Each is search's favourite among those that are left and that no other of them is shown to beat."""
    left, order, beats = sorted(options, key=lambda each: each.place), list[Option](), cache(Option.beats)
    while left and len(order) != most:
        unbeaten = (one for one in left if not any(beats(other, one) for other in left if other is not one))
        order.append(next(unbeaten, left[0]))
        left.remove(order[-1])
    return order


class Advice:
    def __init__(self, view: View, troops: list[Troop], seed: int) -> None:
        self.view, self.seed = view, seed
        self.options: list[Option] = []  # the best first
        self.agents: Agents | None = None
        self.stopped: str | None = None  # why; None while it runs
        self.error: str | None = None
        self.progress = 0.0  # from 0 to 1
        self._troops = [troop for troop in troops if SIDES[troop.side] == view.side]
        stacks = {stack.id: stack for stack in view.state.pieces[2:]}
        own = [stacks[troop.id] for troop in self._troops]
        self._gone = [max(0, stack.start - stack.count + stack.temporary) for stack in own]

    @property
    def battles(self) -> int:
        return sum(len(option.endings) for option in self.options)

    def to_json(self, language: str = "en") -> dict[str, Any]:
        view, teller = self.view, Teller(self.view, language)
        applies = {view.enemy_hero, "tactics" if view.round == 0 else ""}
        return (
            {"rules": view.state.setting.rules.name, "revision": REVISION, "compiled": COMPILED, "seed": self.seed}
            | {key: getattr(view, key) for key in ("side", "enemy_hero", "round", "active")}
            | {"agents": self.agents and list(self.agents), "battles": self.battles}
            | {"stopped": self.stopped, "error": self.error}
            | {"options": [self._option(option, teller) for option in self.options]}
            | {"notes": {key: tr(note) for key, note in _NOTES.items() if key in applies}}
        )

    def _option(self, option: Option, teller: Teller) -> dict[str, Any]:
        best, endings = self.options[0], option.endings
        gold_gone = sum(troop.price * gone for troop, gone in zip(self._troops, self._gone, strict=True))
        stacks = {
            troop.id: loss([each.lost[at] - self._gone[at] for each in endings])
            for at, troop in enumerate(self._troops if endings else [])
        }
        return (
            {"action": option.action.to_json(), "words": _words(teller, option)}
            | {"considered": option.considered, "search_rank": option.place}
            | summary(endings, gold_gone, sum(self._gone))
            | {"stacks": stacks, "told_apart": None if option is best else best.beats(option)}
            | {"difference": None if option is best else Gap(endings, best.endings).to_json()}
            | {"line": [self._step(step, teller.language) for step in option.line]}
        )

    def _step(self, step: Step, language: str) -> dict[str, Any]:
        before, teller = step.before, Teller(step.before, language)
        by_stack = before.active is not None and step.action.stack is not None
        who = teller.narrator.who(str(before.active) if by_stack else before.side)
        if not by_stack and step.action.do not in ("cast", "hero"):
            who = tr("The {side} side", side=side_name(before.side))
        return {
            "round": before.round,
            "side": before.side,
            "action": step.action.to_json(),
            "words": headed(who, _words(teller, step)),
            "lost": dict(zip(SIDES, step.lost, strict=True)),
            "outcome": step.outcome,
        }


def _words(teller: Teller, taken: Option | Step) -> str:
    """As `consider` takes them."""
    action = taken.action
    if action.do == "place":
        return tr("place {who} at {hex}", who=teller.narrator.who(str(action.stack)), hex=list(action.to or ()))
    return teller.action(action)
