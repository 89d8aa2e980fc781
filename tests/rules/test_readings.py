"""Readings that no source settles."""

import pytest
from table import Table, army, mage, stack

from oldensim import IllegalAction


@pytest.mark.rule("heal.overkill")
def test_vampirism_reads_overkill():
    vampires = stack("a", (4, 5), 1, "Vampire", hp=900, attack=0, damage=[200, 200], state={"wounds": 500})
    table = Table([vampires], [stack("b", (5, 5)), stack("c", (12, 5))]).attack("b")
    assert table["a"]["hp"] == 900 - 500 + 200 // 2


@pytest.mark.rule("hero.readings")
def test_mana_gained_in_battle_passes_the_starting_amount():
    table = Table(army(stack("a", (0, 5), 1, "Herbomancer"), hero={"knowledge": 1}, focus=18), [stack("b", (12, 5))])
    assert table.ability("Shroomsong").position["mana"]["left"] == 10 + 3 * 4


@pytest.mark.rule("hero.readings")
def test_flog_idle_mind_counts_the_charges_of_its_targets_side():
    table = Table(army(stack("a", (0, 5), 1, "Bewitcher"), focus=18), army(stack("b", (12, 5), hp=900), focus=13))
    assert table.ability("Flog Idle Mind", "b").hits == [("ability", "b", 2 * 66)]


@pytest.mark.rule("hero.readings")
def test_nairas_kiss_hurts_once_for_the_move_and_once_for_the_attack():
    kissed = stack("a", (3, 5), hp=900, initiative=9, state={"statuses": [{"spell": "Naira's Kiss"}]})
    table = Table([kissed], army(stack("b", (5, 5), hp=900, counters=0), hero=mage())).attack("b")
    assert table.hits == [("effect", "a", 150), ("strike", "b", 1), ("effect", "a", 150)]


@pytest.mark.rule("hero.readings")
def test_immunity_to_spells_does_not_cover_their_traps():
    right = army(stack("b", (12, 5)), traps=[{"spell": "Firewall", "at": [2, 5]}])
    table = Table([stack("a", (0, 5), 5, "Faerie Dragon")], right)
    assert table.do("move", to=[2, 5]).hits == [("trap", "a", 80)]


@pytest.mark.rule("attack.berserk")
def test_berserks_bonus_serves_the_whole_forced_attack_and_no_later_one():
    hydra = stack("h", (5, 5), 1, "Hydra", attack=0, damage=[100, 100], initiative=1)
    victims = [stack("a", (6, 5), hp=900, initiative=9), stack("side", (5, 4), hp=900)]
    table = Table(army(*victims, hero=mage(spells={"Berserk": 4})), [hydra]).cast("Berserk", "h")
    assert sorted(table.hits) == [("berserk", "a", 130), ("berserk", "side", 130)]
    assert table.statuses("h") == []


@pytest.mark.rule("attack.berserk")
def test_berserks_bonus_does_not_linger_when_nobody_is_in_reach():
    left = army(stack("a", (0, 5), initiative=9), hero=mage(spells={"Berserk": 4}))
    assert Table(left, [stack("b", (12, 5))]).cast("Berserk", "b")["b"]["stats"]["dealt"] == {}


@pytest.mark.rule("move.landing")
def test_returning_from_hit_and_run_meets_overwatch():
    watcher = army(stack("w", (4, 4), hp=900, counters=0, initiative=99), hero={"subskills": ["Overwatch"]})
    table = Table(watcher, [stack("i", (8, 4), 5, "Infiltrator")]).do("wait", "w").ability("Hit and Run", "w")
    assert [hit[:2] for hit in table.hits] == [("strike", "w"), ("overwatch", "i")]
    assert table["i"]["at"] == [8, 4]


@pytest.mark.rule("hero.casts")
def test_echoes_gives_back_the_ordinary_cast_and_not_thaumaturgys():
    spells = {"Haste": 1, "Carapace": 1, "Vengeance": 1, "Vulnerability": 1}
    hero = mage(skills={"Thaumaturgy": 3}, spells=spells)
    stacks = [stack("m", (0, 5), 1, "Murmurmancer", initiative=99), stack("a", (0, 1), initiative=50)]
    table = Table(army(*stacks, hero=hero, focus=18), [stack("b", (12, 5))])
    table.cast("Haste", "a").cast("Carapace", "a").ability("Echoes").cast("Vengeance", "a")
    with pytest.raises(IllegalAction, match="no more spells"):
        table.cast("Vulnerability", "b")


def test_an_ability_goes_by_part_of_its_name_and_may_be_told_its_own_user():
    table = Table(army(stack("a", (0, 5), 1, "Vine Iriyad"), focus=18), [stack("b", (12, 5))])
    with pytest.raises(IllegalAction, match="takes no `target`"):
        table.ability("Awaken: Earth", "b")
    assert table.ability("Awaken: Earth", "a")["a"]["counters"] == "unlimited"


def test_a_stated_trap_lasts_the_battle_unless_its_rounds_are_given():
    traps = [{"spell": "Spatial Snare", "at": [5, 5]}, {"spell": "Spatial Snare", "at": [5, 7], "rounds": 2}]
    table = Table(army(stack("a", (0, 5)), traps=traps), [stack("b", (12, 5))]).skip_until(round=3)
    assert [trap["at"] for trap in table.position["objects"].values()] == [[5, 5]]


def test_a_script_that_places_one_side_gives_the_other_no_tactics_phase():
    script = [{"do": "place", "stack": "a", "to": [1, 1]}, {"do": "skip"}]
    assert Table([stack("a", (0, 5))], [stack("b", (12, 5))], actions=script).battle.round == 1


def test_the_name_of_a_set_stands_for_its_pieces():
    table = Table(army(stack("a", (0, 5)), hero={"artifacts": ["Knight's Honor"]}), [stack("b", (12, 5))])
    assert table["a"]["chances"]["luck"] == 0.08 + 0.03


@pytest.mark.parametrize("lance", ["Lance", "knights_honor_lance_artifact"])
def test_a_piece_named_beside_its_set_keeps_its_own_level(lance):
    hero = {"artifacts": {lance: 2, "Knight's Honor": 1}}
    table = Table(army(stack("a", (0, 5)), hero=hero), [stack("b", (12, 5))])
    assert table.position["heroes"]["left"]["attack"] == (3 + 2) + 2  # the Lance at level 2, and the Misericorde
