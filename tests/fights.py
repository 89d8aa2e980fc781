"""Tiny fights for the apps' tests, with the dice held so that their figures are plain arithmetic."""

from table import STILL, army, mage, stack


def fight(left, right, **keys):
    return {"seed": 1, "rules": "0.81", "dice": STILL, "left": left, "right": right} | keys


def skirmish(**keys):
    """10 knights deal 10 x 5 = 50, which kills 5 of the 8 wolves; the 3 left counter for 3 x 4 = 12, and kill 1."""
    knights = stack("knights", (3, 5), 10, hp=10, damage=[5, 5], speed=4, initiative=9, counters=0)
    return fight(army(knights), army(stack("wolves", (6, 5), 8, hp=10, damage=[4, 4], speed=0)), **keys)


def duel_of_mages():
    """The right hero has a hidden snare at [4, 5], a spell, and a skill."""
    scenario = skirmish()
    scenario["left"]["hero"] = mage(spell_power=1, spells={"Firewall": 1, "Armageddon": 1})
    scenario["right"]["hero"] = mage(skills={"Sorcery": 3}, spells={"Chain Lightning": 1})
    scenario["right"]["traps"] = [{"spell": "Spatial Snare", "at": [4, 5], "rounds": 9}]
    return scenario


def begin(api, scenario, left="player", right="player"):
    reply = api.post("/battles", json={"scenario": scenario, "seats": {"left": left, "right": right}})
    assert reply.status_code == 201, reply.text
    return reply.json()
