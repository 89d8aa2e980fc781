"""A fight whose numbers can be worked out by hand: the strike deals 40 to 60, and each defender left counters for 2."""

OURS = {"id": "ours", "count": 10, "at": [4, 5], "stats": {"hp": 10, "damage": [4, 6], "initiative": 5, "morale": 1}}
THEIRS = {"id": "theirs", "count": 20, "at": [5, 5], "stats": {"hp": 10, "damage": 2}}


def brawl(*actions, **ours):
    return {"left": {"stacks": [OURS | ours]}, "right": {"stacks": [THEIRS]}, "actions": list(actions)}


def strike(*seen):
    return {"stack": "ours", "do": "attack", "target": "theirs", "seen": list(seen)}
