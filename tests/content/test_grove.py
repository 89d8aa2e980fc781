"""What the Grove's creatures do in battle.

A dummy's Defence is set to its attacker's Attack, so that the attack factor is 1. Rolls fall in the middle.
"""

import pytest
from content.dummies import dummy, figures
from table import Table, army, mage, stack

from oldensim.errors import IllegalAction


def test_fauns_counter_before_the_blow():
    table = Table([stack("f", (5, 5), 10, "Faun")], [dummy(defence=4, initiative=20)])
    assert table.attack("f").hits == [("preemptive", "foe", 20), ("strike", "f", 1)]


@pytest.mark.parametrize(("enemy_mana", "stolen"), [(50, 2 + 13 // 6), (3, 3)])
def test_leeching_hop_takes_mana_from_the_enemy_hero(enemy_mana, stolen):
    left = army(stack("h", (0, 5), 13, "Hoplet"), hero=mage(mana=0), focus=12)
    table = Table(left, army(dummy(), hero=mage(mana=enemy_mana))).ability("Leeching Hop")
    assert table.position["mana"] == {"left": stolen, "right": enemy_mana - stolen}


@pytest.mark.parametrize(("initiative", "target", "cause"), [(1, "foe", "strike"), (20, "v", "counter")])
def test_vine_iriyads_splash_half_onto_the_enemies_around_the_target(initiative, target, cause):
    left = [stack("v", (5, 5), 10, "Vine Iriyad"), dummy("friend", (6, 4))]
    table = Table(left, [dummy(defence=6, initiative=initiative), dummy("near", (7, 5), defence=6)])
    assert [hit for hit in table.attack(target).hits if hit[0] == cause] == [(cause, "foe", 60), (cause, "near", 30)]


@pytest.mark.parametrize(
    ("creature", "ability", "hp"),
    [
        ("Vine Iriyad", "Awaken: Earth I", 10),
        ("Naiad", "Awaken: Water I", 15),
        ("Qilin", "Awaken: Air I", 20),
        ("Thunder Qilin", "Awaken: Air II", 20),
        ("Phoenix", "Awaken: Fire I", 25),
        ("Flaming Phoenix", "Awaken: Fire II", 25),
        ("Energy Phoenix", "Awaken: Fire II", 25),
    ],
)
def test_awakening_adds_speed_initiative_and_hp_for_the_battle_once(creature, ability, hp):
    table = Table(army(stack("e", (0, 5), 2, creature), focus=18), [dummy()])
    speed, initiative, each = figures(table, "e", "speed", "initiative", "hp")
    assert table.ability(ability).battle.active == "e"
    table.skip_until("e", 5)
    assert figures(table, "e", "speed", "initiative") == [speed + 2, initiative + 2]
    assert table["e"]["hp"] == 2 * (each + hp)
    with pytest.raises(IllegalAction, match="no uses left"):
        table.ability(ability)


def test_awakened_iriyads_counter_every_attack():
    foes = [dummy(id, at) for id, at in [("a", (6, 5)), ("b", (4, 5)), ("c", (5, 4))]]
    table = Table(army(stack("v", (5, 5), 1, "Vine Iriyad"), focus=18), foes).ability("Awaken: Earth I").do("skip")
    assert [table.attack("v").hits[-1][0] for _ in foes] == ["counter"] * 3


def test_awakened_naiads_shoot_with_an_enemy_beside_them():
    table = Table(army(stack("n", (5, 5), 10, "Naiad"), focus=18), [dummy(defence=11)]).ability("Awaken: Water I")
    assert table.attack("foe").hits == [("strike", "foe", 120)]


def test_awakened_qilins_draw_no_counter():
    table = Table(army(stack("q", (5, 5), 10, "Qilin"), focus=18), [dummy(defence=22, counters=1)])
    assert table.ability("Awaken: Air I").attack("foe").hits == [("strike", "foe", 270)]


def test_awakened_phoenixes_deal_their_most():
    table = Table(army(stack("p", (5, 5), 10, "Phoenix"), focus=18), [dummy(defence=28)])
    assert table.ability("Awaken: Fire I").attack("foe").hits == [("strike", "foe", 650)]


@pytest.mark.parametrize(
    ("creature", "spell"),
    [("Vine Iriyad", "Cave In"), ("Phoenix", "Fireball"), ("Flaming Phoenix", "Fireball")]
    + [(qilin, spell) for qilin in ("Qilin", "Thunder Qilin") for spell in ("Lightning Bolt", "Chain Lightning")],
)
def test_an_embodiment_takes_nothing_from_spells_of_its_element(creature, spell):
    table = Table(army(dummy("a", (0, 5), initiative=20), hero=mage(spells=[spell])), [stack("e", (6, 5), 1, creature)])
    assert table.cast(spell, "e").hits == []
    assert [event["id"] for event in table.of_type("immune")] == ["e"]


def test_a_phoenix_takes_nothing_from_armageddon_or_a_firewall():
    left = army(stack("p", (0, 5), 1, "Energy Phoenix"), hero=mage(spells=["Armageddon"]))
    table = Table(left, army(dummy(), traps=[{"spell": "Firewall", "at": [2, 5]}]))
    assert table.cast("Armageddon").hits == [("spell", "foe", 150)]
    assert table.do("move", to=(2, 5)).hits == []
    assert len(table.of_type("trap")) == 1


@pytest.mark.parametrize("creature", ["ent", "aqualotl", "qilin", "qilin_upg", "phoenix", "phoenix_upg_alt"])
def test_elementals_leave_no_corpse(creature):
    table = Table([dummy("a", (5, 5), damage=9999, initiative=20)], [stack("e", (6, 5), 1, creature)]).attack("e")
    assert (table["e"]["count"], table["e"]["corpse"]) == (0, False)


@pytest.mark.parametrize(("creature", "each"), [("Herbomancer", 4), ("Murmurmancer", 6)])
def test_shroomsong_turns_every_whole_focus_charge_into_mana(creature, each):
    for points, charges in [(17, 2), (18, 3)]:
        table = Table(army(stack("d", (0, 5), 1, creature), hero=mage(mana=0), focus=points), [dummy()])
        table.ability("Shroomsong")
        assert (table.position["mana"]["left"], table.position["focus"]["left"]) == (each * charges, points % 6)


def test_bees_sting_at_once_and_at_the_start_of_three_turns():
    table = Table(army(stack("d", (0, 5), 6, "Herbomancer"), focus=12), [dummy(defence=12)])
    sting = 16 + 4 * 6
    assert table.ability("Swarm of Bees", "foe").hits == [("ability", "foe", sting), ("effect", "foe", sting)]
    assert table.skip_until(round=6)["foe"]["hp"] == 10_000 - 4 * sting


@pytest.mark.parametrize(
    ("druids", "saved"), [(["druid"], 1), (["druid", "druid"], 1), (["druid", "druid_upg_alt"], 2)]
)
def test_only_the_strongest_mushroom_magic_cheapens_spells(druids, saved):
    stacks = [stack(f"d{row}", (0, row), 1, druid) for row, druid in enumerate(druids)]
    table = Table(army(*stacks, hero=mage(mana=20, spells=["Lightning Bolt"])), [dummy()]).cast("Lightning Bolt", "foe")
    assert table.position["mana"]["left"] == 20 - (6 - saved)


def test_power_of_murmurs_raises_spells_by_one_level_however_many_have_it():
    druids = [stack(f"d{row}", (0, row), 1, "Murmurmancer") for row in (1, 2)]
    table = Table(army(*druids, hero=mage(spells=["Lightning Bolt"])), [dummy()])
    assert table.cast("Lightning Bolt", "foe").hits == [("spell", "foe", 50)]


def test_echoes_of_the_murmurwoods_let_the_hero_cast_again():
    hero = mage(spells=["Lightning Bolt", "Fireball"])
    left = army(stack("d", (0, 5), 1, "Murmurmancer"), dummy("x", (0, 7), initiative=2), hero=hero, focus=12)
    table = Table(left, [dummy()])
    with pytest.raises(IllegalAction, match="no more spells"):
        table.cast("Lightning Bolt", "foe").cast("Fireball", "foe")
    assert table.ability("Echoes of the Murmurwoods").cast("Fireball", "foe").hits == [("spell", "foe", 75)]


def test_qilins_cannot_be_slowed():
    kissed = {"statuses": [{"spell": "Naira's Kiss", "level": 4}]}
    table = Table([stack("q", (0, 5), 5, "Qilin", state=kissed)], [dummy()]).do("skip")
    assert table.hits == [("effect", "q", 200)]
    assert figures(table, "q", "speed") == [6]


def awakened(creature, at, *friends, foes, **keys):
    """In round 2, with full Focus again."""
    pack = {"creatures": {"well": {"stats": {"focus_per_round": 18, "initiative": 0}}}}
    left = army(stack("e", at, 2, creature), stack("well", (0, 0), 1, "well"), *friends, focus=18)
    table = Table(left, foes, pack=pack, **keys)
    return table.ability("Awaken: Air II" if "Qilin" in creature else "Awaken: Fire II").skip_until("e", 2)


@pytest.mark.parametrize(
    ("creature", "ability"),
    [("Thunder Qilin", "Thunderstrike"), ("Flaming Phoenix", "Heatwave"), ("Energy Phoenix", "Supernova")],
)
def test_an_elementals_other_abilities_wait_for_its_awakening(creature, ability):
    with pytest.raises(IllegalAction, match="silenced"):
        Table(army(stack("e", (0, 5), 1, creature), focus=18), [dummy()]).ability(ability)


def test_ball_lightning_blinks_and_deals_the_stacks_damage_as_magic_to_all_beside_it():
    foes = [dummy(defence=50, counters=1), dummy("far", (7, 5))]
    table = awakened("Thunder Qilin", (0, 5), dummy("friend", (4, 5)), foes=foes).ability("Ball Lightning", at=(5, 5))
    assert table.hits == [("ability", "friend", 66), ("ability", "foe", 66)]
    assert table["e"]["at"] == [5, 5]


def test_thunderstrike_turns_defence_into_attack_for_the_round():
    table = awakened("Thunder Qilin", (0, 5), foes=[dummy()]).ability("Thunderstrike")
    assert figures(table, "e", "attack", "defence") == [44, 0]
    assert figures(table.skip_until(round=3), "e", "attack", "defence") == [22, 22]


def test_cloud_nine_gives_two_focus_a_round_after_the_first():
    table = Table([stack("q", (0, 5), 1, "Thunder Qilin")], [dummy()])
    assert [table.skip_until(round=round).position["focus"]["left"] for round in (1, 2, 3)] == [0, 2, 4]


@pytest.mark.parametrize("phoenix", ["Phoenix", "Flaming Phoenix", "Energy Phoenix"])
def test_every_phoenix_sweeps_friend_and_enemy(phoenix):
    table = Table([stack("p", (5, 5), 2, phoenix, attack=0), dummy("friend", (5, 4))], [dummy(), dummy("x", (5, 6))])
    assert table.attack("foe").hits == [("strike", id, 110) for id in ("friend", "foe", "x")]


def test_heatwave_cleanses_friends_and_strips_enemies():
    both = {"statuses": [{"spell": "Haste", "rounds": 5}, {"spell": "Vulnerability", "rounds": 5}]}
    table = awakened("Flaming Phoenix", (0, 5), dummy("friend", (0, 7), state=both), foes=[dummy(state=both)])
    table.ability("Heatwave")
    assert table.statuses("friend") == ["magic_haste_effect_0"]
    assert table.statuses("foe") == ["magic_vulnerability_effect_0"]


def test_a_flaming_phoenix_returns_next_round_with_half_its_number_and_one():
    left = [stack("p", (5, 5), 5, "Flaming Phoenix"), dummy("friend", (0, 0))]
    table = Table(left, [dummy(damage=9999, initiative=20)]).attack("p")
    assert [table["p"]["count"], table.skip_until(round=2)["p"]["count"]] == [0, 5 // 2 + 1]


def test_supernova_blasts_enemies_within_two_hexes_and_burns_them_for_two_turns():
    table = awakened("Energy Phoenix", (4, 5), dummy("friend", (3, 5)), foes=[dummy(), dummy("far", (7, 5))])
    assert [hit for hit in table.ability("Supernova").hits if hit[0] == "ability"] == [("ability", "foe", 2 * 60)]
    assert table.skip_until(round=6)["foe"]["hp"] == 10_000 - 2 * 60 - 2 * (60 + 2 * 30)


def test_eternal_flame_restores_a_quarter_of_the_losses_each_turn():
    table = Table([stack("p", (0, 5), 2, "Energy Phoenix", state={"lost": 8})], [dummy()])
    assert table["p"]["hp"] == 500 + 2000 // 4
    assert table.skip_until("p", 2)["p"]["hp"] == 1000 + 1500 // 4
