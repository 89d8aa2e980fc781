"""Luck: its chance, what one roll covers, and lucky spells."""

import pytest
from rules.scenery import bystander, trap
from rules.sparring import ABOVE, BELOW, column, dummy, flags, guard, striker, traits, under
from table import Table, army, mage

from oldensim.engine.dice import Dice

FREE, ALWAYS = {"luck": "random"}, {"luck": "always"}
KNIGHTS_HONOR = ["Plate Armor", "Armet", "Drum of War", "Misericorde", "Lance"]
ODDS = traits(charmed={"add": {"luck_chance": 0.05}}, jinxed={"add": {"bad_luck_chance": 0.02}})


def seeds_around(chance):
    """One seed whose first uniform is just under the chance, and one just over."""
    return [
        next(seed for seed in range(99999) if low <= Dice(seed).uniform() < low + 0.002)
        for low in (chance - 0.002, chance)
    ]


def results_around(chance, left):
    tables = [Table(left, [dummy()], pack=ODDS, dice=FREE, seed=seed) for seed in seeds_around(chance)]
    return [column(table.attack("b"), "luck")[0] for table in tables]


@pytest.mark.rule("luck.chance")
@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize(("points", "chance"), [(1, 0.08), (2, 0.16), (3, 0.24), (4, 0.32), (5, 0.4), (9, 0.4)])
def test_each_point_up_to_five_is_an_eight_percent_chance(points, chance, sign):
    assert results_around(chance, [striker(luck=sign * points)]) == [sign, 0]


@pytest.mark.rule("luck.chance")
def test_the_heros_luck_adds_within_the_creatures_range():
    assert results_around(0.16, army(striker(luck=-1), hero={"luck": 3})) == [1, 0]
    assert results_around(0.24, army(striker(creature="Swordsman", luck=2), hero={"luck": 3})) == [1, 0]


@pytest.mark.rule("luck.chance")
@pytest.mark.parametrize(
    ("creature", "luck", "amount"), [(None, 1, 150), (None, -1, 50), ("Infiltrator", 1, 250), ("Infiltrator", -1, 50)]
)
def test_luck_adds_or_takes_half_and_weak_spot_adds_to_the_lucky_hit_only(creature, luck, amount):
    table = Table([striker(creature=creature, luck=luck)], [dummy()], dice=ALWAYS)
    assert table.attack("b").hits == [("strike", "b", amount)]


@pytest.mark.rule("luck.chance")
@pytest.mark.parametrize(("luck", "chance", "result"), [(1, 0.11, 1), (3, 0.33, 1), (-3, 0.24, -1)])
def test_knights_honor_adds_three_percent_a_point_of_good_luck(luck, chance, result):
    left = army(striker(), hero={"luck": luck, "artifacts": KNIGHTS_HONOR})
    assert results_around(chance, left) == [result, 0]


@pytest.mark.rule("luck.chance")
@pytest.mark.parametrize(("luck", "chance", "result"), [(2, 2 * 0.13, 1), (-2, 2 * 0.10, -1)])
def test_each_sign_has_its_own_modifier(luck, chance, result):
    assert results_around(chance, [striker(luck=luck, has=["charmed", "jinxed"])]) == [result, 0]


@pytest.mark.rule("luck.zero")
@pytest.mark.parametrize("dice", [FREE, ALWAYS])
@pytest.mark.parametrize("hero", [None, {"luck": 0, "artifacts": KNIGHTS_HONOR}])
def test_zero_luck_draws_nothing_whatever_the_modifier(hero, dice):
    table = Table(army(striker(), hero=hero), [dummy()], dice=dice).attack("b")
    assert (column(table, "luck"), table.battle.draws) == ([0], 2)  # the two of the sample


@pytest.mark.rule("luck.strike")
def test_luck_takes_one_draw_before_the_samples_however_many_are_hit():
    right = [dummy("first", ABOVE), dummy(), dummy("last", BELOW)]
    for seed, amount in zip(seeds_around(0.08), (150, 100), strict=True):
        table = Table([striker(creature="Phoenix", luck=1)], right, dice=FREE, seed=seed).attack("b")
        assert (column(table, "amount"), table.battle.draws) == ([amount] * 3, 1 + 3 * 2)


@pytest.mark.rule("luck.strike")
@pytest.mark.parametrize("lucky", range(5))
def test_each_strike_of_an_exchange_has_its_own_roll(lucky):
    left = [striker(creature="Locust", luck=1)]
    keys = {"luck": 1, "damage": 100}
    right = [
        guard(counters=2, has=["parry", "double_counter"], **keys),
        guard("c", ABOVE, 1, "Guardian Griffin", **keys),
    ]
    held = [each == lucky for each in range(5)]
    table = Table(left, right, pack=flags("parry", "double_counter"), dice={"luck": held}).attack("b")
    assert column(table, "cause") == ["preemptive", "strike", "counter", "assist", "extra"]
    assert column(table, "amount") == [150 if each else 100 for each in held]


@pytest.mark.rule("luck.strike")
def test_a_counter_and_an_overwatch_strike_read_the_luck_of_the_stack_that_makes_them():
    table = Table(army(striker(luck=-1), hero={"subskills": ["Overwatch"]}), [guard(luck=1, speed=2)], dice=ALWAYS)
    table.do("wait", "a").attack("a", "b", path=[ABOVE])
    assert table.hits == [("overwatch", "b", 50), ("strike", "a", 15), ("counter", "b", 50)]


def wizard(spell, luck_rolls, *, level=1, luck=1, subskills=("Lightning Strikes Twice",), **left):
    """Three enemies in a row and, far from them, one own stack that takes no magic damage."""
    hero = mage(spells={spell: level}, luck=luck, subskills=list(subskills))
    right = [dummy("x", (7, 5)), dummy("y", (8, 5)), dummy("z", (9, 5))]
    own = striker(at=(0, 0), creature="Cave Dragon")
    return Table(army(own, hero=hero, **left), right, dice={"luck": luck_rolls})


@pytest.mark.rule("luck.spells")
def test_armageddon_rolls_for_each_stack():
    table = wizard("Armageddon", [False, True, False, True]).cast("Armageddon")
    assert table.hits == [("spell", "a", 150), ("spell", "x", 300), ("spell", "y", 150), ("spell", "z", 300)]
    assert column(table, "luck") == [0, 1, 0, 1]


@pytest.mark.rule("luck.spells")
def test_chain_lightning_rolls_for_each_jump_and_passes_no_luck_on():
    table = wizard("Chain Lightning", [True, False, True], level=2).cast("Chain Lightning", "x")
    assert table.hits == [("spell", "x", 2 * 100), ("spell", "y", 50), ("spell", "z", 2 * 25)]
    assert column(table, "luck") == [1, 0, 1]


@pytest.mark.rule("luck.spells", "luck.other")
@pytest.mark.parametrize("lucky", [True, False])
@pytest.mark.parametrize(("spell", "amount"), [("Black Hole", 80), ("Fireball", 50)])
def test_black_hole_and_any_other_spell_roll_once_for_the_cast(spell, amount, lucky):
    table = wizard(spell, [lucky, not lucky, not lucky]).cast(spell, at=(8, 5))
    assert column(table, "amount") == [amount * (2 if lucky else 1)] * 3
    assert column(table, "luck") == [int(lucky)] * 3


@pytest.mark.rule("luck.spells")
def test_a_spells_chance_comes_from_the_heros_luck():
    left = army(striker(luck=-3), hero=mage(spells=["Lightning Bolt"], luck=3, subskills=["Lightning Strikes Twice"]))
    tables = [Table(left, [dummy()], dice=FREE, seed=seed).cast("Lightning Bolt", "b") for seed in seeds_around(0.24)]
    assert [(table.hits[0][2], table.battle.draws) for table in tables] == [(2 * 25, 1), (25, 1)]


@pytest.mark.rule("luck.spells", "luck.other", "luck.zero")
@pytest.mark.parametrize("held", ["always", "random"])
@pytest.mark.parametrize("keys", [{"luck": 3, "subskills": ()}, {"luck": 0}, {"luck": -3}])
def test_without_the_subskill_and_good_luck_a_spell_makes_no_roll(keys, held):
    table = wizard("Lightning Bolt", held, **keys).cast("Lightning Bolt", "x")
    assert (table.hits, table.battle.draws) == ([("spell", "x", 25)], 0)


@pytest.mark.rule("luck.spells")
def test_the_subskill_does_not_double_a_creatures_lucky_strike_or_make_a_heroic_strike_lucky():
    left = army(striker(), hero={"luck": 3, "subskills": ["Lightning Strikes Twice"]}, focus=6)
    table = Table(left, [dummy()], dice=ALWAYS)
    assert table.do("hero", name="Heroic Strike", target="b").hits == [("ability", "b", 30)]
    assert table.attack("b").hits == [("strike", "b", 150)]


@pytest.mark.rule("luck.other")
def test_traps_and_statuses_are_never_lucky():
    hero = mage(luck=3, subskills=["Lightning Strikes Twice"])
    left = army(dummy("a", (4, 5), has=[under("Vengeance")]), hero=hero, traps=[trap("Firewall", (5, 5))])
    table = Table(left, [striker("b", (6, 5), has=[under("Naira's Kiss")])], dice=ALWAYS).attack("a")
    assert [hit for hit in table.hits if hit[1] == "b"] == [
        ("trap", "b", 80),
        ("effect", "b", 150),
        ("reflect", "b", 60),
        ("effect", "b", 150),
    ]


@pytest.mark.rule("luck.other")
@pytest.mark.parametrize("luck", [3, -3])
def test_a_creatures_fixed_damage_is_never_lucky_or_unlucky(luck):
    left = army(striker(creature="Herbomancer", luck=luck), guard("next", (0, 0), initiative=9), focus=12)
    assert Table(left, [dummy()], dice=ALWAYS).ability("Swarm of Bees", "b").hits == [("ability", "b", 16 + 4)]


@pytest.mark.rule("luck.streaks")
def test_each_roll_of_luck_reads_its_own_uniform_and_nothing_that_went_before():
    table, twin = Table([striker(luck=5, damage=2)], [dummy()], dice=FREE, seed=5), Dice(5)
    uniforms = [twin.uniform() for _ in range(80 * 3)]  # for each strike: luck, then the two of the sample
    expected = [int(uniform < 0.4) for uniform in uniforms[::3]]
    results = [column(table.skip_until("a").attack("b"), "luck")[0] for _ in range(80)]
    assert results == expected
    assert "111" in "".join(map(str, results))
    assert "00000" in "".join(map(str, results))


@pytest.mark.rule("luck.streaks")
def test_each_roll_of_morale_does_likewise():
    table, twin = Table([striker(morale=5)], [bystander()], dice={"morale": "random"}, seed=5), Dice(5)
    results = []
    for round in range(1, 61):
        table.skip_until("a", round).do("move", to=(4 + round % 2, 5))
        results.append(len(table.of_type("morale")) == 1)
    assert results == [twin.uniform() < 0.2 for _ in range(60)]
