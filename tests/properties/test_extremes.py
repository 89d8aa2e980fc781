"""At the limits nothing overflows or runs away. Both builds run these, and test_builds.py compares them."""

import json

import pytest
from armies import seeds
from extremes import extreme_play, on_each_turn
from invariants import check_events_redraw, check_position

import oldensim
from oldensim.content.schema.stats import SORCERY


def skipped_to_the_end(battle):
    while battle.outcome is None:
        battle.apply(oldensim.Action("skip"))
    return battle


@pytest.mark.parametrize("seed", seeds(12))
def test_a_battle_of_the_largest_numbers_is_sound_and_verifies(seed):
    battle = extreme_play(seed)
    check_position(battle.state)
    check_events_redraw(battle.events(), battle.to_json())
    assert oldensim.load(battle.record()).to_json() == battle.to_json()


def test_stacked_conversions_stop_at_the_top_and_do_not_wrap_round():
    """10 layers of 1,000 conversions of 10^15 would pass 2^63."""
    convert = [{"source": "armor_pen", "target": "defence", "share": 1000}] * 1000
    modifier = {"add": {"armor_pen": 1000}, "percent": {"armor_pen": 1000}, "convert": convert}
    then = {"effects": [{"do": "give", "status": "top"}] * 10}
    battle = on_each_turn(then, {"top": {"stacking": "layers", "modifiers": [modifier]}})
    stack = battle.to_json()["stacks"]["left_1"]
    assert (stack["statuses"][-1]["layers"], stack["stats"]["defence"]) == (10, 10**9)


def test_casts_gained_without_end_do_not_wrap_round():
    gain = {"do": "gain", "what": "casts", "amount": {"base": 10**9, "of": "start_hp"}}
    assert on_each_turn({"effects": [gain] * 10_000}).state.left.casts == -(10**12)


def test_a_step_has_so_many_effects_and_no_more():
    prick = {"do": "damage", "amount": 1, "exact": True}
    battle = on_each_turn({"effects": [prick] * 5000, "repeats": [1] * 20})
    assert battle.to_json()["stacks"]["left_1"]["hp"] == 10**15 - 50_000


def test_a_thousand_rounds_are_played_and_verified():
    prick = {"do": "damage", "amount": 1, "exact": True}
    battle = skipped_to_the_end(on_each_turn({"effects": [prick]}, round_limit=1000))
    assert (battle.outcome, battle.to_json()["stacks"]["left_1"]["hp"]) == ("truncated", 10**15 - 1000)
    assert oldensim.load(battle.record()).outcome == "truncated"


def test_summons_stop_at_two_hundred_stacks():
    """Each dies as its turn starts, and leaves the next in its place."""
    summon = {"do": "summon", "creature": "plain", "count": 10**9, "status": "busy", "permanent": True}
    then = {"effects": [{"do": "damage", "amount": {"base": 1, "of": "current_hp"}, "exact": True}, summon]}
    battle = skipped_to_the_end(on_each_turn(then, round_limit=250))
    stacks = battle.to_json()["stacks"].values()
    assert (len(stacks), {stack["start"] for stack in stacks}) == (200, {10**6})


def test_a_heros_shares_may_add_up_to_more_than_one_may_be(tmp_path):
    charm = {"levels": [{"modifiers": [{"add": {"sorcery": 1000}}] * 2}]}
    (tmp_path / "pack.json").write_text(json.dumps({"artifacts": {"charm": charm}}))
    army = {"hero": {"artifacts": ["charm"]}, "stacks": [{"count": 1}]}
    battle = oldensim.load({"left": army, "right": army}, mods=tmp_path / "pack.json")
    assert battle.state.hero(0).share(SORCERY) == 2000
