"""What the Temple's creatures do in battle.

A dummy's Defence is set to its attacker's Attack, so that the attack factor is 1. Rolls fall in the middle.
"""

import pytest
from content.dummies import dummy, figures
from table import Table, army, mage, stack

from oldensim.errors import IllegalAction


@pytest.mark.parametrize(("attacker", "at", "taken"), [("Crossbowman", (2, 5), 70), (None, (5, 5), 100)])
def test_swordsmen_take_30_percent_less_from_shots_only(attacker, at, taken):
    table = Table(
        [stack("a", at, 10, attacker, damage=10, attack=4, initiative=9)], [stack("s", (6, 5), 50, "esquire")]
    )
    assert table.attack("s").hits[0] == ("strike", "s", taken)


@pytest.mark.parametrize(
    "shooter",
    ["Crossbowman", "Lightweaver", "Hierophant", "Angel", "Lich", "Onyx Dancer", "Faun", "Naiad", "Concubus"],
)
def test_a_shooter_loses_damage_with_range_and_deals_half_in_melee(shooter):
    def shooters():
        return [stack("s", (0, 5), 10, shooter, damage=10, attack=0, hp=1000)]

    assert Table(shooters(), [dummy(at=(4, 5))]).attack("foe").hits == [("strike", "foe", 100)]
    assert Table(shooters(), [dummy(at=(7, 5))]).attack("foe").hits == [("strike", "foe", 70)]
    assert Table(shooters(), [dummy(at=(2, 5))]).attack("foe", origin=(1, 5)).hits == [("strike", "foe", 50)]
    table = Table(shooters(), [dummy(at=(1, 5), initiative=20)]).attack("s")
    assert [amount for _, target, amount in table.hits if target == "foe"] == [50]


def test_fine_bolts_add_a_fifth_to_shots_for_two_rounds():
    table = Table(army(stack("c", (2, 5), 20, "Crossbowman"), focus=12), [dummy(defence=5)])
    table.ability("Fine Bolts")
    assert table.position["focus"]["left"] == 0
    shots = [table.skip_until("c", round).attack("foe").hits[0][2] for round in (1, 2, 3)]
    assert shots == [84, 84, 70]  # 20 x 3.5


@pytest.mark.parametrize(
    ("griffin", "attack", "initiative"), [("Griffin", 7 + 5, 9 + 1), ("Guardian Griffin", 9 + 10, 10 + 2)]
)
def test_valiant_cry_raises_attack_and_initiative_and_keeps_the_turn(griffin, attack, initiative):
    table = Table(army(stack("g", (5, 5), 1, griffin), focus=12), [dummy()]).ability("Valiant Cry")
    assert figures(table, "g", "attack", "initiative") == [attack, initiative]
    assert table.battle.active == "g"


@pytest.mark.parametrize("griffin", ["Griffin", "Guardian Griffin"])
def test_griffins_counter_twice_a_round(griffin):
    foes = [dummy(id, at, initiative=20) for id, at in [("a", (6, 5)), ("b", (4, 5)), ("c", (5, 4))]]
    table = Table([stack("g", (5, 5), 5, griffin)], foes)
    assert [len(table.attack("g").hits) for _ in foes] == [2, 2, 1]


@pytest.mark.parametrize(
    ("creature", "how"),
    [(name, "fly") for name in ("griffin", "griffin_upg_alt", "angel", "flicker", "vampire", "black_dragon", "twinkle")]
    + [(name, "fly") for name in ("phoenix", "phoenix_upg", "phoenix_upg_alt", "wasp", "lesser_eldritch")]
    + [(name, "blink") for name in ("assassin", "aqualotl", "olgoi", "eldritch_flyer", "fairy_dragon")],
)
def test_fliers_and_blinkers_of_every_faction_cross_a_wall(creature, how):
    table = Table([stack("f", (1, 5), 1, creature)], [dummy()], obstacles=[[2, row] for row in range(11)])
    table.do("move", to=(4, 5))
    assert [(event["how"], event["path"]) for event in table.of_type("move")] == [(how, [[4, 5]])]


@pytest.mark.parametrize(("at", "assists"), [((7, 5), [("assist", "foe", 70)]), ((8, 5), [])])
def test_a_guardian_griffin_strikes_an_adjacent_enemy_that_attacks_a_friend(at, assists):
    table = Table([dummy("friend", (5, 5)), stack("g", at, 10, "Guardian Griffin")], [dummy(defence=9, initiative=20)])
    assert table.attack("friend").hits == [("strike", "friend", 1), *assists]


@pytest.mark.parametrize(("priest", "pace"), [("Lightweaver", 1), ("Hierophant", 2)])
def test_inner_glow_strengthens_a_friend_for_two_rounds(priest, pace):
    table = Table(army(stack("p", (0, 5), 1, priest), dummy("friend", (0, 7)), focus=6), [dummy()])
    table.ability("Inner Glow", "friend").skip_until(round=2)
    assert figures(table, "friend", "attack", "defence", "initiative", "speed") == [5, 5, 1 + pace, 1 + pace]
    assert table.skip_until(round=3).statuses("friend") == []


@pytest.mark.parametrize(("creature", "helped"), [("Swordsman", True), ("Skeleton", False), ("Angel", False)])
def test_holy_ablution_cleanses_and_mends_but_spares_undead_and_embodiments(creature, helped):
    hurt = {"wounds": 5, "lost": 3, "statuses": [{"spell": "Vulnerability"}, {"spell": "Haste"}]}
    friend = stack("friend", (0, 7), 2, creature, state=hurt, hp=20, initiative=1)
    table = Table(army(stack("h", (0, 5), 1, "Hierophant"), friend, focus=18), [dummy()]).ability("Holy Ablution")
    assert table["friend"]["hp"] == (40 if helped else 35)
    assert ("magic_vulnerability_effect_0" in table.statuses("friend")) != helped
    assert "magic_haste_effect_0" in table.statuses("friend")


@pytest.mark.parametrize("hexes", [0, 4])
def test_cavalry_gain_5_percent_for_each_hex_of_their_charge(hexes):
    table = Table([stack("c", (5 - hexes, 5), 10, "Cavalry", attack=0)], [dummy()])
    assert table.attack("foe", origin=(5, 5)).hits == [("strike", "foe", 120 + 6 * hexes)]


def test_cavalry_ignore_30_percent_of_defence():
    table = Table([stack("c", (5, 5), 10, "Cavalry", attack=14)], [dummy(defence=20)])
    assert table.attack("foe").hits == [("strike", "foe", 120)]


def test_cavalry_inspire_friends_once_and_only_while_they_live():
    riders = [stack(id, at, 1, "Cavalry") for id, at in [("a", (5, 5)), ("b", (7, 5))]]
    table = Table([*riders, dummy("friend", (0, 0))], [dummy(initiative=20, damage=1000)])
    one_faction = 1
    assert figures(table, "friend", "morale") == [one_faction + 1]
    table.attack("a").skip_until("foe").attack("b")
    assert figures(table, "friend", "morale") == [one_faction]


def test_inquisitors_ignore_30_percent_of_attack():
    table = Table([dummy("a", (5, 5), attack=40, damage=100, initiative=20)], [stack("i", (6, 5), 5, "Inquisitor")])
    assert table.attack("i").hits[0] == ("strike", "i", round(100 * (20 + 28) / (20 + 24)))


@pytest.mark.parametrize("creature", ["Inquisitor", "Abyssal Envoy"])
def test_absolute_resistance_stops_magic_damage_but_not_pure_damage(creature):
    caster = army(dummy("a", (0, 5), initiative=20), hero=mage(spells=["Lightning Bolt"]), focus=6)
    table = Table(caster, [stack("i", (6, 5), 5, creature)])
    assert table.cast("Lightning Bolt", "i").hits == []
    assert table.do("hero", name="Heroic Strike", target="i").hits == [("ability", "i", 30)]


def test_infuse_armor_lifts_a_slow_and_raises_defence_and_speed():
    ills = {"statuses": [{"status": "magic_nairas_kiss_slow_effect"}, {"spell": "Vulnerability"}]}
    table = Table(army(stack("i", (5, 5), 1, "Inquisitor", state=ills), focus=12), [dummy()]).ability("Infuse Armor")
    assert figures(table, "i", "defence", "speed") == [24 + 5, 4 + 1]
    assert table.statuses("i") == ["magic_vulnerability_effect_0", "inquisitor_selfbuff_1"]


def test_celestial_flail_hits_the_target_and_the_enemies_around_it():
    left = army(stack("i", (5, 5), 10, "Inquisitor"), dummy("friend", (6, 4)), focus=6)
    table = Table(left, [dummy(defence=20), dummy("near", (7, 5), defence=20), dummy("far", (8, 5))])
    assert table.ability("Celestial Flail", "foe").hits == [("strike", "foe", 210), ("strike", "near", 210)]


def test_an_angel_gains_a_friends_blessing_for_as_long():
    hero = mage(spell_power=8, spells=["Haste"])
    table = Table(army(stack("angel", (0, 5), 1, "Angel"), dummy("friend", (0, 7)), hero=hero), [dummy()])
    table.cast("Haste", "friend")
    assert [(held["status"], held["until"]) for held in table["angel"]["statuses"]] == [("magic_haste_effect_0", 4)]


def test_an_angel_does_not_take_on_the_fate_of_a_mirror_copy():
    hero = mage(spells=["Mirror Copy"])
    table = Table(army(stack("angel", (0, 5), 1, "Angel"), dummy("friend", (0, 7)), hero=hero), [dummy()])
    table.cast("Mirror Copy", "friend", at=(1, 7))
    assert table.statuses("angel") == []
    assert table.skip_until(round=2)["angel"]["count"] == 1


def test_refract_and_reflect_gives_another_stack_the_angels_blessings_only():
    held = {"statuses": [{"spell": "Haste"}, {"spell": "Vulnerability"}]}
    angels = [stack("angel", (0, 5), 1, "Angel", state=held), stack("second", (0, 3), 1, "Angel")]
    table = Table(army(*angels, dummy("friend", (0, 7)), focus=6), [dummy()])
    with pytest.raises(IllegalAction, match="cannot target"):
        table.ability("Refract and Reflect", "angel")
    table.ability("Refract and Reflect", "friend")
    assert table.statuses("friend") == ["magic_haste_effect_0"]
    assert table.statuses("second") == []
