"""What the Hive's creatures do in battle.

A dummy's Defence is set to its attacker's Attack, so that the attack factor is 1. Rolls fall in the middle.
"""

import pytest
from content.dummies import dummy, figures
from table import Table, army, mage, stack

from oldensim.errors import IllegalAction


def target(creature):
    """A dummy of that creature's tier and faction."""
    return stack("foe", (6, 5), 1, creature, hp=10_000, defence=0, counters=0, initiative=0)


@pytest.mark.parametrize(
    ("attacker", "victim", "dealt"),
    [
        ("Parasite", "Skeleton", 100),
        ("Parasite", "Vampire", 100 + 3 * 6),
        ("Hive Queen", "Skeleton", 100 + 3 * 6),
        ("Hive Queen", "Vampire", 100),
        ("Reaver", "Lich", 100),
        ("Reaver", "Dread Knight", 150),
        ("Menacing Reaver", "Graverobber", 100),
        ("Menacing Reaver", "Lich", 150),
        ("Maniacal Reaver", "Lich", 150),
    ],
)
def test_the_targets_tier_raises_damage(attacker, victim, dealt):
    table = Table([stack("a", (5, 5), 10, attacker, attack=0, damage=10)], [target(victim)])
    assert table.attack("foe").hits == [("strike", "foe", dealt)]


def after_a_death(eater, victim, **state):
    """The victim's corpse lies on [5, 5], and it is the turn of the eater, 3 hexes away."""
    left = army(stack("eater", (2, 5), 2, eater, state=state), stack("victim", (5, 5), 1, victim), focus=6)
    return Table(left, [dummy(damage=9999, initiative=20)]).attack("victim")


def test_harvest_jumps_onto_a_corpse_and_grows_for_the_battle():
    table = after_a_death("Locust", "Swordsman").ability("Harvest", at=(5, 5))
    assert (table["eater"]["at"], table["victim"]["corpse"], table.battle.active) == ([5, 5], False, "eater")
    table.skip_until(round=5)
    assert figures(table, "eater", "attack", "defence", "speed", "initiative") == [5 + 2, 4 + 2, 5 + 1, 6 + 1]


def test_harvest_refuses_the_undead():
    with pytest.raises(IllegalAction, match="immune"):
        after_a_death("Locust", "Skeleton").ability("Harvest", at=(5, 5))


@pytest.mark.parametrize(
    ("victim", "to", "eaten"), [("Swordsman", (5, 5), True), ("Swordsman", (4, 5), False), ("Skeleton", (5, 5), False)]
)
def test_waurms_eat_the_corpse_they_land_on_and_revive_120_hp(victim, to, eaten):
    table = after_a_death("Waurms", victim, lost=3).do("move", to=to)
    assert table["eater"]["hp"] == 240 + 120 * eaten
    assert table["victim"]["corpse"] != eaten


def test_waurms_lower_enemy_luck_once():
    table = Table([stack("a", (0, 5), 1, "Waurms"), stack("b", (0, 7), 1, "Waurms")], [dummy()])
    assert figures(table, "foe", "luck") == [-1]


@pytest.mark.parametrize(
    ("adaptation", "dealt", "taken", "speed"),
    [("Attack", 132, 100, 4), ("Defense", 110, 80, 4), ("Speed", 110, 100, 6)],
)
def test_a_scorpion_adapts_for_the_round(adaptation, dealt, taken, speed):
    foe = dummy(attack=12, defence=12, damage=100, counters=1)
    table = Table(army(stack("s", (5, 5), 10, "Scorpion"), focus=6), [foe]).ability(f"Adaptation: {adaptation}")
    assert table.attack("foe").hits == [("strike", "foe", dealt), ("counter", "s", taken)]
    assert figures(table, "s", "speed") == [speed]
    assert table.skip_until(round=2).statuses("s") == []


def test_one_adaptation_puts_the_others_on_cooldown():
    table = Table(army(stack("s", (5, 5), 1, "Scorpion"), focus=18), [dummy()]).ability("Adaptation: Attack")
    with pytest.raises(IllegalAction, match="until round 4"):
        table.ability("Adaptation: Speed")


@pytest.mark.parametrize("reaver", ["Reaver", "Menacing Reaver", "Maniacal Reaver"])
def test_rapid_assault_draws_no_counter(reaver):
    table = Table(army(stack("r", (5, 5), 10, reaver), focus=6), [dummy(defence=18, counters=1)])
    assert table.ability("Rapid Assault", "foe").hits == [("strike", "foe", 250)]


def test_terror_keeps_lower_tiers_from_attacking():
    foes = [stack("tier4", (6, 5), 1, "Minotaur"), stack("tier5", (4, 5), 1, "Lich")]
    table = Table(army(stack("r", (5, 5), 10, "Menacing Reaver"), focus=12), foes).ability("Terror").do("skip")
    with pytest.raises(IllegalAction, match="cannot be targeted"):
        table.attack("r", "tier4")
    assert table.do("skip").attack("r", "tier5").hits[0][:2] == ("strike", "r")
    assert table.skip_until("tier4", 2).attack("r").hits[0][:2] == ("strike", "r")


@pytest.mark.parametrize(("reaver", "stat"), [("Menacing Reaver", "defence"), ("Maniacal Reaver", "attack")])
def test_hivemind_counts_each_other_kind_of_hive_creature_once(reaver, stat):
    others = [stack(f"x{row}", (0, row), 1, name) for row, name in enumerate(["wasp", "wasp", "jaw", "pet", reaver])]
    table = Table([stack("r", (5, 5), 1, reaver), *others], [stack("foe", (9, 5), 1, "Locust")])
    assert figures(table, "r", stat) == [18 + 2]


def test_a_menacing_reaver_survives_one_lethal_hit_and_leaves_focus_when_it_dies():
    left = [stack("r", (5, 5), 3, "Menacing Reaver"), dummy("friend", (0, 0))]
    table = Table(left, [dummy(id, at, damage=9999, initiative=20) for id, at in [("a", (6, 5)), ("b", (4, 5))]])
    assert table.attack("r")["r"]["count"] == 3
    before = table.position["focus"]["left"]
    assert table.attack("r")["r"]["count"] == 0
    assert table.position["focus"]["left"] - before == 1 + 2  # the wound, and the death


def test_beelzebubs_blessing_gives_the_most_morale_and_luck():
    table = Table(army(stack("r", (0, 5), 1, "Maniacal Reaver"), focus=12), [stack("foe", (9, 5), 1, "Waurms")])
    assert figures(table.ability("Beelzebub's Blessing"), "r", "morale", "luck") == [5, 5]


def test_a_maniacal_reavers_kill_gives_focus_and_one_more_action():
    table = Table(
        [stack("r", (5, 5), 1, "Maniacal Reaver")], [stack("a", (6, 5)), stack("b", (4, 5)), dummy(at=(9, 9))]
    )
    assert table.attack("a").battle.active == "r"
    assert table.position["focus"]["left"] == 2 + 2  # the attack, and the kill
    assert table.attack("b").battle.active == "foe"


@pytest.mark.parametrize(
    ("enemy", "stat", "plain", "bonus"),
    [
        ("Swordsman", "attack", 40, 10),
        ("Skeleton", "defence", 40, 10),
        ("Faun", "luck", 0, 2),
        ("Faun", "morale", 1, 2),
        ("Cultist", "hp", 200, 40),
        ("Troglodyte", "min_damage", 60, 6),
        ("Troglodyte", "max_damage", 60, 6),
        ("Faerie Dragon", "speed", 6, 2),
        ("Parasite", "attack", 40, 0),
    ],
)
def test_a_hive_queen_gains_from_each_enemy_faction_and_adoration_doubles_it(enemy, stat, plain, bonus):
    queen = stack("q", (0, 5), 1, "Hive Queen", attack=40, defence=40, initiative=20)
    table = Table(army(queen, focus=6), [stack("a", (9, 5), 1, enemy), stack("b", (9, 7), 1, enemy)])
    assert figures(table, "q", stat) == [plain + bonus]
    assert figures(table.ability("Blasphemous Adoration").skip_until(round=2), "q", stat) == [plain + 2 * bonus]
    assert figures(table.skip_until(round=3), "q", stat) == [plain + bonus]


def test_hive_queens_add_a_quarter_to_spell_damage_once():
    queens = [stack(f"q{row}", (0, row), 1, "Hive Queen") for row in (1, 2)]
    table = Table(army(*queens, hero=mage(spells={"Lightning Bolt": 3})), [dummy()])
    assert table.cast("Lightning Bolt", "foe").hits == [("spell", "foe", 125)]


def test_contaminating_blast_deals_half_as_magic_to_all_within_two_hexes():
    left = army(stack("q", (0, 5), 10, "Hive Queen", initiative=20), stack("friend", (4, 5), 9, "Vampire"), focus=18)
    table = Table(left, [stack("foe", (6, 5), 9, "Vampire"), dummy("far", (9, 5))])
    assert table.ability("Contaminating Blast", at=(6, 5)).hits == [("ability", "friend", 300), ("ability", "foe", 300)]


def larva_beside(*foes):
    left = army(stack("larva", (5, 5), 3, "Fire Larva"), dummy("friend", (4, 5)), hero={"level": 4}, focus=6)
    return Table(left, list(foes))


def test_a_larva_blows_itself_up_once_for_30_a_hero_level():
    table = larva_beside(dummy(), dummy("far", (7, 5))).ability("Blow Up")
    assert table.hits == [("ability", "friend", 120), ("ability", "foe", 120)]
    assert table["larva"]["count"] == 0


def test_fiery_embrace_blows_up_on_a_target_within_two_hexes():
    table = larva_beside(dummy(at=(7, 5)), dummy("next", (8, 5)))
    with pytest.raises(IllegalAction):
        table.ability("Fiery Embrace", "next")
    assert table.ability("Fiery Embrace", "foe").hits == [("ability", "foe", 120), ("ability", "next", 120)]
    assert table["larva"]["count"] == 0


def test_a_slain_larva_explodes_for_15_a_hero_level():
    table = larva_beside(dummy(damage=999, initiative=20)).attack("larva")
    assert table.hits[1:] == [("effect", "friend", 60), ("effect", "foe", 60)]
