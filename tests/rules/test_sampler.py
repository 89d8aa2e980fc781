"""The roll between the ends of a range, and the draws that it uses."""

import math
import random
import statistics
import struct

import pytest
from rules.sparring import column, dummy, flags, guard, striker, traits, under
from table import Table, army, mage

from oldensim.engine import rounding
from oldensim.engine.dice import Dice

FREE = {"roll": "random"}
FORCED = flags("deals_max", "deals_min", "takes_max", "takes_min")


def normal_roll(dice, deviations=6):
    """A position in the range by the rule's own words, from the same uniforms."""
    for _ in range(10):
        radius, angle = math.sqrt(-2 * math.log(1 - dice.uniform())), 2 * math.pi * dice.uniform()
        position = 0.5 + radius * math.cos(angle) / deviations
        if 0 <= position <= 1:
            return position
    return dice.uniform()


def draws_of_a_roll(seed):
    dice = Dice(seed)
    normal_roll(dice)
    return dice.draws


@pytest.mark.rule("damage.sampler")
@pytest.mark.parametrize(("roll", "amount"), [("min", 1000), ("mid", 1500), ("max", 2000)])
def test_a_roll_lies_between_the_ends_of_the_whole_stack(roll, amount):
    table = Table([striker(count=100, damage=(10, 20))], [dummy()], dice={"roll": roll}).attack("b")
    assert (table.hits, column(table, "range")) == ([("strike", "b", amount)], [[1000, 2000]])


@pytest.mark.rule("damage.sampler", "damage.sampler_shape")
@pytest.mark.parametrize("rules", ["0.81", "0.82"])
@pytest.mark.parametrize(("creature", "at"), [(None, (5, 5)), ("Phoenix", (5, 5)), ("Crossbowman", (7, 5))])
def test_every_attack_rolls_by_box_muller_with_a_sixth_of_the_range(creature, at, rules):
    for seed in range(8):
        left = [striker(count=100, creature=creature, damage=(10, 20))]
        table = Table(left, [dummy(at=at)], dice=FREE, seed=seed, rules=rules).attack("b")
        assert table.hits == [("strike", "b", math.ceil(1000 + 1000 * normal_roll(Dice(seed))))]


@pytest.mark.rule("damage.sampler")
@pytest.mark.parametrize("attempts", [1, 2])
def test_each_attempt_uses_two_uniforms_and_one_out_of_range_is_made_again(attempts):
    seed = next(seed for seed in range(9000) if draws_of_a_roll(seed) == 2 * attempts)
    table = Table([striker(damage=(1000, 2000))], [dummy()], dice=FREE, seed=seed).attack("b")
    assert table.battle.draws == 2 * attempts
    assert column(table, "amount") == [math.ceil(1000 + 1000 * normal_roll(Dice(seed)))]


@pytest.mark.rule("damage.sampler")
@pytest.mark.parametrize("seed", range(3))
def test_after_ten_misses_the_twenty_first_uniform_decides(seed):
    dice, twin = Dice(seed), Dice(seed)
    rolled = dice.sample(1000, 2000, 1e-9)  # so wide a bell that every attempt misses
    assert dice.draws == 21
    assert rolled == pytest.approx(1000 + 1000 * [twin.uniform() for _ in range(21)][-1])


@pytest.mark.rule("damage.sampler")
@pytest.mark.parametrize(
    ("damage", "has", "amount"), [(7, [], 7), ((5, 9), ["deals_max"], 9), ((5, 9), ["deals_min"], 5)]
)
def test_equal_ends_and_forced_damage_still_use_two_uniforms(damage, has, amount):
    table = Table([striker(damage=damage, has=has)], [dummy()], pack=FORCED, dice=FREE).attack("b")
    assert (table.hits, table.battle.draws) == ([("strike", "b", amount)], 2)


@pytest.mark.rule("damage.sampler")
def test_each_packet_of_an_exchange_has_its_own_roll_even_against_a_barrier():
    left = [striker(creature="Locust", damage=(100, 200), has=[under("Carapace")])]
    table = Table(left, [guard(damage=(100, 200))], dice={"roll": [0.1, 0.5, 0.9]}).attack("b")
    assert table.hits == [("strike", "b", 110), ("counter", "a", 0), ("extra", "b", 190)]
    assert table.battle.draws == 3 * 2


@pytest.mark.rule("damage.sampler_shape")
def test_rolls_make_a_bell_round_the_middle():
    dice = Dice(1)
    rolls = [dice.sample(0, 600, 6.0) for _ in range(5000)]
    assert 0 <= min(rolls) < 50
    assert 550 < max(rolls) <= 600
    assert statistics.mean(rolls) == pytest.approx(300, abs=5)
    assert statistics.stdev(rolls) == pytest.approx(98.7, abs=4)  # 100, less the tails beyond 3 deviations
    assert sum(200 <= roll <= 400 for roll in rolls) / 5000 == pytest.approx(0.6845, abs=0.025)


@pytest.mark.rule("damage.sampler_shape")
def test_the_spread_does_not_shrink_in_a_large_stack():
    def rolled(count, each, seed):
        left = [striker(count=count, damage=(each, 2 * each))]
        return Table(left, [dummy()], dice=FREE, seed=seed).attack("b").hits[0][2]

    alone = [rolled(1, 1000, seed) for seed in range(10)]
    assert [rolled(1000, 1, seed) for seed in range(10)] == alone
    assert max(alone) - min(alone) > 200


@pytest.mark.rule("damage.fixed")
def test_a_spell_a_heros_strike_a_trap_and_a_creatures_fixed_damage_draw_no_dice():
    left = army(striker(creature="Herbomancer"), hero=mage(spells=["Lightning Bolt"]), focus=18)
    left["traps"] = [{"spell": "Firewall", "at": [6, 5]}]
    table = Table(left, [dummy()], dice={"roll": "random", "luck": "random"})
    assert table.cast("Lightning Bolt", "b").hits == [("spell", "b", 25)]
    assert table.do("hero", name="Heroic Strike", target="b").hits == [("ability", "b", 30)]
    assert column(table.ability("Swarm of Bees", "b"), "amount") == [16 + 4, 16 + 4]  # and again as its turn starts
    assert table.do("move", "b", to=(6, 5)).hits == [("trap", "b", 80)]
    assert table.battle.draws == 0


@pytest.mark.rule("damage.after_roll")
@pytest.mark.parametrize(("luck", "amount"), [(0, 11), (1, 16), (-1, 6)])  # 10.1, 15.15, 5.05
def test_the_roll_is_multiplied_by_luck_and_only_then_rounded_up(luck, amount):
    table = Table([striker(damage=(10, 20), luck=luck)], [dummy()], dice={"roll": [0.01], "luck": "always"})
    assert table.attack("b").hits == [("strike", "b", amount)]


@pytest.mark.rule("damage.after_roll")
def test_luck_follows_the_final_rounding():
    table = Table([striker(damage=177, luck=1)], [dummy(defence=20)], dice={"luck": "always"}).attack("b")
    assert table.hits == [("strike", "b", 88 * 1.5)]  # 88.5 x 1.5 would give 133


@pytest.mark.rule("damage.after_roll")
@pytest.mark.parametrize(("luck", "amount"), [(1, 60), (0, 60), (-1, 50)])
def test_a_cap_on_a_hit_comes_after_luck(luck, amount):
    pack = traits(capped={"add": {"hit_cap": 60}})
    table = Table([striker(luck=luck)], [dummy(has=["capped"])], pack=pack, dice={"luck": "always"})
    assert table.attack("b").hits == [("strike", "b", amount)]
    assert table.of_type("damage")[0]["range"] == [60, 60]


@pytest.mark.rule("damage.forced")
@pytest.mark.parametrize(
    ("attacker", "target", "ends"),
    [
        (["deals_max"], [], [30, 30]),
        ([], ["takes_max"], [30, 30]),
        (["deals_min"], [], [10, 10]),
        ([], ["takes_min"], [10, 10]),
        (["takes_max"], ["deals_min"], [10, 30]),  # neither bears on this strike
        (["deals_max"], ["takes_min"], [10, 30]),
        (["deals_min"], ["takes_max"], [10, 30]),
        (["deals_max", "deals_min"], [], [10, 30]),
    ],
)
def test_forced_damage_takes_one_end_and_opposites_cancel(attacker, target, ends):
    table = Table([striker(damage=(10, 30), has=attacker)], [dummy(has=target)], pack=FORCED).attack("b")
    assert (column(table, "range"), column(table, "amount")) == ([ends], [sum(ends) / 2])


@pytest.mark.rule("trap.rounding")
def test_single_precision_is_that_of_the_machine():
    dice = random.Random(1)
    values = [dice.uniform(-1, 1) * 10 ** dice.randint(-9, 15) for _ in range(5000)]
    ties = [(2**23 + dice.randrange(2**23) + 0.5) * 2.0 ** dice.randint(-40, 20) for _ in range(2000)]
    near_ties = [math.nextafter(tie, way) for tie in ties for way in (0, math.inf)]
    for value in [0.0, 0.65, 1.2, 2.0**24 - 0.5, *values, *ties, *near_ties]:
        assert rounding.f32(value) == struct.unpack("f", struct.pack("f", value))[0]
