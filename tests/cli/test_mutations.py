"""Files changed at random are played or refused, and never end in a traceback."""

import tomllib
from copy import deepcopy
from random import Random

import pytest
from armies import random_scenario, seeds

import oldensim

ODD = [
    None,
    True,
    0,
    -1,
    999,
    10**9,
    10**30,
    0.5,
    float("nan"),
    "",
    "left",
    "\x1b",
    "\ud800",
    "7",
    [],
    {},
    [[]],
    [1, 1],
]


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def mutate(data, rng):
    """A value from a like place is often valid, and so reaches further than an odd one."""
    everywhere = list(places(data))
    holder, key = rng.choice(everywhere)
    if rng.random() < 0.15:
        del holder[key]
    else:
        holder[key] = deepcopy(rng.choice(rng.choice([ODD, [other[key] for other, like in everywhere if like == key]])))


def plays_and_verifies_or_is_refused(user, *arguments):
    status = user.types("run", *arguments, "--save", "record.json").status
    assert status in (0, 2)
    assert status == 2 or user.gets("replay", "record.json")["verified"]


@pytest.mark.parametrize("seed", seeds(40))
def test_a_mutated_scenario(user, examples, seed):
    rng = Random(seed)
    scenario = tomllib.loads(rng.choice(sorted(examples.glob("*.toml"))).read_text(encoding="utf-8"))
    mutate(scenario, rng)
    plays_and_verifies_or_is_refused(user, user.write(scenario), "--seed", seed, "--script-only")


@pytest.mark.parametrize("seed", seeds(20))
def test_a_mutated_pack(user, seed):
    scenario = random_scenario(seed, 2) | {"round_limit": 2}
    pack = oldensim.load(scenario).record()["definitions"]
    mutate(pack, Random(seed))
    plays_and_verifies_or_is_refused(user, user.write(scenario), "--mod", user.write(pack, "pack.json"))


@pytest.mark.parametrize("seed", seeds(30))
def test_a_mutated_record(user, examples, resealed, seed):
    rng, record = Random(seed), oldensim.load(examples / "phoenix-rebirth.toml", seed=1).record()
    mutate(rng.choice([record["start"], record["definitions"], *record["steps"]]), rng)
    name = user.write(resealed(record))
    assert {user.types("replay", name).status, user.types("replay", name, "--watch").status} <= {0, 1, 2}
