"""Users' own agents, named on the command line."""

import json
import subprocess
import sys

import pytest
from bots import BOTS

import oldensim
from oldensim.agents.players import built_in

SKIPPER = "import oldensim\nclass Bot:\n    def act(self, view, rng):\n        return oldensim.Action({!r})\n"


def test_a_module_in_the_current_folder_plays_and_keeps_its_case(user, duel, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path[:])
    user.write(SKIPPER.format("skip"), "MyOwnBot.py")
    result = user.gets("run", user.write(duel), "--agents", "MyOwnBot:Bot, QUICK")
    assert result["agents"] == ["MyOwnBot:Bot", "quick"]
    assert {"type": "skip", "id": "ours"} in result["events"]


def test_files_of_one_name_are_told_apart_and_a_path_may_hold_a_colon(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path[:])
    for verb in ("skip", "wait"):
        folder = tmp_path / (verb if sys.platform == "win32" else f"C:{verb}")
        folder.mkdir()
        (folder / "bot.py").write_text(SKIPPER.format(verb))
        assert oldensim.agent(f"{folder / 'bot.py'}:Bot").act(None, None).do == verb


def test_a_class_gives_a_fresh_agent_and_an_object_is_used_as_it_is():
    assert oldensim.agent(f"{BOTS}:Once") is not oldensim.agent(f"{BOTS}:Once")
    assert oldensim.agent(f"{BOTS}:wordy") is oldensim.agent(f"{BOTS}:wordy")


def test_asking_for_a_built_in_agent_imports_nothing():
    with pytest.raises(oldensim.BadInput, match="unknown agent"):
        built_in(f"{BOTS}:Idler")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("no_such_module:Bot", "importing no_such_module raised ModuleNotFoundError"),
        ("nowhere.py:Bot", "there is no file"),
        ("bot.py", "write it as module:name"),
        (":Bot", "write it as module:name"),
        ("typo.py:Bot", "raised SyntaxError"),
        ("script.py:Bot", "called exit(1) (script.py, line 1)"),
        (f"{BOTS}:Idle", "unknown name 'Idle'; nearest: Idler"),
        (f"{BOTS}:BOTS", "BOTS gives a str, which has no act"),
        (f"{BOTS}:Doing", "calling Doing() raised TypeError"),
        (f"{BOTS}:broken_factory", "raised OSError: no weights (bots.py, line"),
    ],
)
def test_an_agent_that_cannot_be_made_is_refused(user, duel, monkeypatch, name, cause):
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr(sys, "path", sys.path[:])
    user.write("class Bot(", "typo.py")
    user.write("raise SystemExit(1)", "script.py")
    assert cause in user.is_refused("run", user.write(duel), "--agents", name)


@pytest.mark.parametrize(
    ("name", "step", "cause"),
    [
        ("raising", "step 3, round 2", "raised KeyError: 2 (bots.py, line"),
        ("exiting", "step 1, round 1", "called exit(3)"),
        ("wordy", "step 1, round 1", "returned 'skip', which is not an Action"),
        ("straying", "step 1, round 1", "returned the illegal Action('move', to=(99, 99)): "),
        ("picking", "step 1, round 1", "returned the illegal Action('cast'"),
    ],
)
def test_an_agent_that_fails_is_named_with_the_cause_the_step_and_the_seed(user, duel, name, step, cause):
    duel["left"]["hero"] = {"knowledge": 9, "spells": ["Firewall"]}
    message = user.is_refused("run", user.write(duel), "--agents", f"{BOTS}:{name},quick", "--seed", 77)
    assert f"bots.py:{name} (left) at {step}, seed 77: it {cause}" in message


def test_what_a_bot_prints_goes_to_standard_error(user, duel):
    command = [sys.executable, "-m", "oldensim", "run", user.write(duel), "--agents", f"{BOTS}:Chatty", "--json"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert json.loads(done.stdout)["outcome"] == "left"
    assert set(done.stderr.splitlines()) == {"made", "thinking", "from a C library"}


def test_the_guards_agent_is_labelled_approximate(user, duel):
    assert "quick against guards (approximate)" in user.sees("run", user.write(duel), "--agents", "quick,guards")
    assert not user.gets("run", user.write(duel))["approximate"]


def test_the_guards_agent_plays_a_guarded_object_by_default(user, archive, examples):
    result = user.gets("run", examples / "game" / "dragon-utopia.toml", "--game", archive)
    assert (result["agents"], result["approximate"]) == (["quick", "guards"], True)
