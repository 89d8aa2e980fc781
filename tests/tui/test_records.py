"""Saving, stepping through a record, and the shelf."""

import re
from pathlib import Path

import pytest

import oldensim
from oldensim.lab.hosting.shelf import Shelf


@pytest.fixture
def record(duel, user):
    """A blow of 10 x 10 kills 10, and the 40 left counter for 40. Then they skip."""
    duel["actions"] = [{"do": "attack", "target": "theirs", "from": [5, 5]}, {"do": "skip"}]
    oldensim.load(duel).save("record.json")
    return "record.json"


def test_a_saved_record_verifies_and_replacing_asks_first(play, mages, user):
    @play(mages, "--agents", "player,quick")
    async def _(keys):
        await keys.press("v")
        assert "reveals both sides' secrets" in keys.text()
        await keys.press(*"my", "enter")
        assert (user.read("my.json")["steps"], keys.bout.open) == ([], True)
        await keys.press("s")
        for answer, steps in (("n", 0), ("y", keys.step[1])):
            await keys.press("v")
            await keys.press(*"my", "enter")
            assert "Replace my.json?" in keys.text()
            await keys.press(answer)
            assert len(user.read("my.json")["steps"]) == steps

    assert user.types("replay", "my.json").status == 0


@pytest.mark.parametrize(
    ("name", "why"),
    [("fight", "replace an input"), ("StreamingAssets/a", "game's folder"), ("no/a", "folder is missing")],
)
def test_a_refused_save_changes_and_reveals_nothing(play, mages, user, name, why):
    Path("StreamingAssets").mkdir()
    Path("StreamingAssets/Core.zip").touch()

    @play(mages)
    async def _(keys):
        await keys.press("v")
        keys.app.screen.query_one("Input").value = name
        await keys.press("enter")
        assert why in keys.text("Sheet")
        assert not keys.bout.open

    assert (user.read("fight.json"), len(list(Path().rglob("*.*")))) == (mages, 2)


def test_a_record_is_stepped_through_and_played_on(play, record):
    @play(record)
    async def _(keys):
        assert "The record verifies" in keys.text("#ahead")
        assert (keys.step, keys.hex(6, 5)[1]) == ((0, 2), "50")
        await keys.press(">")
        assert (keys.step, keys.hex(6, 5)[1], "counters" in keys.text("#log")) == ((1, 2), "40", False)
        await keys.press(">")
        assert re.search(r"theirs R1 counters ours L1 for 40", keys.text("#log"))
        await keys.press("<", "<")
        assert keys.step == (0, 2)
        await keys.press(".", ".", ".", ",")
        assert keys.step == (1, 2)
        await keys.press("home", "space")
        assert keys.step == (2, 2)
        await keys.press("home", "enter", "w")
        assert keys.bout.line[1].step["action"]["do"] == "wait"


def test_a_record_that_does_not_verify_is_only_watched(play, record, user):
    data = user.read(record)
    data["steps"][0]["draws"] += 1

    @play(user.write(data))
    async def _(keys):
        assert "does not verify" in keys.text("#ahead")
        await keys.press(".")
        assert keys.hex(6, 5)[1] == "40"
        await keys.press("enter", "s", "u", "b", "h", "r", "tab", "end")
        assert keys.step == (2, 2)


def test_the_start_screen_has_kept_battles_and_random_ones(play, duel):
    @play(duel, "--agents", "player,quick")
    async def _(keys):
        await keys.press("tab", "enter")

    @play(None, "--seed", 3, "--agents", "player")
    async def _(keys):
        await keys.press("down", "down")
        assert re.search(r"Left: Player .* 10 .* Right: quick .* 50 ", keys.text())
        await keys.press("enter")
        assert "10 fall, 40 left" in keys.text("#log")
        await keys.press("n", "enter")
        assert (len(Shelf().bouts()), keys.bout.battle.start.scenario.seed) == (2, 3)
        await keys.press("n", "up", "d", "y")
        assert [kept.id for kept in Shelf().bouts()] == [keys.bout.id]


def test_a_battle_changed_in_another_window_goes_on_as_a_copy(play, duel):
    @play(duel, "--agents", "player")
    async def _(keys):
        shelf = Shelf()
        other = shelf.bout(keys.bout.id)
        other.play(oldensim.Action("wait"), "left")
        shelf.keep(other)
        await keys.press("s")
        assert [shelf.bout(kept.id).line[1].step["action"]["do"] for kept in shelf.bouts()] == ["skip", "wait"]
