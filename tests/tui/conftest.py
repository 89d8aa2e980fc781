"""Typing `oldensim play`, and then keys, with Textual's pilot in place of a terminal."""

import asyncio
import re
from types import SimpleNamespace

import pytest

from oldensim.cli import play as command
from oldensim.lab.hosting import shelf
from oldensim.tui import stage
from oldensim.tui.app import Terminal


class Keyboard:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    async def press(self, *keys):
        """Then waits for the agents."""
        for key in keys:
            await self.pilot.press(key)
        await self.settle()

    async def settle(self):
        """Until no agent is at work, and one screen stays on top and is drawn."""
        for _ in range(1000):
            screen = self.app.screen
            await self.app.workers.wait_for_complete()
            await self.pilot.pause()
            await self.pilot.pause()
            if screen is self.app.screen and self.text() and all(each.is_finished for each in self.app.workers):
                return
        raise AssertionError("the screen never settles")

    @property
    def lines(self):
        """As they are drawn."""
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    def text(self, selector=None):
        """Of the screen or a part, with its lines run together."""
        if selector is None:
            return " ".join(" ".join(self.lines).split())
        widget = self.app.screen.query_one(selector)
        return " ".join(" ".join(widget.render_line(y).text for y in range(widget.size.height)).split())

    def hex(self, column, row):
        """Its two lines, at 100 by 30."""
        x = 5 * column + (0 if row % 2 else 2)
        return tuple(line[x : x + 4].strip() for line in self.lines[2 + 2 * row : 4 + 2 * row])

    @property
    def step(self):
        return tuple(map(int, re.search(r"(\d+)/(\d+)", self.text("#order")).groups()))

    @property
    def bout(self):
        return self.app.battle.sitting.bout

    async def choose(self, title):
        """In an open list."""
        for _ in self.app.screen.items:
            if self.app.screen.item.title == title:
                return await self.press("enter")
            await self.pilot.press("down")
        raise AssertionError(f"{title} is not among {[item.title for item in self.app.screen.items]}")


@pytest.fixture
def play(user, monkeypatch, tmp_path_factory):
    """A decorator, which runs the command and gives the keyboard to the coroutine under it."""
    monkeypatch.setattr(command, "at_a_terminal", lambda: True)
    monkeypatch.setattr(stage, "PACE", 0)
    folder = tmp_path_factory.mktemp("shelf")  # of its own, while the imported game stays cached
    monkeypatch.setattr(shelf, "home", SimpleNamespace(folder=lambda _: folder, prepare=shelf.home.prepare))
    # The pilot would wait for the whole process to fall idle after each key.
    for module in ("app", "pilot"):
        monkeypatch.setattr(f"textual.{module}.wait_for_idle", lambda *_: asyncio.sleep(0))

    def typed(scenario, *options, size=(100, 30)):
        def with_script(script):
            async def run(app):
                async with app.run_test(size=size) as pilot:
                    keyboard = Keyboard(pilot)
                    await keyboard.settle()
                    await script(keyboard)

            monkeypatch.setattr(Terminal, "run", lambda app: asyncio.run(run(app)))
            file = user.write(scenario, "fight.json") if isinstance(scenario, dict) else scenario
            user.sees("play", *filter(None, [file]), *options)

        return with_script

    return typed


@pytest.fixture
def duel():
    """The left stack acts first, and needs 500 / (10 x 10) = 5 blows at most. Chance is held still."""
    ours = {"id": "ours", "count": 10, "at": [3, 5], "stats": {"hp": 100, "damage": 10, "initiative": 5, "speed": 3}}
    theirs = {"id": "theirs", "count": 50, "at": [6, 5], "stats": {"hp": 10, "damage": 1}}
    dice = {"luck": "never", "morale": "never"}
    return {"seed": 1, "dice": dice, "left": {"stacks": [ours]}, "right": {"stacks": [theirs]}}


@pytest.fixture
def mages(duel):
    """Each side has a hero, and the left one has spells."""
    spells = {"Fireball": 1, "Temporal Spheres": 3, "Armageddon": 1}
    duel["left"] |= {"hero": {"spell_power": 1, "knowledge": 2, "spells": spells}}
    duel["right"] |= {"hero": {}}
    return duel
