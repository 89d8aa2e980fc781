"""The PettingZoo environment, in which both sides learn."""

from typing import Any

from gymnasium import spaces
from gymnasium.utils import seeding
from pettingzoo import AECEnv

from oldensim.engine.state import SIDES
from oldensim.env import encoding
from oldensim.env.battles import Source
from oldensim.env.encoding import Observed
from oldensim.env.episodes import METADATA, SEEDS, Episodes
from oldensim.env.numbering import COUNT
from oldensim.errors import BadInput
from oldensim.records.battle import Battle


class BattleAECEnv(AECEnv):  # type: ignore[misc]  # PettingZoo ships no types
    """Its agents are "left" and "right". The options are those of `Episodes`."""

    metadata = METADATA | {"is_parallelizable": False}

    def __init__(self, scenario: Source | None = None, **options: Any) -> None:
        super().__init__()
        self._episodes = Episodes(scenario, **options)
        self.render_mode = self._episodes.render_mode
        self.possible_agents = list(SIDES)
        self.agents: list[str] = []
        self.observation_spaces = {side: encoding.observation_space() for side in SIDES}
        self.action_spaces: dict[str, spaces.Space[Any]] = {side: spaces.Discrete(COUNT) for side in SIDES}
        self._seeds, _ = seeding.np_random()

    @property
    def battle(self) -> Battle:
        return self._episodes.battle

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._seeds, _ = seeding.np_random(seed)
        self._episodes.begin(int(self._seeds.integers(SEEDS)))
        self.agents = list(SIDES)
        self.rewards = dict.fromkeys(SIDES, 0.0)
        self._cumulative_rewards = dict.fromkeys(SIDES, 0.0)
        self.terminations = dict.fromkeys(SIDES, False)
        self.truncations = dict.fromkeys(SIDES, False)
        self.infos: dict[str, dict[str, Any]] = {side: {"masked": False} for side in SIDES}
        self.agent_selection = str(self.battle.to_act)
        self._skip_agent_selection = None
        self._episodes.show()

    def observe(self, agent: str) -> Observed:
        return self._episodes.decision(agent).observed()

    def step(self, action: Any) -> None:
        episodes = self._episodes
        battle = episodes.battle
        if battle.outcome is not None:
            if not self.agents:
                raise BadInput("the battle is over: call reset()")
            self._was_dead_step(action)
            return
        side = self.agent_selection
        whole = episodes.step(action)
        reward = episodes.rewards.collect(battle.state) if whole else 0.0
        self.infos[side] = {"masked": episodes.masked}
        self.rewards = {"left": reward, "right": 0.0 - reward}
        self._cumulative_rewards[side] = 0.0
        if reward:
            self._accumulate_rewards()
        if whole:
            self._pass_on(battle)
            episodes.show()

    def _pass_on(self, battle: Battle) -> None:
        outcome = battle.outcome
        if outcome is None:
            self.agent_selection = str(battle.to_act)
            return
        ends = self.truncations if outcome == "truncated" else self.terminations
        for side in SIDES:
            ends[side] = True
            self.infos[side] = self.infos[side] | {"outcome": outcome}

    def render(self) -> str | None:
        return self._episodes.render()

    def close(self) -> None:
        """It holds nothing, but PettingZoo asks for this beside `render`."""
