"""What the Dungeon's creatures do in battle.

A dummy's Defence is set to its attacker's Attack, so that the attack factor is 1. Rolls fall in the middle.
"""

import pytest
from content.dummies import dummy, figures
from table import Table, army, mage, stack

from oldensim.errors import IllegalAction


def test_viscous_spit_reaches_two_hexes_for_half_damage():
    table = Table([stack("t", (4, 5), 50, "Troglodyte")], [dummy(defence=2, counters=1)])
    assert table.ability("Fighting Style: Viscous Spit", "foe").hits == [("strike", "foe", 50)]
    assert table["t"]["at"] == [4, 5]


def test_hit_and_run_deals_half_takes_the_counter_and_returns():
    table = Table([stack("i", (1, 5), 20, "Infiltrator")], [dummy(defence=6, counters=1)])
    table.ability("Fighting Style: Hit and Run", "foe")
    assert table.hits == [("strike", "foe", 45), ("counter", "i", 1)]
    assert table["i"]["at"] == [1, 5]


def test_weak_spot_adds_the_whole_damage_again_to_a_lucky_strike():
    table = Table([stack("i", (5, 5), 20, "Infiltrator")], [dummy(defence=6)], dice={"luck": "always"})
    assert table.attack("foe").hits == [("strike", "foe", 90 * (1.5 + 1))]


def test_every_shot_blow_and_counter_of_onyx_dancers_cuts_defence_for_good():
    table = Table([stack("d", (3, 5), 10, "Onyx Dancer")], [dummy(defence=9, speed=2)])
    assert table.attack("foe").hits == [("strike", "foe", 60)]  # already against 8
    table.attack("d", origin=(4, 5)).attack("foe").skip_until(round=9)
    assert figures(table, "foe", "defence") == [9 - 3]


def test_bouncing_glaives_hit_and_cut_two_targets_for_half_each():
    table = Table([stack("d", (3, 5), 10, "Onyx Dancer")], [dummy(defence=9), dummy("other", (5, 3), defence=9)])
    table.ability("Fighting Style: Bouncing Glaives", targets=["foe", "other"])
    assert table.hits == [("strike", "foe", 30), ("strike", "other", 30)]


def test_grand_slam_hits_two_hexes_behind_the_target_friends_too():
    left = [stack("m", (5, 5), 10, "Minotaur"), dummy("friend", (7, 5), defence=11)]
    table = Table(left, [dummy(defence=11), dummy("third", (8, 5), defence=11), dummy("fourth", (9, 5))])
    table.ability("Fighting Style: Grand Slam", "foe")
    assert table.hits == [("strike", id, 65) for id in ("foe", "friend", "third")]


def test_a_minotaurs_morale_is_never_negative_and_counts_for_more():
    table = Table(army(stack("m", (5, 5), 1, "Minotaur"), hero={"morale": -5}), [dummy()])
    assert figures(table, "m", "morale", "morale_chance") == [0, 0.05]


@pytest.mark.parametrize(("creature", "stat", "base"), [("Minotaur", "morale", 1 + 1), ("Hydra", "attack", 24)])
def test_minotaurs_gain_morale_and_hydras_attack_with_each_wound(creature, stat, base):
    table = Table([stack("m", (5, 5), 5, creature)], [dummy(initiative=20), dummy("other", (4, 5), initiative=20)])
    table.attack("m").attack("m").skip_until(round=5)
    assert figures(table, "m", stat) == [base + 2]


def test_medusas_lose_nothing_to_range():
    table = Table([stack("m", (0, 5), 10, "Medusa")], [dummy(at=(12, 5), defence=15)])
    assert table.attack("foe").hits == [("strike", "foe", 130)]


def test_arrow_barrage_deals_half_to_the_target_and_the_enemies_beside_it():
    left = [stack("m", (0, 5), 10, "Medusa"), dummy("friend", (5, 5))]
    table = Table(left, [dummy(defence=15), dummy("near", (7, 5), defence=15), dummy("far", (8, 5))])
    assert table.ability("Fighting Style: Arrow Barrage", "foe").hits == [("strike", "foe", 65), ("strike", "near", 65)]


def test_slither_away_moves_within_speed_and_leaves_the_turn_for_a_shot():
    table = Table(army(stack("m", (5, 5), 10, "Medusa"), focus=6), [dummy(defence=15)])
    with pytest.raises(IllegalAction, match="out of range"):
        table.ability("Slither Away", at=(2, 5))
    assert table.ability("Slither Away", at=(3, 5)).attack("foe", "m").hits == [("strike", "foe", 130)]


def test_a_hydra_sweeps_enemies_only_and_draws_no_counter():
    left = [stack("h", (5, 5), 10, "Hydra"), dummy("friend", (5, 4))]
    table = Table(left, [dummy(defence=24, counters=1), dummy("flank", (5, 6), defence=24)])
    assert table.attack("foe").hits == [("strike", "foe", 265), ("strike", "flank", 265)]


def test_a_hydras_counter_sweeps():
    table = Table([stack("h", (5, 5), 10, "Hydra")], [dummy(defence=25, initiative=20), dummy("x", (5, 6), defence=25)])
    assert table.attack("h").hits[1:] == [("counter", "foe", 265), ("counter", "x", 265)]  # its teeth have grown


def test_whirlwind_strike_deals_half_to_every_enemy_around_the_hydra():
    ring = [(6, 5), (4, 5), (4, 4), (5, 4), (4, 6), (5, 6)]
    foes = [dummy(f"foe{n}", at, defence=24) for n, at in enumerate([*ring, (7, 5)])]
    table = Table([stack("h", (5, 5), 20, "Hydra")], foes).ability("Fighting Style: Whirlwind Strike", "foe0")
    assert sorted(table.hits) == [("strike", f"foe{n}", 265) for n in range(6)]


@pytest.mark.parametrize(("initiative", "target", "cause"), [(1, "foe", "strike"), (20, "d", "counter")])
def test_dragon_breath_also_hits_a_friend_behind_the_target(initiative, target, cause):
    left = [stack("d", (5, 5), 2, "Cave Dragon"), dummy("friend", (7, 5), defence=29)]
    table = Table(left, [dummy(defence=29, initiative=initiative), dummy("far", (8, 5))])
    assert table.attack(target).hits[-2:] == [(cause, "foe", 110), (cause, "friend", 110)]


def test_sulfurous_assault_deals_half_in_a_cone():
    cone = [(6, 5), (7, 5), (5, 4), (6, 4), (5, 6), (6, 6)]
    foes = [dummy(f"foe{n}", at, defence=29) for n, at in enumerate([*cone, (8, 5)])]
    table = Table([stack("d", (5, 5), 2, "Cave Dragon"), dummy("friend", (6, 3), defence=29)], foes)
    table.ability("Fighting Style: Sulfurous Assault", "foe0")
    assert sorted(table.hits) == [("strike", id, 55) for id in [*(f"foe{n}" for n in range(6)), "friend"]]


@pytest.mark.parametrize(("creature", "at", "burns"), [(None, (6, 5), [90]), ("Crossbowman", (8, 5), [])])
def test_inner_flame_burns_melee_attackers_for_30_a_dragon(creature, at, burns):
    left = army(stack("d", (5, 5), 3, "Cave Dragon", counters=0), focus=18)
    table = Table(left, [stack("foe", at, 1, creature, hp=1000)]).ability("Inner Flame").do("skip").attack("d")
    assert [amount for cause, _, amount in table.hits if cause == "reflect"] == burns


def test_a_cave_dragon_is_immune_to_spells_up_to_tier_4():
    caster = army(dummy("a", (0, 5), initiative=20), hero=mage(spells=["Chain Lightning", "Black Hole"]))
    table = Table(caster, [stack("d", (6, 5), 1, "Cave Dragon")])
    with pytest.raises(IllegalAction, match="immune"):
        table.cast("Chain Lightning", "d")
    assert table.cast("Black Hole", "d").hits == [("spell", "d", 80)]
