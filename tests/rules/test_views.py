"""What a side may know."""

import json

import pytest
from table import Table, army, mage, stack

import oldensim


def seen(table, side="left"):
    return table.battle.view(side).to_json()


def facing(right, left=None, **keys):
    mine = army(stack("a", (4, 5), hp=500, damage=[100, 100], speed=5, initiative=5), **(left or {}))
    theirs = [stack("b", (5, 5), hp=500, initiative=9), stack("c", (6, 5), hp=500)]
    return Table(mine, army(*theirs, **right), **keys)


@pytest.mark.rule("view.public")
def test_a_heros_attributes_are_public_and_its_spellbook_is_not():
    table = facing({"hero": mage(attack=3, defence=2, spell_power=4, spells={"Haste": 1})})
    hero = seen(table)["heroes"]["right"]
    assert [hero[key] for key in ("attack", "defence", "spell_power", "knowledge", "spells")] == [3, 2, 4, 50, {}]
    assert seen(table, "right")["heroes"]["right"]["spells"] == {"day_3_magic_haste": 8}


@pytest.mark.rule("view.public", "view.secret")
def test_an_enemys_bonus_shows_in_its_stats_but_its_source_does_not():
    table = facing({"hero": {"subskills": ["All for One"], "skills": {"Resistance": 3}}})
    view = seen(table)
    assert view["stacks"]["b"]["stats"]["defence"] == 2 * 2
    assert view["stacks"]["b"]["stats"]["taken"] == {"magic_damage": -0.35}
    assert "skill_" not in json.dumps(view).replace("skill_warrior_ability", "")
    assert "sub_skill_tactics_4_defence_buff" in json.dumps(seen(table, "right"))


@pytest.mark.rule("view.public")
def test_a_hidden_status_shows_its_present_effect_and_not_its_name():
    table = facing({"hero": {"subskills": ["Overwatch"]}})
    assert seen(table)["stacks"]["b"]["overwatch"] == 0
    watcher = seen(table.do("wait", "b"))["stacks"]["b"]
    assert (watcher["overwatch"], watcher["statuses"]) == ("unlimited", [])


@pytest.mark.rule("view.public")
def test_a_creatures_hidden_status_has_no_name_for_the_enemy_and_still_works_in_a_sample():
    table = Table([stack("a", (0, 5))], army(stack("b", (12, 5), creature="Flaming Phoenix"), focus=18))
    assert seen(table)["stacks"]["b"]["statuses"] == []
    assert "wisp" not in json.dumps(table.battle.events("left"))
    assert "silenced" in seen(table)["stacks"]["b"]["flags"]
    imagined = table.battle.view("left").sample(1)
    imagined.state.right.focus = 18
    imagined.apply(oldensim.Action("ability", name="Awaken: Fire II"))
    assert "silenced" not in imagined.to_json()["stacks"]["b"]["flags"]


@pytest.mark.rule("view.public")
def test_a_sample_deals_the_damage_that_the_enemys_unexplained_stats_give():
    table = facing({"hero": {"subskills": ["All for One"], "skills": {"Defense": 1}}}).do("skip", "b")
    imagined = table.battle.view("left").sample(1)
    strike = next(event for event in imagined.apply(oldensim.Action("attack", target="b")) if event["type"] == "damage")
    assert strike["amount"] == round(100 * 20 / (20 + 2 * 4) * 0.9)


@pytest.mark.rule("view.public")
def test_my_own_costs_show_what_the_enemy_adds_to_them():
    table = Table(army(stack("a", (0, 5)), hero=mage(spells={"Haste": 1})), [stack("b", (12, 5), creature="Concubus")])
    assert seen(table)["heroes"]["left"]["spells"] == {"day_3_magic_haste": 8 + 1}


@pytest.mark.rule("view.secret")
def test_only_its_owner_sees_a_hidden_trap():
    traps = [{"spell": "Spatial Snare", "at": [2, 2]}, {"spell": "Firewall", "at": [2, 3]}]
    table = facing({"traps": traps})
    assert [trap["at"] for trap in seen(table)["objects"].values()] == [[2, 3]]
    assert [trap["at"] for trap in seen(table, "right")["objects"].values()] == [[2, 2], [2, 3]]


@pytest.mark.rule("view.secret")
def test_a_trap_can_be_laid_on_the_enemys_hidden_one():
    table = facing({"traps": [{"spell": "Spatial Snare", "at": [2, 2]}]}, {"hero": mage(spells={"Firewall": 1})})
    table.do("skip", "b").cast("Firewall", at=[2, 2])
    assert [trap["at"] for trap in table.position["objects"].values()] == [[2, 2], [2, 2]]


@pytest.mark.rule("view.secret")
def test_the_enemys_placement_is_unseen_until_the_first_round():
    table = Table([stack("a", (0, 5))], [stack("b", (12, 5))], tactics=True)
    table.do("place", "a", to=[1, 1]).do("skip")
    assert seen(table, "right")["stacks"]["a"]["at"] == [0, 5]
    assert seen(table.do("skip"), "right")["stacks"]["a"]["at"] == [1, 1]


@pytest.mark.rule("view.secret")
def test_no_bonus_from_neighbours_gives_the_placement_away():
    left = army(stack("a", (0, 5)), stack("c", (0, 1)), hero={"subskills": ["All for One"]})
    table = Table(left, [stack("b", (12, 5))], tactics=True).do("place", "c", to=[1, 5]).do("skip")
    assert (table["a"]["stats"]["defence"], seen(table, "right")["stacks"]["a"]["stats"]["defence"]) == (2 * 2, 2)


@pytest.mark.rule("view.secret")
def test_a_view_has_no_dice_and_a_sample_has_its_own():
    table = Table(
        [stack("a", (4, 5), damage=[1, 100_000], initiative=9)], [stack("b", (5, 5), hp=10**6)], dice={"roll": "random"}
    )
    view, attack = table.battle.view("left"), oldensim.Action("attack", target="b")
    assert "draws" not in view.to_json()
    assert view.sample(5).apply(attack) == view.sample(5).apply(attack) != view.sample(6).apply(attack)
    assert table.battle.draws == 0


@pytest.mark.rule("view.pools")
def test_the_enemys_focus_and_mana_are_what_the_log_adds_up_to():
    table = facing({"focus": 10, "hero": mage(knowledge=5, mana=20, spells={"Haste": 1})})
    assert (seen(table)["focus"]["right"], seen(table)["mana"]["right"]) == (0, 50)
    table.cast("Haste", "c").attack("a", "b")
    assert (seen(table)["focus"]["right"], seen(table)["mana"]["right"]) == (2 + 1, 50 - 8)
    assert (seen(table, "right")["focus"]["right"], seen(table, "right")["mana"]["right"]) == (10 + 3, 20 - 8)


@pytest.mark.rule("view.public", "luck.chance", "morale.chance")
def test_a_stacks_chances_are_public():
    table = Table([stack("a", (0, 5), initiative=9)], [stack("b", (12, 5), luck=3, morale=-2)])
    assert seen(table)["stacks"]["b"]["chances"] == {"luck": 0.24, "morale": 0.08}
