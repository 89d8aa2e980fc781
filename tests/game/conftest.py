from functools import partial

import pytest
from table import Table


@pytest.fixture(scope="session")
def play(game):
    """Makes a `Table` on the imported game."""
    return partial(Table, content=game.pack)
