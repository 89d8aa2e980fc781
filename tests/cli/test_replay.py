"""Verifying, watching and continuing a record."""

import json
from pathlib import Path

import pytest

from oldensim.engine.rulesets import REVISION

pytestmark = pytest.mark.rule("record.determinism")


@pytest.fixture
def record(user, duel):
    """Two steps: an exchange of 50 and 10 damage, then a skip."""
    duel["actions"] = [{"do": "attack", "target": "theirs"}, {"do": "skip"}]
    user.sees("run", user.write(duel), "--script-only", "--save", "record.json")
    return user.read("record.json")


def test_a_whole_battle_verifies_and_is_watched_as_it_was_told(user, examples):
    told = user.sees("run", examples / "mid-battle.toml", "--save", "record.json").splitlines()
    assert user.sees("replay", "record.json").startswith("Verified ")
    assert user.sees("replay", "record.json", "--watch").splitlines()[1:] == told[1:-2]


def test_a_record_needs_no_pack(user, examples):
    user.sees("run", examples / "modded-troll.toml", "--mod", examples / "mods/bog-troll.toml", "--save", "record.json")
    assert (
        user.gets("replay", "record.json").items() >= {"verified": True, "content": "starter + bog-troll.toml"}.items()
    )


def test_a_continued_record_ends_as_one_run_would(user, examples):
    scenario = examples / "reavers-strike-twice.toml"
    user.sees("run", scenario, "--seed", 5, "--save", "whole.json")
    user.sees("run", scenario, "--seed", 5, "--script-only", "--save", "part.json")
    user.sees("run", "part.json", "--save", "part.json")
    assert Path("part.json").read_bytes() == Path("whole.json").read_bytes()


@pytest.mark.usefixtures("record")
@pytest.mark.parametrize("options", [["--seed", 2], ["--rules", "0.81"], ["--mod", "battle.json"]])
def test_a_record_goes_on_only_as_it_began(user, options):
    assert "its own seed (1), rules (0.82)" in user.is_refused("run", "record.json", *options)
    user.sees("run", "record.json", "--seed", 1, "--rules", "0.82", "--game", "starter")


def test_a_reformatted_record_verifies(user, record):
    text = "\ufeff" + json.dumps(record, indent=4, sort_keys=True).replace("\n", "\r\n")
    assert user.gets("replay", user.write(text))["verified"]


def first_packet(record):
    return next(event for event in record["steps"][0]["events"] if event["type"] == "damage")


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda record: first_packet(record).update(amount=51), "(damage): the record has amount 51, the replay 50"),
        (lambda record: record["steps"][0]["action"].update(target="nobody"), "step 1 (ours attack): the action is"),
        (lambda record: record["steps"][1].update(draws=99), "step 2 (theirs skip): the record has used 99 draws"),
        (lambda record: record["steps"].pop(), "cut: it has 1 of its 2 steps"),
        (lambda record: record["start"].update(seed=2), "the start: the checksum is wrong"),
        (lambda record: record["rules"].update(set="0.81"), "it has rules 0.82, and the record says 0.81"),
        (lambda record: record["end"].update(outcome="left"), "the end: the checksum is wrong"),
    ],
)
def test_an_edit_is_found_and_named(user, record, edit, message):
    edit(record)
    user.write(record, "record.json")
    assert message in user.is_refused("replay", "record.json", status=1)
    assert message in user.is_refused("run", "record.json", "--save", "record.json")
    user.is_refused("replay", "record.json", "--watch", status=1)
    assert json.loads(user.types("replay", "record.json", "--json").out)["verified"] is False


def test_right_checksums_do_not_hide_a_difference(user, record, resealed):
    first_packet(record)["amount"] = 51
    assert "the replay 50" in user.is_refused("replay", user.write(resealed(record)), status=1)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda record: json.dumps(record)[:-40], "cut short"),
        (lambda record: record | {"version": 2}, "format version 2"),
        (lambda record: record | {"steps": None}, "damaged: steps: should be a list"),
        (lambda record: {key: record[key] for key in record if key != "end"}, "damaged: end: is missing"),
        (lambda record: record | {"format": "other"}, "not a record"),
    ],
)
@pytest.mark.parametrize("command", [["replay"], ["replay", "--watch"], ["run"]])
def test_a_damaged_record_is_bad_input(user, record, damage, message, command):
    assert message in user.is_refused(*command, user.write(damage(record)))


def test_a_scenario_is_not_a_record(user, duel):
    assert "not a record: `run --save` writes one" in user.is_refused("replay", user.write(duel))


@pytest.mark.rule("record.identity")
def test_another_revision_is_watched_but_not_verified_continued_or_rewritten(user, record, resealed):
    record["rules"]["revision"] = REVISION + 1
    record["definitions"]["abilities"]["melee"]["new_key"] = 1
    record["steps"][1]["action"]["do"] = "dance"
    record["steps"][1]["events"] += [{"type": "dance"}, {"type": "move", "id": "ours", "how": "hop", "path": [[1, 1]]}]
    name = user.write(resealed(record))
    for command in (["replay", name], ["run", name], ["run", name, "--save", name]):
        assert "it can be watched" in user.is_refused(*command)
    watched = user.sees("replay", name, "--watch")
    assert watched.startswith("Not verified")
    assert "strikes theirs R1 for 50" in watched
    assert "ours L1 moves to [1, 1]" in watched


def test_a_records_strings_stay_text(user, record, resealed):
    name = user.write(resealed(record | {"content": "\x1b]0;title\x07"}))
    for options in ([], ["--watch"]):
        assert r"\x1b]0;title\x07" in user.sees("replay", name, *options)
