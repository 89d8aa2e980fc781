"""The order of turns, waiting, skipping, and what ends a turn."""

import random

import pytest
from rules.scenery import bystander, charms, ids, offered
from table import Table, army, mage, stack

from oldensim import IllegalAction


def column(x, *names, **stats):
    return [stack(name, (x, row), **stats) for row, name in enumerate(names)]


def play_round(table, waiters=()):
    """Who is active at each decision of this round. The waiters wait once; all else is skipped."""
    order, number = [], table.battle.round
    while table.battle.round == number:
        active = table.battle.active
        table.do("wait" if active in waiters and active not in order else "skip")
        order.append(active)
    return order


@pytest.mark.rule("turn.order")
def test_higher_initiative_acts_first_and_speed_breaks_a_tie():
    table = Table(
        [stack("fast", (0, 0), initiative=3, speed=9), stack("slow", (0, 1), initiative=7, speed=2)],
        [stack("quick", (9, 0), initiative=7, speed=3), stack("keen", (9, 1), initiative=8, speed=1)],
    )
    assert play_round(table) == play_round(table) == ["keen", "quick", "slow", "fast"]


@pytest.mark.rule("turn.order", "turn.ties", "turn.wait")
@pytest.mark.parametrize("seed", range(20))
def test_random_armies_act_in_the_stated_order(seed):
    rng = random.Random(seed)
    names = [f"{side}{slot}" for side in "LR" for slot in range(rng.randint(1, 7))]
    pace = {name: (rng.randint(1, 3), rng.randint(1, 2)) for name in names}
    spots = rng.sample([(x, row) for x in range(12) for row in range(11)], len(names))
    stacks = [stack(n, at, initiative=pace[n][0], speed=pace[n][1]) for n, at in zip(names, spots, strict=True)]
    table = Table(*([each for each in stacks if each["id"][0] == side] for side in "LR"))
    for last in "RLR":  # the side that loses the opening tie
        waiters = [name for name in names if rng.random() < 0.4]
        expected = []
        for left, best in ((list(names), max), (list(waiters), min)):
            while left:
                tied = [name for name in left if pace[name] == best(pace[other] for other in left)]
                chosen = next((name for name in tied if name[0] != last), tied[0])
                expected.append(chosen)
                left.remove(chosen)
                last = chosen[0]
        assert table.position["queue"] == expected[: len(names)]
        assert play_round(table, waiters) == expected


@pytest.mark.rule("turn.ties")
def test_tied_allies_go_by_slot_whatever_their_placement():
    table = Table([stack("first", (0, 9)), stack("second", (5, 0)), stack("third", (0, 4))], [bystander()])
    assert play_round(table) == ["first", "second", "third", "idle"]


@pytest.mark.rule("turn.ties")
def test_tied_enemies_alternate_and_the_defender_opens_even_rounds():
    table = Table(column(0, "a1", "a2", "a3"), column(9, "b1", "b2"))
    assert play_round(table) == ["a1", "b1", "a2", "b2", "a3"]
    assert play_round(table) == ["b1", "a1", "b2", "a2", "a3"]
    assert play_round(table) == ["a1", "b1", "a2", "b2", "a3"]


@pytest.mark.rule("turn.ties")
def test_a_tie_goes_to_the_side_that_did_not_just_act():
    table = Table([stack("lead", (0, 0), initiative=9), stack("a", (0, 1))], [stack("b", (9, 0))])
    assert play_round(table) == ["lead", "b", "a"]


@pytest.mark.rule("turn.resort")
@pytest.mark.parametrize(
    ("target", "change", "rest"),
    [("d", 5, ["d", "b", "c"]), ("b", -5, ["c", "d", "b"]), ("a", -8, ["b", "c", "d"])],
)
def test_stacks_yet_to_act_are_sorted_again_when_initiative_changes(target, change, rest):
    table = Table(
        army(stack("a", (0, 0), initiative=9), stack("d", (0, 1), initiative=3), hero=mage(spells=["pace"])),
        [stack("b", (9, 0), initiative=7), stack("c", (9, 1), initiative=5)],
        pack=charms(pace={"modifiers": [{"add": {"initiative": change}}]}),
    )
    table.cast("pace", target)
    assert play_round(table) == ["a", *rest]


@pytest.mark.rule("turn.resort", "turn.order")
def test_more_initiative_gives_no_second_turn_to_a_stack_that_has_acted():
    table = Table(
        army(stack("a", (0, 0), initiative=9), stack("b", (0, 1), initiative=5), hero=mage(spells=["pace"])),
        [bystander()],
        pack=charms(pace={"modifiers": [{"add": {"initiative": 20}}]}),
    )
    table.do("skip", "a").cast("pace", "a")
    assert play_round(table) == ["b", "idle"]


@pytest.mark.rule("turn.wait")
def test_those_that_waited_act_last_lowest_initiative_first():
    table = Table(
        [stack("a", (0, 0), initiative=9), stack("c", (0, 1), initiative=5)],
        [stack("b", (9, 0), initiative=7), stack("d", (9, 1), initiative=3)],
    )
    assert play_round(table, waiters="abc") == ["a", "b", "c", "d", "c", "b", "a"]


@pytest.mark.rule("turn.wait")
def test_a_stack_waits_once_a_round():
    table = Table([stack("a", (0, 0))], [bystander()]).do("wait", "a").do("skip", "idle")
    assert offered(table, "wait") == []
    with pytest.raises(IllegalAction, match="already waited"):
        table.do("wait", "a")
    table.do("skip", "a").do("wait", "a")
    assert (table.battle.round, table.position["queue"]) == (2, ["idle", "a"])


@pytest.mark.rule("turn.skip")
def test_skipping_ends_the_turn_and_gives_no_bonus():
    table = Table([stack("a", (4, 5), hp=900, defence=20, initiative=9)], [stack("b", (5, 5), hp=9, damage=100)])
    table.do("skip", "a").attack("a", "b")
    assert table.hits[0] == ("strike", "a", 100 * 20 // 40)


@pytest.mark.rule("turn.skip")
@pytest.mark.parametrize(("rank", "raised"), [(1, 24), (2, 26), (3, 28)])
@pytest.mark.parametrize(("do", "stat"), [("wait", "attack"), ("skip", "defence")])
def test_battlecraft_adds_attack_on_a_wait_and_defence_on_a_skip_for_that_round(rank, raised, do, stat):
    left = army(stack("a", (0, 0), attack=20, defence=20), hero={"skills": {"Battlecraft": rank}})
    table = Table(left, [bystander()]).do(do, "a")
    usual = {"attack": 20, "defence": 20}
    assert {name: table["a"]["stats"][name] for name in usual} == usual | {stat: raised}
    table.skip_until(round=2)
    assert {name: table["a"]["stats"][name] for name in usual} == usual


@pytest.mark.rule("turn.skip")
def test_battlecrafts_attack_serves_the_strike_after_the_wait():
    left = army(stack("a", (4, 5), attack=20, damage=100), hero={"skills": {"Battlecraft": 3}})
    table = Table(left, [bystander(at=(5, 5))]).do("wait").do("skip").attack("idle", "a")
    assert table.hits == [("strike", "idle", 100 * (20 + 28) // 20)]


@pytest.mark.rule("turn.actions")
@pytest.mark.parametrize(
    "action",
    [
        {"do": "move", "to": (1, 5)},
        {"do": "attack", "target": "idle"},
        {"do": "ability", "name": "Inner Glow", "target": "a"},
    ],
)
def test_moving_attacking_or_using_an_ability_ends_the_turn(action):
    table = Table(army(stack("a", (0, 5), 1, "Lightweaver"), focus=18), [bystander()]).do(**action)
    assert (table.battle.round, table.battle.active) == (1, "idle")


@pytest.mark.rule("turn.actions")
def test_a_free_ability_leaves_the_turn_open():
    table = Table(army(stack("a", (0, 5), 1, "Crossbowman"), focus=12), [bystander()])
    table.ability("Fine Bolts").attack("idle", "a")
    assert table.battle.active == "idle"


@pytest.mark.rule("turn.actions")
@pytest.mark.parametrize(("creature", "origin"), [("Swordsman", (6, 5)), ("Graverobber", (5, 5))])
def test_melee_and_long_reach_move_and_strike_in_one_turn(creature, origin):
    table = Table([stack("a", (2, 5), 1, creature)], [bystander(at=(7, 5))]).attack("idle", origin=origin)
    assert table["a"]["at"] == list(origin)
    assert [hit[:2] for hit in table.hits] == [("strike", "idle")]


@pytest.mark.rule("turn.actions")
def test_a_shooter_moves_or_shoots():
    table = Table([stack("a", (0, 5), 1, "Crossbowman")], [bystander(at=(9, 5))])
    assert [action.path for action in offered(table, "attack")] == [()]
    with pytest.raises(IllegalAction, match="out of reach"):
        table.attack("idle", origin=(1, 5))


def reaver_among(*enemies):
    return Table([stack("a", (4, 5), 50, "Maniacal Reaver")], [*enemies, bystander()])


@pytest.mark.rule("turn.glee")
def test_glee_gives_one_extra_action_in_each_round():
    table = reaver_among(*column(3, "one", "two", "three", "four"))
    table.attack("four", "a").attack("three", "a")
    assert table.battle.active != "a"
    table.skip_until("a", round=2).attack("two", "a").attack("one", "a")
    assert (table.battle.round, table.battle.active) == (2, "idle")


@pytest.mark.rule("turn.glee")
def test_glee_needs_the_whole_stack_to_fall():
    table = reaver_among(stack("many", (5, 5), 9000, damage=0)).attack("many", "a")
    assert 0 < table["many"]["count"] < 9000
    assert table.battle.active == "many"


@pytest.mark.rule("turn.glee")
def test_a_kill_by_counter_neither_triggers_glee_nor_uses_it_up():
    table = reaver_among(stack("rash", (3, 5), initiative=30), stack("prey", (5, 5)), stack("tough", (4, 4), hp=9000))
    table.attack("a", "rash")
    assert (table["rash"]["count"], ids(table, "extra_action")) == (0, [])
    table.attack("prey", "a").attack("tough", "a")
    assert table.battle.active == "tough"


@pytest.mark.rule("turn.glee")
def test_a_kill_by_the_hero_on_the_stacks_turn_is_not_the_stacks():
    left = army(stack("a", (4, 5), 50, "Maniacal Reaver"), hero=mage(spells=["Lightning Bolt"]))
    table = Table(left, [stack("prey", (9, 5)), bystander()]).cast("Lightning Bolt", "prey")
    table.do("move", "a", to=(5, 5))
    assert (table["prey"]["count"], table.battle.active) == (0, "idle")


@pytest.mark.rule("turn.glee", "turn.wait")
def test_waiting_on_an_extra_action_queues_the_stack_once_and_keeps_the_action():
    table = reaver_among(stack("prey", (5, 5))).attack("prey", "a").do("wait", "a")
    assert table.position["queue"] == ["idle", "a"]
    table.do("skip", "idle").do("move", "a", to=(5, 5))
    assert table.battle.round == 2


@pytest.mark.rule("turn.lost")
def test_a_lost_turn_passes_with_no_action_and_is_no_skip():
    table = Table(
        army(stack("a", (0, 0), initiative=9), bystander(), hero=mage(spells=["sleep"])),
        army(stack("b", (9, 0), defence=10), hero={"skills": {"Battlecraft": 3}}),
        pack=charms(1, sleep={"modifiers": [{"flags": ["loses_turn"]}]}),
    )
    table.cast("sleep", "b").do("skip", "a")
    assert (ids(table, "lost_turn"), table.battle.active) == (["b"], "idle")
    assert table["b"]["stats"]["defence"] == 10
    table.do("skip")
    assert play_round(table) == ["a", "b", "idle"]


@pytest.mark.rule("turn.newcomers")
def test_a_summoned_stack_acts_in_the_round_in_which_it_arrives():
    table = Table(army(stack("a", (4, 5), 5, "Graverobber", initiative=2), focus=12), [bystander()])
    (bones,) = ids(table.ability("Dig Up Bones", at=(5, 5)), "stack")
    assert play_round(table) == ["a", bones, "idle"]


@pytest.mark.rule("turn.newcomers")
@pytest.mark.parametrize(
    ("initiative", "before", "rest"),
    [(9, "skip", ["idle"]), (9, "wait", ["idle", "fallen"]), (2, None, ["fallen", "idle"])],
)
def test_a_revived_stack_acts_only_if_it_had_not_yet_done_so(initiative, before, rest):
    healer = stack("healer", (0, 0), initiative=5)
    table = Table(
        army(stack("fallen", (4, 5), initiative=initiative), healer, hero=mage(spells=["Rewind Life"])),
        [stack("killer", (5, 5), initiative=7), bystander()],
    )
    if before:
        table.do(before, "fallen")
    table.attack("fallen", "killer").cast("Rewind Life", "fallen").do("skip", "healer")
    assert play_round(table) == rest
