"""Focus: the pool, what earns it and when, and the abilities that spend it."""

import pytest
from rules.scenery import bystander, trap, usable
from rules.sparring import ABOVE, BELOW, column, dummy, flags, focus, guard, striker, under
from table import Table, army, mage

from oldensim.errors import IllegalAction

FLAGS = flags("parry", "double_melee", "no_focus")


def phoenix(**keys):
    return striker(creature="Phoenix", **keys)


@pytest.mark.rule("focus.pool")
@pytest.mark.parametrize(
    ("creature", "ability", "charges"), [("Scorpion", "Adaptation: Attack", 1), ("Griffin", "Valiant Cry", 2)]
)
def test_an_ability_costs_six_points_a_charge(creature, ability, charges):
    with pytest.raises(IllegalAction, match="Focus"):
        Table(army(striker(creature=creature), focus=6 * charges - 1), [dummy()]).ability(ability)
    for spare in (0, 5):
        table = Table(army(striker(creature=creature), focus=6 * charges + spare), army(dummy(), focus=7))
        assert focus(table.ability(ability)) == (spare, 7)


@pytest.mark.rule("focus.pool", "focus.posted")
def test_what_one_stack_earns_the_next_stack_or_the_hero_can_spend():
    left = army(striker(), striker("next", (0, 0), 1, "Scorpion", initiative=9), focus=4, hero={})
    table = Table(left, [dummy()])
    assert usable(table, "hero") == set()
    table.attack("b")
    assert "jaw_ability_1" in usable(table, "ability")
    assert focus(table.do("hero", name="Heroic Strike", target="b"))[0] == 0
    assert usable(table, "ability") == set()


@pytest.mark.rule("focus.cap")
def test_the_pool_starts_empty():
    assert focus(Table(army(striker(), hero=mage()), [dummy()])) == (0, 0)


@pytest.mark.rule("focus.cap")
def test_points_beyond_three_charges_are_lost():
    left = army(striker(), striker("next", (0, 0), 1, "Scorpion", initiative=9), focus=17)
    table = Table(left, army(guard(), focus=18))
    assert focus(table.attack("b")) == (18, 18)
    assert focus(table.ability("Adaptation: Attack")) == (12, 18)


@pytest.mark.rule("focus.attack")
@pytest.mark.parametrize(
    ("creature", "at", "gain"),
    [
        ("Swordsman", (5, 5), 2),
        ("Crossbowman", (8, 5), 1),
        ("Crossbowman", (5, 5), 1),
        ("Graverobber", (6, 5), 1),
        ("Graverobber", (5, 5), 1),
    ],
)
def test_an_attack_earns_two_for_a_melee_creature_and_one_for_another_however_it_strikes(creature, at, gain):
    assert focus(Table([striker(creature=creature)], [dummy(at=at)]).attack("b")) == (gain, 1)


@pytest.mark.rule("focus.attack", "focus.damage")
def test_an_extra_strike_earns_for_the_victim_alone():
    assert focus(Table([striker(creature="Locust")], [dummy()]).attack("b")) == (2, 2)


@pytest.mark.rule("focus.attack", "focus.damage")
def test_a_sweep_over_two_enemies_earns_two():
    assert focus(Table([phoenix()], [dummy(), dummy("beside", ABOVE)]).attack("b")) == (2, 2)


@pytest.mark.rule("focus.attack", "focus.damage")
def test_a_sweep_over_an_enemy_and_a_friend_earns_three():
    assert focus(Table([phoenix(), dummy("friend", BELOW)], [dummy()]).attack("b")) == (3, 1)


@pytest.mark.rule("focus.attack")
def test_each_action_of_a_turn_earns_its_own_gain():
    table = Table([striker(morale=1)], [dummy()], dice={"morale": [True]})
    assert focus(table.attack("b", "a").attack("b", "a")) == (4, 2)


@pytest.mark.rule("focus.damage", "focus.counters")
def test_an_attack_that_is_countered_and_assisted_earns_four():
    table = Table([striker()], [guard(), guard("griffin", ABOVE, 1, "Guardian Griffin")]).attack("b")
    assert focus(table) == (2 + 1 + 1, 1)


@pytest.mark.rule("focus.damage")
def test_a_lethal_packet_earns_one_like_any_other():
    assert focus(Table([striker()], [dummy(count=50, hp=1), bystander()]).attack("b")) == (2, 1)


@pytest.mark.rule("focus.damage")
def test_spells_traps_and_reflected_damage_earn_for_their_victims():
    left = army(striker(at=(3, 5)), hero=mage(spells=["Lightning Bolt"]))
    table = Table(left, army(dummy(has=[under("Vengeance")]), traps=[trap("Firewall", (4, 5))]))
    assert focus(table.cast("Lightning Bolt", "b")) == (0, 1)
    assert column(table.attack("b"), "cause") == ["trap", "strike", "reflect"]
    assert focus(table) == (1 + 2 + 1, 2)


@pytest.mark.rule("focus.damage")
def test_a_packet_that_a_barrier_blocks_earns_nothing_but_the_next_does():
    right = [dummy(has=[under("Carapace")])]
    assert focus(Table([striker()], right).attack("b")) == (2, 0)
    assert focus(Table([striker(creature="Locust")], right).attack("b")) == (2, 1)


@pytest.mark.rule("focus.damage")
def test_a_packet_of_no_damage_earns_nothing():
    table = Table([striker(creature="Vine Iriyad", damage=1)], [dummy(), dummy("beside", ABOVE)]).attack("b")
    assert table.hits == [("strike", "beside", 0), ("strike", "b", 1)]  # half of 1, truncated
    assert focus(table) == (2, 1)


@pytest.mark.rule("focus.damage")
@pytest.mark.parametrize(("attacker", "target", "pools"), [(["no_focus"], [], (0, 1)), ([], ["no_focus"], (3, 0))])
def test_a_status_can_block_a_stacks_gains(attacker, target, pools):
    assert focus(Table([striker(has=attacker)], [guard(has=target)], pack=FLAGS).attack("b")) == pools


@pytest.mark.rule("focus.damage")
def test_a_blocked_stack_does_not_block_its_friends():
    right = [dummy(has=["no_focus"]), dummy("beside", ABOVE)]
    assert focus(Table([phoenix()], right, pack=FLAGS).attack("b")) == (2, 1)


@pytest.mark.rule("focus.posted")
def test_gains_are_posted_together_after_the_last_packet():
    table = Table([striker(creature="Locust")], [guard()]).attack("b")
    told = [event["type"] for event in table.events if event["type"] in ("damage", "focus")]
    assert told == ["damage"] * 3 + ["focus"] * 2
    assert {event["side"]: event["change"] for event in table.of_type("focus")} == {"left": 3, "right": 2}


@pytest.mark.rule("focus.posted")
def test_the_cost_is_paid_before_the_gain_meets_the_cap():
    table = Table(army(striker(creature="Reaver"), focus=18), [dummy()]).ability("Rapid Assault", "b")
    assert focus(table) == (18 - 6 + 2, 1)


@pytest.mark.rule("focus.posted")
@pytest.mark.parametrize(("creature", "reward"), [("Reaver", 0), ("Maniacal Reaver", 2)])
def test_a_kill_earns_focus_only_for_a_creature_with_that_effect(creature, reward):
    assert focus(Table([striker(creature=creature)], [dummy(hp=1), bystander()]).attack("b")) == (2 + reward, 1)


@pytest.mark.rule("focus.cancelled")
@pytest.mark.parametrize(("hp", "pools"), [(10, (1, 0)), (11, (1 + 2, 1))])
def test_a_strike_cancelled_by_a_preemptive_counter_earns_only_for_the_wound(hp, pools):
    assert focus(Table([striker(hp=hp), bystander()], [guard(has=["parry"])], pack=FLAGS).attack("b")) == pools


@pytest.mark.rule("focus.cancelled")
def test_an_attacker_killed_after_its_strike_keeps_its_gain():
    assert focus(Table([striker(hp=10), bystander()], [guard()]).attack("b")) == (2 + 1, 1)


@pytest.mark.rule("focus.counters")
def test_overwatch_earns_no_attack_gain():
    table = Table(army(striker(), hero={"subskills": ["Overwatch"]}), [dummy()]).do("wait")
    assert table.do("move", "b", to=(6, 5)).hits == [("overwatch", "b", 100)]
    assert focus(table) == (0, 1)


@pytest.mark.rule("focus.counters")
def test_an_ability_earns_an_attack_gain_only_if_it_strikes():
    flail = Table(army(striker(creature="Inquisitor"), focus=6), [dummy()]).ability("Celestial Flail", "b")
    bees = Table(army(striker(creature="Herbomancer"), focus=12), [dummy(), guard("next", (0, 0), initiative=9)])
    assert focus(flail) == (2, 1)
    assert focus(bees.ability("Swarm of Bees", "b")) == (0, 1)


@pytest.mark.rule("focus.income")
def test_income_starts_in_round_two():
    table = Table([striker(creature="Thunder Qilin")], [bystander()])  # 2 points a round
    assert [focus(table.skip_until(round=round)) for round in (1, 2, 3)] == [(0, 0), (2, 0), (4, 0)]


@pytest.mark.rule("focus.income")
def test_a_dead_or_blocked_stack_has_no_income():
    right = [dummy(creature="Thunder Qilin", hp=1), dummy("blocked", (9, 9), 1, "Thunder Qilin", has=["no_focus"])]
    table = Table([striker()], right, pack=FLAGS).attack("b")
    assert focus(table.skip_until(round=3)) == (2, 1)


@pytest.mark.rule("focus.cooldown")
@pytest.mark.parametrize("used", [1, 4])
@pytest.mark.parametrize("cooldown", [1, 2, 3])
def test_an_ability_is_ready_as_many_rounds_later_as_its_cooldown(cooldown, used):
    pack = {
        "creatures": {"drummer": {"abilities": ["drum"]}},
        "abilities": {"drum": {"cooldown": cooldown, "free": True}},
    }
    table = Table([striker(creature="drummer")], [dummy()], pack=pack, round=used).ability("drum")
    ready = ["drum" in usable(table.skip_until("a", round), "ability") for round in range(used, used + 5)]
    assert ready == [False] * cooldown + [True] * (5 - cooldown)


@pytest.mark.rule("focus.cooldown")
def test_each_stack_has_its_own_cooldown_and_an_early_use_is_refused():
    left = army(striker(creature="Griffin"), striker("next", (0, 0), 1, "Griffin", initiative=9), focus=18)
    table = Table(left, [dummy()]).ability("Valiant Cry")
    with pytest.raises(IllegalAction, match="cooldown until round 3"):
        table.ability("Valiant Cry")
    assert table["a"]["ready"] == {"griffin_ability_1": 3}
    assert table["next"]["ready"] == {"griffin_ability_1": 1}


@pytest.mark.rule("focus.cooldown")
def test_an_ability_with_limited_uses_runs_out_for_the_battle():
    pack = {"creatures": {"drummer": {"abilities": ["drum"]}}, "abilities": {"drum": {"cooldown": 1, "uses": 2}}}
    table = Table([striker(creature="drummer")], [dummy()], pack=pack)
    table.ability("drum").skip_until("a", round=2).ability("drum").skip_until("a", round=9)
    assert usable(table, "ability") == set()
    with pytest.raises(IllegalAction, match="no uses left"):
        table.ability("drum")
