"""How morale adds up, its chances, and when it is checked."""

from itertools import count

import pytest
from rules.scenery import breed, bystander, charms, ids, trap
from table import Table, army, mage, stack

from oldensim.engine.dice import Dice

ONE_OF_EACH_FACTION = ["Swordsman", "Skeleton", "Faun", "Parasite", "Troglodyte", "Cultist", "Faerie Dragon"]
ALWAYS = {"morale": "always"}
RANDOM = {"morale": "random"}


def morale(table, id="a"):
    return table[id]["stats"]["morale"]


def company(*creatures):
    return [stack(f"c{row}", (0, row), 1, creature) for row, creature in enumerate(creatures)]


def seed_that_draws(low, high):
    """A seed whose first uniform lies between these."""
    return next(seed for seed in count() if low < Dice(seed).uniform() < high)


def either_side_of(chance):
    return [seed_that_draws(chance - 0.002, chance), seed_that_draws(chance, chance + 0.002)]


@pytest.mark.rule("morale.sum")
def test_morale_is_the_creatures_the_heros_effects_and_the_mix():
    left = army(stack("a", (0, 0), 1, "Lightweaver"), hero=mage(morale=3, spells=["gloom"]))
    table = Table(left, [bystander()], pack=charms(gloom={"modifiers": [{"add": {"morale": -4}}]}))
    assert morale(table.cast("gloom", "a")) == 2 + 3 - 4 + 1


@pytest.mark.rule("morale.sum", "morale.neutrals")
@pytest.mark.parametrize(("factions", "mix"), [(1, 1), (2, 0), (3, -1), (4, -2), (5, -3), (6, -4), (7, -5)])
def test_each_further_faction_costs_a_point(factions, mix):
    table = Table(company(*ONE_OF_EACH_FACTION[:factions]), [bystander(initiative=99)]).do("skip")
    assert morale(table, "c0") == mix


@pytest.mark.rule("morale.sum")
def test_creatures_of_one_faction_count_once():
    assert morale(Table(company("Swordsman", "Crossbowman", "Griffin"), [bystander()]), "c0") == 1


@pytest.mark.rule("morale.sum")
@pytest.mark.parametrize(
    ("creature", "least", "most"),
    [
        ("Swordsman", -5, 5),
        ("Troglodyte", -3, 3),
        ("Parasite", -5, 5),
        ("Skeleton", 0, 0),
        ("Angel", -3, 3),
        ("Cave Dragon", 0, 5),
    ],
)
def test_morale_stays_within_the_creatures_range(creature, least, most):
    for own, expected in ((-20, least), (20, most)):
        assert morale(Table([stack("a", (0, 0), 1, creature, morale=own)], [bystander()])) == expected


@pytest.mark.rule("morale.sum")
@pytest.mark.parametrize("stat", ["morale", "luck"])
@pytest.mark.parametrize("sign", [1, -1])
def test_a_heros_morale_and_luck_stay_within_five_of_zero(stat, sign):
    table = Table(army(stack("a", (0, 0), **{stat: -3 * sign}), hero={stat: 9 * sign}), [bystander()])
    assert table["a"]["stats"][stat] == (5 - 3) * sign


@pytest.mark.rule("morale.neutrals")
@pytest.mark.parametrize(("other", "mix"), [("Faerie Dragon", 0), (None, 1)])
def test_neutrals_are_a_faction_and_plain_stacks_are_none(other, mix):
    assert morale(Table(company("Swordsman", other), [bystander()]), "c0") == mix


@pytest.mark.rule("morale.neutrals")
def test_the_mix_stays_when_a_faction_dies_out():
    table = Table(company("Swordsman", "Skeleton"), [stack("b", (1, 1), damage=99, initiative=9)]).attack("c1")
    assert (table["c1"]["count"], morale(table, "c0")) == (0, 0)


@pytest.mark.rule("morale.chance")
@pytest.mark.parametrize(
    ("mover", "chance"),
    [
        (stack("a", (0, 0), morale=1), 0.04),
        (stack("a", (0, 0), morale=3), 0.12),
        (stack("a", (0, 0), morale=5), 0.20),
        (stack("a", (0, 0), 1, "Minotaur"), (1 + 1) * (0.04 + 0.05)),
    ],
)
def test_each_point_is_a_four_percent_chance_of_an_extra_action_plus_any_modifier(mover, chance):
    tables = [Table([mover], [bystander()], dice=RANDOM, seed=seed) for seed in either_side_of(chance)]
    assert [table.do("move", to=(1, 0)).battle.active for table in tables] == ["a", "idle"]


@pytest.mark.rule("morale.chance", "morale.negative")
@pytest.mark.parametrize(
    ("points", "modifier", "chance"),
    [(-1, {}, 0.04), (-5, {}, 0.20), (-3, {"bad_morale_chance": 0.02}, 0.18), (-3, {"morale_chance": 0.05}, 0.12)],
)
def test_each_negative_point_is_a_four_percent_chance_of_a_lost_turn_plus_its_own_modifier(points, modifier, chance):
    pack = breed("moody", modifiers=[{"add": modifier}])
    sides = [stack("a", (0, 0), 1, "moody", morale=points)], [stack("first", (9, 0), initiative=9), bystander()]
    tables = [Table(*sides, pack=pack, dice=RANDOM, seed=seed) for seed in either_side_of(chance)]
    assert [table.do("skip", "first").battle.active for table in tables] == ["idle", "a"]


@pytest.mark.rule("morale.chance")
def test_zero_morale_draws_nothing():
    table = Table([stack("a", (0, 0))], [bystander()], dice=RANDOM).do("move", to=(1, 0))
    assert table.battle.draws == 0


@pytest.mark.rule("morale.timing")
def test_morale_gives_at_most_one_extra_action_a_round():
    table = Table([stack("a", (0, 0), morale=5)], [bystander()], dice=ALWAYS)
    for start in (1, 3):
        table.do("move", "a", to=(start, 0)).do("move", "a", to=(start + 1, 0))
        assert table.battle.active == "idle"
        table.do("skip")


@pytest.mark.rule("morale.timing")
def test_a_skip_is_not_checked():
    table = Table([stack("a", (0, 0), morale=5)], [bystander()], dice=RANDOM).do("skip")
    assert (table.battle.draws, table.battle.active) == (0, "idle")


@pytest.mark.rule("morale.timing")
def test_spells_and_free_abilities_come_before_the_check():
    left = army(stack("a", (0, 0), 1, "Crossbowman"), hero=mage(spells=["Haste"]), focus=12)
    table = Table(left, [bystander()], dice=RANDOM).cast("Haste", "a").ability("Fine Bolts")
    assert table.battle.draws == 0
    assert table.do("move", to=(1, 0)).battle.draws == 1


@pytest.mark.rule("morale.timing")
def test_waiting_defers_the_check_without_a_draw():
    table = Table([stack("a", (0, 0), morale=5)], [bystander()], dice=RANDOM).do("wait").do("skip")
    assert table.battle.draws == 0
    assert table.do("move", "a", to=(1, 0)).battle.draws == 1


@pytest.mark.rule("morale.timing", "turn.wait")
@pytest.mark.parametrize(("draw", "fires"), [((0, 0.01), True), ((0.9, 1), False)])
def test_waiting_on_an_extra_action_defers_the_check_until_the_stack_has_resumed_and_acted(draw, fires):
    def third_uniform(seed):  # the strike takes the first two
        dice = Dice(seed)
        return [dice.uniform() for _ in range(3)][-1]

    seed = next(seed for seed in count() if draw[0] < third_uniform(seed) < draw[1])
    sides = [stack("a", (4, 5), 9, "Maniacal Reaver")], [stack("prey", (5, 5)), bystander()]
    table = Table(*sides, dice=RANDOM, seed=seed).attack("prey", "a").do("wait", "a")
    assert (table.battle.draws, table.position["queue"]) == (2, ["idle", "a"])
    table.do("skip", "idle").do("move", "a", to=(5, 5))
    assert table.battle.draws == 3
    assert (ids(table, "morale"), table.battle.round) == ((["a"], 1) if fires else ([], 2))


@pytest.mark.rule("morale.timing", "turn.wait")
def test_waiting_on_the_action_that_morale_gave_brings_no_second_check():
    table = Table([stack("a", (0, 0), morale=5)], [bystander()], dice=ALWAYS).do("move", to=(1, 0)).do("wait", "a")
    assert table.position["queue"] == ["idle", "a"]
    table.do("skip").do("move", "a", to=(2, 0))
    assert (ids(table, "morale"), table.battle.round) == ([], 2)


@pytest.mark.rule("morale.timing")
@pytest.mark.parametrize("spell", ["Spatial Snare", "Firewall"])
def test_a_stack_caught_or_killed_on_its_way_is_not_checked(spell):
    left = [stack("a", (0, 0), morale=5, speed=2, initiative=9), stack("next", (0, 9))]
    table = Table(left, army(bystander(), traps=[trap(spell, (1, 0))]), dice=RANDOM)
    table.do("move", path=[(1, 0), (2, 0)])
    assert (table.battle.draws, table.battle.active) == (0, "next")


@pytest.mark.rule("morale.negative", "turn.lost")
def test_negative_morale_takes_the_turn_before_the_stack_can_act():
    sides = [stack("a", (0, 0), morale=-1)], [stack("first", (9, 0), initiative=9), bystander()]
    table = Table(*sides, dice={"morale": [True, False]}).do("skip", "first")
    assert (ids(table, "bad_morale"), table.battle.active) == (["a"], "idle")
    assert table.do("skip").do("skip", "first").battle.active == "a"


@pytest.mark.rule("morale.negative")
def test_negative_morale_is_rolled_once_a_round_even_if_the_stack_waits():
    table = Table([stack("a", (0, 0), morale=-1)], [bystander()], dice=RANDOM, seed=seed_that_draws(0.5, 1))
    assert table.battle.draws == 1
    table.do("wait", "a").do("skip", "idle")
    assert (table.battle.draws, table.battle.active) == (1, "a")
    assert table.do("move", to=(1, 0)).battle.draws == 2  # the roll of round 2
