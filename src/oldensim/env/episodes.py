"""What the two environments share: their options, and one battle played in steps."""

import math
from pathlib import Path
from typing import Any

from oldensim.env import numbering
from oldensim.env.battles import Mods, Source, battles
from oldensim.env.encoding import Decision, masked_out, step_number
from oldensim.env.picture import picture
from oldensim.env.rewards import Rewards
from oldensim.errors import BadInput, unknown
from oldensim.records.battle import Battle

METADATA = {"name": "oldensim_battle_v0", "render_modes": ["ansi", "human"], "render_fps": 4}
SEEDS = 10**9  # a battle's seed is below this, as `load` draws them
_ON_MASKED = ("skip", "raise")


class Episodes:
    def __init__(
        self,
        scenario: Source | None = None,
        *,
        armies: str | None = None,
        game: str | Path | None = None,
        mods: Mods = (),
        rules: str | None = None,
        shaping: float = 0.0,
        on_masked: str = "skip",
        render_mode: str | None = None,
    ) -> None:
        if on_masked not in _ON_MASKED:
            raise BadInput(unknown("on_masked", str(on_masked), _ON_MASKED))
        if render_mode not in (None, "ansi", "human"):
            raise BadInput(unknown("render_mode", str(render_mode), ["ansi", "human"]))
        if not isinstance(shaping, int | float) or not 0 <= shaping < math.inf:
            raise BadInput(f"shaping is a number from 0 up, not {shaping!r:.80}")
        self.draw = battles(scenario, armies, game, mods, rules)
        self.shaping, self.on_masked, self.render_mode = float(shaping), on_masked, render_mode
        self._battle: Battle | None = None
        self._decision: Decision | None = None  # of the side to act; one view serves all the steps of an action
        self.masked = False  # the latest step was

    @property
    def battle(self) -> Battle:
        if self._battle is None:
            raise BadInput("there is no battle yet: call reset() first")
        return self._battle

    def begin(self, seed: int) -> None:
        battle = self.draw(seed)
        if battle.outcome is not None:
            raise BadInput("the battle is over before the first step")
        numbering.check_room(battle.state)
        battle.state.picking = None  # picks spend nothing, and `skip` must be legal
        self._battle, self._decision, self.masked = battle, None, False
        self.rewards = Rewards(battle.state, self.shaping)

    def decision(self, side: str | None) -> Decision:
        battle = self.battle
        if side != battle.to_act:
            return Decision(battle.view(side))
        if self._decision is None:
            self._decision = Decision(battle.view(side))
        return self._decision

    def step(self, action: Any) -> bool:
        """Whether it made an action whole, which has then been carried out."""
        battle, number = self.battle, step_number(action)
        steps = (self._decision or self.decision(battle.to_act)).steps
        masked = not steps.allows(number)
        if masked:
            if self.on_masked == "raise":
                raise masked_out(number)
            steps, number = Decision(battle.view(battle.to_act)).steps, numbering.SKIP
        self.masked = masked
        choice = steps.take(number)
        if choice is None:
            return False
        self._decision = None
        battle.perform(choice)
        return True

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(picture(self.battle))
        return picture(self.battle) if self.render_mode == "ansi" else None

    def show(self) -> None:
        """After a reset or a whole action, as the libraries expect of the "human" mode."""
        if self.render_mode == "human":
            self.render()
