"""A battle simulator for Heroes of Might and Magic: Olden Era."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from oldensim.errors import BadInput, IllegalAction, Mismatch

if TYPE_CHECKING:
    from oldensim.agents.players import agent, play
    from oldensim.analysis.auditing.audit import audit
    from oldensim.analysis.odds import odds
    from oldensim.analysis.previews import preview
    from oldensim.engine.actions import Action
    from oldensim.lab.advising.run import advise
    from oldensim.lab.contest.arena import arena
    from oldensim.lab.optimising.run import optimise
    from oldensim.lab.simulating.run import simulate
    from oldensim.records.battle import Battle
    from oldensim.records.loading import load
    from oldensim.records.match import COMPILED, View

__all__ = [
    "COMPILED",
    "Action",
    "BadInput",
    "Battle",
    "IllegalAction",
    "Mismatch",
    "View",
    "advise",
    "agent",
    "arena",
    "audit",
    "load",
    "odds",
    "optimise",
    "play",
    "preview",
    "simulate",
]

# Imported on first use, so that a command pays only for what it needs.
_HOMES = {
    "COMPILED": "records.match",
    "Action": "engine.actions",
    "Battle": "records.battle",
    "View": "records.match",
    "advise": "lab.advising.run",
    "agent": "agents.players",
    "arena": "lab.contest.arena",
    "audit": "analysis.auditing.audit",
    "load": "records.loading",
    "odds": "analysis.odds",
    "optimise": "lab.optimising.run",
    "play": "agents.players",
    "preview": "analysis.previews",
    "simulate": "lab.simulating.run",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'oldensim' has no attribute {name!r}")
    globals()[name] = getattr(import_module(f"oldensim.{_HOMES[name]}"), name)
    return globals()[name]
