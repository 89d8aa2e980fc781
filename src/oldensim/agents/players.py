"""The built-in agents by name, and playing a battle with any agents."""

from random import Random
from typing import Protocol

from oldensim.agents.policy import Policy
from oldensim.agents.quick import Quick
from oldensim.engine.actions import Action
from oldensim.engine.state import SIDES, Event
from oldensim.errors import BadInput, unknown
from oldensim.records.match import Match, View

AGENTS: dict[str, Policy] = {"random": Policy(), "quick": Quick()}


class Agent(Protocol):
    def act(self, view: View, rng: Random) -> Action: ...


def agent(name: str) -> Policy:
    word = name.strip().lower()
    if word not in AGENTS:
        raise BadInput(unknown("agent", name, AGENTS))
    return AGENTS[word]


def play(battle: Match, left: Agent | str, right: Agent | str, seed: int = 0) -> list[Event]:
    """Play to the end and give the events. Each agent sees its own view, and has dice of its own."""
    agents = [agent(player) if isinstance(player, str) else player for player in (left, right)]
    players = {side: (player, Random(f"{side} {seed}")) for side, player in zip(SIDES, agents, strict=True)}
    events: list[Event] = []
    while (side := battle.to_act) is not None:
        player, rng = players[side]
        events += battle.apply(player.act(battle.view(side), rng))
    return events
