"""Overwatch, and its place among the steps of a walk."""

import pytest
from rules.scenery import WAYS, breed, bystander, charms, step, trap
from table import Table, army, mage, stack

OVERWATCH = {"subskills": ["Overwatch"]}
SENTRY = breed("sentry", modifiers=[{"add": {"overwatch": 1}}])


def watcher(id, at, damage=10, count=1, creature=None, **stats):
    return stack(id, at, count, creature, **{"damage": damage, "initiative": 20, "hp": 100} | stats)


def runner(at, creature=None, id="b", **stats):
    return stack(id, at, 1, creature, **{"hp": 900, "speed": 5, "defence": 0, "initiative": 5} | stats)


def on_watch(watchers, enemies, **left):
    """The watchers have waited."""
    table = Table(army(*watchers, **{"hero": OVERWATCH} | left), [*enemies, bystander()], pack=SENTRY)
    for _ in watchers:
        table.do("wait")
    return table


@pytest.mark.rule("move.overwatch")
@pytest.mark.parametrize("post", [(6, 4), (6, 5)])
@pytest.mark.parametrize("way", WAYS)
def test_a_waiting_stack_strikes_an_enemy_that_leaves_a_hex_beside_it(post, way):
    table = on_watch([watcher("a", post)], [runner(step(post, way))]).do("move", "b", to=step(post, way, 2))
    assert table.hits == [("overwatch", "b", 10)]
    assert table["b"]["at"] == list(step(post, way, 2))


@pytest.mark.rule("move.overwatch")
def test_coming_up_to_a_watcher_and_striking_it_draws_only_the_counter():
    table = on_watch([watcher("a", (4, 5))], [runner((7, 5))]).attack("a", path=[(6, 5), (5, 5)])
    assert table.hits == [("strike", "a", 1), ("counter", "b", 10)]


@pytest.mark.rule("move.overwatch")
def test_each_hex_left_draws_a_strike_and_no_counter_is_spent_or_made():
    table = on_watch([watcher("a", (4, 5))], [runner((5, 5))])
    table.attack("a", path=[(4, 4), (3, 4), (3, 5)])
    assert table.hits == [("overwatch", "b", 10)] * 3 + [("strike", "a", 1), ("counter", "b", 10)]
    assert table["a"]["overwatch"] == "unlimited"


@pytest.mark.rule("move.overwatch")
def test_every_watcher_beside_the_hex_strikes_until_the_enemy_is_dead():
    watchers = [watcher("one", (4, 5), 10), watcher("two", (4, 4), 20), watcher("three", (4, 6), 30)]
    table = on_watch(watchers, [runner((5, 5), hp=30)]).do("move", to=(6, 5))
    assert table.hits == [("overwatch", "b", 10), ("overwatch", "b", 20)]
    assert table["b"]["at"] == [5, 5]


@pytest.mark.rule("move.overwatch")
@pytest.mark.parametrize(("hero", "do"), [({}, "wait"), (OVERWATCH, "skip")])
def test_overwatch_needs_both_the_subskill_and_a_wait(hero, do):
    table = Table(army(watcher("a", (4, 5)), hero=hero), [runner((5, 5))]).do(do).do("move", "b", to=(6, 5))
    assert table.hits == []


@pytest.mark.rule("move.overwatch")
def test_a_stack_stated_as_waiting_is_on_watch():
    left = army(watcher("a", (4, 5), state={"turn": "waiting"}), hero=OVERWATCH)
    table = Table(left, [runner((5, 5))]).do("move", "b", to=(6, 5))
    assert table.hits == [("overwatch", "b", 10)]


@pytest.mark.rule("move.overwatch")
def test_a_friend_leaves_unharmed():
    table = Table(army(watcher("a", (4, 5)), runner((5, 5)), hero=OVERWATCH), [bystander()])
    assert table.do("wait").do("move", "b", to=(6, 5)).hits == []


@pytest.mark.rule("move.overwatch")
def test_the_watch_ends_when_the_stack_resumes():
    table = Table(army(watcher("a", (4, 5)), hero=OVERWATCH), [runner((5, 5), initiative=30)])
    table.do("wait", "b").do("wait", "a").do("skip", "a").do("move", "b", to=(6, 5))
    assert table.hits == []


@pytest.mark.rule("move.overwatch")
def test_a_stack_that_has_lost_its_turns_does_not_watch():
    table = Table(
        army(watcher("a", (4, 5)), hero=OVERWATCH),
        army(runner((5, 5)), hero=mage(spells=["sleep"])),
        pack=charms(sleep={"modifiers": [{"flags": ["loses_turn"]}]}),
    )
    assert table.do("wait").cast("sleep", "a").do("move", "b", to=(6, 5)).hits == []


@pytest.mark.rule("move.landing")
@pytest.mark.parametrize("creature", ["Griffin", "Infiltrator"])
def test_a_flier_or_blinker_meets_overwatch_only_where_it_starts(creature):
    watchers = [watcher("start", (3, 5), 10), watcher("midway", (5, 4), 20), watcher("end", (9, 5), 30)]
    table = on_watch(watchers, [runner((4, 5), creature)]).do("move", path=[(5, 5), (6, 5), (7, 5), (8, 5)])
    assert table.hits == [("overwatch", "b", 10)]


def gauntlet(spell, hp, start=(6, 5), way=0):
    """A watcher behind the runner, a trap ahead, a second watcher beside the trap, and a target at the far end."""
    middle, end = step(start, way), step(start, way, 2)
    watchers = [
        watcher("behind", step(start, way + 3), 10),
        watcher("beside", step(middle, way + 1), 5, count=5, hp=100),
        watcher("goal", step(start, way, 3), counters=0),
    ]
    table = on_watch(watchers, [runner(start, hp=hp)], traps=[trap(spell, middle)])
    return table.attack("goal", "b", path=[middle, end])


@pytest.mark.rule("move.steps")
@pytest.mark.parametrize("start", [(6, 4), (6, 5)])
@pytest.mark.parametrize("way", WAYS)
def test_each_step_is_overwatch_on_leaving_then_entering_then_the_trap(start, way):
    table = gauntlet("Firewall", 250, start, way)
    story = [event.get("cause", "move") for event in table.events if event["type"] in ("damage", "move")]
    assert story == ["overwatch", "move", "trap", "overwatch", "move", "strike"]
    assert [event["hp"] for event in table.of_type("damage")[:3]] == [240, 160, 160 - 5 * 5]


@pytest.mark.rule("move.steps")
def test_a_stack_that_dies_on_the_wall_meets_no_more_overwatch_and_makes_no_attack():
    table = gauntlet("Firewall", 85)
    assert table.hits == [("overwatch", "b", 10), ("trap", "b", 80)]
    assert (table["b"]["count"], table["b"]["at"]) == (0, [7, 5])


@pytest.mark.rule("move.steps")
def test_a_stack_killed_as_it_sets_out_never_reaches_the_trap():
    table = gauntlet("Firewall", 10)
    assert table.hits == [("overwatch", "b", 10)]
    assert (table["b"]["at"], table.of_type("trap")) == ([6, 5], [])


@pytest.mark.rule("move.steps", "trap.snare")
def test_a_snared_stack_does_not_leave_the_hex_so_no_overwatch_fires_for_it():
    table = gauntlet("Spatial Snare", 250)
    assert table.hits == [("overwatch", "b", 10)]
    assert table["b"]["at"] == [7, 5]


@pytest.mark.rule("trap.spheres", "move.steps")
def test_temporal_spheres_thin_a_watcher_before_it_strikes():
    watchers = [watcher("beside", (7, 4), 5, count=5)]
    table = on_watch(watchers, [runner((6, 5), hp=30) | {"count": 9}], traps=[trap("Temporal Spheres", (7, 5))])
    table.do("move", path=[(7, 5), (8, 5)])
    assert sorted(table.hits[:2]) == [("trap", "b", 30), ("trap", "beside", 100)]
    assert table.hits[2:] == [("overwatch", "b", (5 - 1) * 5)]


@pytest.mark.rule("trap.spheres", "move.steps")
def test_a_watcher_killed_by_temporal_spheres_does_not_strike():
    watchers = [watcher("beside", (7, 4)), watcher("far", (0, 0))]
    table = on_watch(watchers, [runner((6, 5)) | {"count": 9}], traps=[trap("Temporal Spheres", (7, 5))])
    table.do("move", path=[(7, 5), (8, 5)])
    assert [cause for cause, _, _ in table.hits] == ["trap", "trap"]
    assert table["b"]["at"] == [8, 5]


@pytest.mark.rule("move.overwatch_spent")
def test_a_charge_is_spent_by_its_strike_and_refilled_in_the_next_round():
    table = Table([watcher("a", (4, 5), creature="sentry")], [runner((5, 5)), bystander()], pack=SENTRY)
    table.do("skip", "a").do("move", "b", path=[(4, 4), (3, 4)])
    assert (table.hits, table["a"]["overwatch"]) == ([("overwatch", "b", 10)], 0)
    table.skip_until("b", round=2).do("move", path=[(3, 5), (3, 6)])
    assert table.hits == [("overwatch", "b", 10)]


@pytest.mark.rule("move.overwatch_spent")
def test_a_stat_refresh_gives_no_charge_back():
    left = army(watcher("a", (4, 5), creature="sentry", initiative=3), hero=mage(spells=["Haste"]))
    table = Table(left, [runner((5, 5)), runner((3, 5), id="c", initiative=2)], pack=SENTRY)
    table.do("move", "b", to=(6, 5)).cast("Haste", "a").do("skip", "a").do("move", "c", to=(2, 5))
    assert table.hits == []


@pytest.mark.rule("move.overwatch_spent")
@pytest.mark.parametrize("spell", ["Firewall", "Spatial Snare"])
def test_a_strike_that_never_comes_costs_no_charge(spell):
    left = army(watcher("a", (5, 4), creature="sentry"), traps=[trap(spell, (5, 5))])
    table = Table(left, [runner((4, 5), hp=50), bystander()], pack=SENTRY)
    table.do("skip", "a").do("move", "b", path=[(5, 5), (5, 6)])
    assert (table["b"]["at"], table["a"]["overwatch"]) == ([5, 5], 1)
