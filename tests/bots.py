"""Agents for the tests to plug in, most of them faulty. Worker processes import them as `BOTS:name`."""

import os
import sys
import threading

import oldensim
from oldensim import Action

BOTS = __file__


class Idler:
    def act(self, view, rng):
        return Action("skip")


class Once:
    """It fails if it is given a second game."""

    def __init__(self):
        self.round = 0

    def act(self, view, rng):
        assert view.round >= self.round
        self.round = view.round
        return oldensim.agent("quick").act(view, rng)


class Chatty(Once):
    def __init__(self):
        super().__init__()
        print("made")

    def act(self, view, rng):
        print("thinking")
        os.write(1, b"from a C library\n")
        return super().act(view, rng)


class Doing:
    def __init__(self, deed):
        self.deed = deed

    def act(self, view, rng):
        return self.deed(view)


def broken_factory():
    raise OSError("no weights")


def _ponder(view):
    while True:
        view.sample(1).clone().apply(Action("skip"))


def _spin(view):
    while True:
        pass


def _second_round(view):
    return {0: Action("skip"), 1: Action("skip")}[view.round]


raising = Doing(_second_round)
raising_on_the_right = Doing(lambda view: {"left": Action("skip")}[view.side])
exiting = Doing(lambda view: sys.exit(3))
dying = Doing(lambda view: os._exit(3))
wordy = Doing(lambda view: "skip")
straying = Doing(lambda view: Action("move", to=(99, 99)))
picking = Doing(lambda view: Action("cast", name="Firewall", target=(6, 1), more=True))
pondering = Doing(_ponder)
spinning = Doing(_spin)
sleeping = Doing(lambda view: threading.Event().wait())
