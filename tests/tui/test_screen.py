"""Starting the app, and what fits on its screen."""

import re
import subprocess
import sys

import pytest
from rich.cells import cell_len

from oldensim.tui.bars import Bar
from oldensim.tui.sheet import Sheet, laid_out


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ([], "needs a terminal"),
        (["missing.toml"], "missing.toml: cannot be read"),
        (["--agents", "player,gredy"], "nearest: greedy"),
        (["--agents", "player,player,player"], "one name, or two"),
        (["--rules", "9"], "rules"),
        (["--lang", "xx"], "no names in 'xx'"),
        (["--game", "nowhere"], "no such file or folder"),
    ],
)
def test_bad_input_is_refused_before_the_screen_opens(user, options, cause):
    assert cause in user.is_refused("play", *options)


def test_textual_is_imported_only_to_play():
    check = "import sys, oldensim.cli; assert 'textual' not in sys.modules"
    subprocess.run([sys.executable, "-c", check], check=True)


def check_fit(keys):
    """Each widget is on the screen, each line in its widget, and what is too long scrolls or says where the rest is."""
    screen = keys.app.screen
    assert [cell_len(line) for line in keys.lines] == [screen.size.width] * screen.size.height
    for widget in screen.query("Hexes, Bar, #box, #side, #log"):
        assert widget.region.area, widget
        assert screen.region.contains_region(widget.region), widget
    for bar in screen.query(Bar).exclude("#order"):
        assert all(item.plain.strip() in bar.render_line(0).text for item in [*bar.items, bar.right]), bar.items
    for sheet in screen.query(Sheet):
        lines = list(laid_out(sheet.parts, sheet.size.width))
        assert all(line.cell_len <= sheet.size.width for line in lines)
        assert len(lines) <= sheet.size.height or sheet.id in ("log", "card")


@pytest.mark.parametrize("language", ["en", "zh"])
def test_nothing_is_cut_off(play, mages, language):
    mages["left"]["stacks"].append({"creature": "Crossbowman", "count": 12345, "at": [12, 9]})

    @play(mages, "--lang", language, "--agents", "player,quick")
    async def _(keys):
        assert keys.hex(12, 9) == ("L2", "12k")
        tour = "tab p escape i escape h escape l escape a escape v escape c escape r n n escape b enter tab , ?"
        for key in tour.split():
            await keys.press(key)
            check_fit(keys)
        assert keys.app.screen.query_one("VerticalScroll").max_scroll_y == 0  # all the help at once


def test_the_board_grows_with_the_terminal(play, duel):
    @play(duel, size=(180, 50))
    async def _(keys):
        check_fit(keys)
        assert keys.app.screen.query_one("Hexes").size == (13 * 8, 11 * 3)


def test_the_language_is_switched_in_the_middle_of_an_action(play, mages):
    @play(mages, "--agents", "player,quick")
    async def _(keys):
        await keys.press("b")
        await keys.choose("Temporal Spheres")
        await keys.press("enter", "t")
        assert "时间领域" in keys.text("#ahead")
        assert "已选 1 个" in keys.text("#ahead")
        await keys.press("escape", "escape", "s")  # the agent's answer is told in it too
        assert not re.search(r"Round|skips|walks|Focus", keys.text())
        await keys.press("t")
        assert "ours L1 skips its turn" in keys.text("#log")


def test_names_from_files_stay_text(play, duel, user):
    name = "[b]x[/] [@click=app.quit]\x1b[2J"
    user.write('[creatures.imp]\nnames = { en = "[b]x[/] [@click=app.quit]\\u001b[2J" }\nstats = { hp = 9 }', "m.toml")
    duel["right"]["stacks"] = [{"creature": "imp", "count": 50, "at": [6, 5]}]

    @play(duel, "--mod", "m.toml")
    async def _(keys):
        for typed in (["tab"], ["p"], ["escape", "i"], ["escape", "n", "up"]):
            await keys.press(*typed)
            assert name.replace("\x1b", "\\x1b") in keys.text()
            assert "\x1b" not in keys.text()
