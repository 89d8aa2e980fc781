"""`game check`, and which versions `game diff` compares."""

import json
import sys

import little_game
import pytest
from little_game import INSTALLED, zipped

TOTALS = {"spells": 64 + 22 + 19, "heroes": 108, "skills": 30, "subskills": 180, "artifacts": 154, "laws": 193}


@pytest.fixture
def little(tmp_path_factory, monkeypatch):
    """A new user, whose game is tiny."""
    monkeypatch.setenv("OLDENSIM_HOME", str(tmp_path_factory.mktemp("user")))
    monkeypatch.setitem(sys.modules, "oldensim.content.game.importer", little_game.Importer())


def check(user, *options):
    return json.loads(user.types("game", "check", "--json", *options).out)


def test_the_snapshot_is_that_of_the_archive(user, archive, game):
    drift = check(user, "--game", archive)["drift"]
    advice = "after a change to the importer, run: python tests/game/write_snapshot.py $OLDENSIM_ARCHIVE"
    assert drift == {"snapshot": game.version, "changed": [], "new": [], "gone": []}, advice


def test_all_of_the_game_is_supported(user, archive):
    report = user.gets("game", "check", "--game", archive)
    assert {kind: report[kind] for kind in TOTALS} == {kind: {"total": n, "supported": n} for kind, n in TOTALS.items()}
    assert report["creatures"]["supported"] == report["creatures"]["total"] >= 126 + 22
    assert (report["refused"], report["program"], report["passed"]) == ([], "none", True)
    text = user.sees("game", "check", "--game", archive)
    assert "playable 126 of 126" in text
    assert "school 64 of 64, masterful 22 of 22, bonus 19 of 19" in text
    assert f"{len(report['guesses'])} guesses" in text


def test_the_starter_pack_passes_and_a_pack_s_rows_count(user):
    bare = user.gets("game", "check")
    modded = user.gets("game", "check", "--mod", user.write("[creatures.mine]", "mine.toml"))
    assert (bare["content"], bare["drift"], bare["program"]) == ("starter", None, "none")
    assert modded["creatures"] == dict.fromkeys(["total", "supported"], bare["creatures"]["total"] + 1)
    assert "starter + mine.toml" in user.sees("game", "check", "--mod", "mine.toml")


@pytest.mark.usefixtures("little")
def test_the_plain_stack_is_not_counted_and_a_set_takes_its_pieces_with_it(user):
    report = check(user, "--game", zipped("Core.zip", little_game.files(trophies={"broken": "no good"})))
    assert report["creatures"] == {"total": 2, "supported": 2}
    assert report["artifacts"] == {"total": 3, "supported": 1}


def test_a_change_to_the_program_fails_one_check(user, archive, tmp_path):
    core = tmp_path / "Game" / INSTALLED
    core.parent.mkdir(parents=True)
    core.write_bytes(archive.read_bytes())
    seen = []
    for program in (b"old", b"old", b"new", b"new"):
        (tmp_path / "Game" / "GameAssembly.dll").write_bytes(program)
        result = user.types("game", "check", "--json", "--game", "Game")
        seen.append((json.loads(result.out)["program"], result.status))
    assert seen == [("first", 0), ("same", 0), ("changed", 1), ("same", 0)]


@pytest.mark.usefixtures("little")
def test_diff_compares_the_last_two_versions_and_sees_a_fresh_patch(user, monkeypatch):
    assert "no version" in user.is_refused("game", "diff")
    monkeypatch.setenv("OLDENSIM_GAME", str(zipped("Core.zip")))
    assert "only one version" in user.is_refused("game", "diff")
    for attack in (3, 5):
        zipped("Core.zip", little_game.files(bold={"modifiers": [{"add": {"attack": attack}}]}))
        text = user.sees("game", "diff")
    assert "+3 -> +5 attack" in text
    first, second, last = (version["id"] for version in user.gets("game", "versions")["versions"])
    assert second in text.splitlines()[0].partition(" to ")[0]
    assert last in text.splitlines()[0].partition(" to ")[2]
    german = user.sees("game", "diff", first, "--lang", "de")
    assert all(words in german for words in ("Grauwolf", "Kühn", "+2 -> +5 attack"))
    assert "Nothing" in user.sees("game", "diff", last, last)
    assert "not both" in user.is_refused("game", "diff", first, last, "--game", last)


@pytest.mark.usefixtures("little")
def test_diff_ends_at_the_game_in_use_though_an_older_one_was_imported_later(user, monkeypatch):
    for name, attack in (("Core.zip", 5), ("backup.zip", 3)):
        files = little_game.files(bold={"modifiers": [{"add": {"attack": attack}}]})
        user.sees("game", "show", "wolf", "--game", zipped(name, files))
    monkeypatch.setenv("OLDENSIM_GAME", "Core.zip")
    assert "+3 -> +5 attack" in user.sees("game", "diff")
