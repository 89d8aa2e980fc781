"""What differs on Windows and in an installed copy, as far as any system can show it."""

import json
import mimetypes
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from fastapi.testclient import TestClient

import oldensim
from oldensim.content.files import write_whole
from oldensim.web.app import make_app
from oldensim.web.served import Served

SOURCE = Path(__file__).parent.parent / "src/oldensim"
NAME = "Zoë的部队"
CONSOLES = {
    "western": {"PYTHONIOENCODING": "cp1252"},
    "chinese": {"PYTHONIOENCODING": "cp936"},
    "no locale": {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"},
}


def test_the_installed_package_has_every_file_of_the_source():
    files = [path.relative_to(SOURCE) for path in SOURCE.rglob("*.*") if path.suffix not in (".pyc", ".so", ".ts")]
    assert [file for file in files if not (Path(oldensim.__file__).parent / file).exists()] == []


@pytest.mark.parametrize("console", CONSOLES)
def test_any_name_passes_through_any_console(console, tmp_path):
    (folder := tmp_path / "玩家 игрок").mkdir()
    stacks = [{"id": NAME, "creature": "Reaver", "count": 100}]
    scenario = {"left": {"stacks": stacks}, "right": {"stacks": [{"creature": "Phoenix", "count": 1}]}}
    (folder / "战斗.json").write_text(json.dumps(scenario, ensure_ascii=False), encoding="utf-8")

    def types(*words):
        strict = "-X", "warn_default_encoding", "-W", "error::EncodingWarning"
        env = os.environ | CONSOLES[console] | {"OLDENSIM_HOME": str(folder)}
        command = [sys.executable, *strict, "-m", "oldensim", *words]
        return subprocess.run(command, cwd=folder, env=env, capture_output=True, check=False)

    told = types("run", "战斗.json", "--lang", "zh", "--save", "回放.json")
    assert (told.returncode, told.stderr) == (0, b"")
    assert NAME in (folder / "回放.json").read_text(encoding="utf-8")
    assert NAME in json.loads(types("run", "回放.json", "--json").stdout.decode("ascii"))["stacks"]
    refused = types("run", "没有.json")
    assert (refused.returncode, len(refused.stderr.splitlines())) == (2, 1)


def test_the_page_has_its_own_types_whatever_the_registry_says(monkeypatch):
    kinds = {"index.html": "text/html", "main.js": "text/javascript", "style/base.css": "text/css"}
    mimetypes.init()
    for name in kinds:
        monkeypatch.setitem(mimetypes.types_map, Path(name).suffix, "text/plain")
    with TestClient(make_app(Served()), base_url="http://127.0.0.1") as client:
        assert {name: client.get(name).headers["content-type"].partition(";")[0] for name in kinds} == kinds


@pytest.fixture
def held(tmp_path, monkeypatch):
    """Gives a file that cannot be replaced at so many tries, as on Windows while it is open."""

    def hold(tries):
        def replace(draft, target):
            if next(refusals, False):
                raise PermissionError(13, "Access is denied")
            os.replace(draft, target)

        refusals = iter([True] * tries)
        monkeypatch.setattr(Path, "replace", replace)
        (tmp_path / "kept.json").write_bytes(b"old")
        return tmp_path / "kept.json"

    return hold


def test_a_save_waits_for_a_file_that_is_open_for_a_moment(held):
    write_whole(path := held(2), b"new")
    assert path.read_bytes() == b"new"


def test_a_file_that_stays_open_is_named_and_left_whole(held):
    with pytest.raises(oldensim.BadInput, match=r"kept\.json.*another program may have it open"):
        write_whole(path := held(1000), b"new")
    assert {file: file.read_bytes() for file in path.parent.iterdir()} == {path: b"old"}


@pytest.fixture
def fight(user):
    return user.write({side: {"stacks": [{"count": 1}]} for side in ("left", "right")})


def test_a_sheet_that_is_open_elsewhere_is_refused_before_the_work(user, fight, monkeypatch):
    def open_unless_held(path, mode="r", *rest, **named):
        if path.name == "sheet.csv" and "+" in mode:
            raise PermissionError(13, "Permission denied")
        return usual(path, mode, *rest, **named)

    usual = Path.open
    monkeypatch.setattr(Path, "open", open_unless_held)
    assert "may have it open" in user.is_refused("simulate", fight, "-n", 1, "--csv", user.write("old", "sheet.csv"))


def test_two_outputs_may_not_differ_only_in_case_on_macos(user, fight, monkeypatch):
    monkeypatch.setattr("oldensim.cli.targets.sys", SimpleNamespace(platform="darwin"))
    outputs = "--save-worst", "a.json", "--save-typical", "A.json"
    assert "another output" in user.is_refused("simulate", fight, "-n", 1, *outputs)
