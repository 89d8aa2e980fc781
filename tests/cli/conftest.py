from pathlib import Path

import pytest

from oldensim.records.record import checksum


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
    """Gives an edited record the checksums that another version of oldensim would have written."""

    def reseal(record):
        head = ("format", "version", "rules", "content", "definitions", "start")
        last = checksum("", {key: record[key] for key in head})
        for part in [record["opening"], *record["steps"], record["end"]]:
            last = part["checksum"] = checksum(last, {key: part[key] for key in part if key != "checksum"})
        return record

    return reseal
