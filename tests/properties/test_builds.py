"""The compiled engine and its source play the same battles."""

import json
import os
import subprocess
import sys
from pathlib import Path

from armies import random_play, seeds
from extremes import extreme_play

import oldensim

TESTS = Path(__file__).parents[1]


def battles():
    played = [[*random_play(seed)][-1][0] for seed in seeds(24)] + [extreme_play(seed) for seed in seeds(12)]
    return [battle.record()["steps"] for battle in played]


def test_the_uncompiled_source_gives_the_same_events_under_any_hash_seed():
    paths = os.pathsep.join([str(TESTS.parent / "src"), str(TESTS)])
    env = os.environ | {"PYTHONPATH": paths, "PYTHONHASHSEED": "12345"}
    source = json.loads(subprocess.run([sys.executable, __file__], env=env, capture_output=True, check=True).stdout)
    assert source["compiled"] is False
    for theirs, ours in zip(source["battles"], battles(), strict=True):
        assert theirs == ours


if __name__ == "__main__":
    print(json.dumps({"compiled": oldensim.COMPILED, "battles": battles()}))
