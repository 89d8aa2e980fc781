"""A kill or a full disk in the middle of a save leaves the old file whole."""

import signal
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from capped import COMMAND, capped

import oldensim
from oldensim.content.game.versions import versions
from oldensim.lab.hosting.bout import Bout
from oldensim.lab.hosting.shelf import Shelf

EXAMPLES = Path(__file__).parent.parent / "examples"
SMALL = EXAMPLES / "reavers-strike-twice.toml"
ROOM = 8  # bytes that a file may grow to
# The system cuts a write at the limit, and signals the next. Python ignores that signal, and the write then fails.
KILL = "import os, signal; signal.signal(signal.SIGXFSZ, lambda *_: os.kill(os.getpid(), signal.SIGKILL))\n"
FATES = pytest.mark.parametrize("fate", [KILL, ""], ids=["killed", "full"])
SETTINGS = "home/config/settings.json"
WRITERS = {
    "record.json": ["run", SMALL, "--save"],
    "battles.csv": ["simulate", SMALL, "-n", "200", "--workers", "1", "--csv"],
    "report.toml": ["audit", EXAMPLES / "audit-reavers.toml", "--report"],
    "plan.toml": ["optimise", EXAMPLES / "split-the-army.toml", "-n", "500", "--workers", "1", "--save"],
    SETTINGS: ["game", "use", "starter"],
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OLDENSIM_HOME", str(tmp_path / "home"))
    return tmp_path


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@FATES
@pytest.mark.parametrize("name", WRITERS)
def test_a_command_leaves_the_old_file_whole(folder, name, fate):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text('{"game": null}')
    before = files(folder)
    done = capped(fate + COMMAND, *WRITERS[name], *[name] * (name != SETTINGS), FSIZE=ROOM)
    after = files(folder)
    if fate:
        [draft] = after.keys() - before.keys()
        assert (done.returncode, draft.suffix, len(after.pop(draft))) == (-signal.SIGKILL, ".tmp", ROOM)
    else:
        [message] = done.stderr.splitlines()
        assert (done.returncode, message.partition(Path(name).name)[2]) == (2, ": cannot be written: File too large")
    assert after == before


@FATES
@pytest.mark.parametrize("spoilt", ["cache", "version"])
def test_the_games_cache_and_kept_version_are_whole_or_absent(folder, archive, spoilt, fate):
    """Neither stops a battle, and the next start writes what is missing."""
    run = ["run", SMALL, "--script-only", "--game", archive]
    if spoilt == "version":
        assert capped(COMMAND, *run).returncode == 0
        versions()[0].path.unlink()
    before = files(folder)
    assert capped(fate + COMMAND, *run, FSIZE=2**16).returncode == (-signal.SIGKILL if fate else 0)
    assert {path: raw for path, raw in files(folder).items() if not (fate and path.suffix == ".tmp")} == before
    if spoilt == "version":
        assert (capped(COMMAND, *run).returncode, len(versions())) == (0, 1)


# SQLite writes from C, where no Python handler can step in, so the signal itself does the killing.
@pytest.mark.parametrize("action", ["SIG_DFL", "SIG_IGN"], ids=["killed", "full"])
def test_the_shelf_is_as_it_was_before_a_battle_that_did_not_fit(folder, action):
    shelf, seats = Shelf(), {"left": "player", "right": "player"}
    shelf.keep(first := Bout.of_battle(oldensim.load(SMALL), seats))
    before = shelf.path.read_bytes()
    code = f"""
import signal, sys, oldensim
from oldensim.lab.hosting.bout import Bout
from oldensim.lab.hosting.shelf import Shelf
signal.signal(signal.SIGXFSZ, signal.{action})
Shelf().keep(Bout.of_battle(oldensim.load(sys.argv[1]), {seats}))"""
    done = capped(code, EXAMPLES / "full-battle.toml", FSIZE=len(before) + 4096, CORE=0)
    if action == "SIG_DFL":
        assert (done.returncode, shelf.path.read_bytes() != before) == (-signal.SIGXFSZ, True)
    else:
        assert "BadInput" in done.stderr.splitlines()[-1]
    assert [kept.id for kept in Shelf().bouts()] == [first.id]
    assert Shelf().bout(first.id).battle.to_json() == first.battle.to_json()
    with closing(sqlite3.connect(shelf.path)) as db:
        assert db.execute("pragma integrity_check").fetchall() == [("ok",)]
