"""What the creatures of no faction do in battle."""

import pytest
from table import Table, army, mage, stack

from oldensim.errors import IllegalAction

DRAGON = stack("d", (5, 5), 1, "Faerie Dragon")


def test_nullify_dispels_both_signs_but_not_what_cannot_be_dispelled():
    held = {"statuses": [{"spell": "Haste"}, {"spell": "Vulnerability"}, {"spell": "Fatal Decay", "level": 3}]}
    table = Table(army(DRAGON, focus=12), [stack("foe", (9, 5), state=held)]).ability("Nullify", "foe")
    assert table.statuses("foe") == ["magic_fatal_decay_effect_2"]


def test_banish_summons_destroys_the_summons_of_both_sides_and_temporary_creatures():
    summoned = {"summoned": True}
    wights = stack("wights", (7, 5), 40, "Wight", initiative=20)
    left = army(
        DRAGON, stack("ours", (0, 0), state=summoned), stack("prey", (8, 5), hp=999, defence=3, counters=0), focus=12
    )
    table = Table(left, [wights, stack("theirs", (9, 9), state=summoned)]).attack("prey")
    assert table["wights"]["count"] == 43
    table.ability("Banish Summons")
    assert [table[id]["count"] for id in ("ours", "theirs", "wights", "prey")] == [0, 0, 40, 1]


def test_a_faerie_dragon_is_immune_to_every_spell_its_own_heros_too():
    table = Table(army(DRAGON, hero=mage(spells=["Haste", "Armageddon"])), [stack("foe", (9, 5), hp=999)])
    with pytest.raises(IllegalAction, match="immune"):
        table.cast("Haste", "d")
    assert table.cast("Armageddon").hits == [("spell", "foe", 150)]


def test_a_faerie_dragon_drinks_two_mana_at_the_start_of_each_turn():
    table = Table(army(DRAGON, hero=mage(mana=0)), army(stack("foe", (9, 5)), hero=mage(mana=3)))
    assert table.position["mana"] == {"left": 2, "right": 1}
    assert table.skip_until("d", 2).position["mana"] == {"left": 3, "right": 0}


def test_a_bubble_of_silence_holds_only_while_the_dragon_is_adjacent():
    table = Table([DRAGON], army(stack("c", (6, 5), 1, "Crossbowman"), focus=12)).do("skip")
    with pytest.raises(IllegalAction, match="silenced"):
        table.ability("Fine Bolts")
    table.skip_until("d", 2).do("move", to=(4, 5))
    assert table.ability("Fine Bolts").statuses("c") == ["crossbowman_buff_1"]
