"""Corpses, rebirth, Mirror Copies and eggs."""

import pytest
from rules.scenery import NEIGHBOURS, bystander, ids, offered, usable
from table import Table, army, mage, stack

from oldensim import IllegalAction

GRAVE = (4, 5)


def after_a_death(victim, *friends, enemies=(), spells=("Rewind Life",), **right):
    """`victim` has been killed before it could act. Both sides have a full pool of Focus."""
    left = army(victim, *friends, bystander(), hero=mage(spells=list(spells)), focus=18)
    killer = stack("killer", (5, 5), hp=9000, damage=90_000, initiative=99)
    return Table(left, army(killer, *enemies, focus=18, **right)).attack("victim", "killer")


def victim(creature=None, count=10, **keys):
    return stack("victim", GRAVE, count, creature, **keys)


def revivable(table):
    """The dead that the active side's spells can pick."""
    return {cast.target for cast in offered(table, "cast") if table[cast.target]["count"] == 0}


@pytest.mark.rule("corpse.rules")
@pytest.mark.parametrize("path", [[GRAVE], [GRAVE, (4, 4)]])
def test_a_corpse_does_not_block(path):
    table = after_a_death(victim(), stack("a", (3, 5), speed=2)).do("move", "a", path=path)
    assert (tuple(table["a"]["at"]), table["victim"]["corpse"]) == (path[-1], True)


@pytest.mark.rule("corpse.rules")
def test_using_a_corpse_needs_its_hex_free():
    table = after_a_death(victim(), stack("a", (3, 5))).do("move", "a", to=GRAVE)
    assert revivable(table) == set()
    with pytest.raises(IllegalAction, match="corpse"):
        table.cast("Rewind Life", "victim")
    assert revivable(table.skip_until("a").do("move", to=(3, 5))) == {"victim"}


@pytest.mark.rule("corpse.rules")
def test_a_hex_keeps_its_last_corpse():
    table = after_a_death(victim(), stack("a", (3, 5))).do("move", "a", to=GRAVE)
    table.skip_until("killer").attack("a")
    assert revivable(table) == {"a"}
    assert table["victim"]["corpse"] is False


@pytest.mark.rule("corpse.rules")
@pytest.mark.parametrize("dead", [victim(state={"summoned": True}), victim("Phoenix"), victim("Vine Iriyad")])
def test_summons_and_some_creatures_leave_no_corpse(dead):
    table = after_a_death(dead)
    assert (table["victim"]["count"], revivable(table)) == (0, set())


@pytest.mark.rule("corpse.uses", "heal.modes")
def test_a_revived_corpse_stands_on_its_hex_with_the_hp_given():
    table = after_a_death(victim(hp=20), stack("a", (3, 5), initiative=9)).cast("Rewind Life", "victim")
    assert [table["victim"][key] for key in ("count", "hp", "at", "corpse")] == [3, 50, list(GRAVE), False]
    with pytest.raises(IllegalAction, match="taken"):
        table.do("move", "a", to=GRAVE)


@pytest.mark.rule("corpse.uses")
def test_healing_that_does_not_revive_cannot_pick_a_corpse():
    assert revivable(after_a_death(victim(), spells=["Healing Water"])) == set()


@pytest.mark.rule("corpse.uses")
def test_a_locust_jumps_onto_a_corpse_and_eats_it():
    table = after_a_death(victim(), enemies=[stack("locust", (7, 5), 1, "Locust")]).ability("Harvest", "victim")
    assert (tuple(table["locust"]["at"]), table["locust"]["stats"]["attack"]) == (GRAVE, 5 + 2)
    assert revivable(table.do("move", "locust", to=(4, 4))) == set()


@pytest.mark.rule("corpse.uses")
@pytest.mark.parametrize(("creature", "meal"), [("Swordsman", 120), ("Skeleton", 0)])
def test_waurms_heal_by_eating_the_corpse_that_they_stop_on_unless_it_is_undead(creature, meal):
    waurms = stack("waurms", (7, 5), 2, "Waurms", state={"lost": 3})
    table = after_a_death(victim(creature), enemies=[waurms]).do("move", "waurms", to=GRAVE)
    assert (table["waurms"]["hp"], table["victim"]["corpse"]) == (240 + meal, meal == 0)


@pytest.mark.rule("corpse.uses")
@pytest.mark.parametrize(("summoners", "count"), [(50, 15), (4, 4)])  # half of 300 HP, but no more than summon them
def test_a_stack_summoned_on_a_corpse_uses_it_up_and_is_permanent(summoners, count):
    rite, dragon = stack("a", (0, 0), summoners, "Ra'Shoth", initiative=50), stack("b", (9, 0), 1, "Faerie Dragon")
    table = after_a_death(victim(hp=30), rite, enemies=[dragon]).ability("Summoning Rite: Ra'Shoth", "victim")
    (new,) = ids(table, "stack")
    table.ability("Banish Summons")
    assert (table[new]["count"], tuple(table[new]["at"])) == (count, GRAVE)
    table.skip_until("killer").attack(new)
    assert revivable(table) == {new}


@pytest.mark.rule("summon.rebirth")
@pytest.mark.parametrize(("count", "lost", "back"), [(1, 0, 1), (2, 0, 2), (7, 0, 4), (10, 0, 6), (2, 8, 6)])
def test_a_flaming_phoenix_comes_back_from_its_heart_with_half_its_starting_count_plus_one(count, lost, back):
    table = after_a_death(victim("Flaming Phoenix", count, state={"lost": lost}))
    assert [(thing["hp"], tuple(thing["at"])) for thing in table.position["objects"].values()] == [(3, GRAVE)]
    table.skip_until("victim")
    assert (table.battle.round, table.position["objects"]) == (2, {})
    assert [table["victim"][key] for key in ("count", "hp", "at")] == [back, back * 300, list(GRAVE)]


@pytest.mark.rule("summon.rebirth")
@pytest.mark.parametrize(("blows", "count"), [(2, 6), (3, 0)])
def test_three_blows_break_the_heart_and_nothing_comes_back(blows, count):
    others = [stack(f"b{n}", at, damage=500) for n, at in enumerate([(3, 5), (4, 4), (4, 6)])]
    table = after_a_death(victim("Flaming Phoenix"), enemies=others)
    for _ in range(blows):
        table.attack(list(GRAVE))
    assert table.skip_until(round=2)["victim"]["count"] == count


@pytest.mark.rule("summon.rebirth")
def test_a_phoenix_is_reborn_once_a_battle():
    table = after_a_death(victim("Flaming Phoenix")).skip_until("killer").attack("victim")
    assert (ids(table, "death"), table.position["objects"]) == (["victim"], {})
    assert table.skip_until(round=4)["victim"]["count"] == 0


def mirrored(creature=None, level=1, power=0, **stats):
    model = stack("a", (4, 5), 20, creature, state={"lost": 5}, **{"hp": 100, "damage": 5, "initiative": 9} | stats)
    left = army(model, hero=mage(spell_power=power, spells={"Mirror Copy": level}), focus=18)
    table = Table(left, [stack("b", (6, 5), hp=9000, damage=10)]).cast("Mirror Copy", "a", at=(5, 5))
    return table, ids(table, "stack")[0]


@pytest.mark.rule("summon.copy")
@pytest.mark.parametrize(("level", "dealt", "taken"), [(1, 25, 40), (2, 33, 30), (3, 50, 20), (4, 70, 15)])
def test_a_mirror_copy_has_its_models_count_deals_less_and_takes_more(level, dealt, taken):
    table, copy = mirrored(level=level)
    assert table[copy]["count"] == 20
    table.do("skip", "a").attack("b", copy)
    assert table.hits == [("strike", "b", dealt), ("counter", copy, taken)]  # in place of 100 and 10


@pytest.mark.rule("summon.copy")
def test_a_mirror_copy_uses_no_abilities():
    table, copy = mirrored("Reaver")
    assert usable(table, "ability") == {"godslayer_ability_1"}
    assert usable(table.skip_until(copy), "ability") == set()


@pytest.mark.rule("summon.copy")
@pytest.mark.parametrize("creature", [None, "Flaming Phoenix"])
@pytest.mark.parametrize(("power", "rounds"), [(6, 1), (14, 3)])
def test_a_mirror_copy_vanishes_without_trace_when_its_time_is_up(creature, power, rounds):
    table, copy = mirrored(creature, power=power)
    assert table.skip_until(round=rounds)[copy]["count"] == 20
    table.skip_until(round=rounds + 1)
    assert (table[copy]["count"], table[copy]["corpse"], table.position["objects"]) == (0, False, {})


@pytest.mark.rule("summon.copy")
def test_a_mirror_copy_appears_beside_its_model():
    table = Table(army(stack("a", GRAVE), hero=mage(spells=["Mirror Copy"])), [bystander(at=(5, 5))])
    table.battle.apply(*offered(table, "cast"))
    assert {cast.targets[1] for cast in offered(table, "cast")} == set(NEIGHBOURS[GRAVE]) - {(5, 5)}


def with_eggs(rank=1, name="Basic"):
    """The Hive stacks started with 40 x 45 + 10 x 20 = 2000 HP."""
    hive = stack("a", (0, 0), 30, "Reaver", state={"lost": 10}), stack("hornets", (0, 1), 10, "Hornet")
    left = army(*hive, stack("men", (0, 2), 99, "Swordsman"), hero={"skills": {"Summon Swarm": rank}}, focus=18)
    return Table(left, [bystander(at=(5, 5))]).do("hero", name=f"{name} Summon Swarm", at=GRAVE)


@pytest.mark.rule("summon.eggs")
@pytest.mark.parametrize(("rank", "name", "percent"), [(1, "Basic", 8), (2, "Advanced", 12), (3, "Expert", 16)])
def test_eggs_hatch_when_the_round_turns_with_a_share_of_the_hives_starting_hp(rank, name, percent):
    table = with_eggs(rank, name).skip_until("idle")
    assert table.of_type("stack") == []
    (larvae,) = ids(table.do("skip"), "stack")
    assert (table[larvae]["hp"], tuple(table[larvae]["at"])) == (2000 * percent // 100, GRAVE)
    assert larvae in table.position["queue"]


@pytest.mark.rule("summon.eggs")
def test_larvae_last_two_rounds():
    table = with_eggs().skip_until(round=2)
    (larvae,) = ids(table, "stack")
    assert [table.skip_until(round=number)[larvae]["count"] for number in (3, 4)] == [10, 0]


@pytest.mark.rule("summon.eggs")
def test_broken_eggs_do_not_hatch():
    table = with_eggs().skip_until("idle").attack(list(GRAVE))
    assert (table.battle.round, table.of_type("stack"), table.position["objects"]) == (2, [], {})
