"""The order of an exchange, deaths within it, extra strikes, forced attacks, and whom an attack may pick."""

import pytest
from rules.scenery import bystander, ids, offered
from rules.sparring import ABOVE, BELOW, column, dummy, flags, focus, guard, striker, traits, under
from table import Table, army, mage, stack

from oldensim.errors import IllegalAction

FLAGS = flags("parry", "double_counter", "double_melee", "double_reach", "double_shot", "assist")
RAMPAGE = under("Hksmilla's Rampage", 3)  # an extra strike, and +25% damage dealt and taken


def helper(id="helper", at=ABOVE, **keys):
    return guard(id, at, 1, "Guardian Griffin", **keys)


@pytest.mark.rule("attack.order")
def test_each_part_of_an_exchange_comes_in_its_place_and_is_made_by_those_left():
    left = [striker(count=20, hp=10, damage=5, has=["double_melee"])]
    right = [
        guard(count=30, hp=10, damage=1, counters=2, has=["parry", "double_counter"]),
        helper("upper", ABOVE, damage=18),
        helper("lower", BELOW, damage=20),
    ]
    assert Table(left, right, pack=FLAGS).attack("b").hits == [
        ("preemptive", "a", 30),
        ("strike", "b", 17 * 5),  # 170 HP are left
        ("counter", "a", 22),  # 215 HP
        ("assist", "a", 18),
        ("assist", "a", 20),
        ("extra", "b", 11 * 5),  # 110 HP
    ]


@pytest.mark.rule("attack.order", "attack.extra")
def test_a_hundred_reavers_strike_for_7093_take_1840_and_the_sixty_left_strike_for_3990():
    left = [stack("a", (4, 5), 100, "Reaver", state={"statuses": [under("Hksmilla's Rampage", 4)]})]
    right = [guard(hp=20000, attack=12, defence=4, damage=1314)]
    # 10-40 damage x 1.4 x 38/24 is 2217-8867 for 100, and 1330-5320 for 60. The counter is 1314 x 1.4.
    rolls = [(7093 - 2217) / (8867 - 2217), 0, (3990 - 1330) / (5320 - 1330)]
    table = Table(left, right, dice={"roll": rolls}).attack("b")
    assert table.hits == [("strike", "b", 7093), ("counter", "a", 1840), ("extra", "b", 3990)]
    assert table["a"]["count"] == 60


@pytest.mark.rule("attack.deaths")
def test_a_counter_that_kills_the_attacker_cancels_assists_and_the_extra_strike():
    left = [striker(hp=10, has=["double_melee"]), bystander()]
    table = Table(left, [guard(), helper()], pack=FLAGS).attack("b")
    assert table.hits == [("strike", "b", 100), ("counter", "a", 10)]
    assert table["helper"]["counters"] == 2


@pytest.mark.rule("attack.deaths")
def test_an_assist_that_kills_the_attacker_cancels_the_next_assist_and_the_extra_strike():
    left = [striker(hp=20, has=["double_melee"]), bystander()]
    table = Table(left, [guard(), helper(), helper("late", BELOW)], pack=FLAGS).attack("b")
    assert table.hits == [("strike", "b", 100), ("counter", "a", 10), ("assist", "a", 10)]
    assert table["late"]["counters"] == 2


@pytest.mark.rule("attack.deaths", "attack.parry")
def test_a_preemptive_counter_that_kills_the_attacker_cancels_all_the_rest():
    left = [striker(hp=10, has=["double_melee"]), bystander()]
    table = Table(left, [guard(has=["parry"]), helper()], pack=FLAGS).attack("b")
    assert table.hits == [("preemptive", "a", 10)]
    assert ids(table, "death") == ["a"]


@pytest.mark.rule("attack.deaths")
def test_a_dead_target_neither_counters_nor_takes_the_extra_strike_but_its_friend_still_assists():
    table = Table([striker(has=["double_melee"])], [guard(hp=100), helper()], pack=FLAGS).attack("b")
    assert table.hits == [("strike", "b", 100), ("assist", "a", 10)]


@pytest.mark.rule("attack.deaths")
def test_the_extra_strike_does_not_fall_on_the_heart_that_a_dead_phoenix_leaves():
    right = [guard(creature="Flaming Phoenix", hp=100), bystander()]
    table = Table([striker(has=["double_melee"])], right, pack=FLAGS).attack("b")
    assert table.hits == [("strike", "b", 100)]
    assert [heart["hp"] for heart in table.position["objects"].values()] == [3]


@pytest.mark.rule("attack.extra")
@pytest.mark.parametrize("flag", ["double_melee", "double_reach", "double_shot"])
@pytest.mark.parametrize(
    ("creature", "at", "doubled_by"),
    [(None, (5, 5), "double_melee"), ("Graverobber", (6, 5), "double_reach"), ("Crossbowman", (7, 5), "double_shot")],
)
def test_an_extra_strike_follows_only_its_own_kind_of_attack(creature, at, doubled_by, flag):
    table = Table([striker(creature=creature, has=[flag])], [dummy(at=at)], pack=FLAGS).attack("b")
    assert column(table, "cause") == (["strike", "extra"] if flag == doubled_by else ["strike"])


@pytest.mark.rule("attack.extra")
def test_an_extra_strike_follows_a_fighting_style_in_that_style():
    table = Table([striker(creature="Minotaur", damage=80, has=[RAMPAGE])], [dummy(), dummy("behind", (6, 5))])
    table.ability("Fighting Style: Grand Slam", "b")
    assert table.hits == [(cause, id, 80 * 1.25 / 2) for cause in ("strike", "extra") for id in ("b", "behind")]


@pytest.mark.rule("attack.extra")
def test_no_extra_strike_follows_rapid_assault_and_the_status_stays_for_the_next_attack():
    table = Table(army(striker(creature="Reaver", has=[RAMPAGE | {"rounds": 2}]), focus=6), [guard(damage=8)])
    assert table.ability("Rapid Assault", "b").hits == [("strike", "b", 125)]
    table.skip_until("a", round=2).attack("b")
    assert table.hits == [("strike", "b", 125), ("counter", "a", 10), ("extra", "b", 125)]


@pytest.mark.rule("attack.extra")
def test_an_extra_strike_draws_no_second_counter_or_assist_and_a_counter_is_not_doubled():
    right = [guard(counters=5, has=["double_melee"]), helper()]
    table = Table([striker(creature="Locust")], right, pack=FLAGS).attack("b")
    assert column(table, "cause") == ["strike", "counter", "assist", "extra"]


@pytest.mark.rule("attack.status_first")
def test_a_status_that_an_attack_gives_already_counts_for_its_damage():
    table = Table([striker(creature="Onyx Dancer")], [dummy(at=(7, 5), defence=6)]).attack("b")
    assert table.hits == [("strike", "b", 100 * 20 / (20 + 6 - 1))]


@pytest.mark.rule("attack.status_first")
def test_piercing_cold_lands_before_the_damage_of_a_strike_and_of_a_counter():
    table = Table([striker(creature="Aga'Shoth Rider")], [guard(creature="Aga'Shoth Rider")]).attack("b")
    told = [
        (each["type"], each.get("id") or each["target"])
        for each in table.events
        if each["type"] in ("status", "damage")
    ]
    assert told == [("status", "b"), ("damage", "b"), ("status", "a"), ("damage", "a")]


def berserk(*right, level=1, near=()):
    left = army(striker("caster", (0, 0)), *near, hero=mage(spells={"Berserk": level}))
    return Table(left, list(right)).cast("Berserk", "mad")


def madman(**keys):
    return guard("mad", (6, 5), **{"damage": 100, "speed": 3, "initiative": 9} | keys)


@pytest.mark.rule("attack.berserk")
@pytest.mark.parametrize(("friend_at", "enemy_at", "victim"), [(8, 3, "friend"), (9, 4, "enemy")])
def test_a_berserk_stack_at_once_attacks_the_nearest_of_either_side_and_is_countered(friend_at, enemy_at, victim):
    table = berserk(madman(), guard("friend", (friend_at, 5)), near=[guard("enemy", (enemy_at, 5))])
    assert table.hits == [("berserk", victim, 100), ("counter", "mad", 10)]


@pytest.mark.rule("attack.berserk")
def test_a_berserk_stack_earns_no_attack_focus_and_keeps_its_turn():
    table = berserk(madman(), near=[dummy("enemy", (5, 5))])
    assert focus(table) == (1, 0)
    assert table.do("skip", "caster").attack("enemy", "mad").hits == [("strike", "enemy", 100)]


@pytest.mark.rule("attack.berserk")
def test_a_berserk_stack_that_can_reach_nobody_stays_put():
    table = berserk(madman(), guard("friend", (11, 5)))
    assert (table.hits, table["mad"]["at"]) == ([], [6, 5])


@pytest.mark.rule("attack.berserk")
def test_a_berserk_shooter_shoots_the_nearest():
    table = berserk(madman(creature="Crossbowman", speed=0), guard("friend", (10, 5)))
    assert table.hits == [("berserk", "friend", 100)]


@pytest.mark.rule("attack.berserk")
def test_the_bonus_of_berserk_serves_the_forced_attack_alone():
    table = berserk(madman(), near=[dummy("enemy", (5, 5))], level=4)
    assert table.hits == [("berserk", "enemy", 130)]
    assert table.do("skip", "caster").attack("enemy", "mad").hits == [("strike", "enemy", 100)]


SHIELDS = traits(taunt={"add": {"taunt": 2}}, terror={"add": {"terror": 4}}, unseen={"flags": ["untargetable"]})


def pickable(table):
    return {action.targets[0] for action in offered(table, "attack")}


@pytest.mark.rule("attack.targeting")
@pytest.mark.parametrize(("taunter_at", "targets"), [((6, 5), {"taunter"}), ((7, 5), {"taunter", "b"})])
def test_a_taunter_within_its_range_is_the_only_enemy_to_pick(taunter_at, targets):
    right = [dummy(at=(4, 2)), dummy("taunter", taunter_at, has=["taunt"])]
    assert pickable(Table([striker(creature="Crossbowman")], right, pack=SHIELDS)) == targets


@pytest.mark.rule("attack.targeting")
@pytest.mark.parametrize(("creature", "targets"), [("Minotaur", {"other"}), ("Reaver", {"other", "b"})])  # tiers 4, 5
def test_terror_keeps_off_stacks_up_to_its_tier(creature, targets):
    right = [dummy(has=["terror"]), dummy("other", ABOVE)]
    assert pickable(Table([striker(creature=creature)], right, pack=SHIELDS)) == targets


@pytest.mark.rule("attack.targeting")
def test_the_untargetable_can_be_picked_by_its_own_side_only():
    left = army(striker(has=["unseen"]), hero=mage(spells=["Lightning Bolt", "Haste"]))
    table = Table(left, [dummy(has=["unseen"])], pack=SHIELDS)
    with pytest.raises(IllegalAction, match="cannot be targeted"):
        table.attack("b")
    with pytest.raises(IllegalAction, match="cannot be targeted"):
        table.cast("Lightning Bolt", "b")
    assert ids(table.cast("Haste", "a"), "status") == ["a"]


@pytest.mark.rule("attack.targeting")
@pytest.mark.parametrize(("main", "beside"), [([], ["unseen"]), ([], ["terror"]), (["taunt"], [])])
def test_an_area_hits_a_stack_that_could_not_be_picked(main, beside):
    right = [dummy(has=main), dummy("beside", ABOVE, has=beside)]
    table = Table([striker(creature="Vine Iriyad")], right, pack=SHIELDS)
    with pytest.raises(IllegalAction, match="beside"):
        table.attack("beside")
    assert table.attack("b").hits == [("strike", "beside", 50), ("strike", "b", 100)]


@pytest.mark.rule("attack.targeting")
@pytest.mark.parametrize("shield", ["unseen", "terror"])
def test_a_counter_picks_nobody_and_so_hits_any_attacker(shield):
    assert Table([striker(has=[shield])], [guard()], pack=SHIELDS).attack("b").hits[1:] == [("counter", "a", 10)]
