"""What the Schism's creatures do in battle.

A dummy's Defence is set to its attacker's Attack, so that the attack factor is 1. Rolls fall in the middle.
"""

import pytest
from content.dummies import dummy
from table import Table, army, mage, stack

from oldensim.errors import IllegalAction


def rite(summoner, count, victim):
    """The victim's stack began with 1000 HP, and its corpse lies on [5, 5]."""
    fallen = stack("victim", (5, 5), 4, victim, state={"lost": 6}, hp=100)
    table = Table(army(stack("s", (0, 5), count, summoner), fallen, focus=18), [dummy(damage=9999, initiative=20)])
    return table.attack("victim").skip_until("s").ability(f"{summoner}_ability_1", "victim")


@pytest.mark.parametrize(
    ("summoner", "summoned"),
    [("lesser_eldritch", 500 // 10), ("eldritch_flyer", 500 // 50), ("unspeakable", 500 // 250)],
)
def test_a_summoning_rite_turns_half_a_corpses_starting_hp_into_a_permanent_stack(summoner, summoned):
    table = rite(summoner, 99, None)
    (new,) = table.of_type("stack")
    assert (new["creature"], new["count"], new["at"], new["origin"]) == (summoner, summoned, [5, 5], "permanent")
    assert not table["victim"]["corpse"]


def test_a_summoning_rite_brings_no_more_than_the_summoners_number():
    assert rite("lesser_eldritch", 7, None).of_type("stack")[0]["count"] == 7


def test_a_summoning_rite_refuses_the_undead():
    with pytest.raises(IllegalAction, match="immune"):
        rite("lesser_eldritch", 7, "Skeleton")


def test_each_glance_of_the_abyss_hurts_at_the_start_of_two_turns():
    cultists = [stack("a", (0, 5), 4, "Cultist"), stack("b", (0, 7), 9, "Cultist")]
    table = Table(army(*cultists, focus=12), [dummy(defence=50)])
    table.ability("Glance of the Abyss", "foe").ability("Glance of the Abyss", "foe")
    assert table.hits == [("effect", "foe", 12 + 2 * 4), ("effect", "foe", 12 + 2 * 9)]
    assert table.skip_until(round=5)["foe"]["hp"] == 10_000 - 2 * (20 + 30)


@pytest.mark.parametrize("creature", ["Griffin", "Troglodyte", "Skeleton"])
def test_magic_creatures_and_undead_cannot_be_cursed(creature):
    table = Table(army(stack("c", (0, 5), 1, "Cultist", initiative=20), focus=6), [stack("x", (6, 5), 1, creature)])
    with pytest.raises(IllegalAction, match="immune"):
        table.ability("Glance of the Abyss", "x")


@pytest.mark.parametrize(("initiative", "target"), [(1, "foe"), (20, "r")])
def test_piercing_cold_adds_half_to_magic_damage_after_a_blow_or_counter(initiative, target):
    left = army(stack("r", (5, 5), 1, "Aga'Shoth Rider"), hero=mage(spells={"Lightning Bolt": 3}))
    table = Table(left, [dummy(initiative=initiative)]).attack(target).skip_until("r")
    assert table.cast("Lightning Bolt", "foe").hits == [("spell", "foe", 150)]


def test_icy_breath_is_an_additional_attack_that_ignores_defence():
    table = Table(army(stack("r", (5, 5), 10, "Aga'Shoth Rider"), focus=12), [dummy(defence=34)])
    assert table.ability("Icy Breath", "foe").hits == [("strike", "foe", 60)]
    assert table.attack("foe", "r").hits == [("strike", "foe", 60 * 27 // 54)]


@pytest.mark.parametrize(("initiative", "target", "focus"), [(1, "foe", 0), (20, "g", 2)])
def test_frost_earns_its_victim_no_focus(initiative, target, focus):
    table = Table([stack("g", (5, 5), 5, "Grand Shoth")], [dummy(initiative=initiative)]).attack(target)
    assert table["foe"]["hp"] < 10_000
    assert table.position["focus"]["right"] == focus  # only what its own attack earns


def test_handcuffs_lock_abilities_for_two_rounds_but_not_fighting_styles():
    table = Table(army(stack("c", (0, 5), 9, "Concubus"), focus=6), army(stack("m", (6, 5), 1, "Medusa"), focus=6))
    table.ability("Handcuffs", "m")
    assert table.ability("Fighting Style: Arrow Barrage", "c").hits[0][:2] == ("strike", "c")
    with pytest.raises(IllegalAction, match="silenced"):
        table.skip_until("m", 2).ability("Slither Away", at=(7, 5))
    assert table.skip_until("m", 3).ability("Slither Away", at=(7, 5))["m"]["at"] == [7, 5]


@pytest.mark.parametrize("creature", ["Concubus", "Bewitcher"])
def test_nimble_shooters_shoot_with_an_enemy_beside_them(creature):
    table = Table([stack("c", (5, 5), 10, creature, attack=0, damage=10)], [dummy(), dummy("far", (9, 5))])
    assert table.attack("far").hits == [("strike", "far", 100)]


def test_bewitchers_deal_full_damage_in_melee_and_on_a_counter():
    table = Table([stack("b", (3, 5), 10, "Bewitcher")], [dummy(defence=16)])
    assert table.attack("foe", origin=(5, 5)).hits == [("strike", "foe", 200)]
    assert table.attack("b").hits[1] == ("counter", "foe", 200)


@pytest.mark.parametrize(("enemies", "extra"), [(["Concubus", "Concubus"], 1), (["Concubus", "Bewitcher"], 2)])
def test_only_the_strongest_succubus_makes_enemy_spells_dearer(enemies, extra):
    left = army(dummy("a", (0, 5), initiative=20), hero=mage(mana=20, spells=["Haste"]))
    table = Table(left, [stack(f"s{row}", (9, row), 1, name) for row, name in enumerate(enemies)]).cast("Haste", "a")
    assert table.position["mana"]["left"] == 20 - (8 + extra)


@pytest.mark.parametrize(("enemy_focus", "hits"), [(5, []), (13, [("ability", "foe", 2 * 66)])])
def test_flog_idle_mind_deals_66_for_each_of_the_enemys_focus_charges(enemy_focus, hits):
    table = Table(army(stack("b", (0, 5), 5, "Bewitcher"), focus=6), army(dummy(defence=50), focus=enemy_focus))
    assert table.ability("Flog Idle Mind", "foe").hits == hits
    assert table.battle.active == "b"


@pytest.mark.parametrize(("enemy", "focus"), [("Swordsman", 0), ("Skeleton", 2), ("Parasite", 1), ("Troglodyte", 2)])
def test_bewitch_into_passivity_keeps_the_living_from_earning_focus(enemy, focus):
    table = Table(army(stack("b", (5, 5), 5, "Bewitcher", counters=0), focus=6), [stack("x", (6, 5), 1, enemy)])
    assert table.ability("Bewitch into Passivity").attack("b").position["focus"]["right"] == focus


@pytest.mark.parametrize(("distance", "dealt"), [(4, 200), (6, 240), (12, 300)])
def test_arbitrators_gain_a_tenth_for_each_hex_beyond_four_up_to_half(distance, dealt):
    table = Table([stack("a", (0, 5), 10, "Arbitrator")], [dummy(at=(distance, 5), defence=20)])
    assert table.attack("foe").hits == [("strike", "foe", dealt)]


@pytest.mark.parametrize(("command", "moved"), [("Command: Reposition", "friend"), ("Command: Fear", "foe")])
def test_a_command_moves_a_stack_up_to_four_hexes_and_keeps_the_turn(command, moved):
    table = Table(army(stack("a", (0, 5), 1, "Arbitrator"), dummy("friend", (6, 7)), focus=12), [dummy()])
    row = table[moved]["at"][1]
    with pytest.raises(IllegalAction, match="out of range"):
        table.ability(command, moved, at=(11, row))
    assert table.ability(command, moved, at=(10, row))[moved]["at"] == [10, row]
    assert table.battle.active == "a"


def test_arbitrators_add_20_mana_once():
    judges = [stack(f"a{row}", (0, row), 1, "Arbitrator") for row in (1, 2)]
    assert Table(army(*judges, hero=mage(knowledge=3)), [dummy()]).position["mana"]["left"] == 30 + 20


def test_will_of_the_abyss_gives_one_more_action_this_round_only():
    table = Table(army(stack("e", (5, 5), 1, "Abyssal Envoy"), focus=18), [dummy()]).ability("Will of the Abyss")
    assert [table.attack("foe").battle.active for _ in range(2)] == ["e", "foe"]
    assert table.skip_until("e", 2).attack("foe").battle.active == "foe"
