"""The Gymnasium environment, in which one side learns against an agent."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from oldensim.agents.players import Player, Seat, agent
from oldensim.engine.state import SIDES
from oldensim.env import encoding
from oldensim.env.battles import Source
from oldensim.env.encoding import Mask, Observed
from oldensim.env.episodes import METADATA, SEEDS, Episodes
from oldensim.env.numbering import COUNT, SKIP
from oldensim.errors import BadInput, unknown
from oldensim.records.battle import Battle

_SIDES = (*SIDES, "random")


class BattleEnv(gymnasium.Env[Observed, Any]):
    """The other options are those of `Episodes`."""

    metadata = METADATA

    def __init__(
        self, scenario: Source | None = None, *, opponent: Player = "quick", side: str = "left", **options: Any
    ) -> None:
        if side not in _SIDES:
            raise BadInput(unknown("side", str(side), _SIDES))
        if not callable(getattr(agent(opponent) if isinstance(opponent, str) else opponent, "act", None)):
            raise BadInput(f"the opponent is an agent's name, or has act(view, rng); {opponent!r:.80} is neither")
        self._episodes = Episodes(scenario, **options)
        self._opponent, self._wanted = opponent, side
        self._told_the_end = False
        self.side = side  # the learner's, from `reset` on
        self.render_mode = self._episodes.render_mode
        self.observation_space = encoding.observation_space()
        self.action_space = spaces.Discrete(COUNT)

    @property
    def battle(self) -> Battle:
        return self._episodes.battle

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observed, dict[str, Any]]:
        super().reset(seed=seed)
        drawn, coin = int(self.np_random.integers(SEEDS)), int(self.np_random.integers(2))
        self.side = SIDES[coin] if self._wanted == "random" else self._wanted
        self._episodes.begin(drawn)
        self._seat = Seat(self._opponent, SIDES[1 - SIDES.index(self.side)], drawn)
        self._told_the_end = False
        self._let_the_opponent_play()
        return self._observed(), {"masked": False}

    def step(self, action: Any) -> tuple[Observed, float, bool, bool, dict[str, Any]]:
        episodes, battle = self._episodes, self.battle
        if self._told_the_end:
            raise BadInput("the battle is over: call reset()")
        # The opponent may have won before the learner's first turn. `reset` cannot say so, so this step does.
        if battle.outcome is None and episodes.step(action):
            self._let_the_opponent_play()
        reward = episodes.rewards.collect(battle.state)
        info: dict[str, Any] = {"masked": episodes.masked}
        if battle.outcome is not None:
            self._told_the_end, info["outcome"] = True, battle.outcome
        cut_off = battle.outcome == "truncated"
        own = reward if self.side == "left" else 0.0 - reward
        return self._observed(), own, self._told_the_end and not cut_off, cut_off, info

    def _let_the_opponent_play(self) -> None:
        battle, seat = self.battle, self._seat
        while battle.to_act == seat.side:
            battle.perform(seat.decide(battle, battle.view(seat.side)))
        self._episodes.show()

    def _observed(self) -> Observed:
        return {"observation": self._episodes.decision(self.side).observation(), "action_mask": self._mask()}

    def _mask(self) -> Mask:
        mask = self._episodes.decision(self.side).mask()
        if self.battle.outcome is not None:
            mask[SKIP] = 1  # vector environments ask a policy once more, and an empty mask would break its softmax
        return mask

    def action_masks(self) -> NDArray[np.bool_]:
        """Under the name that sb3-contrib's MaskablePPO calls."""
        return self._mask().astype(np.bool_)

    def render(self) -> Any:
        return self._episodes.render()
