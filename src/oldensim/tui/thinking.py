"""Agents thinking while the screen stays alive."""

from collections.abc import Callable
from concurrent.futures import Future
from contextvars import copy_context
from random import Random
from threading import Thread
from typing import cast

from oldensim.agents.players import Player, built_in
from oldensim.agents.plugins import is_plugin
from oldensim.agents.search import Search
from oldensim.engine.actions import Action
from oldensim.engine.state import Choice
from oldensim.errors import BadInput
from oldensim.lab.hosting.bout import Bout
from oldensim.lab.hosting.seats import Roster
from oldensim.lab.process import Process, request, result_of
from oldensim.records.match import View


class Thinker(Roster):
    """For one thought at a time."""

    def __init__(self, roster: Roster) -> None:
        self.agents = roster.agents
        self.process = Process()
        self.wanted: Callable[[], bool] = lambda: True

    def player(self, name: str) -> Player:
        """A compiled search never lets another thread run, so it gets a process."""
        return _Apart(self, name) if not is_plugin(name) and isinstance(built_in(name), Search) else name

    def think(self, bout: Bout, wanted: Callable[[], bool]) -> "Future[Choice | BadInput]":
        """On a daemon thread, as Textual's own would hold up quitting until the agent answers."""
        thought: Future[Choice | BadInput] = Future()
        thought.set_running_or_notify_cancel()
        self.wanted = wanted

        def think() -> None:
            try:
                thought.set_result(bout.think(self))
            except BadInput as error:
                thought.set_result(error)
            except BaseException as error:
                thought.set_exception(error)

        Thread(target=copy_context().run, args=[think], daemon=True).start()
        return thought


class _Apart:
    def __init__(self, thinker: Thinker, name: str) -> None:
        self.thinker, self.name = thinker, name

    def act(self, view: View, rng: Random) -> Action:
        reply = self.thinker.process.call(request(_act, (self.name, view, rng)), None, self.thinker.wanted)
        action, after = cast(tuple[Action, Random], result_of(reply))
        rng.setstate(after.getstate())
        return action


def _act(job: tuple[str, View, Random]) -> tuple[Action, Random]:
    name, view, rng = job
    return built_in(name).act(view, rng), rng
