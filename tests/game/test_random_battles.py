"""Seeded battles of the whole game end, and their records verify with no game installed."""

import json

import pytest
from armies import random_battle, seeds

import oldensim

PAIRS = [("quick", "quick"), ("random", "quick"), ("quick", "random")]
AT_ONCE = 10


@pytest.mark.parametrize("batch", seeds(30))
def test_a_battle_ends_and_its_record_verifies_without_the_game(game, batch, monkeypatch, tmp_path):
    monkeypatch.setenv("OLDENSIM_GAME", str(tmp_path / "no-such-game"))
    for seed in range(batch * AT_ONCE, (batch + 1) * AT_ONCE):
        battle = random_battle(seed, game)
        oldensim.play(battle, *map(oldensim.agent, PAIRS[seed % len(PAIRS)]), seed)
        again = oldensim.load(json.loads(json.dumps(battle.record())))
        assert battle.outcome is not None, seed
        assert again.to_json() == battle.to_json(), seed
