"""A bot that tries each attack on a sample of its view, and takes the one that leaves it best off.

`python examples/bot.py` plays it against the random agent, once on each side.
"""

import oldensim

ARMY = {
    "stacks": [
        {"creature": "Swordsman", "count": 40},
        {"creature": "Crossbowman", "count": 25},
        {"creature": "Griffin", "count": 12},
    ]
}


class OneStep:
    def act(self, view, rng):
        actions = view.legal_actions()
        attacks = [action for action in actions if action.do == "attack"]
        if not attacks:
            return oldensim.agent("quick").act(view, rng)
        seed = rng.getrandbits(32)  # the same dice for every candidate
        return max(attacks, key=lambda action: lead_after(view, action, seed))


def lead_after(view, action, seed):
    """Own HP less the enemy's."""
    trial = view.sample(seed)
    trial.apply(action)
    stacks = trial.to_json()["stacks"].values()
    return sum(stack["hp"] if stack["side"] == view.side else -stack["hp"] for stack in stacks)


if __name__ == "__main__":
    for side, other in ("left", "right"), ("right", "left"):
        battle = oldensim.load({"left": ARMY, "right": ARMY}, seed=1)
        oldensim.play(battle, **{side: OneStep(), other: oldensim.agent("random")})
        print(f"The bot plays {side}: {battle.outcome} wins in round {battle.round}")
