from pathlib import Path

import pytest
from mutating import reseal


@pytest.fixture
def duel():
    """Ten creatures that deal 5 each, beside ten that deal 2 each. Each has 10 HP, and nothing is left to chance."""
    ours = {"id": "ours", "count": 10, "at": [4, 5], "stats": {"hp": 10, "damage": 5, "initiative": 5}}
    theirs = {"id": "theirs", "count": 10, "at": [5, 5], "stats": {"hp": 10, "damage": 2}}
    return {"seed": 1, "left": {"stacks": [ours]}, "right": {"stacks": [theirs]}}


@pytest.fixture
def examples():
    return Path(__file__).parents[2] / "examples"


@pytest.fixture
def resealed():
    return reseal
