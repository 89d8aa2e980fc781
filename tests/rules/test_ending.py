"""Victory, draws, retreat and the round limit."""

import pytest
from rules.scenery import bystander, trap
from table import Table, army, mage, stack

from oldensim import IllegalAction


def retreats(table):
    return {action.do for action in table.battle.legal_actions()} & {"flee", "surrender"}


def parley(retreat=True, hero=True, enemy_hero=True):
    stacks = stack("a", (0, 0), 10, "Swordsman", state={"lost": 5}), stack("b", (0, 1), 3, "Crossbowman")
    left = army(*stacks, hero=mage(spells=["Haste"]) if hero else None, retreat=retreat, focus=6)
    return Table(left, army(bystander(), hero={} if enemy_hero else None))


@pytest.mark.rule("end.victory")
def test_a_side_wins_when_the_enemy_has_no_living_stack():
    table = Table([stack("a", (4, 5), hp=9, initiative=9)], [stack("one", (5, 5)), stack("two", (3, 5))])
    assert table.attack("one").battle.outcome is None
    table.skip_until("a").attack("two")
    assert (table.battle.outcome, table.battle.active, table.battle.to_act) == ("left", None, None)
    assert table.events[-1] == {"type": "end", "outcome": "left"}


@pytest.mark.rule("end.victory")
def test_nothing_is_legal_after_the_end():
    table = Table([stack("a", (4, 5))], [stack("b", (5, 5))]).attack("b")
    assert len(table.battle.legal_actions()) == 0
    with pytest.raises(IllegalAction, match="over"):
        table.do("skip")


@pytest.mark.rule("end.victory")
@pytest.mark.parametrize("action", [{"do": "attack", "target": "b"}, {"do": "move", "to": (3, 5)}])
def test_a_side_loses_on_its_own_turn_to_a_counter_or_a_trap(action):
    table = Table([stack("a", (4, 5))], army(stack("b", (5, 5), hp=9), traps=[trap("Firewall", (3, 5))]))
    assert table.do(**action).battle.outcome == "right"


@pytest.mark.rule("end.victory")
def test_a_side_loses_when_its_last_stack_dies_as_its_turn_opens():
    stung = stack("b", (9, 5), state={"statuses": [{"status": "druid_bees"}]})
    assert Table([stack("a", (0, 0))], [stung]).do("skip", "a").battle.outcome == "left"


@pytest.mark.rule("end.edge_cases")
def test_both_sides_falling_in_one_action_is_a_draw():
    table = Table(army(stack("a", (0, 0)), hero=mage(spells=["Armageddon"])), [stack("b", (9, 5))])
    assert table.cast("Armageddon").battle.outcome == "draw"


@pytest.mark.rule("end.edge_cases")
def test_a_summon_alone_keeps_its_side_in_the_battle_until_it_vanishes():
    left = army(stack("a", (4, 5), initiative=9), hero=mage(spells=["Mirror Copy"]))
    table = Table(left, [stack("b", (5, 5), initiative=20)]).do("wait", "b").cast("Mirror Copy", "a", at=(3, 5))
    copy = table.of_type("stack")[0]["id"]
    table.do("skip", "a").do("wait", copy).do("skip", copy)
    assert table.battle.outcome is None
    table.attack("a", "b")
    assert [event["type"] for event in table.events if event["type"] in ("round", "end")] == ["round", "end"]
    assert table.battle.outcome == "right"


@pytest.mark.rule("end.edge_cases")
def test_a_summon_alone_can_win():
    left = [stack("a", (4, 5)), stack("summon", (6, 5), state={"summoned": True})]
    table = Table(left, [stack("b", (5, 5), initiative=9)]).attack("a", "b").attack("b", "summon")
    assert table.battle.outcome == "left"


@pytest.mark.rule("end.edge_cases")
def test_a_heart_does_not_keep_its_side_in_the_battle():
    table = Table([stack("a", (4, 5), 1, "Flaming Phoenix")], [stack("b", (5, 5), damage=9000, initiative=99)])
    assert table.attack("a").battle.outcome == "right"


@pytest.mark.rule("end.edge_cases")
def test_an_egg_does_not_keep_its_side_in_the_battle():
    left = army(stack("a", (4, 5), 1, "Hornet"), hero={"skills": {"Summon Swarm": 1}}, focus=6)
    table = Table(left, [stack("b", (5, 5), damage=900)]).do("hero", name="Basic Summon Swarm", at=(0, 0))
    assert table.do("skip").attack("a").battle.outcome == "right"


@pytest.mark.rule("end.retreat")
def test_fleeing_gives_the_enemy_the_battle():
    assert parley().do("flee").battle.outcome == "right"


@pytest.mark.rule("end.retreat")
def test_surrender_costs_the_gold_value_of_the_living_army():
    table = parley().do("surrender")
    assert (table.battle.outcome, table.of_type("surrender")[0]["gold"]) == ("right", 10 * 85 + 3 * 95)


@pytest.mark.rule("end.retreat")
@pytest.mark.parametrize(("lacking", "allowed"), [("enemy_hero", {"flee"}), ("hero", set()), ("retreat", set())])
def test_retreat_needs_a_hero_and_the_scenarios_leave_and_surrender_an_enemy_hero(lacking, allowed):
    table = parley(**{lacking: False})
    assert retreats(table) == allowed
    with pytest.raises(IllegalAction, match="surrender"):
        table.do("surrender")


@pytest.mark.rule("end.retreat")
def test_a_hero_retreats_only_on_its_own_turn():
    assert retreats(parley().skip_until("idle")) == set()


@pytest.mark.rule("end.retreat")
def test_after_casting_a_hero_cannot_retreat_until_the_enemy_has_acted():
    table = parley().cast("Haste", "a")
    with pytest.raises(IllegalAction, match="no spell since"):
        table.do("flee")
    assert retreats(table.do("skip", "a")) == set()
    assert retreats(table.do("skip", "b").do("skip", "idle")) == {"flee", "surrender"}


@pytest.mark.rule("end.retreat")
def test_heroic_strike_is_no_spell_and_does_not_bar_retreat():
    assert retreats(parley().do("hero", name="Heroic Strike", target="idle")) == {"flee", "surrender"}


@pytest.mark.rule("end.limit")
@pytest.mark.parametrize("limit", [1, 4])
def test_a_battle_is_truncated_when_its_last_round_is_over(limit):
    table = Table([stack("a", (0, 0))], [bystander()], round_limit=limit).skip_until("idle", round=limit)
    assert table.battle.outcome is None
    assert (table.do("skip").battle.outcome, table.battle.round) == ("truncated", limit)


@pytest.mark.rule("end.limit", "end.victory")
def test_a_kill_with_the_last_action_of_the_last_round_wins():
    table = Table([stack("a", (4, 5))], [bystander(at=(5, 5))], round_limit=1)
    assert table.do("skip").attack("a", "idle").battle.outcome == "right"


@pytest.mark.rule("end.limit", "turn.lost")
def test_a_battle_in_which_nobody_can_act_is_truncated():
    pack = {"statuses": {"sleep": {"modifiers": [{"flags": ["loses_turn"]}]}}}
    asleep = {"statuses": [{"status": "sleep"}]}
    table = Table([stack("a", (0, 0), state=asleep)], [stack("b", (9, 5), state=asleep)], pack=pack)
    assert table.battle.outcome == "truncated"
