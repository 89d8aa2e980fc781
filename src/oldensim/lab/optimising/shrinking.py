"""The smallest army: cut a plan that wins often enough, mend what is left, and cut less after each failure."""

import math
from collections.abc import Callable
from functools import partial

from oldensim.analysis.intervals import Z
from oldensim.lab.optimising.climbing import Climber
from oldensim.lab.optimising.plans import Plan
from oldensim.lab.racing.figures import interval, wins
from oldensim.lab.racing.legs import Agents

_FIRST_CUT = 0.4
_LEAST_CUT = 0.02
_RACE = 0.025  # of the budget
_PROOF = 5  # times the battles that could just show the chance


def least_battles(chance: float) -> int:
    """So many wins in a row put the interval's lower end at this chance."""
    return math.ceil(Z * Z * chance / (1 - chance))


def shrink(
    climber: Climber, agents: Agents, chance: float, until: float, found: Callable[[Plan], object]
) -> list[Plan]:
    """The best plan for the whole army, then ever smaller ones that seemed to win at that chance."""
    tinkerer, panel, gold = climber.tinkerer, [agents], climber.ground.gold
    leaders = [tinkerer.as_given()]
    make: Callable[[], Plan | None] = tinkerer.fresh
    while not _seems_enough(climber, leaders[0], agents, chance, until):
        if not (better := climber.race(leaders, make, panel, until, 2 * _RACE)):
            return leaders[:1]
        leaders, make = better, partial(climber.near, better)
        found(leaders[0])

    chain, cut, tried = leaders[:1], _FIRST_CUT, list[Plan]()
    while climber.room(panel, until):
        limit = min(gold(chain[-1]) * (1 - cut), gold(chain[-1]) - 1)
        better = climber.race(tried, partial(_smaller, climber, chain[-1], tried, limit), panel, until, _RACE)
        if better and _seems_enough(climber, better[0], agents, chance, until):
            chain.append(better[0])
            found(better[0])
            tried = []
        elif better and (not tried or cut == _LEAST_CUT):
            tried = better  # they get one more race, to mend them
        elif cut > _LEAST_CUT:
            cut, tried = max(cut / 2, _LEAST_CUT), []
        else:
            break
    return chain


def _smaller(climber: Climber, last: Plan, tried: list[Plan], limit: float) -> Plan | None:
    tinkerer, draw = climber.tinkerer, climber.rng.random()
    if tried and draw < 0.7:
        return climber.near(tried)
    return tinkerer.within(tinkerer.fresh() if draw > 0.8 else tinkerer.near(last) if draw > 0.3 else last, limit)


def _seems_enough(climber: Climber, plan: Plan, agents: Agents, chance: float, until: float) -> bool:
    """A plan that falls behind is given up early."""
    most = min(max(100, _PROOF * least_battles(chance)), climber.room([agents], until) // 4)
    (runner,) = climber.runners(plan, [agents], climber.fresh_seeds())
    for upto in (most // 8, most):
        if not climber.track.run([runner], upto, 1.0 if climber.n else until) or wins(runner.endings) < chance * upto:
            return False
    # With too few battles to show it, wins alone have to do: the fresh seeds will judge.
    return interval(runner.endings)[0] >= chance or 0 < wins(runner.endings) == most
