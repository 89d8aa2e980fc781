"""Area strikes: the sweep in every direction, the order of a wave, and stats that change within it."""

import pytest
from rules.scenery import WAYS, breed, bystander, step
from rules.sparring import ABOVE, BELOW, FRONT, HOME, column, dummy, guard, striker, under
from table import Table, army, mage

PHOENIXES = pytest.mark.parametrize("creature", ["Phoenix", "Flaming Phoenix", "Energy Phoenix"])
POSTS = pytest.mark.parametrize("post", [(6, 4), (6, 5)])
EACH_WAY = pytest.mark.parametrize("way", WAYS)
ALL_FOR_ONE = {"subskills": ["All for One"]}


def surrounded(creature, post, way, *, hero=None, target=None, **keys):
    """A Phoenix with b on one side, an enemy and a friend on the flanks, and enemies where no sweep should reach."""
    main = step(post, way)
    left = army(striker(at=post, creature=creature, **keys), dummy("friend", step(post, way - 1)), hero=hero)
    right = [
        dummy(at=main, **target or {}),
        dummy("flank", step(post, way + 1)),
        *[dummy(f"around{turn}", step(post, way + turn)) for turn in (2, 3, 4)],
        *[dummy(f"beyond{turn}", step(main, way + turn)) for turn in (-1, 1)],
    ]
    return Table(left, right)


def swept(cause, amount=100):
    """The flank that is above an attack to the right comes first."""
    return [(cause, id, amount) for id in ("flank", "b", "friend")]


@pytest.mark.rule("area.sweep", "area.order")
@PHOENIXES
@POSTS
@EACH_WAY
def test_a_phoenixs_attack_sweeps_the_target_and_both_flanks(creature, post, way):
    table = surrounded(creature, post, way).attack("b")
    assert table.hits == swept("strike")
    assert column(table, "main") == [False, True, False]


@pytest.mark.rule("area.sweep", "area.order")
@PHOENIXES
@POSTS
@EACH_WAY
def test_a_phoenixs_counter_sweeps(creature, post, way):
    table = surrounded(creature, post, way, target={"initiative": 40}).attack("a", "b")
    assert table.hits == [("strike", "a", 10), *swept("counter")]
    assert column(table, "main")[1:] == [False, True, False]


@pytest.mark.rule("area.sweep", "area.order")
@PHOENIXES
@POSTS
@EACH_WAY
def test_a_phoenixs_extra_strike_sweeps(creature, post, way):
    table = surrounded(creature, post, way, has=[under("Hksmilla's Rampage")]).attack("b")
    assert table.hits == swept("strike", 110) + swept("extra", 110)
    assert column(table, "main") == [False, True, False] * 2


@pytest.mark.rule("area.sweep", "area.order")
@PHOENIXES
@POSTS
@EACH_WAY
def test_a_phoenixs_overwatch_sweeps_round_the_hex_being_left(creature, post, way):
    table = surrounded(creature, post, way, hero={"subskills": ["Overwatch"]}, target={"initiative": 9})
    table.do("wait", "a").do("move", "b", to=step(post, way, 2))
    assert table.hits == swept("overwatch")
    assert column(table, "main") == [False, True, False]


@pytest.mark.rule("area.sweep")
def test_a_sweep_faces_from_the_hex_where_the_flight_ends():
    right = [dummy(), dummy("near", ABOVE), dummy("far", (5, 4))]
    table = Table([striker(at=(0, 5), creature="Phoenix")], right).attack("b", origin=(6, 5))
    assert column(table, "target") == ["b", "far"]


@pytest.mark.rule("area.sweep")
@pytest.mark.parametrize(
    ("post", "way", "flank", "order"),
    [
        ((0, 0), 0, (1, 1), ["b", "flank"]),
        ((5, 10), 0, (6, 9), ["flank", "b"]),
        ((0, 1), 1, (1, 1), ["b", "flank"]),
        ((12, 5), 2, (11, 5), ["flank", "b"]),
    ],
)
def test_a_sweep_at_the_edge_does_not_wrap_round_the_board(post, way, flank, order):
    taken = {post, flank, step(post, way)}
    rim = [spot for spot in [(0, 0), (11, 0), (12, 1), (0, 5), (0, 4), (6, 0)] if spot not in taken]
    right = [dummy(at=step(post, way)), dummy("flank", flank)]
    left = [striker(at=post, creature="Phoenix"), *[dummy(f"rim{at}", spot) for at, spot in enumerate(rim)]]
    assert column(Table(left, right).attack("b"), "target") == order


@pytest.mark.rule("area.sweep")
def test_only_the_main_target_counters_a_sweep():
    right = [guard("first", ABOVE), guard(), guard("last", BELOW)]
    table = Table([striker(creature="Phoenix")], right).attack("b")
    assert column(table, "source") == ["a", "a", "a", "b"]


@pytest.mark.rule("area.sweep")
def test_friendly_fire_is_set_by_the_attack():
    table = Table([striker(creature="Hydra"), dummy("friend", ABOVE)], [dummy(), dummy("last", BELOW)])
    assert column(table.attack("b"), "target") == ["b", "last"]


@pytest.mark.rule("area.order")
@POSTS
@EACH_WAY
def test_a_line_is_hit_from_the_target_outwards(post, way):
    right = [dummy(f"at{gap}", step(post, way, gap)) for gap in (4, 3, 2, 1)]
    table = Table([striker(at=post, creature="Minotaur")], right).ability("Fighting Style: Grand Slam", "at1")
    assert column(table, "target") == ["at1", "at2", "at3"]


@pytest.mark.rule("area.wave")
def test_each_recipient_has_its_own_range_roll_and_barrier():
    right = [dummy("first", ABOVE, defence=20), dummy(has=[under("Carapace")]), dummy("last", BELOW, taken={"all": 1})]
    table = Table([striker(creature="Phoenix", damage=(100, 200))], right, dice={"roll": [0.2, 0.5, 0.9]}).attack("b")
    assert column(table, "range") == [[50, 100], [100, 200], [200, 400]]
    assert column(table, "amount") == [60, 0, 380]


@pytest.mark.rule("area.wave")
def test_a_recipient_killed_by_an_earlier_ones_reaction_is_passed_over_without_a_roll():
    right = [dummy("larva", ABOVE, 1, "Fire Larva", hp=1), dummy(hp=15), dummy("last", BELOW)]
    table = Table([striker(creature="Phoenix")], right).attack("b")
    assert [hit for hit in table.hits if hit[1] != "a"] == [
        ("strike", "larva", 100),
        ("effect", "b", 15),
        ("strike", "last", 100),
    ]
    assert table.battle.draws == 2 * 2
    assert {death["id"]: death["killer"] for death in table.of_type("death")} == {"larva": "a", "b": "larva"}


@pytest.mark.rule("area.wave")
def test_what_comes_into_the_area_during_a_wave_is_not_hit_until_the_next():
    rocks = {"effects": [{"do": "place", "object": "cave_in_obstacle", "area": "ring"}]}
    pack = breed("golem", triggers=[{"on": ["damaged"], "then": rocks}])
    left = [striker(creature="Phoenix", has=[under("Hksmilla's Rampage")])]
    table = Table(left, [dummy(creature="golem")], pack=pack).attack("b")
    assert column(table, "cause") == ["strike", "extra", "extra", "extra"]


@pytest.mark.rule("area.wave")
def test_a_wave_goes_on_after_its_main_target_dies_but_no_extra_strike_follows():
    left = [striker(creature="Phoenix", has=[under("Hksmilla's Rampage")])]
    table = Table(left, [dummy(hp=1), dummy("last", BELOW)]).attack("b")
    assert table.hits == [("strike", "b", 110), ("strike", "last", 110)]


def shoulder_to_shoulder(first_hp=9000, hero=ALL_FOR_ONE):
    """b is beside both of the others, which are not beside each other."""
    right = army(dummy("first", ABOVE, hp=first_hp), dummy(), dummy("last", BELOW), hero=hero)
    return Table([striker(creature="Phoenix", damage=1000)], right)


def defences(table, *ids):
    return [table[id]["stats"]["defence"] for id in ids]


@pytest.mark.rule("area.all_for_one")
def test_all_for_one_gives_two_defence_for_each_own_stack_in_range_the_holder_included():
    table = shoulder_to_shoulder()
    assert defences(table, "first", "b", "last", "a") == [4, 6, 4, 0]
    assert column(table.attack("b"), "amount") == [833, 769, 833]  # 1000 x 20/24, and x 20/26


@pytest.mark.rule("area.all_for_one", "area.wave")
def test_all_for_one_drops_as_soon_as_the_same_sweep_kills_a_neighbour():
    assert column(shoulder_to_shoulder(first_hp=1).attack("b"), "amount") == [833, 833, 833]


@pytest.mark.rule("area.all_for_one")
def test_all_for_one_is_doubled_for_a_hero_with_the_defense_skill():
    table = shoulder_to_shoulder(hero=ALL_FOR_ONE | {"skills": ["Defense"]})
    assert defences(table, "first", "b", "last") == [8, 12, 8]


@pytest.mark.rule("area.all_for_one")
@POSTS
@EACH_WAY
def test_all_for_one_follows_a_neighbour_that_leaves_and_comes_back(post, way):
    table = Table(army(striker(at=step(post, way)), dummy(at=post), hero=ALL_FOR_ONE), [bystander()])
    assert defences(table.do("move", "a", to=step(post, way, 2)), "a", "b") == [2, 2]
    assert defences(table.skip_until("a").do("move", to=step(post, way)), "a", "b") == [4, 4]


@pytest.mark.rule("area.all_for_one")
def test_an_attacker_that_has_left_its_friend_is_countered_without_the_bonus():
    left = army(striker(at=(3, 5)), dummy("friend", (2, 5)), hero=ALL_FOR_ONE)
    assert Table(left, [guard(at=FRONT, damage=110)]).attack("b", origin=HOME).hits[1] == ("counter", "a", 100)


@pytest.mark.rule("area.all_for_one")
def test_all_for_one_counts_a_summon_and_a_revived_stack_but_no_corpse_or_object():
    hero = mage(spells=["Rewind Life", "Mirror Copy"], **ALL_FOR_ONE)
    right = army(dummy("first", ABOVE, hp=1), dummy(), hero=hero, objects=[{"spell": "Crystal Crown", "at": [6, 5]}])
    table = Table([striker()], right).attack("first")
    assert defences(table, "b") == [2]
    assert defences(table.cast("Rewind Life", "first"), "b", "first") == [4, 4]
    table.skip_until("b", round=2).cast("Mirror Copy", "b", at=(5, 6))
    assert defences(table, "b", table.of_type("stack")[0]["id"]) == [6, 4]
