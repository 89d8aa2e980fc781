"""What the Necropolis's creatures do in battle.

A dummy's Defence is set to its attacker's Attack, so that the attack factor is 1. Rolls fall in the middle.
"""

import pytest
from content.dummies import dummy, figures
from table import Table, army, mage, stack

from oldensim.errors import IllegalAction


@pytest.mark.parametrize("creature", ["skeleton", "flicker", "pet", "graverobber", "lich", "avatar_of_war", "vampire"])
def test_undead_have_no_morale_and_cannot_take_healing_water(creature):
    table = Table(army(stack("u", (0, 5), 1, creature), hero=mage(morale=3, spells=["Healing Water"])), [dummy()])
    assert figures(table, "u", "morale") == [0]
    with pytest.raises(IllegalAction, match="immune"):
        table.cast("Healing Water", "u")


def test_wights_turn_a_fifth_of_their_damage_into_temporary_creatures():
    table = Table([stack("w", (5, 5), 40, "Wight")], [dummy(defence=3)]).attack("foe")
    assert table.hits == [("strike", "foe", 120)]
    assert (table["w"]["count"], table["w"]["temporary"]) == (43, 3)  # 24 HP, at 8 each


def test_wights_drain_on_a_counter_too():
    table = Table([stack("w", (5, 5), 41, "Wight")], [dummy(defence=3, damage=8, initiative=20)]).attack("w")
    assert (table["w"]["count"], table["w"]["temporary"]) == (41 - 1 + 3, 3)


@pytest.mark.parametrize(("attacker", "at", "taken"), [("Crossbowman", (2, 5), 100), (None, (5, 5), 70)])
def test_undead_pets_take_30_percent_less_in_melee_only(attacker, at, taken):
    table = Table([stack("a", at, 10, attacker, damage=10, attack=6, initiative=9)], [stack("p", (6, 5), 50, "pet")])
    assert table.attack("p").hits[0] == ("strike", "p", taken)


@pytest.mark.parametrize("creature", ["Graverobber", "Herbomancer", "Murmurmancer", "Parasite", "Cultist"])
@pytest.mark.parametrize(("at", "causes"), [((4, 5), ["strike"]), ((5, 5), ["strike", "counter"])])
def test_long_reach_deals_full_damage_and_is_countered_only_when_adjacent(creature, at, causes):
    table = Table([stack("r", at, 10, creature, attack=0, damage=10)], [dummy(counters=1)]).attack("foe")
    assert table.hits[0] == ("strike", "foe", 100)
    assert [cause for cause, _, _ in table.hits] == causes


def test_dig_up_bones_summons_two_skeletons_for_each_graverobber_on_an_adjacent_hex():
    table = Table(army(stack("g", (0, 5), 7, "Graverobber"), focus=12), [dummy()])
    with pytest.raises(IllegalAction, match="out of range"):
        table.ability("Dig Up Bones", at=(2, 5))
    (risen,) = table.ability("Dig Up Bones", at=(1, 5)).of_type("stack")
    assert (risen["creature"], risen["count"], risen["at"], risen["origin"]) == ("skeleton", 14, [1, 5], "summoned")
    assert table.battle.active == "g"


def test_rewind_death_revives_up_to_the_starting_count():
    bones = stack("bones", (0, 7), 5, "Skeleton", state={"lost": 25})
    table = Table(army(stack("l", (0, 5), 10, "Lich", initiative=9), bones, focus=18), [dummy()])
    assert table.ability("Rewind Death", "bones")["bones"]["hp"] == 5 * 6 + 20 + 10 * 10
    table = Table(army(stack("l", (0, 5), 99, "Lich", initiative=9), bones, focus=18), [dummy()])
    assert table.ability("Rewind Death", "bones")["bones"]["count"] == 30


def test_rewind_death_raises_a_fallen_stack():
    left = army(stack("l", (0, 5), 1, "Lich"), stack("bones", (5, 5), 10, "Skeleton"), focus=12)
    table = Table(left, [dummy(damage=1000, initiative=20)]).attack("bones").ability("Rewind Death", "bones")
    assert table["bones"]["count"] == (20 + 10) // 6


def test_rewind_death_works_twice_a_battle():
    income = {"passives": {"rich": {"modifiers": [{"add": {"focus_per_round": 18}}]}}}
    pack = income | {"creatures": {"rich": {"passives": ["rich"]}}}
    table = Table(army(stack("l", (0, 5), 1, "Lich"), stack("r", (0, 7), 1, "rich"), focus=18), [dummy()], pack=pack)
    for round in (1, 3):
        table.skip_until("l", round).ability("Rewind Death", "r")
    with pytest.raises(IllegalAction, match="no uses left"):
        table.skip_until("l", 5).ability("Rewind Death", "r")


@pytest.mark.parametrize("creature", ["Dread Knight", "Locust"])
def test_double_strike_hits_again_after_the_counter(creature):
    table = Table([stack("d", (5, 5), 10, creature, attack=0, damage=10)], [dummy(counters=1)]).attack("foe")
    assert table.hits == [("strike", "foe", 100), ("counter", "d", 1), ("extra", "foe", 100)]


def test_dread_knights_lower_enemy_morale_once():
    table = Table([stack("a", (0, 5), 1, "Dread Knight"), stack("b", (0, 7), 1, "Dread Knight")], [dummy()])
    assert figures(table, "foe", "morale") == [-1]


@pytest.mark.parametrize(("lost", "hp"), [(5, 12 * 150 + 150), (0, 12 * 150)])
def test_vampires_revive_with_half_their_damage_up_to_the_starting_count(lost, hp):
    table = Table([stack("v", (5, 5), 12, "Vampire", state={"lost": lost})], [dummy(defence=22)]).attack("foe")
    assert table.hits == [("strike", "foe", 300)]
    assert table["v"]["hp"] == hp


def test_vampires_drain_on_a_counter_too():
    table = Table([stack("v", (5, 5), 2, "Vampire")], [dummy(attack=20, defence=22, damage=100, initiative=20)])
    assert table.attack("v")["v"]["hp"] == 300 - 100 + 25


@pytest.mark.parametrize("victim", ["Skeleton", "Angel"])
def test_undead_and_embodiments_cannot_be_drained(victim):
    table = Table([stack("v", (5, 5), 1, "Vampire", state={"wounds": 50})], [stack("x", (6, 5), 9, victim, counters=0)])
    assert table.attack("x")["v"]["hp"] == 100
