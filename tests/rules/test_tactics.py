"""The tactics phase."""

import pytest
from rules.scenery import HEXES, offered
from table import Table, army, stack

from oldensim import IllegalAction

pytestmark = pytest.mark.rule("board.tactics")


def tactician(rank):
    return {"skills": {"Tactics": rank} if rank else {}}


def two_against_one(**keys):
    return Table([stack("a", (0, 2)), stack("friend", (0, 8))], [stack("b", (12, 5))], tactics=True, **keys)


def places(table, id):
    return {action.to for action in offered(table, "place") if action.stack == id}


@pytest.mark.parametrize(
    ("ranks", "depths"),
    [
        ((0, 0), (2, 2)),
        ((1, 0), (3, 2)),
        ((2, 0), (4, 2)),
        ((3, 0), (5, 2)),
        ((0, 3), (2, 5)),
        ((3, 1), (4, 2)),
        ((2, 3), (2, 3)),
        ((2, 2), (2, 2)),
    ],
)
def test_each_rank_of_tactics_adds_a_column_and_cancels_one_of_the_enemys(ranks, depths):
    table = Table(
        army(stack("a", (0, 5)), hero=tactician(ranks[0])),
        army(stack("b", (12, 5)), hero=tactician(ranks[1])),
        tactics=True,
    )
    assert places(table, "a") == {spot for spot in HEXES if spot[0] < depths[0]} - {(0, 5)}
    table.do("skip")
    assert places(table, "b") == {(x, row) for x, row in HEXES if x >= 12 + row % 2 - depths[1]} - {(12, 5)}


def test_a_hero_with_tactics_places_without_the_scenario_asking_for_it():
    table = Table(army(stack("a", (0, 5)), hero=tactician(1)), [stack("b", (12, 5))])
    table.do("place", "a", to=(2, 0)).do("skip")
    assert (table.battle.round, table["a"]["at"]) == (1, [2, 0])


def test_a_side_decides_and_no_stack_is_active_until_both_have_placed():
    table = two_against_one()
    assert (table.battle.to_act, table.battle.active) == ("left", None)
    table.do("place", "a", to=(1, 0))
    assert (table.battle.to_act, table.battle.active) == ("left", None)
    table.do("skip")
    assert (table.battle.to_act, table.battle.active) == ("right", None)
    table.do("skip")
    assert (table.battle.round, table.battle.active) == (1, "a")


def test_placing_ignores_speed_and_costs_no_turn():
    table = two_against_one()
    table.do("place", "a", to=(1, 10)).do("place", "a", to=(1, 0)).do("skip").do("skip")
    assert table["a"]["at"] == [1, 0]
    assert table.position["queue"] == ["a", "b", "friend"]


def test_placing_a_stack_on_a_friend_swaps_them():
    table = two_against_one().do("place", "a", to=(0, 8))
    assert (table["a"]["at"], table["friend"]["at"]) == ([0, 8], [0, 2])


@pytest.mark.parametrize(
    ("id", "to", "reason"),
    [("a", (2, 2), "outside"), ("a", (11, 5), "outside"), ("a", (1, 1), "taken"), ("b", (11, 5), "not one of its")],
)
def test_a_side_places_only_its_own_stacks_on_open_hexes_of_its_zone(id, to, reason):
    table = two_against_one(obstacles=[[1, 1]])
    assert to not in places(table, id)
    with pytest.raises(IllegalAction, match=reason):
        table.do("place", id, to=to)


def test_nothing_but_placing_happens_in_the_phase_and_no_placing_after_it():
    table = two_against_one()
    assert {action.do for action in table.battle.legal_actions()} == {"place", "skip"}
    with pytest.raises(IllegalAction, match="tactics phase"):
        table.do("move", "a", to=(1, 2))
    table.do("skip").do("skip")
    with pytest.raises(IllegalAction, match="tactics phase"):
        table.do("place", "a", to=(1, 2))


def test_ending_the_phase_is_no_skip_for_battlecraft():
    left = army(stack("a", (0, 5), defence=10), hero={"skills": {"Battlecraft": 3}})
    table = Table(left, [stack("b", (12, 5))], tactics=True).do("skip").do("skip")
    assert table["a"]["stats"]["defence"] == 10


def test_bonuses_that_depend_on_neighbours_follow_the_placement():
    left = army(stack("a", (0, 2)), stack("friend", (0, 8)), hero={"subskills": ["All for One"]})
    table = Table(left, [stack("b", (12, 5))], tactics=True)
    table.do("place", "a", to=(1, 8)).do("skip").do("skip")
    assert [table[id]["stats"]["defence"] for id in ("a", "friend")] == [2 * 2, 2 * 2]
