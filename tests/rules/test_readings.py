"""Readings that no source settles."""

import pytest
from table import Table, army, mage, stack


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
