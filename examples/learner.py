"""Train a tiny linear policy with REINFORCE, and let it play as an agent. It needs the `rl` extra.

`python examples/learner.py` trains for a few seconds and writes learner.npy in the current folder. Then:

    oldensim arena examples/learner.py:agent random
"""

import gymnasium
import numpy as np

import oldensim
from oldensim.env import FEATURES, ID, STEPS, PolicyAgent, sections

WEIGHTS = "learner.npy"
ARMY = {"stacks": [{"creature": "Swordsman", "count": 20}, {"creature": "Crossbowman", "count": 20}]}
SCENARIO = {"left": ARMY, "right": ARMY, "round_limit": 12}

HEXES, PLAIN = STEPS.index("move"), STEPS.index("attack") - STEPS.index("move")
HEX_WIDTH, SLOT_WIDTH = len(FEATURES["hexes"]), len(FEATURES["slots"])
WIDTH = HEX_WIDTH + PLAIN + SLOT_WIDTH


def describe(observation, steps):
    """A row of features for each step: those of its hex, which plain verb it is, or those of its slot."""
    parts = sections(observation)
    hexes, rows = parts["hexes"].reshape(HEXES, -1), np.zeros((len(steps), WIDTH))
    for row, step in zip(rows, steps, strict=True):
        if step < HEXES:
            row[:HEX_WIDTH] = hexes[step]
        elif step < HEXES + PLAIN:
            row[HEX_WIDTH + step - HEXES] = 1
        else:
            row[-SLOT_WIDTH:] = parts["slots"][step - HEXES - PLAIN]
    return rows


def sample(weights, observation, mask, rng):
    """A step from the softmax over those allowed, and the gradient of its log-probability."""
    steps = np.flatnonzero(mask)
    rows = describe(observation, steps)
    scores = rows @ weights
    chances = np.exp(scores - scores.max())
    chances /= chances.sum()
    chosen = min(np.searchsorted(chances.cumsum(), rng.random()), len(steps) - 1)
    return steps[chosen], rows[chosen] - chances @ rows


def train(episodes=150):
    env = gymnasium.make(ID, scenario=SCENARIO, game="starter", opponent="random", side="random", shaping=1.0)
    weights, baseline, rng = np.zeros(WIDTH), 0.0, np.random.default_rng(0)
    for episode in range(episodes):
        seen, _ = env.reset(seed=episode)
        gradient, total, over = np.zeros(WIDTH), 0.0, False
        while not over:
            step, slope = sample(weights, seen["observation"], seen["action_mask"], rng)
            seen, reward, terminated, truncated, _ = env.step(step)
            gradient, total, over = gradient + slope, total + reward, terminated or truncated
        weights += 0.05 * (total - baseline) * gradient
        baseline += 0.1 * (total - baseline)
    return weights


def agent(weights=None):
    """The arena calls this for each game."""
    weights = np.load(WEIGHTS) if weights is None else weights
    return PolicyAgent(lambda observation, mask, rng: sample(weights, observation, mask, rng)[0], pass_rng=True)


def wins(weights, games):
    battles = [oldensim.load(SCENARIO, seed=seed, game="starter") for seed in range(games)]
    for seed, battle in enumerate(battles):
        oldensim.play(battle, agent(weights), "random", seed)
    return sum(battle.outcome == "left" for battle in battles)


if __name__ == "__main__":
    trained = train()
    np.save(WEIGHTS, trained)
    print(f"Wins in 30 games against random: {wins(0 * trained, 30)} before, {wins(trained, 30)} after.")
