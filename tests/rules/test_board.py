"""The board, where armies start on it, and its obstacles."""

from collections import Counter

import pytest
from rules.scenery import HEXES, bystander, offered, walking_distances
from table import Table, stack

from oldensim import Action, BadInput, IllegalAction

ROWS = {
    1: [5],
    2: [2, 8],
    3: [2, 5, 8],
    4: [1, 3, 7, 9],
    5: [1, 3, 5, 7, 9],
    6: [1, 2, 3, 7, 8, 9],
    7: [1, 2, 3, 5, 7, 8, 9],
}
CENTRE = {(4, 2), (7, 2), (3, 5), (6, 5), (9, 5), (4, 8), (7, 8)}


def unplaced(prefix, size):
    return [{"id": f"{prefix}{slot}", "count": 1} for slot in range(size)]


def hexes_of(table, prefix, size):
    return [tuple(table[f"{prefix}{slot}"]["at"]) for slot in range(size)]


def destinations(table):
    return {action.to for action in offered(table, "move")}


@pytest.mark.rule("board.shape")
def test_the_board_has_137_hexes_in_rows_of_12_and_13():
    table = Table([stack("a", (0, 0), speed=30)], [bystander(at=(11, 10))])
    seen = destinations(table) | {(0, 0), (11, 10)}
    assert len(seen) == 137
    assert seen == set(HEXES)


@pytest.mark.rule("board.shape")
@pytest.mark.parametrize(
    ("at", "neighbours"),
    [
        ((4, 4), {(3, 4), (5, 4), (4, 3), (5, 3), (4, 5), (5, 5)}),
        ((4, 5), {(3, 5), (5, 5), (3, 4), (4, 4), (3, 6), (4, 6)}),
        ((0, 0), {(1, 0), (0, 1), (1, 1)}),
        ((0, 5), {(1, 5), (0, 4), (0, 6)}),
        ((12, 5), {(11, 5), (11, 4), (11, 6)}),
        ((11, 4), {(10, 4), (11, 3), (12, 3), (11, 5), (12, 5)}),
    ],
)
def test_even_rows_sit_half_a_hex_to_the_right(at, neighbours):
    assert destinations(Table([stack("a", at)], [bystander()])) == neighbours


@pytest.mark.rule("board.shape")
def test_a_step_from_any_hex_reaches_its_neighbours_and_never_wraps_round_an_edge():
    for at in HEXES:
        far = (0, 0) if at[1] > 5 else (0, 10)
        table = Table([stack("a", at)], [bystander(at=far)])
        assert destinations(table) == {spot for spot, steps in walking_distances(at).items() if steps == 1}, at


@pytest.mark.rule("board.shape")
@pytest.mark.parametrize("to", [(12, 0), (12, 4), (13, 5), (-1, 5), (5, 11), (5, -1)])
def test_no_stack_moves_off_the_board(to):
    table = Table([stack("a", (11, 5), speed=30)], [bystander()])
    with pytest.raises(IllegalAction, match="off the board"):
        table.battle.apply(Action("move", to=to))


@pytest.mark.rule("board.deployment")
@pytest.mark.parametrize("size", ROWS)
def test_stacks_start_in_the_outer_column_on_rows_set_by_their_number(size):
    table = Table(unplaced("a", size), unplaced("b", 8 - size))
    assert hexes_of(table, "a", size) == [(0, row) for row in ROWS[size]]
    assert hexes_of(table, "b", 8 - size) == [(12 if row % 2 else 11, row) for row in ROWS[8 - size]]
    table.do("move", "a0", to=(1, ROWS[size][0]))
    assert table["a0"]["at"] == [1, ROWS[size][0]]


@pytest.mark.rule("board.deployment")
def test_an_army_has_at_most_seven_stacks():
    with pytest.raises(BadInput, match="at most 7"):
        Table(unplaced("a", 8), unplaced("b", 1))


@pytest.mark.rule("board.deployment")
def test_even_the_largest_creature_takes_one_hex():
    table = Table([stack("a", (0, 0), speed=30, initiative=99)], [stack("b", (6, 5), 500, "Cave Dragon")])
    assert set(HEXES) - destinations(table) == {(0, 0), (6, 5)}


@pytest.mark.rule("board.obstacles")
@pytest.mark.parametrize("creature", [None, "Griffin", "Infiltrator"])
def test_nothing_ends_a_move_on_an_obstacle(creature):
    table = Table([stack("a", (4, 5), 1, creature, speed=3)], [bystander()], obstacles=[[5, 5]])
    assert (5, 5) not in destinations(table)
    with pytest.raises(IllegalAction, match="taken"):
        table.do("move", to=(5, 5))


@pytest.mark.rule("board.obstacles")
def test_a_wall_of_obstacles_keeps_a_walker_on_its_side():
    table = Table([stack("a", (0, 5), speed=30)], [bystander()], obstacles=[[3, row] for row in range(11)])
    assert destinations(table) == {spot for spot in HEXES if spot[0] < 3} - {(0, 5)}


@pytest.mark.rule("board.obstacles")
def test_an_arena_draws_one_layout_by_weight():
    layouts = [{"weight": 6}, {"weight": 3, "obstacles": [[1, 5]]}, {"weight": 1, "obstacles": [[0, 4], [0, 6]]}]
    pack = {"arenas": {"yard": {"left": [[[0, 5]]], "right": [[[12, 5]]], "layouts": layouts}}}
    blocked = Counter()
    for seed in range(300):
        table = Table(unplaced("a", 1), unplaced("b", 1), pack=pack, arena="yard", seed=seed)
        blocked[frozenset({(1, 5), (0, 4), (0, 6)} - destinations(table))] += 1
    expected = {frozenset(): 180, frozenset({(1, 5)}): 90, frozenset({(0, 4), (0, 6)}): 30}
    assert blocked.keys() == expected.keys()
    for layout, mean in expected.items():
        assert abs(blocked[layout] - mean) < 3 * (mean * (1 - mean / 300)) ** 0.5  # three deviations


@pytest.mark.rule("board.guarded")
@pytest.mark.parametrize("size", ROWS)
def test_at_a_guarded_object_the_attacker_starts_in_the_centre_and_the_guards_on_the_rim(size):
    table = Table(unplaced("a", size), unplaced("b", size), arena="guarded")
    attackers, guards = set(hexes_of(table, "a", size)), set(hexes_of(table, "b", size))
    assert len(attackers) == len(guards) == size
    assert attackers <= CENTRE
    assert all(row in (0, 10) or column in (0, 12 if row % 2 else 11) for column, row in guards)


@pytest.mark.rule("board.guarded", "board.tactics")
def test_at_a_guarded_object_only_the_attacker_places_and_only_on_the_central_hexes():
    table = Table(unplaced("a", 1), unplaced("b", 2), arena="guarded", tactics=True)
    assert {action.to for action in offered(table, "place")} == CENTRE - {(6, 5)}
    table.do("place", "a0", to=(4, 2)).do("skip")
    assert (table.battle.round, table["a0"]["at"]) == (1, [4, 2])
