"""Objects that can be attacked."""

import pytest
from rules.scenery import bystander, ids
from rules.sparring import ABOVE, BELOW, FRONT, column, dummy, focus, guard, striker, under
from table import Table, army, mage

RAMPAGE = under("Hksmilla's Rampage")  # an extra strike, and +10% damage
BRITTLE, STURDY, HEART = "crystal_crown", "crystal_crown_2", "phoenix_heart"  # durability 1, 2 and 3


def thing(object, at=FRONT):
    return {"object": object, "at": list(at)}


def durabilities(table):
    return [each["hp"] for each in table.position["objects"].values()]


def phoenix(**keys):
    return striker(creature="Phoenix", **keys)


@pytest.mark.rule("area.objects")
@pytest.mark.parametrize(
    ("object", "left"),
    [(BRITTLE, []), ("cave_in_obstacle", []), ("demons_egg_1", []), (STURDY, [1]), (HEART, [2])],
)
def test_an_object_loses_one_durability_to_any_hit(object, left):
    table = Table([striker(count=50, luck=1)], army(bystander(), objects=[thing(object)]), dice={"luck": "always"})
    assert column(table.attack(list(FRONT)), "amount") == [1]
    assert durabilities(table) == left


@pytest.mark.rule("area.objects")
def test_two_stacks_with_an_object_between_them_make_three_samples():
    right = army(dummy("first", ABOVE, defence=20), dummy("last", BELOW), objects=[thing(BRITTLE)])
    table = Table([phoenix(damage=(100, 200))], right, dice={"roll": [0, 0.5, 1]}).attack(list(FRONT))
    assert column(table, "range") == [[50, 100], [100, 200], [100, 200]]
    assert column(table, "amount") == [50, 1, 200]
    assert column(table, "main") == [False, True, False]
    assert table.battle.draws == 3 * 2


@pytest.mark.rule("area.objects")
def test_an_objects_range_reads_its_own_stats_and_not_its_makers():
    pack = {"objects": {"bastion": {"stats": {"hp": 5, "hit_cap": 1, "defence": 5}}}}
    right = army(bystander(), hero={"defence": 30, "skills": {"Defense": 3}}, objects=[thing("bastion")])
    assert column(Table([striker()], right, pack=pack).attack(list(FRONT)), "range") == [[80, 80]]  # x 20/25


@pytest.mark.rule("area.objects")
@pytest.mark.parametrize("owner", ["left", "right"])
def test_a_fixed_fifty_on_a_friend_an_enemy_and_an_object_of_either_side_reads_50_50_1(owner):
    sides = {"left": army(phoenix(damage=50), dummy("friend", ABOVE)), "right": army(dummy())}
    sides[owner]["objects"] = [thing(BRITTLE, BELOW)]
    table = Table(**sides).attack("b")
    assert column(table, "amount") == [50, 50, 1]
    assert focus(table) == (2 + 1, 1)


@pytest.mark.rule("area.objects", "focus.damage")
def test_breaking_an_object_is_no_kill_and_earns_its_owner_nothing():
    table = Table([striker(creature="Maniacal Reaver")], army(bystander(), objects=[thing(BRITTLE)]))
    table.attack(list(FRONT))
    assert (durabilities(table), column(table, "killed"), ids(table, "death")) == ([], [0], [])
    assert focus(table) == (2, 0)  # the attack's own gain, without the 2 for a kill
    assert table.battle.active == "idle"  # and no extra action


@pytest.mark.rule("area.objects")
def test_an_attack_on_an_object_draws_no_counter_or_assist():
    right = army(guard("griffin", ABOVE, 1, "Guardian Griffin"), objects=[thing(HEART)])
    assert column(Table([striker()], right).attack(list(FRONT)), "cause") == ["strike"]


@pytest.mark.rule("area.objects")
@pytest.mark.parametrize(("object", "waves", "left"), [(BRITTLE, 1, []), (STURDY, 2, []), (HEART, 2, [1])])
def test_an_extra_strike_follows_only_if_the_object_aimed_at_still_stands(object, waves, left):
    table = Table([phoenix(has=[RAMPAGE])], army(dummy("first", ABOVE), objects=[thing(object)]))
    assert column(table.attack(list(FRONT)), "amount") == [110, 1] * waves
    assert durabilities(table) == left


@pytest.mark.rule("area.objects")
def test_an_extra_sweep_looks_again_at_the_objects_on_the_flanks():
    right = army(dummy(), objects=[thing(BRITTLE, ABOVE), thing(HEART, BELOW)])
    table = Table([phoenix(has=[RAMPAGE])], right).attack("b")
    assert column(table, "amount") == [1, 110, 1, 110, 1]
    assert (durabilities(table), table.battle.draws) == ([1], 5 * 2)


@pytest.mark.rule("area.objects", "area.wave")
def test_a_heart_left_on_the_flank_is_hit_by_the_extra_sweep_only():
    table = Table([phoenix(has=[RAMPAGE])], [dummy("first", ABOVE, 1, "Flaming Phoenix", hp=1), dummy()]).attack("b")
    assert column(table, "amount") == [110, 110, 1, 110]
    assert durabilities(table) == [2]


@pytest.mark.rule("area.objects")
def test_a_counters_sweep_hits_objects_too():
    right = army(guard(creature="Phoenix"), objects=[thing(STURDY, ABOVE)])
    table = Table([striker()], right).attack("b")
    assert (column(table, "amount"), durabilities(table)) == ([100, 10, 1], [1])


@pytest.mark.rule("area.objects")
@pytest.mark.parametrize(("creature", "at"), [("Graverobber", (6, 5)), ("Crossbowman", (9, 5))])
def test_long_reach_and_shots_break_objects_and_free_the_hex(creature, at):
    table = Table([striker(creature=creature)], army(bystander(at=(at[0] + 1, 5)), objects=[thing(BRITTLE, at)]))
    assert table.attack(list(at)).do("move", "idle", to=at)["idle"]["at"] == list(at)


@pytest.mark.rule("area.objects")
@pytest.mark.parametrize(("subskills", "durability"), [([], 1), (["Hardened Shells"], 2)])
def test_a_heros_bonus_raises_the_durability_of_its_eggs(subskills, durability):
    left = army(striker(), hero=mage(skills=["Summon Swarm"], subskills=subskills), focus=6)
    table = Table(left, [bystander()]).do("hero", name="Basic Summon Swarm", at=FRONT)
    assert durabilities(table) == [durability]
    assert durabilities(table.attack(list(FRONT))) == [1] * (durability - 1)


@pytest.mark.rule("area.objects")
def test_lost_durability_stays_lost_when_stats_are_refreshed():
    left = army(striker(), guard("next", ABOVE, initiative=9), hero={"subskills": ["Hardened Shells"]})
    left["objects"] = [thing("demons_egg_1")]
    right = [dummy(at=(3, 4), creature="Cavalry", hp=1), bystander()]  # the end of its aura refreshes everything
    table = Table(left, right).attack(list(FRONT)).attack("b")
    assert (ids(table, "death"), durabilities(table)) == (["b"], [1])
