"""What a preview shows, and when it cannot know."""

import json

import pytest
from table import Table, army, mage, stack

import oldensim
from oldensim import Action, BadInput, IllegalAction

ALL_FOR_ONE = {"subskills": ["All for One"]}
SWEEPER = {"hp": 10**6, "damage": [1000, 1000], "attack": 0, "initiative": 50}
FIREWALL = [{"spell": "Firewall", "at": [2, 5], "power": 1}]
WARD = {"sign": "positive", "modifiers": [{"flags": ["barrier"]}]}
SORCERER = {"skills": {"Sorcery": 3}}


def shown(table, do="attack", side="left", **keys):
    return oldensim.preview(table.battle.view(side), Action(do, **keys))


def hits(run):
    return [(packet["cause"], packet["target"], packet["amount"]) for packet in run.packets]


def fighters(**mine):
    left = stack("a", (4, 5), 10, hp=100, damage=[10, 20], initiative=9, **mine)
    return [left], [stack("b", (5, 5), 10, hp=50, damage=[2, 4])]


@pytest.mark.rule("preview.runs")
def test_the_three_runs_hold_my_rolls_against_theirs():
    result = shown(Table(*fighters()), target="b")
    assert [hits(run) for run in result.runs] == [
        [("strike", "b", 100), ("counter", "a", 8 * 4)],
        [("strike", "b", 150), ("counter", "a", 7 * 3)],
        [("strike", "b", 200), ("counter", "a", 6 * 2)],
    ]
    totals = result.middle.totals
    assert (totals.enemies.hp, totals.enemies.creatures, totals.friends.hp, totals.friends.creatures) == (150, 3, 21, 0)
    assert (totals.stacks["b"].count, totals.focus) == (7, {"left": 2 + 1, "right": 1})
    assert [run.label for run in result.runs] == [
        "my low rolls, their high",
        "middle rolls",
        "my high rolls, their low",
    ]
    assert "No secret" in result.assumes["secrets"]


def test_a_side_can_preview_what_the_enemys_stack_could_do_to_it():
    result = shown(Table(*fighters()), side="right", target="b")
    assert hits(result.low) == [("strike", "b", 200), ("counter", "a", 6 * 2)]
    assert (result.low.totals.friends.hp, result.low.totals.enemies.hp) == (200, 12)


@pytest.mark.rule("preview.runs")
def test_a_fixed_50_on_an_enemy_a_friend_and_an_object_reads_50_50_1():
    phoenix = stack("a", (4, 5), creature="Phoenix", **SWEEPER | {"damage": [50, 50]})
    table = Table(
        army(phoenix, stack("friend", (4, 4), hp=500), objects=[{"object": "rock", "at": [4, 6]}]),
        [stack("b", (5, 5), hp=500, counters=0)],
        pack={"objects": {"rock": {"stats": {"hp": 1}}}},
    )
    totals = shown(table, target="b").middle.totals
    assert (totals.enemies.hp, totals.friends.hp, totals.objects.hp) == (50, 50, 1)
    assert {id: (change.group, change.lost.hp, change.dies) for id, change in totals.stacks.items()} == {
        "friend": ("friend", 50, False),
        "b": ("enemy", 50, False),
        "left_rock_4_6": ("object", 1, True),
    }


def swept_line():
    """A sweep kills `weak`, and then hits `b`, which had two friends beside it."""
    line = army(stack("weak", (4, 4)), stack("b", (5, 5), hp=5000), stack("far", (6, 5)), hero=ALL_FOR_ONE)
    phoenix = stack("a", (4, 5), creature="Phoenix", **SWEEPER)
    return Table([phoenix], line)


@pytest.mark.rule("preview.unknown")
def test_ones_own_all_for_one_refreshes():
    result = shown(swept_line(), side="right", target="b")
    assert result.known
    assert hits(result.middle)[1] == ("strike", "b", round(1000 * 20 / (20 + 4)))


@pytest.mark.rule("preview.unknown")
def test_the_enemys_unexplained_6_is_unknown_once_its_neighbour_has_died():
    result = shown(swept_line(), target="b")
    assert (result.known, result.unknown.kind, result.unknown.piece) == (False, "defence", "b")
    assert "+6 Defence" in result.unknown.reason
    assert "weak has died" in result.unknown.reason
    assert result.middle.totals is None
    assert hits(result.middle) == [("strike", "weak", round(1000 * 20 / (20 + 4)))]
    assert result.middle.so_far.enemies.creatures == 1


@pytest.mark.rule("preview.unknown")
def test_an_unexplained_defence_gets_a_number_while_its_neighbours_stay():
    line = army(stack("b", (5, 5), hp=5000), stack("c", (6, 5)), stack("d", (5, 4)), hero=ALL_FOR_ONE)
    result = shown(Table([stack("a", (2, 5), speed=5, **SWEEPER)], line), target="b")
    assert hits(result.middle)[0] == ("strike", "b", round(1000 * 20 / (20 + 6)))
    assert result.known


@pytest.mark.rule("preview.unknown")
def test_an_unexplained_attack_is_unknown_once_the_attacker_has_walked_up():
    right = army(stack("b", (5, 5), hp=5000, attack=20, initiative=99), hero={"skills": {"Battlecraft": 1}})
    table = Table([stack("a", (2, 5), speed=5, **SWEEPER)], right).do("wait", "b")
    result = shown(table, target="b")
    assert [cause for cause, _, _ in hits(result.middle)] == ["strike"]
    assert result.unknown.kind == "attack"


def before_a_wall(**right):
    walker = stack("a", (1, 5), hp=500, speed=5, initiative=9)
    return Table([walker], army(stack("b", (12, 5)), traps=FIREWALL, **right))


@pytest.mark.rule("preview.unknown")
def test_an_enemy_firewall_is_unknown_whether_or_not_its_hero_has_sorcery():
    for hero in ({}, SORCERER):
        table = before_a_wall(hero=hero)
        result = shown(table, "move", path=[(2, 5), (3, 5)])
        assert (result.unknown.kind, result.unknown.piece, result.middle.packets) == ("hero", "right", [])
        assert result.middle.so_far.stacks["a"].at == [2, 5]
        assert shown(table, "move", to=(3, 5)).known  # the route goes round it
        chances = oldensim.odds(table.battle.view("left"), Action("move", path=[(2, 5)]))
        assert (chances.known, chances.chances, chances.unknown_share) == (False, None, 1.0)


@pytest.mark.rule("preview.unknown")
def test_a_firewall_with_no_hero_behind_it_gets_a_number():
    assert hits(shown(before_a_wall(), "move", path=[(2, 5)]).middle) == [("trap", "a", 80 + 10)]


@pytest.mark.rule("preview.supplied")
def test_a_supplied_hero_gives_numbers_that_say_so():
    battle = before_a_wall(hero=SORCERER).battle
    sorcery = {battle.view("left", knows_hero=True): 1.4, battle.view("left").assuming(SORCERER): 1.4}
    sorcery[battle.view("left").assuming({})] = 1.0
    for view, factor in sorcery.items():
        result = oldensim.preview(view, Action("move", path=[(2, 5)]))
        assert hits(result.middle) == [("trap", "a", round(90 * factor))]
        assert result.assumes["hero"] == "The enemy hero is as supplied."
    assert "hero" not in oldensim.preview(battle.view("left"), Action("skip")).assumes


@pytest.mark.rule("preview.supplied")
@pytest.mark.parametrize(("guess", "defence"), [(ALL_FOR_ONE, 4), ({}, 6)])
def test_a_guess_explains_what_it_can_and_changes_nothing_that_is_seen(guess, defence):
    view = swept_line().battle.view("left")
    guessed = view.assuming(guess)
    assert guessed.to_json()["stacks"]["b"]["stats"] == view.to_json()["stacks"]["b"]["stats"]
    result = oldensim.preview(guessed, Action("attack", target="b"))
    assert hits(result.middle)[1] == ("strike", "b", round(1000 * 20 / (20 + defence)))


def test_a_guess_is_refused_where_it_cannot_be_true():
    with pytest.raises(BadInput, match="has no hero"):
        before_a_wall().battle.view("left").assuming({})
    with pytest.raises(BadInput, match="attack is public, and is 3, not 5"):
        before_a_wall(hero={"attack": 3}).battle.view("left").assuming({"attack": 5})
    with pytest.raises(BadInput, match="unknown skill 'Sorcerery'; nearest: Sorcery"):
        before_a_wall(hero={}).battle.view("left").assuming({"skills": ["Sorcerery"]})


@pytest.mark.rule("preview.runs")
def test_a_hidden_snare_changes_no_preview_and_is_found_by_stepping_on_it():
    walker, snare = stack("a", (1, 5), speed=5, initiative=9), [{"spell": "Spatial Snare", "at": [2, 5]}]
    clear, laid = (Table([walker], army(stack("b", (12, 5)), traps=traps)) for traps in ([], snare))
    result = shown(laid, "move", to=(4, 5))
    assert result == shown(clear, "move", to=(4, 5))
    assert result.middle.totals.stacks["a"].at == [4, 5]
    assert laid.do("move", to=[4, 5])["a"]["at"] == [2, 5]


def test_a_barrier_and_a_status_are_public_and_so_are_computed():
    left, right = fighters()
    table = Table(army(*left, hero=mage(spells={"Haste": 1})), right)
    assert shown(table, "cast", name="Haste", target="a").middle.totals.stacks["a"].statuses == ["magic_haste_effect_0"]
    right[0]["statuses"] = [{"status": "ward"}]
    result = shown(Table(left, right, pack={"statuses": {"ward": WARD}}), target="b")
    assert (result.middle.packets[0]["prevented"], result.middle.totals.enemies.hp) == ("barrier", 0)


@pytest.mark.parametrize(("luck", "chances"), [(3, (0.24, 0.0)), (-1, (0.0, 0.08)), (0, (0.0, 0.0))])
def test_each_packet_has_its_own_chance_of_luck_and_no_run_has_any(luck, chances):
    strike, counter = shown(Table(*fighters(luck=luck), dice={"luck": "always"}), target="b").middle.packets
    assert (strike["lucky_chance"], strike["unlucky_chance"], strike["amount"]) == (*chances, 150)
    assert (counter["lucky_chance"], counter["unlucky_chance"]) == (0.0, 0.0)


def test_a_pick_that_another_must_follow_does_nothing_yet():
    left, right = fighters()
    table = Table(army(*left, hero=mage(spells={"Firewall": 1})), right)
    result = shown(table, "cast", name="Firewall", target=(1, 1), more=True)
    assert (result.middle.events, list(result.assumes)) == ([], ["secrets", "picks"])


def test_what_cannot_be_previewed_is_refused():
    table = Table(*fighters())
    with pytest.raises(IllegalAction, match="out of reach"):
        shown(table, "move", to=(12, 5))
    with pytest.raises(BadInput, match="start from a view"):
        oldensim.preview(table.battle, Action("skip"))
    with pytest.raises(BadInput, match="10 to 1,000,000 samples"):
        oldensim.odds(table.battle.view("left"), Action("skip"), samples=0)


def odds_against(hp, **mine):
    left = stack("a", (4, 5), hp=1, initiative=9, **{"damage": [1000, 7000]} | mine)
    table = Table([left], [stack("b", (5, 5), hp=hp)])
    return oldensim.odds(table.battle.view("left"), Action("attack", target="b"), samples=4000)


def near(estimate, truth):
    return abs(estimate.value - truth) < 1.5 * estimate.error < 0.03


@pytest.mark.rule("damage.sampler_shape")
def test_odds_come_from_the_real_sampler():
    """5000 is one deviation above the middle. A uniform roll would reach it a third of the time."""
    chances = odds_against(5000).chances
    tail = (0.1587 - 0.00135) / (1 - 2 * 0.00135)
    assert near(chances.kill, tail)
    assert near(chances.lose, 1 - tail)
    assert near(chances.enemies.mean, tail)
    assert {lost: each.value for lost, each in chances.friends.chances.items()} == {
        0: chances.kill.value,
        1: chances.lose.value,
    }


@pytest.mark.rule("luck.chance")
def test_odds_include_luck_even_where_the_battle_holds_it():
    assert near(odds_against(150, damage=[100, 100], luck=3).chances.kill, 0.24)


def test_odds_with_no_dice_in_them_are_exact_and_a_thing_never_seen_still_has_an_error():
    certain, hopeless = odds_against(50, damage=[100, 100]), odds_against(7001)
    assert (certain.exact, certain.chances.kill.value, certain.chances.kill.error) == (True, 1.0, 0.0)
    assert (hopeless.exact, hopeless.chances.kill.value) == (False, 0.0)
    assert hopeless.chances.kill.error == pytest.approx(1.96**2 / (4000 + 1.96**2), abs=1e-6)


def test_odds_have_dice_of_their_own():
    view, attack = Table(*fighters()).battle.view("left"), Action("attack", target="b")
    assert oldensim.odds(view, attack, seed=1) == oldensim.odds(view, attack, seed=1) != oldensim.odds(view, attack)
    for result in (oldensim.odds(view, attack), oldensim.preview(view, attack)):
        assert json.loads(json.dumps(result.to_json())) == result.to_json()


@pytest.mark.rule("preview.runs")
def test_a_curse_in_the_action_eats_into_an_unexplained_bonus():
    """Defence 0 + 2 from All for One - 5 is 0, not 0 + 2."""
    curse = {"do": "give", "status": "bare"}
    pack = {
        "statuses": {"bare": {"sign": "negative", "modifiers": [{"add": {"defence": -5}}]}},
        "abilities": {"flay": {"delivery": "melee", "effects": [curse, {"do": "damage"}]}},
        "creatures": {"flayer": {"attacks": ["flay"]}},
    }
    left, right = (
        [stack("a", (4, 5), creature="flayer", **SWEEPER)],
        army(stack("b", (5, 5), hp=5000), hero=ALL_FOR_ONE),
    )
    assert hits(shown(Table(left, right, pack=pack), target="b").middle)[0] == ("strike", "b", 1000)
