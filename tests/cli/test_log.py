"""The battle as a player reads it."""

import re

import pytest
from armies import random_scenario

STILL = {"roll": "mid", "luck": "never", "morale": "never"}
ATTACK = {"do": "attack", "target": "theirs"}


@pytest.fixture
def told(user, duel):
    def tell(*actions, pack=None):
        mod = ["--mod", user.write(pack, "pack.json")] if pack else []
        text = user.sees("run", user.write(duel | {"dice": STILL, "actions": actions}), "--script-only", *mod)
        return [" ".join(line.split()) for line in text.splitlines()]

    return tell


def test_an_exchange_says_who_hit_whom_for_how_much_and_how_many_fell(told):
    lines = told(ATTACK)
    at = lines.index("ours L1 strikes theirs R1 for 50: 5 fall, 5 left")
    assert lines[at + 1] == "theirs R1 counters ours L1 for 10: 1 falls, 9 left"
    assert {"L1 ours 9 of 10 90 HP at [4, 5]", "5 . . . . L1 R1 . . . . . . .", "Next: theirs"} <= set(lines)


def test_the_roster_counts_those_lost_before_the_position(told, duel):
    duel["left"]["stacks"][0]["lost"] = 4
    assert "L1 ours 10 of 14 100 HP at [4, 5]" in told()


def test_focus_over_the_cap_is_marked(told, duel):
    duel["left"]["focus"] = 17
    assert {"Left Focus +3, now 18 (full)", "Right Focus +1, now 1"} <= set(told(ATTACK))


def test_a_cost_follows_its_use_even_after_a_walk(told, duel):
    duel["left"]["stacks"][0]["creature"], duel["left"]["focus"] = "Medusa", 6
    lines = told({"do": "ability", "name": "Slither Away", "at": [2, 5]})
    at = lines.index("Medusa L1 walks to [2, 5]")
    assert lines[at + 1 : at + 3] == ["Medusa L1 uses Slither Away", "Left Focus -6, now 0"]


def test_a_blow_at_an_object_is_told_in_durability(told, duel):
    duel["right"]["objects"] = [{"object": "rock", "at": [3, 5]}]
    rock = {"objects": {"rock": {"names": {"en": "Rock"}, "stats": {"hp": 3, "hit_cap": 1}}}}
    lines = told({"do": "attack", "at": [3, 5]}, pack=rock)
    assert "ours L1 strikes Rock at [3, 5]: it loses 1 durability, 2 left" in lines


def test_an_area_names_the_friend_that_it_catches(told, duel):
    duel["left"]["stacks"][0]["creature"] = "wyrm"
    duel["left"]["stacks"].append({"id": "pal", "count": 10, "at": [6, 5], "stats": {"hp": 10}})
    breath = {"delivery": "melee", "area": "breath", "hits": "other", "effects": [{"do": "damage"}]}
    lines = told(ATTACK, pack={"creatures": {"wyrm": {"attacks": ["puff"]}}, "abilities": {"puff": breath}})
    assert "The attack of wyrm L1 catches its friend pal L2 for 50: 5 fall, 5 left" in lines


def test_damage_below_its_range_says_why(told, duel):
    duel["right"]["stacks"][0]["creature"] = "golem"
    lines = told(ATTACK, pack={"creatures": {"golem": {"stats": {"hp_floor": 0.93}}}})
    assert "ours L1 strikes golem R1 for 7 (stopped by an HP floor): none falls, 10 left" in lines


def test_a_passive_is_named_for_what_it_does(told, duel):
    duel["left"]["stacks"][0] |= {"creature": "troll", "lost": 1}
    trigger = {"on": ["turn_start"], "then": {"effects": [{"do": "heal", "amount": 4, "revives": True}]}}
    passives = {"regrow": {"names": {"en": "Regrowth"}, "triggers": [trigger]}}
    lines = told(pack={"creatures": {"troll": {"passives": ["regrow"]}}, "passives": passives})
    assert "troll L1 regains 4 HP from Regrowth: 1 rises, 11 now" in lines


def test_a_lost_turn_names_the_status(told, duel):
    duel["left"]["stacks"][0]["statuses"] = [{"status": "Asleep"}]
    asleep = {"names": {"en": "Asleep"}, "hidden": True, "modifiers": [{"flags": ["loses_turn"]}]}
    assert {"ours L1 has Asleep", "ours L1 loses its turn to Asleep"} <= set(told(pack={"statuses": {"nap": asleep}}))


@pytest.mark.parametrize(
    ("spell", "aims", "words"),
    [
        ("Firewall", [[7, 5], [6, 4]], "at [7, 5] and [6, 4]"),
        ("Mirror Copy", ["ours", [3, 5]], "on ours L1, choosing [3, 5]"),
    ],
)
def test_a_spell_says_what_it_was_aimed_at(told, duel, spell, aims, words):
    duel["left"]["hero"] = {"knowledge": 9, "spells": [spell]}
    assert f"The left hero casts {spell} {words}" in told({"do": "cast", "name": spell, "targets": aims})


def test_names_from_a_pack_stay_text(user, duel):
    duel["left"]["stacks"][0]["creature"] = "imp"
    pack = user.write({"creatures": {"imp": {"names": {"en": "[red]{0}\x1b[2J\n"}}}}, "pack.json")
    shown = user.sees("run", user.write(duel), "--script-only", "--mod", pack, "--save", "record.json")
    for text in (shown, user.sees("replay", "record.json", "--watch")):
        assert r"[red]{0}\x1b[2J\n (ours)" in text


@pytest.mark.parametrize("seed", range(6))
def test_the_last_roster_of_a_random_battle_agrees_with_the_engine(user, seed):
    arguments = "run", user.write(random_scenario(seed, 4) | {"round_limit": 5}), "--agents", "quick,random"
    living = re.findall(r"\((\w+)\) +(\d+)(?: of \d+)? +(\d+) HP", user.sees(*arguments).rpartition("Round ")[2])
    stacks = user.gets(*arguments)["stacks"].items()
    assert set(living) == {(id, str(stack["count"]), str(stack["hp"])) for id, stack in stacks if stack["count"]}
