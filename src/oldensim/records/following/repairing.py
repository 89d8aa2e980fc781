"""Changing earlier choices until a step that contradicts what was seen gets further."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from math import log2
from time import monotonic

from oldensim.records.following.stepping import Script, Step
from oldensim.records.following.watching import Moment, Plan, Point

HORIZON = 200  # actions that a repair can go back
_ALLOWANCE = 1500  # actions played for each way of repairing


@dataclass(frozen=True)
class Trial:
    plan: Plan
    steps: list[Step]  # the last may have a miss; the first is never played again, unless it is the opening

    @property
    def reach(self) -> tuple[int, ...]:
        last = self.steps[-1]
        return (last.number, *last.miss.reach) if last.miss else (last.number + 1,)

    @property
    def gap(self) -> float:
        miss = self.steps[-1].miss
        return miss.gap if miss else 0.0

    def points(self, since: int = 0) -> list[Point]:
        """Those that can be changed, latest first."""
        since = max(since, self.steps[0].number + 1 if self.steps[0].number else 0)
        return [point for step in reversed(self.steps) if step.number >= since for point in reversed(step.points)]


class _Spent(Exception):
    pass


class Repair:
    def __init__(self, script: Script, stuck: Trial, budget: int, deadline: float) -> None:
        self.script, self.stuck, self.budget, self.deadline = script, stuck, budget, deadline
        self.action = stuck.steps[-1].number
        self.cut_short = False
        self.swaying: set[Moment] = set()  # the rolls that were found to change the miss
        self._allowance = 0

    def attempt(self) -> Trial | None:
        """The likeliest and cheapest ways come first."""
        recent = self.action - 1
        ways: list[Callable[[], Iterator[Trial]]] = [
            lambda: self._switched(self.stuck, recent, 1),
            lambda: self._switched(self.stuck, recent, 4),
            lambda: self._tuned(self.stuck, involved=True),
            lambda: self._switched(self.stuck, 0, 1),
            lambda: self._tuned(self.stuck, involved=False),
            self._switched_and_tuned,
            lambda: self._switched(self.stuck, 0, 3),
        ]
        for way in ways:
            self._allowance = _ALLOWANCE
            with suppress(_Spent):
                if found := next((trial for trial in way() if trial.reach > self.stuck.reach), None):
                    return found
        return None

    def _retry(self, trial: Trial, changes: Plan) -> Trial:
        plan, first = {**trial.plan, **changes}, min(moment.action for moment in changes)
        steps = trial.steps[: first - trial.steps[0].number]
        while not steps or (steps[-1].miss is None and steps[-1].number < self.action):
            if min(self._allowance, self.budget) <= 0 or monotonic() >= self.deadline:
                self.cut_short = True
                raise _Spent
            self._allowance -= 1
            self.budget -= 1
            steps.append(self.script.play(steps[-1] if steps else None, plan))
        return Trial(plan, steps)

    def _switched(self, trial: Trial, since: int, depth: int, after: Moment | None = None) -> Iterator[Trial]:
        """Each other result of a check or pick and, down to this depth, of those that then follow it."""
        for point in trial.points(since):
            if point.moment == after:
                return
            if point.seen and point.moment.action < self.action:
                continue
            for option in point.others:
                yield (changed := self._retry(trial, {point.moment: option}))
                if depth > 1:
                    yield from self._switched(changed, since, depth - 1, point.moment)

    def _switched_and_tuned(self) -> Iterator[Trial]:
        for trial in self._switched(self.stuck, 0, 1):
            yield from self._tuned(trial, involved=True)

    def _tuned(self, trial: Trial, involved: bool) -> Iterator[Trial]:
        """Move rolls to close the gap: one at a time, keeping each gain, and then all those on one target together."""
        miss = trial.steps[-1].miss
        assert miss is not None
        rolls = [point for point in trial.points() if point.span and (not involved or point.moment.who in miss.pieces)]
        by_target: dict[str, list[Moment]] = {}
        for point in rolls:
            by_target.setdefault(point.moment.who, []).append(point.moment)
        for group in [[point.moment] for point in rolls] + [group for group in by_target.values() if len(group) > 1]:
            for end in (1.0, 0.0):
                start = trial
                trial = self._slid(start, group, end)
                if trial.reach > start.reach:
                    yield trial
                    return
                if trial is not start:
                    break

    def _slid(self, start: Trial, group: list[Moment], end: float) -> Trial:
        """The best trial on the way from where these rolls are to one end of their ranges, by halving."""
        points = [point for point in start.points() if point.span and point.moment in group and point.taken != end]
        best, near, far, way = start, 0.0, 1.0, 1.0
        for _ in range(int(log2(1 + sum(point.span for point in points))) + 3 if points else 0):
            trial = self._retry(start, {point.moment: point.taken + way * (end - point.taken) for point in points})
            if trial.reach > start.reach:
                return trial
            level = trial.reach == start.reach
            if level and trial.gap != start.gap:
                self.swaying.update(group)
            if level and trial.gap * start.gap >= 0:  # it has not overshot
                if abs(trial.gap) < abs(best.gap):
                    best = trial
                if way == 1.0 or abs(trial.gap) > abs(start.gap):
                    break
                near = way
            else:
                far = way
            way = (near + far) / 2
        return best
