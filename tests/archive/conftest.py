import sys

import pytest
from little_game import Importer

from oldensim.content.game import installs, store


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """A new user, on a machine with no game."""
    folder = tmp_path_factory.mktemp("user")
    monkeypatch.setenv("OLDENSIM_HOME", str(folder))
    monkeypatch.delenv("OLDENSIM_GAME")
    monkeypatch.setattr(installs, "steam_homes", lambda: [folder / "Steam"])
    monkeypatch.setattr(installs, "drives", lambda: [folder / "C"])
    return folder


@pytest.fixture(autouse=True)
def importer(monkeypatch):
    little = Importer()
    monkeypatch.setitem(sys.modules, "oldensim.content.game.importer", little)
    return little


@pytest.fixture
def restart(monkeypatch):
    """Forgets what a new process would not know."""

    def forget():
        monkeypatch.setattr(store, "_latest", {})
        store.starter_stock.cache_clear()

    return forget
