"""`oldensim run` and its options."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ATTACK = {"do": "attack", "target": "theirs"}


@pytest.fixture
def skirmish(user):
    left, right = ({"stacks": [{"creature": name, "count": 30}]} for name in ("Swordsman", "Skeleton"))
    return user.write({"seed": 1, "left": left, "right": right})


def test_agents_finish_what_the_script_began(user, duel):
    scenario = user.write(duel | {"actions": [ATTACK]})
    stopped, finished = user.gets("run", scenario, "--script-only"), user.gets("run", scenario)
    assert (stopped["outcome"], stopped["active"], stopped["agents"]) == (None, "theirs", None)
    assert (finished["outcome"], finished["agents"]) == ("left", ["quick", "quick"])
    assert finished["events"][: len(stopped["events"])] == stopped["events"]


def test_the_seed_option_replaces_the_files(user, skirmish):
    own, same, other = (user.gets("run", skirmish, *seed) for seed in ([], ["--seed", 1], ["--seed", 2]))
    assert own == same
    assert other["seed"] == 2
    assert other["events"] != own["events"]


def test_a_fresh_seed_is_reported_and_repeats_the_battle(user, duel):
    del duel["seed"]
    first = user.gets("run", user.write(duel), "--agents", "random,quick")
    assert user.gets("run", "battle.json", "--agents", "random,quick", "--seed", first["seed"]) == first


@pytest.mark.parametrize(("rules", "factor"), [("0.81", (20 + 1) / 20), (" 0.82", 1.04)])
def test_the_rules_option_replaces_the_files(user, duel, rules, factor):
    duel["left"]["stacks"][0]["stats"] |= {"attack": 1, "damage": 100}
    events = user.position(duel | {"rules": "0.81", "actions": [ATTACK]}, "--rules", rules)["events"]
    assert next(event["amount"] for event in events if event["type"] == "damage") == round(1000 * factor)


def test_each_side_gets_the_agent_named_for_it(user, skirmish):
    one, other = (user.gets("run", skirmish, "--agents", names) for names in (" Random, QUICK", "quick,random"))
    assert one["agents"] == ["random", "quick"]
    assert one["events"] != other["events"]


def test_a_later_mod_wins_and_both_are_named(user, duel):
    mods = [user.write(f"creatures.imp.stats.hp = {hp}", f"{hp}.toml") for hp in (7, 9)]
    duel["left"]["stacks"] = [{"id": "imps", "creature": "imp", "count": 10}]
    position = user.position(duel, "--mod", mods[0], "--mod", mods[1], "--game", "Starter")
    assert (position["stacks"]["imps"]["hp"], position["content"]) == (90, "starter + 7.toml + 9.toml")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--agents", "quik"], "unknown agent 'quik'; nearest: quick"),
        (["--agents", "quick,quick,quick"], "--agents takes one name, or two"),
        (["--rules", "0.9"], "oldensim: rules: unknown rule set '0.9'"),
        (["--seed", "-1"], "oldensim: seed: should be greater than or equal to 0"),
        (["--game", "Core.zip"], "Core.zip: no such file or folder"),
        (["--mod", "absent.toml"], "absent.toml: cannot be read"),
        (["--save", "absent/record.json"], "cannot be written"),
        (["--save", "x" * 300], "cannot be written"),
        (["--save", "."], "it is a folder"),
        (["--save", "./battle.json"], "would replace an input"),
    ],
)
def test_a_bad_option_is_refused(user, duel, options, message):
    assert message in user.is_refused("run", user.write(duel), *options)


@pytest.mark.parametrize(("options", "named"), [(["--sed", "1"], "--seed"), (["--seed", "x"], "--seed")])
def test_an_option_that_cannot_be_parsed_is_named(user, duel, options, named):
    result = user.types("run", user.write(duel), *options)
    assert result.status == 2
    assert named in result.err


def test_a_read_only_file_is_not_replaced(user, duel, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK)  # no mode would stop the root user
    assert "read-only" in user.is_refused("run", user.write(duel), "--save", user.write("old", "kept.json"))


def test_a_replaced_record_keeps_its_permissions(user, duel):
    record = Path(user.write("old", "record.json"))
    record.chmod(0o600)
    before = record.stat().st_mode
    user.sees("run", user.write(duel), "--save", record)
    assert (record.stat().st_mode, user.read(record)["end"]["outcome"]) == (before, "left")


def test_a_failed_script_leaves_the_old_record(user, duel):
    user.is_refused("run", user.write(duel | {"actions": [{"do": "move"}]}), "--save", user.write("old", "old.json"))


def test_a_hundred_stacks_of_a_million_fight_and_verify(user):
    army = {"stacks": [{"creature": "Lich", "count": 1_000_000, "summoned": at > 0} for at in range(50)]}
    user.sees("run", user.write({"seed": 1, "round_limit": 1, "left": army, "right": army}), "--save", "record.json")
    assert user.gets("replay", "record.json")["verified"]


def test_a_console_without_unicode_still_shows_the_battle(user, duel):
    duel["left"]["stacks"][0]["id"] = "骑兵"
    command = [sys.executable, "-m", "oldensim", "run", user.write(duel)]
    done = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"}, check=False)
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"The left side wins" in done.stdout
