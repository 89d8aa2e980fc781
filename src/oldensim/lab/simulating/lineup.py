"""Who plays a simulation's battles, and where they may run."""

from collections.abc import Sequence
from typing import Any

from oldensim.agents.players import GUARDS, HASTY, QUICK, agent, pair, spelled
from oldensim.agents.plugins import is_plugin
from oldensim.errors import BadInput
from oldensim.lab.limits import check_seconds
from oldensim.lab.workers import Workers

TIMEOUT = 120.0  # seconds for a battle of a user's agent
_INSTANT = ("random", QUICK, HASTY, GUARDS)  # their battles are too short to need stopping


def facing(name: str, side: int, enemy_has_hero: bool) -> tuple[str, str]:
    """The agent plays this side, and its enemy too. One with no hero is played as neutral guards."""
    enemy = name if enemy_has_hero else GUARDS
    return (enemy, name) if side else (name, enemy)


def default_agents(enemy_has_hero: bool, side: int = 0) -> tuple[str, str]:
    """`quick` is ten times faster, but loses many a fight that a careful player wins."""
    return facing(HASTY, side, enemy_has_hero)


def named(agents: str | Sequence[str]) -> tuple[str, str]:
    """One name, or the left's and the right's. Each is tried."""
    if isinstance(agents, str):
        left, right = pair(agents)
        return left, right
    if not (isinstance(agents, Sequence) and len(agents) in (1, 2) and all(isinstance(a, str) for a in agents)):
        raise BadInput("agents: give one name or two, as workers make their own; yours is module:name")
    for name in agents:
        agent(name)
    return spelled(agents[0]), spelled(agents[-1])


def crew(agents: tuple[str, str], workers: int | None, cluster: str | None) -> Workers:
    asked = Workers(workers, cluster)
    if _only_here(agents) and cluster is not None:
        raise BadInput("a cluster cannot import an agent from __main__; put it in a module")
    return Workers(1) if _only_here(agents) else asked


def _only_here(agents: tuple[str, str]) -> bool:
    """A script's or notebook's own agent cannot be imported by a worker."""
    return any(name.startswith("__main__:") for name in agents)


def is_slow(agents: tuple[str, str]) -> bool:
    return any(name not in _INSTANT for name in agents)


def precautions(agents: tuple[str, str], timeout: float | None, battles: int = 1) -> dict[str, Any]:
    """The arguments of `Workers.map` that let a job of so many slow battles be stopped."""
    check_seconds("timeout", timeout)
    if _only_here(agents):
        return {}
    timeout = timeout or (TIMEOUT if any(map(is_plugin, agents)) else None)
    return {"timeout": timeout and timeout * battles, "apart": is_slow(agents)}
