"""Healing, revival, temporary creatures and vampirism."""

import pytest
from rules.scenery import breed, bystander, spell
from table import Table, army, mage, stack

from oldensim import IllegalAction


def patient(count=5, creature=None, lost=3, wounds=4, **stats):
    return stack("a", (4, 5), count, creature, state={"lost": lost, "wounds": wounds}, **{"hp": 10} | stats)


def healed(amount, target=None, enemy=None, focus=0, **mode):
    pack = {"spells": {"mend": spell({"do": "heal", "amount": amount} | mode)}}
    left = army(target or patient(initiative=50), hero=mage(spells=["mend"]))
    return Table(left, army(enemy or bystander(at=(5, 5)), focus=focus), pack=pack).cast("mend", "a")


def health(table, id="a"):
    return table[id]["count"], table[id]["temporary"], table[id]["hp"]


@pytest.mark.rule("heal.modes")
@pytest.mark.parametrize(
    ("amount", "mode", "expected"),
    [
        (3, {}, (5, 0, 49)),
        (50, {}, (5, 0, 50)),
        (15, {"revives": True}, (7, 0, 61)),
        (50, {"revives": True}, (8, 0, 80)),
        (4, {"overflows": True}, (5, 0, 50)),
        (50, {"overflows": True}, (10, 5, 96)),
        (15, {"revives": True, "overflows": True}, (7, 0, 61)),
        (50, {"revives": True, "overflows": True}, (10, 2, 96)),
    ],
)
def test_healing_mends_the_wounded_creature_then_revives_or_adds_as_its_mode_says(amount, mode, expected):
    assert health(healed(amount, **mode)) == expected  # from 46 HP: 5 creatures of 8


@pytest.mark.rule("heal.modes")
def test_healing_water_revives_nobody_and_rewind_life_does():
    for name, hp in (("Healing Water", 500), ("Rewind Life", 496 + 50 + 20 * 3)):
        table = Table(army(patient(hp=100), hero=mage(spell_power=3, spells=[name])), [bystander()])
        assert table.cast(name, "a")["a"]["hp"] == hp


@pytest.mark.rule("heal.classes")
@pytest.mark.parametrize("creature", ["Skeleton", "Angel", "golem"])
def test_healing_water_skips_undead_embodiments_and_constructs_but_rewind_life_does_not(creature):
    pack = breed("golem", modifiers=[{"immune": {"abilities": ["spares_construct"]}}])
    left = army(patient(creature=creature), hero=mage(spells=["Healing Water", "Rewind Life"]))
    table = Table(left, [bystander()], pack=pack)
    with pytest.raises(IllegalAction, match="immune"):
        table.cast("Healing Water", "a")
    assert table.cast("Rewind Life", "a")["a"]["hp"] == 80


@pytest.mark.rule("heal.classes")
def test_healing_water_on_the_whole_army_reaches_every_other_class():
    creatures = ["Swordsman", "Griffin", "Parasite", "Skeleton", "Phoenix"]
    stacks = [stack(name, (0, row), 1, name, state={"wounds": 2}) for row, name in enumerate(creatures)]
    table = Table(army(*stacks, hero=mage(spells={"Healing Water": 4})), [bystander()]).cast("Healing Water")
    assert [event["id"] for event in table.of_type("heal")] == creatures[:3]


@pytest.mark.rule("heal.temporary")
def test_temporary_creatures_fight_as_usual():
    table = healed(54, overflows=True).attack("idle")
    assert table.hits == [("strike", "idle", 5 + 5)]


@pytest.mark.rule("heal.temporary")
@pytest.mark.parametrize(("damage", "expected"), [(30, (7, 2, 70)), (50, (5, 0, 50)), (70, (3, 0, 30))])
def test_temporary_creatures_die_first(damage, expected):
    table = healed(54, enemy=stack("b", (5, 5), hp=900, damage=damage), overflows=True)
    assert health(table.do("skip").attack("a", "b")) == expected


@pytest.mark.rule("heal.temporary")
def test_banishing_destroys_temporary_creatures_outright_and_no_others():
    table = healed(50, enemy=stack("b", (9, 5), 1, "Faerie Dragon"), focus=12, overflows=True)
    table.do("skip").ability("Banish Summons")
    assert (health(table), table.hits) == ((5, 0, 50), [])


@pytest.mark.rule("heal.temporary")
def test_banishing_destroys_summons_outright():
    left = army(stack("a", (4, 5), 50, "Graverobber", initiative=50), focus=12)
    table = Table(left, army(stack("b", (9, 5), 1, "Faerie Dragon"), focus=12)).ability("Dig Up Bones", at=(5, 5))
    bones = table.of_type("stack")[0]["id"]
    table.do("skip").ability("Banish Summons")
    assert (table[bones]["count"], table["a"]["count"], table.hits) == (0, 50, [])


def vampires(count=2, **state):
    """Each has 150 HP, deals 25, and drains half of that."""
    return stack("a", (4, 5), count, "Vampire", state=state, attack=0, defence=0)


@pytest.mark.rule("heal.vampirism")
def test_vampirism_is_truncated():
    table = Table([vampires(3, wounds=100)], [bystander(at=(5, 5))]).attack("idle")
    assert table["a"]["hp"] == 450 - 100 + 37  # half of 75


@pytest.mark.rule("heal.vampirism")
def test_vampirism_heals_before_the_counter():
    table = Table([vampires(1, wounds=140)], [stack("b", (5, 5), hp=900, damage=20)]).attack("b")
    assert table["a"]["hp"] == 10 + 12 - 20


@pytest.mark.rule("heal.vampirism", "heal.modes")
@pytest.mark.parametrize(("lost", "expected"), [(0, (2, 0, 300)), (1, (3, 0, 325))])
def test_a_vampire_revives_its_own_up_to_the_starting_count(lost, expected):
    assert health(Table([vampires(lost=lost)], [bystander(at=(5, 5))]).attack("idle")) == expected


@pytest.mark.rule("heal.vampirism", "heal.temporary")
def test_a_wight_drains_into_temporary_creatures():
    wights = stack("a", (4, 5), 30, "Wight", attack=0)
    table = Table([wights], [bystander(at=(5, 5))]).attack("idle")
    assert health(table) == (33, 3, 30 * 8 + 18)  # a fifth of 30 x 3


@pytest.mark.rule("heal.vampirism")
@pytest.mark.parametrize(("creature", "drained"), [("Swordsman", 25), ("Skeleton", 0), ("Vine Iriyad", 0)])
def test_undead_and_embodiments_cannot_be_drained(creature, drained):
    prey = stack("b", (5, 5), 99, creature, defence=0, counters=0)
    assert Table([vampires(wounds=100)], [prey]).attack("b")["a"]["hp"] == 200 + drained


@pytest.mark.rule("heal.vampirism")
def test_an_object_cannot_be_drained():
    right = army(bystander(), objects=[{"spell": "Crystal Crown", "at": [5, 5]}])
    table = Table([vampires(wounds=100)], right).attack([5, 5])
    assert (table.position["objects"], table["a"]["hp"]) == ({}, 200)


@pytest.mark.rule("heal.vampirism", "status.healing_block")
def test_a_healing_block_stops_vampirism():
    table = Table([vampires(wounds=100, statuses=[{"spell": "Fatal Decay"}])], [bystander(at=(5, 5))])
    assert table.attack("idle")["a"]["hp"] == 200
