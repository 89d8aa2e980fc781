"""What each level of each spell does. The hero has 10 Spell Power."""

import pytest
from content.casting import POWER, by_level, casting, lasts
from content.dummies import dummy
from table import army, mage, stack

from oldensim.errors import IllegalAction


def laid(table):
    return [(thing["at"], thing["until"]) for thing in table.position["objects"].values()]


@pytest.mark.parametrize(
    ("spell", "target", "costs"),
    [
        ("Naira's Kiss", "foe", [18, 14, 14, 14]),
        ("Firewall", [0, 0], [12, 9, 9, 9]),
        ("Carapace", "own", [18, 14, 14, 14]),
        ("Spatial Snare", [0, 0], [10, 5, 5, 5]),
    ],
)
def test_some_spells_cost_less_from_level_2(spell, target, costs):
    tables = [casting(spell, level).cast(spell, target) for level in (1, 2, 3, 4)]
    assert [500 - table.position["mana"]["left"] for table in tables] == costs


# Daylight


@by_level("now later other", (100, 0, 0), (150, 0, 0), (150, 125, 0), (150, 125, 275))
def test_healing_water_mends_then_repeats_then_reaches_all(level, now, later, other):
    friends = [dummy(id, (0, row), state={"wounds": 1000}, initiative=9) for row, id in enumerate(["own", "other"])]
    table = casting("Healing Water", level, friends).cast("Healing Water", "own" if level < 4 else None)
    assert table["own"]["hp"] == 9000 + now
    table.skip_until(round=4)
    assert (table["own"]["hp"], table["other"]["hp"]) == (9000 + now + later, 9000 + other)


def test_healing_water_revives_nobody():
    table = casting("Healing Water", 2, [dummy("own", (0, 5), 2, state={"wounds": 3, "lost": 5}, hp=10, initiative=9)])
    assert table.cast("Healing Water", "own")["own"]["hp"] == 20


@by_level("speed cures", (2, False), (4, False), (4, True), (6, True))
def test_haste_adds_speed_and_from_level_3_lifts_a_web(level, speed, cures):
    pack = {"statuses": {"web": {"sign": "negative", "tags": ["slowEffect"]}}}
    webbed = dummy("own", (0, 5), state={"statuses": [{"status": "web"}]}, initiative=9)
    table = casting("Haste", level, [webbed], pack=pack).cast("Haste", "own")
    assert table["own"]["stats"]["speed"] == 1 + speed
    assert table["own"]["statuses"][-1]["until"] == 2 + POWER // 4
    assert ("web" not in table.statuses("own")) == cures


@by_level("damage rounds shots", (210, 2, False), (210, 4, False), (260, 4, False), (260, 4, True))
def test_vengeance_punishes_melee_and_at_level_4_any_attack(level, damage, rounds, shots):
    foes = [stack("bow", (9, 5), 1, "Crossbowman", hp=999), stack("pike", (3, 5), 1, "Parasite", hp=999, initiative=3)]
    table = casting("Vengeance", level, foes=[*foes, dummy()]).cast("Vengeance", "own").do("skip")
    assert lasts(table, "own") == rounds
    for id in ("bow", "pike"):
        assert table.attack("own", id).hits[1:] == [("reflect", id, damage)] * shots
    assert table.attack("own", "foe").hits[1:] == [("reflect", "foe", damage)]


# Nightshade


@by_level("hp dispellable", (100, True), (80, True), (80, False), (70, False))
def test_fatal_decay_blocks_healing_then_shrinks_hp_then_resists_dispelling(level, hp, dispellable):
    priest = stack("priest", (9, 5), 1, "Hierophant")
    right = army(priest, dummy(state={"wounds": 10}, hp=100), hero=mage(spells=["Rewind Life"]), focus=18)
    table = casting("Fatal Decay", level, foes=right).cast("Fatal Decay", "foe").do("skip")
    assert lasts(table, "foe") == 2 + POWER // 4
    assert table.cast("Rewind Life", "foe")["foe"]["hp"] == hp - 10
    assert table.ability("Holy Ablution")["foe"]["hp"] == (100 if dispellable else hp - 10)


def test_fatal_decay_keeps_a_corpse_from_being_revived():
    right = army(dummy(hp=1), dummy("other", (9, 5)), hero=mage(spells=["Rewind Life"]))
    table = casting("Fatal Decay", 1, foes=right).cast("Fatal Decay", "foe").attack("foe")
    assert table.cast("Rewind Life", "foe")["foe"]["count"] == 0


@pytest.mark.parametrize("spell", ["Fatal Decay", "Berserk"])
def test_embodiments_are_beyond_decay_and_madness(spell):
    with pytest.raises(IllegalAction, match="immune"):
        casting(spell, 1, foes=[stack("foe", (9, 5), 1, "Angel")]).cast(spell, "foe")


@by_level("dealt spreads", (240, False), (260, False), (390, False), (390, True))
def test_vulnerability_adds_damage_then_forces_the_most_then_spreads(level, dealt, spreads):
    own = dummy("own", (5, 5), damage=[100, 300], initiative=9)
    table = casting("Vulnerability", level, [own], [dummy(), dummy("near", (7, 5))]).cast("Vulnerability", "foe")
    assert lasts(table, "foe") == 1 + POWER // 7
    assert (bool(table.statuses("near")), table.statuses("own")) == (spreads, [])
    assert table.attack("foe").hits == [("strike", "foe", dealt)]


@by_level("dealt", 100, 110, 120, 130)
def test_berserk_strengthens_only_the_attack_that_it_forces(level, dealt):
    table = casting("Berserk", level, foes=[dummy(at=(8, 5), damage=100, initiative=2), dummy("near", (9, 5))])
    assert table.cast("Berserk", "foe").hits == [("berserk", "near", dealt)]
    assert table.statuses("foe") == []


@by_level("damage slow", (300, 0), (350, 0), (400, 0), (400, 2))
def test_nairas_kiss_hurts_on_each_action_and_at_level_4_slows_until_it_ends(level, damage, slow):
    table = casting("Naira's Kiss", level, foes=[dummy(speed=5, initiative=5)]).cast("Naira's Kiss", "foe").do("skip")
    assert table.do("wait", "foe").hits == [("effect", "foe", damage)]
    assert table.attack("own", "foe").hits == [("strike", "own", 1), ("effect", "foe", damage)]
    assert (table["foe"]["stats"]["speed"], table["foe"]["stats"]["initiative"]) == (5 - slow, 5 - slow)
    assert table.skip_until("foe").do("move", to=(7, 5)).hits == [("effect", "foe", damage)]
    assert (table.battle.round, table.statuses("foe")) == (3, [])


# Primal


@by_level("damage", 125, 150, 200, 250)
def test_lightning_bolt_ignores_defence(level, damage):
    table = casting("Lightning Bolt", level, foes=[dummy(defence=50)])
    assert table.cast("Lightning Bolt", "foe").hits == [("spell", "foe", damage)]


@by_level("damage", 150, 175, 225, 300)
def test_fireball_hits_everyone_within_one_hex(level, damage):
    table = casting("Fireball", level, foes=[dummy(), dummy("far", (7, 5))]).cast("Fireball", at=(5, 4))
    assert sorted(table.hits) == [("spell", "foe", damage), ("spell", "own", damage)]


@by_level("crystals rounds hits", (2, 2, 1), (2, 3, 1), (3, 3, 1), (3, 3, 2))
def test_crystal_crown_places_obstacles_that_break_after_so_many_hits(level, crystals, rounds, hits):
    table = casting("Crystal Crown", level, [dummy("own", (1, 1), damage=99, initiative=9)])
    hexes = [[2 + n, 1] for n in range(crystals + 1)]
    with pytest.raises(IllegalAction, match="targets"):
        table.cast("Crystal Crown", targets=hexes)
    assert laid(table.cast("Crystal Crown", targets=hexes[:-1])) == [(at, rounds) for at in hexes[:-1]]
    assert table.attack([2, 1]).of_type("damage")[0]["hp"] == hits - 1


@pytest.mark.parametrize(
    ("spell", "most", "rounds"),
    [
        ("Firewall", [2, 2, 3, 3], 2),
        ("Temporal Spheres", [2, 2, 3, 3], 1 + POWER // 5),
        ("Spatial Snare", [2, 2, 3, 4], 1 + POWER // 7),
    ],
)
def test_higher_levels_lay_more_traps(spell, most, rounds):
    for level, traps in enumerate(most, 1):
        table, hexes = casting(spell, level), [[n, 0] for n in range(traps + 1)]
        with pytest.raises(IllegalAction, match="targets"):
            table.cast(spell, targets=hexes)
        assert laid(table.cast(spell, targets=hexes[:-1])) == [(at, rounds) for at in hexes[:-1]]


@by_level("damage", 180, 180, 180, 270)
def test_firewall_burns_a_walker_and_stays(level, damage):
    table = casting("Firewall", level, foes=[dummy(speed=2)]).cast("Firewall", at=(7, 5)).do("skip")
    assert table.do("move", path=[(7, 5), (8, 5)]).hits == [("trap", "foe", damage)]
    assert (table["foe"]["at"], laid(table)) == ([8, 5], [([7, 5], 2)])


@by_level("damage rounds", (225, 1), (300, 1), (300, 2), (350, 2))
def test_cave_in_hurts_and_fills_the_free_hexes_around_with_rocks(level, damage, rounds):
    table = casting("Cave In", level).cast("Cave In", "foe")
    assert table.hits == [("spell", "foe", damage)]
    assert sorted(laid(table)) == [(at, rounds) for at in ([5, 4], [5, 6], [6, 4], [6, 6], [7, 5])]


@by_level("damage", 300, 400, 500, 600)
def test_armageddon_hits_every_stack(level, damage):
    table = casting("Armageddon", level).cast("Armageddon")
    assert table.hits == [("spell", "own", damage), ("spell", "foe", damage)]


@by_level("damage", [300, 150], [300, 150, 75], [500, 250, 125, 62], [600, 300, 150, 75, 37])
def test_chain_lightning_halves_with_each_jump(level, damage):
    foes = [dummy(f"foe{n}", (2 * n, 1)) for n in range(6)]
    table = casting("Chain Lightning", level, foes=foes).cast("Chain Lightning", "foe0")
    assert table.hits == [("spell", f"foe{n}", amount) for n, amount in enumerate(damage)]


@by_level("percent", 110, 115, 125, 140)
def test_rampage_strikes_twice_and_both_deals_and_takes_more(level, percent):
    own = dummy("own", (5, 5), damage=100, initiative=9)
    table = casting("Hksmilla's Rampage", level, [own], [dummy(damage=100, counters=1)])
    assert lasts(table.cast("Hksmilla's Rampage", "own"), "own") == 1 + POWER // 8
    hits = table.attack("foe").hits
    assert hits == [("strike", "foe", percent), ("counter", "own", percent), ("extra", "foe", percent)]


@pytest.mark.parametrize("creature", ["Crossbowman", "Parasite"])
def test_rampage_doubles_shots_and_long_reach_too(creature):
    table = casting("Hksmilla's Rampage", 1, [stack("own", (4, 5), 10, creature, attack=0, damage=10)])
    assert table.cast("Hksmilla's Rampage", "own").attack("foe").hits == [("strike", "foe", 110), ("extra", "foe", 110)]


# Arcane


@by_level("percent", 150, 200, 200, 250)
def test_a_temporal_sphere_takes_a_share_of_one_creatures_hp_around_it_once(level, percent):
    foes = [dummy(count=9, hp=100), dummy("near", (8, 5), 9, hp=200)]
    table = casting("Temporal Spheres", level, foes=foes).cast("Temporal Spheres", at=(7, 5)).do("skip")
    assert table.do("move", to=(7, 5)).hits == [("trap", "foe", percent), ("trap", "near", 2 * percent)]
    assert laid(table) == []


@by_level("rounds blocked", (3, 1), (3, 1), (4, 1), (4, 2))
def test_carapace_blocks_whole_hits(level, rounds, blocked):
    foes = [dummy(f"foe{n}", at, damage=50) for n, at in enumerate([(6, 5), (4, 5), (5, 4)])]
    table = casting("Carapace", level, foes=foes).cast("Carapace", "own").do("skip")
    assert lasts(table, "own") == rounds
    assert [table.attack("own").hits[0][2] for _ in foes] == [0] * blocked + [50] * (3 - blocked)


@by_level("dealt taken", (25, 400), (33, 300), (50, 200), (70, 150))
def test_a_mirror_copy_deals_less_takes_more_and_vanishes(level, dealt, taken):
    own = dummy("own", (4, 5), 2, damage=50, initiative=9)
    table = casting("Mirror Copy", level, [own], [dummy(damage=100, counters=1)]).cast("Mirror Copy", "own", at=(5, 5))
    copy = table.of_type("stack")[0]["id"]
    assert table.skip_until(copy).attack("foe").hits == [("strike", "foe", dealt), ("counter", copy, taken)]
    assert [table.skip_until(round=round)[copy]["count"] for round in (2, 3)] == [2, 0]


@by_level("restored", 250, 300, 350, 450)
def test_rewind_life_revives_even_the_undead(level, restored):
    table = casting("Rewind Life", level, [stack("own", (0, 5), 1, "Skeleton", state={"lost": 99})])
    assert table.cast("Rewind Life", "own")["own"]["hp"] == 6 + restored


@by_level("damage", 230, 270, 350, 400)
def test_black_hole_hits_a_star_and_pulls_its_tips_inwards(level, damage):
    foes = [dummy("tip", (8, 5)), dummy("between", (7, 4))]
    table = casting("Black Hole", level, foes=foes).cast("Black Hole", at=(6, 5))
    assert table.hits == [("spell", "own", damage), ("spell", "tip", damage)]
    assert [table[id]["at"] for id in ("own", "tip", "between")] == [[5, 5], [7, 5], [7, 4]]


def test_a_spatial_snare_stops_a_walker_and_costs_its_next_turn():
    table = casting("Spatial Snare", 1, foes=[dummy(speed=2)]).cast("Spatial Snare", at=(7, 5)).do("skip")
    assert table.do("move", path=[(7, 5), (8, 5)])["foe"]["at"] == [7, 5]
    assert table.skip_until("foe").battle.round == 3


@by_level("paid rounds", (100, 2), (80, 2), (80, 4), (60, 4))
def test_reality_distortion_puts_off_damage_and_forgives_some(level, paid, rounds):
    table = casting("Reality Distortion", level, foes=[dummy(damage=100), dummy("last", (9, 9))])
    assert lasts(table.cast("Reality Distortion", "own"), "own") == rounds
    assert table.do("skip").attack("own", "foe")["own"]["hp"] == 10_000
    assert table.skip_until(round=2).hits == [("effect", "own", paid)]
