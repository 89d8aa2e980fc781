"""The game's table of chances, Focus and morale, as a patch or a mod may change it."""

import json

import pytest
from table import Table, army, mage, stack

from oldensim.content.catalog import load_content
from oldensim.content.game.tables import balance
from oldensim.errors import BadInput


def battle(archive, folder, focus=0, **changes):
    path = folder / "DB" / balance.FILE
    path.parent.mkdir(parents=True)
    path.write_text(json.dumps(changes), encoding="utf-8")
    left = army(stack("a", (0, 5), 1, "Swordsman", luck=2, morale=1), hero=mage(), focus=focus)
    right = [stack("b", (9, 5), 1, "Swordsman", luck=-3, morale=-3)]
    return Table(left, right, content=load_content(archive, [folder]).pack)


@pytest.mark.rule("content.balance")
def test_the_chances_and_the_cap_on_focus_follow_the_archive(archive, tmp_path):
    steps = {"luckDistribution": [0.1, 0.2, 0.3, 0.4, 0.5], "moralDistribution": [0.03, 0.06, 0.09, 0.12, 0.15]}
    table = battle(archive, tmp_path, focus=4 * 6, maxEnergyLevelsCount=4, **steps)
    # An army of one faction has 1 more morale.
    assert [table[id]["chances"] for id in "ab"] == [{"luck": 0.2, "morale": 0.06}, {"luck": 0.3, "morale": 0.06}]
    assert table.position["focus"]["left"] == 24


@pytest.mark.rule("content.balance")
def test_any_other_change_refuses_the_battle(archive, tmp_path):
    with pytest.raises(BadInput, match=r"battle_balance\.json.*energyDistribution"):
        battle(archive, tmp_path, energyDistribution=[5] * 6)
