"""What stands between a roll and a loss: barriers, floors, last stands and deferral; and reflected damage."""

import pytest
from rules.scenery import bystander, spell
from rules.sparring import ABOVE, BELOW, column, dummy, focus, guard, striker, traits, under
from table import Table, army, mage

VENGEANCE = under("Vengeance")  # 60 back for each melee packet


def distortion(level=1, rounds=3):
    return under("Reality Distortion", level, rounds=rounds)


@pytest.mark.rule("damage.guards")
@pytest.mark.parametrize("damage", [1, 50000])
@pytest.mark.parametrize(("level", "blocked"), [(1, 1), (4, 2)])
def test_a_barrier_blocks_one_whole_packet_for_each_charge(level, blocked, damage):
    left = [striker(creature="Locust", damage=damage), striker("next", ABOVE, damage=damage, initiative=9)]
    table = Table(left, [dummy(hp=200000, has=[under("Carapace", level)])])
    packets = table.attack("b").of_type("damage") + table.attack("b").of_type("damage")
    expected = [(0, "barrier")] * blocked + [(damage, None)] * (3 - blocked)
    assert [(packet["amount"], packet["prevented"]) for packet in packets] == expected
    assert table.statuses("b") == []


@pytest.mark.rule("damage.guards")
def test_a_barrier_blocks_a_spell_too():
    table = Table(army(striker(), hero=mage(spells=["Lightning Bolt"])), [dummy(has=[under("Carapace")])])
    assert table.cast("Lightning Bolt", "b").hits == [("spell", "b", 0)]
    assert table.attack("b").hits == [("strike", "b", 100)]


@pytest.mark.rule("damage.guards")
def test_an_hp_floor_stops_even_a_lucky_hit_at_a_share_of_the_stack_that_was_given_it():
    right = [dummy(count=8, hp=25, has=["floor"], state={"lost": 2})]  # 200 HP of 250
    pack = traits(floor={"add": {"hp_floor": 0.3}})
    table = Table([striker(creature="Locust", luck=1)], right, pack=pack, dice={"luck": "always"}).attack("b")
    assert table.hits == [("strike", "b", 200 - 60), ("extra", "b", 0)]
    assert table["b"]["hp"] == 60


@pytest.mark.rule("damage.guards")
@pytest.mark.parametrize(("damage", "amounts", "hp"), [(99, [99, 0], 1), (100, [0, 100], 0)])
def test_a_last_stand_ignores_the_first_lethal_hit_only(damage, amounts, hp):
    right = [dummy(count=2, creature="Menacing Reaver", hp=50), bystander()]
    table = Table([striker(creature="Locust", damage=damage)], right).attack("b")
    assert (column(table, "amount"), table["b"]["hp"]) == (amounts, hp)
    assert "last_stand" in column(table, "prevented")


@pytest.mark.rule("damage.guards")
def test_a_last_stand_reads_the_hit_after_luck():
    right = [dummy(creature="Menacing Reaver", hp=150)]
    table = Table([striker(luck=1)], right, dice={"luck": "always"}).attack("b")
    assert (column(table, "prevented"), table["b"]["hp"]) == (["last_stand"], 150)


@pytest.mark.rule("damage.guards")
def test_a_barrier_spares_the_last_stand():
    right = [dummy(creature="Menacing Reaver", hp=50, has=[under("Carapace")])]
    assert column(Table([striker(creature="Locust")], right).attack("b"), "prevented") == ["barrier", "last_stand"]


@pytest.mark.rule("damage.guards", "damage.deferred")
def test_a_stack_that_defers_a_lethal_hit_counters_in_full_and_dies_when_the_round_turns():
    table = Table([striker()], [guard(count=5, hp=10, has=[distortion()]), bystander()]).attack("b")
    assert table.hits == [("strike", "b", 0), ("counter", "a", 5 * 10)]
    assert table.skip_until(round=2).hits == [("effect", "b", 100)]
    assert table["b"]["count"] == 0


@pytest.mark.rule("damage.deferred")
@pytest.mark.parametrize("rounds", [1, 3])
@pytest.mark.parametrize(("level", "share"), [(1, 1), (2, 0.8), (4, 0.6)])
def test_deferred_damage_is_summed_and_paid_once(level, share, rounds):
    table = Table([striker(creature="Locust")], [dummy(has=[distortion(level, rounds)])]).attack("b")
    assert table["b"]["hp"] == 9000
    assert table.skip_until(round=2).hits == [("effect", "b", 200 * share)]
    assert table.skip_until(round=5).hits == []


@pytest.mark.rule("damage.deferred")
def test_deferred_damage_is_paid_at_once_if_the_status_is_dispelled():
    left = army(striker(), guard("next", (0, 0), initiative=9), hero=mage(spells=["strip"]))
    table = Table(
        left, [dummy(has=[distortion()])], pack={"spells": {"strip": spell({"do": "dispel", "tag": "positive"})}}
    )
    assert table.attack("b").cast("strip", "b").hits == [("effect", "b", 100)]
    assert table.skip_until(round=2).hits == []


@pytest.mark.rule("damage.deferred")
def test_no_modifier_applies_to_deferred_damage_twice():
    right = army(dummy(defence=20, taken={"all": 1, "melee_attack": 0.2}, has=[distortion()]), hero={"luck": 3})
    table = Table([striker(luck=1)], right, dice={"luck": "always"}).attack("b")
    assert table.skip_until(round=2).hits == [("effect", "b", 100 / 2 * 2 * 1.2 * 1.5)]


@pytest.mark.rule("damage.deferred")
def test_a_cap_on_each_hit_does_not_apply_again_to_their_deferred_sum():
    pack = traits(capped={"add": {"hit_cap": 60}})
    table = Table([striker(creature="Locust")], [dummy(has=["capped", distortion()])], pack=pack).attack("b")
    assert table.skip_until(round=2).hits == [("effect", "b", 60 + 60)]


def phoenixes(count, **keys):
    return striker(count=count, creature="Phoenix", hp=30, **keys)


@pytest.mark.rule("damage.reflection", "area.wave")
def test_reflected_damage_thins_the_attacker_before_the_next_recipient():
    right = [dummy("first", ABOVE, has=[VENGEANCE]), dummy(has=[VENGEANCE]), dummy("last", BELOW)]
    assert Table([phoenixes(5)], right).attack("b").hits == [
        ("strike", "first", 5 * 100),
        ("reflect", "a", 60),
        ("strike", "b", 3 * 100),
        ("reflect", "a", 60),
        ("strike", "last", 1 * 100),
    ]


@pytest.mark.rule("damage.reflection", "attack.deaths")
def test_an_attacker_killed_by_reflection_hits_no_further_recipient_and_the_reflector_is_the_killer():
    right = army(dummy("first", ABOVE, has=[VENGEANCE]), guard(), hero=mage())
    table = Table([phoenixes(2), bystander()], right).attack("b")
    assert table.hits == [("strike", "first", 200), ("reflect", "a", 60)]
    assert [(death["id"], death["killer"]) for death in table.of_type("death")] == [("a", "first")]


@pytest.mark.rule("damage.reflection")
def test_a_reflector_gets_the_reward_for_its_kill():
    right = [dummy(creature="Maniacal Reaver", has=[VENGEANCE])]  # 2 Focus for a kill
    assert focus(Table([striker(hp=60), bystander()], right).attack("b"))[1] == 1 + 2


@pytest.mark.rule("damage.reflection")
def test_a_stack_reflects_the_blow_that_kills_it():
    table = Table([striker(hp=60), bystander()], [dummy(hp=100, has=[VENGEANCE]), bystander("other", (0, 0))])
    deaths = table.attack("b").of_type("death")
    assert [(death["id"], death["killer"]) for death in deaths] == [("b", "a"), ("a", "b")]


@pytest.mark.rule("damage.reflection")
def test_reflected_damage_is_not_reflected_again_and_a_blocked_blow_not_at_all():
    both = Table([striker(has=[VENGEANCE])], [dummy(has=[VENGEANCE])]).attack("b")
    blocked = Table([striker()], [dummy(has=[VENGEANCE, under("Carapace")])]).attack("b")
    assert both.hits == [("strike", "b", 100), ("reflect", "a", 60)]
    assert blocked.hits == [("strike", "b", 0)]
