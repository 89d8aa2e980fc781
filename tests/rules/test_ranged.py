"""Long Reach and shots."""

import pytest
from rules.scenery import WAYS, bystander, offered, step, walking_distances
from rules.sparring import ABOVE, FRONT, HOME, column, dummy, guard, striker
from table import Table, army

from oldensim.errors import IllegalAction

POSTS = pytest.mark.parametrize("post", [(6, 4), (6, 5)])


def archer(at=HOME, creature="Crossbowman", **keys):
    return striker("a", at, 1, creature, **keys)


@pytest.mark.rule("attack.reach")
@POSTS
def test_long_reach_hits_all_twelve_hexes_two_away_and_draws_no_counter(post):
    ring = [spot for spot, gap in walking_distances(post).items() if gap == 2]
    assert len(ring) == 12
    for spot in ring:
        table = Table([archer(post, "Graverobber", speed=0)], [guard(at=spot)]).attack("b")
        assert (table.hits, table["b"]["counters"]) == ([("strike", "b", 100)], 1)


@pytest.mark.rule("attack.reach")
@POSTS
@pytest.mark.parametrize("way", WAYS)
def test_long_reach_does_not_hit_three_away(post, way):
    table = Table([archer(post, "Graverobber", speed=0)], [guard(at=step(post, way, 3))])
    assert offered(table, "attack") == []
    with pytest.raises(IllegalAction, match="out of reach"):
        table.attack("b")


@pytest.mark.rule("attack.reach")
def test_beside_its_target_a_long_reach_stack_fights_in_melee_at_full_strength_and_is_countered():
    right = [guard(taken={"range_attack": -0.5})]
    assert Table([archer(creature="Graverobber")], right).attack("b").hits == [
        ("strike", "b", 100),
        ("counter", "a", 10),
    ]
    assert Table([archer(creature="Graverobber")], right).attack("b", origin=(3, 5)).hits == [("strike", "b", 50)]


@pytest.mark.rule("attack.reach")
def test_long_reach_passes_over_an_adjacent_enemy_and_is_not_parried():
    table = Table([archer(creature="Graverobber")], [guard("screen"), guard(at=(6, 5), creature="Faun")])
    assert table.attack("b").hits == [("strike", "b", 100)]


@pytest.mark.rule("attack.shots")
def test_a_shooter_reaches_across_the_board_and_draws_no_counter():
    for spot in [(2, 0), (11, 0), (12, 5), (0, 10), (11, 10)]:
        assert column(Table([archer((0, 0))], [guard(at=spot)]).attack("b"), "cause") == ["strike"]


@pytest.mark.rule("attack.shots")
def test_a_shooter_never_runs_out_of_shots():
    table = Table([archer()], [dummy(at=(7, 5))])
    for _ in range(60):
        table.attack("b", "a").do("skip", "b")
    assert table["b"]["hp"] == 9000 - 60 * 100


@pytest.mark.rule("attack.shots")
@POSTS
@pytest.mark.parametrize("way", WAYS)
def test_an_adjacent_enemy_blocks_shots_unless_the_shooter_is_nimble(post, way):
    right = [dummy("near", step(post, way)), dummy(at=step(post, way + 3, 4))]
    with pytest.raises(IllegalAction, match="cannot shoot"):
        Table([archer(post, speed=0)], right).attack("b")
    assert Table([archer(post, "Concubus")], right).attack("b").hits == [("strike", "b", 100)]


@pytest.mark.rule("attack.shots")
def test_a_friend_an_object_or_a_corpse_blocks_no_shot():
    left = [striker("killer", (5, 4), initiative=40), archer()]
    right = army(dummy("near", ABOVE, hp=1), dummy(at=(8, 5)), objects=[{"spell": "Crystal Crown", "at": list(FRONT)}])
    table = Table([*left, dummy("friend", (3, 5))], right).attack("near", "killer")
    assert table.attack("b", "a").hits == [("strike", "b", 100)]


@pytest.mark.rule("attack.shots")
def test_a_shooters_melee_blows_and_counters_deal_half():
    table = Table([archer()], [guard(creature="Crossbowman", damage=40)]).attack("b")
    assert table.hits == [("strike", "b", 50), ("counter", "a", 20)]


@pytest.mark.rule("attack.shots")
def test_a_duelists_melee_blows_and_counters_deal_in_full():
    right = [guard(creature="Bewitcher", damage=40, taken={"shoot_attack": -0.9})]
    table = Table([archer((3, 5), "Bewitcher")], right).attack("b", origin=HOME)
    assert table.hits == [("strike", "b", 100), ("counter", "a", 40)]


@pytest.mark.rule("attack.counter", "attack.shots")
def test_only_a_stack_whose_counter_is_a_shot_answers_a_shot():
    pack = {"creatures": {"queen": {"attacks": ["shot"], "counters": ["shot", "weak_counter"]}}}
    right = [guard(at=(10, 5), creature="queen", damage=50)]  # 6 hexes away
    assert Table([archer()], right, pack=pack).attack("b").hits == [("strike", "b", 80), ("counter", "a", 40)]
    blocked = Table([archer(), dummy("near", (9, 5))], right, pack=pack)
    assert blocked.attack("b").hits == [("strike", "b", 80)]


@pytest.mark.rule("attack.falloff")
@pytest.mark.parametrize(
    ("gap", "percent"), [(2, 0), (3, 0), (4, 0), (5, 10), (6, 20), (7, 30), (8, 40), (9, 50), (10, 50), (12, 50)]
)
@pytest.mark.parametrize(("creature", "sign"), [("Crossbowman", -1), ("Medusa", 0), ("Arbitrator", 1)])
def test_each_hex_beyond_four_changes_a_shot_by_a_tenth_up_to_half(creature, sign, gap, percent):
    table = Table([archer((0, 5), creature)], [dummy(at=(gap, 5))]).attack("b")
    assert table.hits == [("strike", "b", 100 + sign * percent)]


@pytest.mark.rule("attack.falloff")
@pytest.mark.parametrize("post", [(2, 2), (9, 7)])
def test_the_range_of_a_shot_is_counted_in_hexes_in_any_direction(post):
    for spot, gap in list(walking_distances(post).items())[7::5]:
        table = Table([archer(post)], [dummy(at=spot)]).attack("b")
        assert table.hits == [("strike", "b", 100 - 10 * min(max(gap - 4, 0), 5))]


@pytest.mark.rule("attack.falloff")
def test_each_target_of_a_split_shot_has_its_own_range():
    table = Table([archer((0, 5), "Onyx Dancer")], [dummy(at=(4, 5)), dummy("far", (8, 5))])
    table.ability("Fighting Style: Bouncing Glaives", targets=["b", "far"])
    assert table.hits == [("strike", "b", 50), ("strike", "far", 50 * 0.6)]


@pytest.mark.rule("attack.sight")
def test_stacks_obstacles_and_objects_in_the_way_do_not_weaken_a_shot():
    left = army(archer((0, 5)), dummy("friend", (1, 5)), objects=[{"spell": "Crystal Crown", "at": [4, 5]}])
    right = [dummy("screen", (2, 5)), dummy(at=(5, 5)), bystander()]
    assert Table(left, right, obstacles=[[3, 5]]).attack("b").hits == [("strike", "b", 90)]  # for 5 hexes alone
