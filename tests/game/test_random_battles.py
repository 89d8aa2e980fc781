"""A short soak: seeded battles of the whole game end, and their records verify with no game installed."""

from collections import Counter

import pytest
import soak
from armies import seeds


@pytest.mark.parametrize("batch", seeds(30))
def test_battles_end_and_replay_without_the_game(archive, batch, monkeypatch, tmp_path):
    monkeypatch.setenv("OLDENSIM_GAME", str(tmp_path / "no-such-game"))
    for first in range(batch * 12, (batch + 1) * 12, 2):
        counts, faults = soak.battles((archive, 2, range(first, first + 2)))
        assert faults == {}
        assert counts["left"] + counts["right"] + counts["draw"] + counts["truncated"] == 2


def test_the_soak_names_the_seeds_that_fail(archive, monkeypatch):
    monkeypatch.setattr(soak, "check_position", lambda state: 1 / 0)
    faults = soak.battles((archive, 5, range(6, 8)))[1]
    assert {seed: fault.partition("(")[0] for seed, fault in faults.items()} == dict.fromkeys(
        [6, 7], "ZeroDivisionError"
    )


def test_the_soak_goes_on_past_a_scenario_that_takes_too_long(archive):
    results = list(soak.soak(archive, range(3, 7), each=5, seconds=0.001, workers=1))
    assert [(counts, list(faults)) for counts, faults in results] == [(Counter(), [3, 4]), (Counter(), [5, 6])]
