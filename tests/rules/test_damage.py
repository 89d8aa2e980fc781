"""The range of a strike: the formula, its roundings, and both rule sets."""

import random
from fractions import Fraction

import pytest
from rules.scenery import breed
from rules.sparring import ABOVE, column, dummy, guard, striker, traits
from table import Table, army


def ends(attacker, target=None, **keys):
    """The range of a strike on b."""
    return column(Table([attacker], [target or dummy()], **keys).attack("b"), "range")[0]


def dealt(attacker, target=None, **keys):
    low, high = ends(attacker, target, **keys)
    assert low == high
    return low


@pytest.mark.rule("damage.formula")
@pytest.mark.parametrize(
    ("count", "each", "result"),
    [(7, 3, 34), (23, 1, 38), (9, 1, 14)],  # 23.1, 23, 34.5; 25.3, 25, 37.5; 9.9, 9, 13.5
)
def test_the_base_is_truncated_and_the_outgoing_damage_rounded_half_to_even(count, each, result):
    assert dealt(striker(count=count, damage=each, dealt={"all": 0.1, "basic_attack": 0.5})) == result


@pytest.mark.rule("damage.formula")
@pytest.mark.parametrize(("damage", "result"), [(5, 2), (7, 4), (9, 4)])
def test_the_final_damage_is_rounded_half_to_even(damage, result):
    assert dealt(striker(damage=damage), dummy(defence=20)) == result


@pytest.mark.rule("damage.formula")
def test_the_outgoing_damage_is_rounded_before_the_attack_factor():
    assert dealt(striker(damage=13, attack=80, dealt={"melee_attack": 0.2})) == 16 * 5  # not 15.6 x 5


@pytest.mark.rule("damage.formula")
def test_incoming_modifiers_share_one_rounding_with_the_attack_factor():
    target = dummy(defence=20, taken={"melee_attack": 2, "all": 1})
    assert dealt(striker(damage=5), target) == 15  # 2.5 is never rounded by itself


@pytest.mark.rule("damage.formula")
def test_a_whole_product_is_not_truncated_to_one_less():
    assert dealt(striker(damage=100, dealt={"all": 0.15})) == 115  # 100 x 1.15 is 114.99999999999999 in floats


@pytest.mark.rule("damage.formula")
@pytest.mark.parametrize("keys", [{"defence": 900}, {"taken": {"all": -1}}, {"taken": {"all": -3}}])
def test_a_strike_deals_at_least_one(keys):
    assert ends(striker(damage=(1, 3)), dummy(**keys)) == [1, 1]


@pytest.mark.rule("damage.formula")
def test_the_factor_of_an_area_comes_last_and_truncates():
    table = Table([striker(creature="Vine Iriyad", damage=(5, 9), attack=40)], [dummy(), dummy("beside", ABOVE)])
    assert column(table.attack("b"), "range") == [[15 // 2, 27 // 2], [15, 27]]


@pytest.mark.rule("damage.formula", "damage.tags")
def test_every_kind_of_factor_at_once_gives_56_to_74():
    lob = {"delivery": "shot", "tags": ["shoot_attack", "basic_attack"], "falloff": {}}
    pack = {
        "creatures": {"lobber": {"attacks": ["lob"]}},
        "abilities": {"lob": lob | {"effects": [{"do": "damage", "share": 0.5}]}},
    }
    bonuses = {"all": 0.1, "basic_attack": 0.2, "shoot_attack": 0.15}
    attacker = striker("a", (0, 5), 100, "lobber", damage=(3, 4), attack=9, dealt=bonuses)
    target = dummy(at=(7, 5), defence=8, taken={"all": -0.1, "basic_attack": -0.25, "shoot_attack": -0.5})
    assert ends(attacker, target, pack=pack) == [56, 74]  # x 0.5 x 0.7 for the range, and x 29/28


@pytest.mark.rule("damage.formula", "damage.factor_081", "damage.factor_082", "damage.penetration")
@pytest.mark.parametrize("rules", ["0.81", "0.82"])
def test_the_formula_agrees_with_exact_arithmetic(rules):
    dice = random.Random(rules)
    for _ in range(100):
        count, low, attack, defence = (dice.randint(1, most) for most in (300, 60, 60, 60))
        boost, melee, basic, armour, exposure = (Fraction(dice.randint(-10, 12), 20) for _ in range(5))
        pierce, yield_ = (Fraction(dice.choice([0, 0, 3, 5]), 10) for _ in range(2))
        force, cover = attack * (1 - yield_), defence * (1 - pierce)
        gap = abs(force - cover)
        curve = 1 + gap / 25 - gap * (gap - 1) / 5000
        factor = (20 + force) / (20 + cover) if rules == "0.81" else curve if force > cover else 1 / curve
        outgoing = [round(int(count * each * (1 + boost)) * (1 + melee) * (1 + basic)) for each in (low, low + 7)]
        expected = [max(1, round(each * factor * (1 + armour) * (1 + exposure))) for each in outgoing]

        bonuses = {"all": float(boost), "melee_attack": float(melee), "basic_attack": float(basic)}
        attacker = striker(count=count, damage=(low, low + 7), attack=attack, armor_pen=float(pierce), dealt=bonuses)
        taken = {"melee_attack": float(armour), "all": float(exposure)}
        target = dummy(defence=defence, attack_pen=float(yield_), taken=taken)
        assert ends(attacker, target, rules=rules) == expected


def tagged(way):
    return traits(
        melee={way: {"melee_attack": -0.3}},
        melee_too={way: {"melee_attack": -0.1}},
        basic={way: {"basic_attack": -0.1}},
        shots={way: {"shoot_attack": -0.5}},
        overall={way: {"all": -0.3}},
        overall_too={way: {"all": -0.1}},
    )


@pytest.mark.rule("damage.tags")
@pytest.mark.parametrize(
    ("has", "result"),
    [
        (["melee", "melee_too"], 60),
        (["melee", "basic"], 63),
        (["overall", "overall_too"], 60),
        (["overall", "basic"], 63),
        (["melee", "shots"], 70),
    ],
)
def test_values_on_one_tag_add_and_different_tags_multiply(has, result):
    assert dealt(striker(has=has), pack=tagged("dealt")) == result
    assert dealt(striker(), dummy(has=has), pack=tagged("taken")) == result


@pytest.mark.rule("damage.tags")
@pytest.mark.parametrize(
    ("tag", "amounts"),
    [
        ("melee_attack", [200, 200, 100, 100]),
        ("counter_attack", [100, 200, 100, 100]),
        ("range_attack", [100, 100, 200, 100]),
        ("shoot_attack", [100, 100, 100, 200]),
        ("basic_attack", [200, 200, 200, 200]),
        ("normal_damage", [200, 200, 200, 200]),
        ("magic_damage", [100, 100, 100, 100]),
    ],
)
def test_a_strike_a_counter_a_long_reach_and_a_shot_carry_their_own_tags(tag, amounts):
    keys = {"dealt": {tag: 1}, "damage": 100}
    melee = column(Table([striker(**keys)], [guard(**keys)]).attack("b"), "amount")
    far = [dealt(striker(creature=creature, **keys), dummy(at=(6, 5))) for creature in ("Graverobber", "Crossbowman")]
    assert melee + far == amounts


@pytest.mark.rule("damage.tags")
@pytest.mark.parametrize(
    "tags", [{"melee_attack": -0.8, "basic_attack": -0.75}, {"melee_attack": -3, "basic_attack": -2}]
)
def test_incoming_tags_leave_at_least_a_tenth_but_the_all_incoming_factor_has_no_floor(tags):
    attacker = striker(count=100, damage=(50, 75), attack=15)
    assert ends(attacker, dummy(taken=tags | {"all": -0.4})) == [525, 788]  # x 1.75 x 0.1 x 0.6
    assert dealt(striker(), dummy(taken={"all": -0.95})) == 5


@pytest.mark.rule("damage.outgoing_floor")
def test_outgoing_tags_leave_at_least_a_tenth_before_the_other_factors():
    weak = {"melee_attack": -0.8, "basic_attack": -0.75}
    assert dealt(striker(dealt=weak)) == 10
    assert dealt(striker(creature="Crossbowman", dealt=weak | {"all": -0.2})) == 80 * 0.1 / 2


@pytest.mark.rule("damage.factor_081")
def test_four_creatures_of_5_to_9_with_attack_9_against_defence_5_deal_23_to_42():
    assert ends(striker(count=4, damage=(5, 9), attack=9), dummy(defence=5)) == [23, 42]


@pytest.mark.rule("damage.factor_081")
@pytest.mark.parametrize(("attack", "defence", "result"), [(7, 7, 100), (20, 0, 200), (0, 30, 40), (380, 5, 1600)])
def test_rules_081_use_the_ratio_of_twenty_plus_each_stat(attack, defence, result):
    assert dealt(striker(attack=attack), dummy(defence=defence)) == result


@pytest.mark.rule("damage.factor_082")
@pytest.mark.parametrize(
    ("count", "damage", "attack", "defence", "result"), [(1000, (1, 3), 2, 20, 1206), (75, (20, 25), 20, 3, 2743)]
)
def test_rules_082_give_the_makers_examples(count, damage, attack, defence, result):
    table = Table([striker(count=count, damage=damage, attack=attack)], [dummy(defence=defence)], rules="0.82")
    assert table.attack("b").hits == [("strike", "b", result)]


@pytest.mark.rule("damage.factor_082")
@pytest.mark.parametrize("base", [0, 35])
@pytest.mark.parametrize(("gap", "factor"), [(0, 1), (1, 1.04), (10, 1.382), (99, 3.0196), (100, 3.02), (250, 3.02)])
def test_rules_082_read_only_the_gap_up_to_a_hundred(base, gap, factor):
    scaled = round(10000 * factor)
    assert dealt(striker(damage=10000, attack=base + gap), dummy(defence=base), rules="0.82") == scaled
    assert dealt(striker(damage=scaled, attack=base), dummy(defence=base + gap), rules="0.82") == 10000


@pytest.mark.rule("damage.hero_stats")
def test_a_stack_adds_its_heros_attack_and_defence():
    left = army(striker(attack=4, defence=1), hero={"attack": 6, "defence": 19})
    right = army(guard(attack=3, defence=2, damage=100), hero={"attack": 7, "defence": 3})
    hits = Table(left, right).attack("b").hits
    assert hits == [("strike", "b", 100 * (20 + 10) / (20 + 5)), ("counter", "a", 100 * (20 + 10) / (20 + 20))]


@pytest.mark.rule("damage.hero_stats")
@pytest.mark.parametrize(("hero", "total"), [(0, 0), (12, 5)])
def test_attack_and_defence_stop_at_zero_after_the_heros_are_added(hero, total):
    pack = traits(sapped={"add": {"attack": -10, "defence": -10}})
    left = army(striker(attack=3, defence=3, has=["sapped"]), hero={"attack": hero, "defence": hero})
    hits = Table(left, [guard(damage=100)], pack=pack).attack("b").hits
    assert hits == [("strike", "b", 100 * (20 + total) / 20), ("counter", "a", 100 * 20 / (20 + total))]


@pytest.mark.rule("damage.penetration")
def test_piercing_strike_scales_the_defence_without_rounding():
    assert dealt(striker(creature="Cavalry", damage=3330), dummy(defence=19)) == 2000  # x 20 / (20 + 13.3)


@pytest.mark.rule("damage.penetration")
def test_unyielding_scales_the_attack_without_rounding():
    assert dealt(striker(attack=42), dummy(creature="Inquisitor")) == 247  # x (20 + 29.4) / 20


@pytest.mark.rule("damage.penetration")
def test_penetration_works_one_way_only():
    assert dealt(striker(attack=20, attack_pen=0.5), dummy(defence=20, armor_pen=0.5)) == 100


@pytest.mark.rule("damage.bonuses")
@pytest.mark.parametrize(
    ("start", "path", "result"),
    [
        ((4, 5), [], 120),
        ((2, 5), [(3, 5), (4, 5)], 132),
        ((2, 5), [(2, 4), (2, 3), (3, 3), (3, 4), (4, 5)], 150),
    ],
)
def test_a_charge_is_a_factor_of_its_own_of_five_percent_a_hex_walked(start, path, result):
    table = Table([striker(at=start, creature="Cavalry", dealt={"melee_attack": 0.2})], [dummy()])
    assert table.attack("b", path=path).hits == [("strike", "b", result)]


@pytest.mark.rule("damage.bonuses")
def test_a_counter_gains_nothing_from_an_earlier_charge():
    table = Table([striker(at=(0, 5), creature="Cavalry")], [guard()]).attack("b", origin=(4, 5))
    assert table.hits[0] == ("strike", "b", 120)
    assert table.attack("a", "b").hits[1] == ("counter", "b", 100)


@pytest.mark.rule("damage.bonuses")
@pytest.mark.parametrize(
    ("creature", "tier", "factor"),
    [
        ("Reaver", 5, 1),
        ("Reaver", 6, 1.5),
        ("Reaver", 7, 1.5),
        ("Parasite", 1, 1),
        ("Parasite", 6, 1.15),  # 3% a tier above its own, the first
        ("Hive Queen", 7, 1),
        ("Hive Queen", 2, 1.15),  # 3% a tier below its own, the seventh
    ],
)
def test_a_bonus_against_a_tier_is_a_factor_of_its_own(creature, tier, factor):
    pack = breed("prey")
    pack["creatures"]["prey"]["tier"] = tier
    attacker = striker(creature=creature, dealt={"melee_attack": 1})
    assert dealt(attacker, dummy(creature="prey"), pack=pack) == round(200 * factor)
