"""Simulated battles written down as a player would, for `audit`."""

from random import Random

from armies import random_play

NUMBERS = ("damage", "killed", "lucky")


def written_down(seed, content=None, keys=NUMBERS, most_actions=150):
    """The scenario of a random battle with these keys of each packet seen, and the packets of each action.

    With `target` among the keys, it also says where a scattered stack landed.
    """
    battle, _ = list(random_play(seed, most_actions=most_actions, content=content))[-1]
    steps = list(battle.start.steps(battle.choices()))
    happenings = [battle.start.events, *(step["events"] for step in steps)]
    seen = [_entries(events, keys) for events in happenings]
    actions = [step["action"] | {"seen": entries} for step, entries in zip(steps, seen[1:], strict=True)]
    start = battle.start.scenario.model_dump(mode="json", exclude_defaults=True)
    packets = [[event for event in events if event["type"] == "damage"] for events in happenings]
    return start | {"seen": seen[0], "actions": actions}, packets


def _entries(events, keys):
    entries, landed = [], {}
    for event in events:
        if event["type"] == "damage":
            told = event | {"damage": event["amount"], "lucky": event["luck"] > 0}
            entries.append({key: told[key] for key in keys})
        elif event["type"] == "move" and (event["how"] == "scatter" or event["id"] in landed) and "target" in keys:
            landed[event["id"]] = event["path"][-1]
    return entries + [{"stack": id, "at": at} for id, at in landed.items()]


def move_one(scenario, packets, seed):
    """Put one packet's damage just out of its range, and give its action, entry and new damage, if any suits."""
    rng = Random(seed)
    places = [
        (action, entry, event)
        for action, events in enumerate(packets)
        for entry, event in enumerate(events, 1)
        if event["luck"] == 0 and event["range"][0] <= event["amount"] <= event["range"][1]
    ]
    if not places:
        return None
    action, entry, event = rng.choice(places)
    low, high = event["range"]
    seen = scenario["actions"][action - 1]["seen"] if action else scenario["seen"]
    damage = rng.choice([high + 1, low - 1 if low > 1 else high + 1])
    seen[entry - 1] |= {"damage": damage, "unlucky": False}
    return action, entry, damage
