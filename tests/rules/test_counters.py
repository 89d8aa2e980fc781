"""Counters, parries and assists, and the budgets that they and overwatch draw on."""

import pytest
from rules.scenery import WAYS, breed, bystander, step
from rules.sparring import ABOVE, FRONT, column, dummy, flags, guard, striker, traits, under
from table import Table, army, mage

FLAGS = flags("parry", "double_counter", "no_counter", "swift")
CARAPACE = under("Carapace")


def mob(size):
    """Attackers all round FRONT, who act in this order."""
    return [striker(f"a{way}", step(FRONT, way), initiative=30 - way) for way in range(size)]


def answered(table, times):
    """Which of the next attacks on b meet a counter."""
    return [len(table.attack("b").hits) > 1 for _ in range(times)]


@pytest.mark.rule("attack.counter")
@pytest.mark.parametrize("post", [(6, 4), (6, 5)])
@pytest.mark.parametrize("way", WAYS)
def test_a_melee_attack_from_any_side_is_countered(post, way):
    table = Table([striker(at=step(post, way))], [guard(at=post)]).attack("b")
    assert table.hits == [("strike", "b", 100), ("counter", "a", 10)]
    assert column(table, "source") == ["a", "b"]
    assert table["b"]["counters"] == 0


@pytest.mark.rule("attack.counter")
@pytest.mark.parametrize("parry", [[], ["parry"]])
@pytest.mark.parametrize("disabled", ["no_counter", "magic_space_trap_snare_effect"])
def test_a_disabled_stack_does_not_counter_and_keeps_its_charge(disabled, parry):
    table = Table([striker()], [guard(has=[disabled, *parry]), bystander()], pack=FLAGS).attack("b")
    assert (table.hits, table["b"]["counters"]) == ([("strike", "b", 100)], 1)


@pytest.mark.rule("attack.counter")
@pytest.mark.parametrize("has", [[], ["parry"]])
def test_an_attack_that_does_not_provoke_draws_no_counter(has):
    table = Table(army(striker(creature="Reaver"), focus=6), [guard(has=has)], pack=FLAGS)
    table.ability("Rapid Assault", "b")
    assert (table.hits, table["b"]["counters"]) == ([("strike", "b", 100)], 1)


@pytest.mark.rule("attack.counter")
def test_an_attacker_killed_by_reflected_damage_is_not_countered():
    table = Table([striker(hp=60), bystander()], [guard(has=[under("Vengeance")])]).attack("b")
    assert (table.hits, table["b"]["counters"]) == ([("strike", "b", 100), ("reflect", "a", 60)], 1)


@pytest.mark.rule("attack.counter")
@pytest.mark.parametrize(("has", "cause"), [([], "counter"), (["parry"], "preemptive")])
def test_a_counter_that_a_barrier_takes_is_spent(has, cause):
    table = Table([striker(has=[CARAPACE])], [guard(has=has)], pack=FLAGS).attack("b")
    assert sorted(table.hits) == [(cause, "a", 0), ("strike", "b", 100)]
    assert table["b"]["counters"] == 0


@pytest.mark.rule("attack.counter")
def test_a_strike_that_a_barrier_takes_is_still_countered():
    table = Table([striker()], [guard(has=[CARAPACE])]).attack("b")
    assert table.hits == [("strike", "b", 0), ("counter", "a", 10)]


@pytest.mark.rule("attack.counter")
@pytest.mark.parametrize("parry", [[], ["parry"]])
def test_the_charge_is_spent_before_the_damage_of_the_counter(parry):
    # Its counter's damage takes away one charge and gives one back: from 0 that leaves 1, and from 1 it would leave 0.
    effects = [{"do": "gain", "what": "counters", "amount": amount} for amount in (-1, 1)]
    trigger = {"on": ["damaged"], "subject": "enemy", "other": "self", "then": {"effects": effects}}
    pack = breed("tireless", modifiers=[{"flags": parry}], triggers=[trigger])
    assert Table([striker()], [guard(creature="tireless")], pack=pack).attack("b")["b"]["counters"] == 1


@pytest.mark.rule("attack.counter_budget")
@pytest.mark.parametrize(("creature", "counters"), [(None, 1), ("Griffin", 2)])
def test_a_stack_has_so_many_counters_in_each_round(creature, counters):
    table = Table(mob(3), [guard(creature=creature)])
    for round in (1, 2):
        table.skip_until("a0", round)
        assert answered(table, 3) == [True] * counters + [False] * (3 - counters)


@pytest.mark.rule("attack.counter_budget")
def test_unused_counters_are_not_carried_over():
    assert answered(Table(mob(2), [guard()]).skip_until("a0", round=2), 2) == [True, False]


@pytest.mark.rule("attack.counter_budget")
@pytest.mark.parametrize(("counters", "left"), [(998, 992), (999, "unlimited")])
def test_999_counters_are_unlimited(counters, left):
    table = Table(mob(6), [guard(counters=counters)])
    assert answered(table, 6) == [True] * 6
    assert table["b"]["counters"] == left


@pytest.mark.rule("attack.counter_budget", "attack.budgets")
@pytest.mark.parametrize("spent", [0, 1])
def test_awaken_earth_gives_unlimited_counters_whether_or_not_the_usual_one_is_spent(spent):
    left = [striker(f"a{way}", step(FRONT, way), initiative=30 if way < spent else 9) for way in WAYS]
    table = Table(left, army(guard(creature="Vine Iriyad", initiative=20), focus=18))
    assert answered(table, spent) == [True] * spent
    table.ability("Awaken: Earth I").do("skip", "b")
    for _ in range(6 - spent):
        attacker = table.battle.active
        assert ("counter", attacker, 10) in table.attack("b").hits
        for side in ("left", "right"):
            assert table.battle.view(side).to_json()["stacks"]["b"]["counters"] == "unlimited"


@pytest.mark.rule("attack.swift")
@pytest.mark.parametrize("has", [[], ["parry"]])
def test_swift_strike_draws_no_counter_before_or_after(has):
    table = Table([striker(has=["swift"])], [guard(has=has)], pack=FLAGS).attack("b")
    assert (table.hits, table["b"]["counters"]) == ([("strike", "b", 100)], 1)


@pytest.mark.rule("attack.swift")
def test_a_hydra_draws_no_counter_but_makes_its_own():
    table = Table([striker(creature="Hydra")], [guard()])
    assert column(table.attack("b"), "cause") == ["strike"]
    assert column(table.attack("a", "b"), "cause") == ["strike", "counter"]


@pytest.mark.rule("attack.parry")
def test_parry_moves_the_counter_ahead_and_adds_none():
    table = Table([striker(count=5, hp=5)], [guard(creature="Faun", damage=20, counters=2)]).attack("b")
    assert table.hits == [("preemptive", "a", 20 / 2), ("strike", "b", 3 * 100)]
    assert table["b"]["counters"] == 1


@pytest.mark.rule("attack.parry")
def test_a_parry_needs_a_charge():
    assert answered(Table(mob(2), [guard(has=["parry"])], pack=FLAGS), 2) == [True, False]


@pytest.mark.rule("attack.parry")
def test_preemptive_strike_gives_parry_for_the_round_of_a_skip():
    table = Table([striker(initiative=5)], army(guard(initiative=9), hero={"subskills": ["Preemptive Strike"]}))
    assert column(table.do("skip", "b").attack("b"), "cause") == ["preemptive", "strike"]
    assert column(table.do("wait", "b").attack("b"), "cause") == ["strike", "counter"]


@pytest.mark.rule("attack.parry")
@pytest.mark.parametrize(("counters", "after"), [(2, ["counter"]), (1, [])])
def test_a_double_counter_strikes_before_and_after_for_a_charge_each(counters, after):
    table = Table([striker()], [guard(counters=counters, has=["parry", "double_counter"])], pack=FLAGS).attack("b")
    assert column(table, "cause") == ["preemptive", "strike", *after]
    assert table["b"]["counters"] == 0


def griffin(at=ABOVE, **keys):
    return guard("griffin", at, 1, "Guardian Griffin", damage=7, **keys)


@pytest.mark.rule("attack.assist")
@pytest.mark.parametrize(("at", "assists"), [(ABOVE, True), ((3, 5), True), ((6, 5), False), ((5, 4), False)])
def test_an_assist_comes_from_beside_the_attacker_wherever_the_friend_is(at, assists):
    table = Table([striker()], [dummy(), griffin(at)]).attack("b")
    assert table.hits[1:] == [("assist", "a", 7)] * assists
    assert table["griffin"]["counters"] == 2 - assists


@pytest.mark.rule("attack.assist")
def test_an_attack_that_draws_no_counter_still_draws_an_assist():
    swift = Table([striker(has=["swift"])], [guard(), griffin()], pack=FLAGS).attack("b")
    rapid = Table(army(striker(creature="Reaver"), focus=6), [guard(), griffin()]).ability("Rapid Assault", "b")
    reach = Table([striker(creature="Cultist")], [guard(at=(6, 5)), griffin()]).attack("b")
    assert swift.hits == rapid.hits == reach.hits == [("strike", "b", 100), ("assist", "a", 7)]


@pytest.mark.rule("attack.assist")
def test_a_stack_assists_neither_itself_nor_the_enemy_nor_against_a_counter():
    assert column(Table([striker()], [griffin()]).attack("griffin"), "cause") == ["strike", "counter"]
    assert column(Table([striker(), griffin()], [guard()]).attack("b"), "cause") == ["strike", "counter"]


@pytest.mark.rule("attack.assist")
@pytest.mark.parametrize("keys", [{"has": ["no_counter"]}, {"has": ["magic_space_trap_snare_effect"]}])
def test_a_stack_that_cannot_counter_cannot_assist(keys):
    assert Table([striker()], [dummy(), griffin(**keys)], pack=FLAGS).attack("b").hits == [("strike", "b", 100)]


@pytest.mark.rule("attack.assist")
def test_assists_use_up_the_counters_even_against_a_barrier():
    left = [striker(has=[CARAPACE]), striker("second", (5, 4), initiative=20), striker("third", (3, 4), initiative=10)]
    table = Table(left, [dummy(), griffin()])
    assert table.attack("b").hits[1:] == [("assist", "a", 0)]
    assert table.attack("b").hits[1:] == [("assist", "second", 7)]
    assert table.attack("griffin").hits[1:] == []


def budget_pack(budget):
    pack = traits(
        more={"add": {budget: 2}},
        fewer={"add": {budget: -1}},
        other={"add": {"speed": 1}},
    )
    pack["spells"]["cleanse"] = pack["spells"]["more"] | {
        "levels": [{"picks": [{"who": "any"}], "effects": [{"do": "dispel", "tag": "more"}]}]
    }
    return pack | {
        "creatures": breed("veteran")["creatures"] | breed("banner")["creatures"],
        "passives": {
            "veteran": {"modifiers": [{"add": {"counters": 2, "overwatch": 3}}]},
            "banner": {"modifiers": [{"to": "friend", "radius": 1, "add": {budget: 2}}]},
        },
    }


def with_one_spent(budget, *, has=(), friends=(), spells=()):
    """b has 3 of each budget, and has waited and spent one of this one. Then it is the turn of `next`."""
    right = army(guard(creature="veteran", initiative=40, has=has), *friends, hero=mage(spells=list(spells)))
    right["stacks"].append(guard("next", (11, 0), initiative=20))
    table = Table([striker()], right, pack=budget_pack(budget)).do("wait", "b")
    return table.attack("b") if budget == "counters" else table.do("move", "a", to=(3, 5))


BUDGETS = pytest.mark.parametrize("budget", ["counters", "overwatch"])


@pytest.mark.rule("attack.budgets")
@BUDGETS
def test_counters_and_overwatch_have_separate_budgets(budget):
    table = with_one_spent(budget)
    assert {key: table["b"][key] for key in ("counters", "overwatch")} == {"counters": 3, "overwatch": 3, budget: 2}


@pytest.mark.rule("attack.budgets")
@BUDGETS
@pytest.mark.parametrize(("spell", "left"), [("more", 2 + 2), ("fewer", 2 - 1), ("other", 2)])
def test_a_status_changes_the_charges_left_by_as_much_as_the_most(budget, spell, left):
    assert with_one_spent(budget, spells=[spell]).cast(spell, "b")["b"][budget] == left


@pytest.mark.rule("attack.budgets")
@BUDGETS
def test_a_status_that_ends_takes_its_charges_back(budget):
    table = with_one_spent(budget, has=["more"], spells=["cleanse"])
    assert table["b"][budget] == 3 + 2 - 1
    assert table.cast("cleanse", "b")["b"][budget] == 3 - 1


@pytest.mark.rule("attack.budgets")
@BUDGETS
def test_an_aura_that_comes_adds_no_charges_until_the_next_round(budget):
    table = with_one_spent(budget, friends=[guard("banner", (7, 5), 1, "banner", initiative=25)])
    table.do("move", "banner", to=(6, 5))
    assert (table["b"]["stats"][budget], table["b"][budget]) == (5, 2)
    assert table.skip_until(round=2)["b"][budget] == 5


@pytest.mark.rule("attack.budgets")
@BUDGETS
def test_an_aura_that_goes_only_clamps_the_charges_left(budget):
    table = with_one_spent(budget, friends=[guard("banner", (6, 5), 1, "banner", initiative=25)])
    table.skip_until("banner")
    assert table["b"][budget] == 5 - 1
    assert table.do("move", "banner", to=(7, 5))["b"][budget] == 3


@pytest.mark.rule("attack.budgets")
def test_one_overwatch_charge_makes_one_strike_however_many_melee_attacks_the_stack_has():
    pack = breed("sentry", modifiers=[{"add": {"overwatch": 1}}])
    pack["creatures"]["sentry"]["attacks"] = ["melee", "weak_melee"]
    table = Table([striker()], [guard(creature="sentry", initiative=40)], pack=pack).do("wait", "b")
    assert table.do("move", "a", to=(3, 5)).hits == [("overwatch", "a", 10)]
    assert table["b"]["overwatch"] == 0
