"""Learning environments for PettingZoo and Gymnasium, and their encoding. Importing this registers their ids."""

try:
    import gymnasium
    import pettingzoo
except ModuleNotFoundError as error:
    _ADVICE = 'oldensim.env needs the rl extra: run pip install ".[rl]" in the folder of oldensim'
    raise ModuleNotFoundError(f"{error}. {_ADVICE}", name=error.name) from error

from oldensim.env.encoding import FEATURES, Decision, PolicyAgent, sections
from oldensim.env.numbering import STEPS
from oldensim.env.one_side import BattleEnv
from oldensim.env.two_sides import BattleAECEnv

__all__ = ["FEATURES", "ID", "STEPS", "BattleAECEnv", "BattleEnv", "Decision", "PolicyAgent", "sections"]

# The version rises with any change to the steps, the observation or the rewards.
ID = "oldensim/Battle-v0"

gymnasium.register(ID, "oldensim.env:BattleEnv")
pettingzoo.register("aec", ID, "oldensim.env:BattleAECEnv")
