"""A damaged shelf, and records and requests changed at random, never end in a server error."""

import json
import sqlite3
from contextlib import closing
from random import Random

import pytest
from armies import random_play, random_scenario, seeds
from mutating import mutate, reseal

from oldensim.errors import BadInput
from oldensim.lab.hosting.shelf import VERSION, Shelf

JSON = {"Content-Type": "application/json"}


@pytest.fixture
def kept(api):
    """The id of a battle with two steps."""
    scenario = random_scenario(1, 2) | {"actions": [{"do": "skip"}] * 2}
    return api.post("/battles", json={"scenario": scenario, "seats": {"right": "player"}}).json()["id"]


def spoil(*statements):
    with closing(sqlite3.connect(Shelf().path)) as db, db:
        for statement in statements:
            db.execute(statement)


@pytest.mark.parametrize(
    "damage",
    [
        "update bouts set place = 'x'",
        "update bouts set place = json_set(place, '$.at', 9)",
        "update bouts set place = json_set(place, '$.seats', 1)",
        "update bouts set frame = null",
        "update bouts set frame = '{}'",
        "update steps set parent = 9",
        "update steps set step = '[]'",
        "update steps set step = json_set(step, '$.events[0]', 7)",
        "delete from steps",
    ],
)
def test_a_damaged_battle_is_listed_refused_and_can_be_deleted(api, kept, damage):
    spoil(damage, "update bouts set changed = 'when'")
    assert [each["id"] for each in api.get("/battles").json()] == [kept]
    assert "damaged" in api.get(f"/battles/{kept}").json()["detail"]
    assert (api.delete(f"/battles/{kept}").status_code, api.get("/battles").json()) == (204, [])


def test_a_damaged_hero_does_not_hide_the_others(api):
    for name in "ab":
        api.post("/named/heroes", json={"name": name, "value": {"attack": 5}})
    spoil("update named set value = '[1' where name = 'a'")
    assert api.get("/named").json()["heroes"] == {"b": {"attack": 5}}


@pytest.mark.parametrize("damage", ["newer", "cut", "foreign"])
def test_a_shelf_that_cannot_be_read_is_refused_and_left_alone(api, kept, damage):
    path = Shelf().path
    if damage == "newer":
        spoil(f"pragma user_version = {VERSION + 1}")
    else:
        path.write_bytes(path.read_bytes()[:5000] if damage == "cut" else b"no database" * 100)
    before = path.read_bytes()
    with pytest.raises(BadInput, match=f"{'newer' if damage == 'newer' else 'damaged'}.*move it away"):
        Shelf().bouts()
    assert path.read_bytes() == before


def test_an_id_that_is_not_unicode_is_refused(api):
    assert api.post("/jobs/advise", content=json.dumps({"battle": "\ud800"}), headers=JSON).status_code == 404


def test_a_scenario_too_long_for_toml_is_refused(api):
    scenario = random_scenario(1) | {"actions": [{"do": "skip"}] * 10_000}
    assert "128 KiB" in api.post("/scenarios/toml", json={"scenario": scenario}).json()["detail"]


@pytest.mark.parametrize("seed", seeds(20))
def test_a_mutated_record_is_refused_or_can_be_shown_listed_and_saved(api, seed):
    rng, record = Random(seed), [*random_play(seed, 2, 10)][-1][0].record()
    mutate(rng.choice([record["start"], record["definitions"], record["opening"], *record["steps"][:3]]), rng)
    opened = api.post("/files", content=json.dumps(reseal(record)))
    if opened.status_code != 400:
        battle = f"/battles/{opened.json()['battle']}"
        assert api.post(f"{battle}/steps/{len(record['steps'])}").status_code == 200
        assert len(api.get("/battles").json()) == 1
        assert json.dumps(api.get(f"{battle}/record").json()["steps"]) == json.dumps(record["steps"])
