"""Playing by keys."""

import asyncio
import re

import pytest

import oldensim
from oldensim.lab.hosting.shelf import Shelf


def actions(keys):
    return [node.step["action"] for node in keys.bout.line[1:]]


def test_a_battle_is_played_to_its_end_and_kept(play, duel):
    @play(duel, "--agents", "player,quick")
    async def _(keys):
        assert (keys.hex(3, 5), keys.hex(6, 5)) == (("[L1]", "10"), ("*R1*", "50"))
        assert [keys.hex(column, 4)[0] for column in (5, 6)] == ["+", "."]  # three steps away, and four
        assert "Rules 0.82, content starter" in keys.text("#ahead")
        await keys.press("tab", "enter")
        assert "10 fall, 40 left" in keys.text("#log")
        for _ in range(4):
            if keys.bout.battle.outcome is None:
                await keys.press("tab", "enter")
        assert "The left side wins" in keys.text("#ahead")
        [kept] = Shelf().bouts()
        assert (kept.outcome, kept.steps) == ("left", keys.step[1])


def test_the_preview_is_that_of_the_library(play, duel):
    duel["left"]["stacks"][0]["stats"]["damage"] = [5, 15]
    battle = oldensim.load(duel)
    shown = oldensim.preview(battle.view("left"), oldensim.Action("attack", target="theirs", origin=[5, 5]))
    low, _, high = (next(each for each in run.packets if each["target"] == "theirs") for run in shown.runs)

    @play(duel)
    async def _(keys):
        await keys.press("tab")
        assert f"theirs R1: {low['killed']}-{high['killed']} ({low['amount']}-{high['amount']})" in keys.text("#ahead")
        assert [keys.hex(column, 5)[0] for column in (3, 4, 5, 6)] == [">L1<", "o", "@", "[R1]"]
        await keys.press("p")
        assert f"{low['killed']} ({low['amount']}), {50 - low['killed']} left" in keys.text()
        assert not actions(keys)


def test_a_key_picks_the_side_to_attack_from(play, duel):
    @play(duel, "--agents", "player")
    async def _(keys):
        await keys.press("tab", "f")
        assert "side 2 of 3" in keys.text("#ahead")
        [origin] = [[5, row] for row in (4, 5, 6) if keys.hex(5, row)[0] == "@"]
        await keys.press("enter")
        assert actions(keys)[0]["from"] == origin != [5, 5]


def test_a_click_points_and_a_second_acts(play, duel):
    @play(duel, "--agents", "player")
    async def _(keys):
        for expected in ([], [[4, 4]]):
            await keys.pilot.click("Hexes", offset=(5 * 4 + 3, 2 * 4))
            await keys.settle()
            assert [action["to"] for action in actions(keys)] == expected


def test_friendly_fire_is_marked(play, mages):
    mages["right"]["stacks"][0]["at"] = [4, 5]

    @play(mages)
    async def _(keys):
        await keys.press("b")
        assert re.search(r"Armageddon \d+ mana, Not enough mana", keys.text())
        await keys.choose("Fireball")
        assert re.search(r"ours L1: \d+ \(\d+\), Friendly fire", keys.text("#ahead"))
        assert keys.hex(3, 5)[0] == "!L1!"


def test_what_reads_a_secret_is_unknown_until_that_is_revealed(play, mages):
    mages["right"]["traps"] = [{"spell": "Firewall", "at": [4, 5], "power": 1}]

    @play(mages)
    async def _(keys):
        await keys.press("right")
        assert re.search("Unknown: .* the enemy hero's", keys.text("#ahead"))
        await keys.press("r", "y", "right")
        assert "Unknown" not in keys.text("#ahead")
        assert re.search(r"ours L1: \d+ \(\d+\)", keys.text("#ahead"))


@pytest.mark.parametrize(
    ("typed", "spots"),
    [
        (["enter", "down", "enter", "down", "enter"], [[3, 2], [3, 3], [3, 4]]),
        (["enter", "down", "enter", "escape", "down", "enter", "enter"], [[3, 2], [3, 4]]),
    ],
)
def test_a_spell_takes_several_picks(play, mages, typed, spots):
    @play(mages)
    async def _(keys):
        await keys.press("up", "up", "up", "b")
        await keys.choose("Temporal Spheres")
        await keys.press(*typed[:-1])
        assert (keys.hex(3, 2)[1], actions(keys)) == ("#1", [])
        await keys.press(typed[-1])
        assert [action["targets"] for action in actions(keys)] == [spots]
        assert keys.hex(3, 2)[0].startswith("^")


def test_undo_keeps_the_old_line(play, duel):
    @play(duel, "--agents", "player,quick")
    async def _(keys):
        await keys.press("tab", "enter")
        first = actions(keys)
        await keys.press("u")
        assert (keys.step[0], keys.hex(6, 5)[1]) == (0, "50")
        await keys.press("w")
        assert actions(keys)[0]["do"] == "wait"
        await keys.press("o")
        assert "Step 1 ours L1 walks to [5, 5]" in keys.text()
        await keys.press("enter")
        assert actions(keys) == first


def test_the_tactics_phase(play, duel):
    duel |= {"tactics": True}
    duel["left"]["stacks"][0]["at"] = [0, 5]

    @play(duel, "--agents", "player,quick")
    async def _(keys):
        assert "Tactics phase" in keys.text("#order")
        await keys.press("enter", "up", "up", "enter", "s")
        assert "Round 1" in keys.text("#order")
        assert keys.hex(0, 3) == ("[L1]", "10")


def test_fleeing_asks_first(play, mages):
    mages["left"]["retreat"] = True

    @play(mages)
    async def _(keys):
        await keys.press("x", "n")
        assert not actions(keys)
        await keys.press("x", "y")
        assert "The right side wins" in keys.text("#ahead")


def test_two_players_get_a_cover_and_only_their_own_secrets(play, mages):
    @play(mages, "--agents", "player,player")
    async def _(keys):
        assert re.search(r"Left Player .*Mana 20 Right .*Mana \?", keys.text("#camps"))
        await keys.press("s")
        assert "Right is to act" in keys.text()
        assert "Mana" not in keys.text()
        await keys.press("enter")
        assert re.search(r"Left Player .*Mana \? Right .*Mana 0", keys.text("#camps"))


def test_two_players_with_no_secrets_get_no_cover(play, duel):
    @play(duel, "--agents", "player,player")
    async def _(keys):
        await keys.press("s")
        await keys.press("s")
        assert [action["stack"] for action in actions(keys)] == ["ours", "theirs"]


def test_agents_are_watched_and_search_thinks_in_a_process(play, duel):
    duel["right"]["stacks"][0]["count"] = 5

    @play(duel, "--agents", "search@50,quick")
    async def _(keys):
        assert "The left side wins" in keys.text("#ahead")
        assert keys.app.battle.thinker.process.child is not None


def test_the_screen_lives_while_an_agent_thinks_and_a_pause_holds(play, duel, user):
    bot = """
import threading
asked, go = threading.Event(), threading.Event()
class Slow:
    def act(self, view, rng):
        asked.set()
        assert go.wait(60)
        return view.legal_actions()[0]
"""
    user.write(bot, "slow_bot.py")

    @play(duel, "--agents", "player,slow_bot:Slow")
    async def _(keys):
        import slow_bot

        await keys.pilot.press("s")
        assert await asyncio.to_thread(slow_bot.asked.wait, 60)
        await keys.pilot.press("space")
        slow_bot.go.set()
        await keys.settle()
        assert (keys.step, "Paused" in keys.text("#ahead")) == ((1, 1), True)
        await keys.press("space")
        assert keys.step == (2, 2)


def test_an_agent_that_fails_is_reported_and_can_be_replaced(play, duel, user):
    user.write("class Bad:\n    def act(self, view, rng):\n        raise KeyError('[b]oom')\n", "bad.py")

    @play(duel, "--agents", "player,bad.py:Bad")
    async def _(keys):
        await keys.press("s")
        assert "raised KeyError: '[b]oom'" in keys.text("#ahead")
        await keys.press("c")
        await keys.choose("Right: quick")
        assert keys.step == (2, 2)


def test_a_siege_has_the_catapult_and_the_towers(play, archive):
    stack = {"count": 10, "stats": {"hp": 100}}
    armies = {"left": {"hero": {"level": 11}, "stacks": [stack]}, "right": {"stacks": [stack]}}

    @play(
        {"seed": 1, "siege": {"faction": "Necropolis", "fortification": 3, "buildings": 14}} | armies,
        "--game",
        archive,
        "--agents",
        "player",
    )
    async def _(keys):
        mark, whole = keys.hex(7, 5)
        assert mark == "[]"
        await keys.press("a")
        await keys.choose("Catapult Salvo")
        await keys.pilot.click("Hexes", offset=(5 * 7, 2 * 5))
        await keys.press("enter")
        assert int(keys.hex(7, 5)[1]) == int(whole) - 200  # as in examples/game/siege.toml
        await keys.press("s")
        await keys.press("enter", "a")
        await keys.choose("Defense Tower")
        await keys.press("enter")
        assert [action["do"] for action in actions(keys)] == ["hero", "skip", "tower"]
