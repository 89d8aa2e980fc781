"""Improving plans by races: a field of plans near the best so far is halved on common seeds, again and again."""

import math
from collections.abc import Callable, Sequence
from random import Random

from oldensim.lab.optimising.changes import Tinkerer
from oldensim.lab.optimising.plans import Arrayed, Ground, Plan
from oldensim.lab.racing.legs import Agents
from oldensim.lab.racing.track import Runner, Track

KEPT = 4  # plans that go on to the next race
_FIELD = 128
_SHORTEST, _LONGEST = 60, 20_000  # seeds of a race, over all its plans
_A_PLAN = 24  # seeds of a race for each plan in it, on average
_SEEDS = 2**21  # set aside for each race


class Climber:
    """Its budget is the run's battles if they are counted, and otherwise its time."""

    def __init__(self, track: Track, ground: Ground, own: Arrayed, n: int | None, base: int) -> None:
        self.track, self.ground, self.own, self.n = track, ground, own, n
        self.rng = Random(base)
        self.tinkerer = Tinkerer(ground, self.rng)
        self.plans = 0  # raced, those that came back included
        self._base = base

    def runners(self, plan: Plan | None, panel: Sequence[Agents], base: int) -> list[Runner]:
        return [Runner(self.own._replace(plan=plan), agents, base) for agents in panel]

    def fresh_seeds(self) -> int:
        """The first of some that nothing has been played on."""
        self._base += _SEEDS
        return self._base

    def share(self) -> float:
        return self.track.battles / self.n if self.n else self.track.stop.share()

    def room(self, panel: Sequence[Agents], until: float) -> int:
        """How many seeds the panel can still play before that share of the budget is spent."""
        track = self.track
        if track.stop():
            return 0
        if self.n:
            return max(0, int(until * self.n) - track.battles) // len(panel)
        for agents in panel:
            if track.cost(agents) is None:
                track.run(self.runners(None, [agents], self.fresh_seeds()), 2 * track.crew.count, until)
        cost = sum(track.cost(agents) or math.inf for agents in panel)
        return max(0, int((until - track.stop.share()) * track.stop.seconds * track.crew.count / cost))

    def near(self, leaders: Sequence[Plan]) -> Plan:
        """The first is changed most often."""
        return self.tinkerer.near(leaders[min(self.rng.randrange(len(leaders)) for _ in range(2))])

    def race(
        self, kept: Sequence[Plan], make: Callable[[], Plan | None], panel: Sequence[Agents], until: float, part: float
    ) -> list[Plan] | None:
        """The best of these and of new ones, in order; None if there is no room. It takes that part of the budget."""
        left, room = until - self.share(), self.room(panel, until)
        if left < part / 2:  # a short last race would pick the winner by luck
            return None
        seeds = room if left < 1.5 * part else min(room, max(int(room * part / left), _SHORTEST))
        seeds = min(seeds, _LONGEST)
        wanted = min(_FIELD, max(seeds // _A_PLAN, min(seeds // 6, 2 * KEPT)))
        if wanted <= min(len(kept), KEPT) or wanted < 2:
            return None
        field = dict.fromkeys(kept)
        for _ in range(4 * wanted):  # a small army has few plans
            if len(field) < wanted and (plan := make()):
                field[plan] = None
        if len(field) < 2:
            return list(field) if field and not kept else None
        self.plans += len(field)
        return self._halve(list(field), kept[:1], panel, seeds, until)

    def _halve(
        self, field: list[Plan], seeded: Sequence[Plan], panel: Sequence[Agents], seeds: int, until: float
    ) -> list[Plan] | None:
        """The last winner stays to the end, so that a few unlucky battles cannot lose it."""
        base, upto = self.fresh_seeds(), 0
        runners = {plan: self.runners(plan, panel, base) for plan in field}
        for stages in range(1 + max(0, math.ceil(math.log2(len(field) / KEPT))), 0, -1):
            more = max(seeds // stages // len(field), upto == 0)
            upto, seeds = upto + more, seeds - more * len(field)
            # The pace is an estimate, so a race may run a little over before it is given up.
            playing = [runner for plan in field for runner in runners[plan]]
            if not self.track.run(playing, upto, 1.0 if self.n else until + 0.04):
                return field[:KEPT] if upto > more else None
            field.sort(key=lambda plan: -math.fsum(each.merit for runner in runners[plan] for each in runner.endings))
            half = max(KEPT, (len(field) + 1) // 2)
            field = field[:half] + [plan for plan in seeded if plan not in field[:half]]
        return field[:KEPT]
