"""The starter pack is whole."""

from collections import Counter
from importlib.resources import files
from tomllib import loads

import pytest

from oldensim.content.packs import TABLES, check_links, parse_pack, starter, to_data, used_by

PACK = starter()

CHOSEN_BY_PLAYERS = ("creatures", "spells", "skills", "subskills", "artifacts", "artifact_sets", "arenas")
FIELD = {(column, row) for row in range(11) for column in range(12 + row % 2)}


def test_links_resolve():
    check_links(PACK, "starter")


def test_no_file_replaces_a_row_of_another():
    paths = [path for path in (files("oldensim.content") / "starter").iterdir() if path.name.endswith(".toml")]
    packs = [loads(path.read_text(encoding="utf-8")) for path in paths]
    rows = Counter((table, key) for pack in packs for table in pack for key in pack[table])
    assert [row for row, count in rows.items() if count > 1] == []


@pytest.mark.parametrize("table", TABLES)
def test_rows_survive_a_round_trip(table):
    rows = getattr(PACK, table)
    assert getattr(parse_pack({table: to_data(rows)}, "round trip"), table) == rows


def test_no_row_is_unused():
    roots = [(table, key) for table in CHOSEN_BY_PLAYERS for key in getattr(PACK, table)]
    used = used_by(PACK, [*roots, ("passives", "hero")])
    assert [key for table in TABLES for key in getattr(PACK, table) if key not in getattr(used, table)] == []


def test_what_players_see_is_named_in_both_languages():
    counters = {key for creature in PACK.creatures.values() for key in creature.counters}
    traits = {key for creature in PACK.creatures.values() for key in creature.passives + creature.hero_passives}
    rows = [row for table in (*CHOSEN_BY_PLAYERS, "objects") for row in getattr(PACK, table).values()]
    rows += [ability for ability in PACK.abilities.values() if ability.id not in counters]
    rows += [status for status in PACK.statuses.values() if not status.hidden]
    rows += [PACK.passives[key] for key in traits - {"dormant"}]
    assert [row.id for row in rows if not (row.names.get("en") and row.names.get("zh"))] == []


@pytest.mark.parametrize("arena", PACK.arenas.values(), ids=PACK.arenas)
def test_armies_of_any_size_start_apart_on_the_field(arena):
    for side in (arena.left, arena.right):
        assert [len(set(hexes) & FIELD) for hexes in side] == [1, 2, 3, 4, 5, 6, 7]
    assert set().union(*arena.left).isdisjoint(set().union(*arena.right))


@pytest.mark.parametrize("layout", PACK.arenas["rocky"].layouts)
def test_obstacles_spare_the_edges_and_cut_nothing_off(layout):
    assert all(2 <= column <= 9 and (column, row) in FIELD for column, row in layout.obstacles)
    unreached = FIELD - set(layout.obstacles)
    pending = [unreached.pop()]
    while pending:
        column, row = pending.pop()
        left = column - row % 2
        near = {(column - 1, row), (column + 1, row)} | {(left + x, row + y) for x in (0, 1) for y in (-1, 1)}
        pending += near & unreached
        unreached -= near
    assert not unreached
