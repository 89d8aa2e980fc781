"""Files changed at random are played or refused, and never end in a traceback."""

import tomllib
from random import Random

import pytest
from armies import random_scenario, seeds
from mutating import mutate

import oldensim
from oldensim.records import views
from oldensim.records.record import checksum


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


FORGED = {
    "active": lambda view: view["state"].update(active=99),
    "side to act": lambda view: view["state"].update(to_act=999),
    "count": lambda view: view["state"]["pieces"][2].update(count=2**62),
    "clocks": lambda view: view["state"]["pieces"][2].update(clocks=[0] * 99),
    "sheet": lambda view: view["state"]["pieces"][2]["sheet"].update(stats=1),
    "type": lambda view: view["state"]["pieces"][2].update(actions=[]),
    "viewer": lambda view: view.update(side=1),
}


@pytest.mark.parametrize("case", FORGED)
def test_a_view_of_no_possible_battle_is_refused_despite_its_checksum(user, duel, case):
    view = oldensim.load(duel).view("left").to_json()
    FORGED[case](view)
    sealed = {key: value for key, value in view.items() if key not in ("definitions", "checksum")}
    view["checksum"] = checksum(views._text(view["definitions"]), views._plain(sealed))
    message = user.is_refused("preview", user.write(view))
    assert "the view is damaged" in message
    assert "checksum" not in message
