"""One step: refusals, packets in turn, counts and wounds, stats, and the order of triggers."""

import math

import pytest
from rules.scenery import breed, bystander, charms, trap
from rules.sparring import column, dummy, guard, striker, traits
from table import Table, army, mage

from oldensim.errors import IllegalAction

REFUSALS = [
    ({"do": "attack", "stack": "b", "target": "a"}, "turn of a"),
    ({"do": "attack", "target": "friend"}, "cannot target"),
    ({"do": "attack", "target": [6, 6]}, "nothing to attack"),
    ({"do": "attack", "target": "idle"}, "out of reach"),
    ({"do": "attack", "target": "b", "path": [(3, 5), (2, 5)]}, "out of reach"),
    ({"do": "attack", "target": "b", "origin": (4, 4)}, "taken"),
    ({"do": "ability", "name": "Rapid Assault", "target": "b"}, "Focus"),
    ({"do": "hero", "name": "Heroic Strike", "target": "b"}, "Focus"),
    ({"do": "cast", "name": "Armageddon"}, "mana"),
    ({"do": "cast", "name": "Lightning Bolt", "target": "friend"}, "cannot target"),
    ({"do": "move", "path": [(3, 5), (3, 4), (4, 4)]}, "taken"),
]


def with_free_dice():
    left = army(
        striker(creature="Reaver", count=9, damage=(10, 40), luck=3),
        dummy("friend", (4, 4)),
        hero=mage(knowledge=1, spells=["Armageddon", "Lightning Bolt"]),
        focus=5,
    )
    right = army(guard(damage=(10, 90), luck=-3), bystander(), traps=[trap("Firewall", (3, 5))])
    return Table(left, right, dice={"roll": "random", "luck": "random", "morale": "random"})


@pytest.mark.rule("step.refusal")
@pytest.mark.parametrize(("action", "reason"), REFUSALS)
def test_a_refused_action_changes_nothing_not_even_the_dice(action, reason):
    table, untouched = with_free_dice(), with_free_dice()
    with pytest.raises(IllegalAction, match=reason):
        table.do(**action)
    assert table.position == untouched.position
    assert table.attack("b").events == untouched.attack("b").events
    assert table.battle.record() == untouched.battle.record()


@pytest.mark.rule("step.packets")
def test_the_walk_comes_first_and_each_packet_reads_what_the_last_one_left():
    left = [striker(at=(2, 5), count=10, hp=20, damage=10, speed=2)]
    right = army(guard(count=10, hp=20, damage=5), traps=[trap("Firewall", (3, 5))])
    table = Table(left, right).attack("b", path=[(3, 5), (4, 5)])
    # The wall kills 4 of 10; 6 strike and kill 3; 7 counter.
    assert table.hits == [("trap", "a", 80), ("strike", "b", 6 * 10), ("counter", "a", 7 * 5)]
    assert column(table, "hp") == [200 - 80, 200 - 60, 200 - 80 - 35]


@pytest.mark.rule("step.count")
@pytest.mark.parametrize("damage", [1, 44, 45, 46, 90, 449])
def test_a_stack_has_as_many_creatures_as_its_hp_rounded_up(damage):
    table = Table([striker(damage=damage)], [dummy(count=10, hp=45)]).attack("b")
    count = math.ceil((450 - damage) / 45)
    assert (table["b"]["hp"], table["b"]["count"]) == (450 - damage, count)
    assert column(table, "killed") == [10 - count]


@pytest.mark.rule("step.count")
def test_damage_falls_on_the_wounded_creature_first():
    table = Table([striker(damage=5)], [dummy(count=3, hp=45, state={"wounds": 40})]).attack("b")
    assert (table["b"]["count"], table["b"]["hp"]) == (2, 90)


@pytest.mark.rule("step.count")
def test_a_creature_with_one_hp_left_counters_in_full():
    table = Table([striker(damage=89)], [guard(count=3, hp=45)]).attack("b")
    assert table["b"]["hp"] == 45 + 1
    assert table.hits[1] == ("counter", "a", 2 * 10)


@pytest.mark.rule("step.count")
def test_reported_damage_includes_overkill():
    table = Table([striker(damage=700)], [dummy(count=3, hp=10)]).attack("b")
    assert table.hits == [("strike", "b", 700)]
    assert (column(table, "killed"), column(table, "hp")) == ([3], [0])


def changed_hp(change, wounds):
    left = army(striker(count=4, hp=50, state={"wounds": wounds}), hero=mage(spells=["change"]))
    return Table(left, [bystander()], pack=traits(1, change={"add": {"hp": change}})).cast("change", "a")


@pytest.mark.rule("step.hp_change")
@pytest.mark.parametrize("change", [25, -15])
def test_a_change_of_hp_keeps_the_count_and_the_wound(change):
    table = changed_hp(change, wounds=30)
    assert (table["a"]["count"], table["a"]["hp"]) == (4, 4 * (50 + change) - 30)
    table.skip_until(round=2)
    assert (table["a"]["count"], table["a"]["hp"]) == (4, 4 * 50 - 30)


@pytest.mark.rule("step.hp_change")
@pytest.mark.parametrize("each", [30, 10])
def test_a_wound_as_large_as_the_new_hp_leaves_the_creature_one(each):
    table = changed_hp(each - 50, wounds=30)
    assert (table["a"]["count"], table["a"]["hp"]) == (4, 3 * each + 1)


STEPS = traits(
    flat={"add": {"attack": 10}},
    half={"percent": {"attack": 0.5}},
    fifth={"percent": {"attack": 0.2}},
    armour={"percent": {"defence": 1}},
    converted={"convert": [{"source": "defence", "target": "attack"}]},
    fixed={"override": {"attack": 3}},
    bare={"override": {"defence": 0}},
    blessed={"override": {"luck": 5}},
)


def stats_with(*has, **keys):
    table = Table([striker(has=has, **{"attack": 10, "defence": 4} | keys)], [bystander()], pack=STEPS)
    return table["a"]["stats"]


@pytest.mark.rule("step.stat_order")
@pytest.mark.parametrize("direction", [1, -1])
@pytest.mark.parametrize(
    ("has", "attack"),
    [
        (["flat", "half"], (10 + 10) * 1.5),
        (["flat", "half", "converted"], (10 + 10) * 1.5 + 4),
        (["armour", "converted"], 10 + 4 * 2),
        (["converted", "bare"], 10 + 4),
        (["flat", "half", "converted", "fixed"], 3),
    ],
)
def test_stats_resolve_as_flat_percent_conversion_override_whichever_came_first(has, attack, direction):
    assert stats_with(*has[::direction])["attack"] == attack


@pytest.mark.rule("step.stat_order")
def test_the_creatures_range_clamps_even_an_override():
    assert stats_with("blessed")["luck"] == 5
    assert stats_with("blessed", creature="Swordsman")["luck"] == 3


@pytest.mark.rule("step.stat_order")
def test_thunderstrike_turns_defence_into_attack_before_it_takes_the_defence_away():
    table = Table(army(striker(creature="Thunder Qilin", attack=22, defence=18), focus=18), [dummy()], round=2)
    table.ability("Awaken: Air II").skip_until("a", round=9).ability("Thunderstrike")
    assert (table["a"]["stats"]["attack"], table["a"]["stats"]["defence"]) == (22 + 18, 0)
    assert table.attack("b").hits == [("strike", "b", 100 * (20 + 40) / 20)]


@pytest.mark.rule("step.percent")
def test_percentages_on_one_stat_add():
    assert stats_with("half", "fifth")["attack"] == 17  # multiplied, they would give 18


@pytest.mark.rule("step.percent")
@pytest.mark.parametrize(("base", "raised"), [(7, 8), (9, 11)])  # 8.4 and 10.8
def test_a_stat_raised_by_a_percentage_is_rounded_to_the_nearest(base, raised):
    assert stats_with("fifth", attack=base)["attack"] == raised


@pytest.mark.rule("step.triggers")
def test_the_subjects_triggers_fire_first_then_the_heroes_the_stacks_and_the_objects():
    mark = {"aim": "subject", "effects": [{"do": "damage", "kind": "pure", "amount": {"base": 1, "per_power": 1}}]}
    listener = {"triggers": [{"on": ["skip"], "subject": "any", "then": mark}]}
    pack = breed("listener", **listener) | {
        "subskills": {"listening": listener},
        "objects": {"totem": {"passives": ["listener"]}},
    }
    left = army(
        guard("first", (0, 0), 30, "listener"),
        hero={"subskills": ["listening"], "spell_power": 10},
        objects=[{"object": "totem", "at": [9, 9], "power": 100}, {"object": "totem", "at": [1, 1], "power": 200}],
    )
    right = army(
        guard("second", (0, 2), 50, "listener"),
        striker("subject", (0, 4), 70, "listener"),
        guard("third", (0, 6), 40, "listener"),
        hero={"subskills": ["listening"], "spell_power": 5},
    )
    table = Table(left, right, pack=pack).do("skip", "subject")
    powers = [amount - 1 for amount in column(table, "amount")]  # each trigger is known by its holder's power
    assert powers == [70, 10, 5, 30, 50, 40, 100, 200]


@pytest.mark.rule("step.triggers")
def test_effects_that_set_each_other_off_stop_twelve_deep():
    back = {"aim": "other", "effects": [{"do": "damage", "kind": "pure", "amount": 1}]}
    pack = charms(echo={"triggers": [{"on": ["damaged"], "cause": "reflect", "then": back}]})
    table = Table([striker(has=["echo"])], [dummy(has=["echo"])], pack=pack).attack("b")
    assert column(table, "target") == ["b", "a"] * 6
    assert column(table.attack("a", "b"), "target")[:12] == ["a", "b"] * 6
