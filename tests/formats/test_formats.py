"""Files of every format version, which must open under any later rule revision. None is ever edited or removed.

When a VERSION rises, add that format's file beside the others. Scenarios and packs are parts of a record, so their
version is the record's.
"""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import oldensim
from oldensim.engine.rulesets import REVISION
from oldensim.lab.hosting import shelf
from oldensim.lab.hosting.bout import Bout
from oldensim.lab.hosting.showing import show
from oldensim.records import record, replay, views

HERE = Path(__file__).parent
VERSIONS = {"record": record, "scenario": record, "pack": record, "view": views, "shelf": shelf}
STATED = {"riders": 12, "plain": 10, "bones": 300}  # in the scenario, from which the other files were made


def kept(kind):
    return pytest.mark.parametrize("path", sorted(HERE.glob(f"{kind}-*")), ids=lambda path: path.name)


def counts(position):
    return {id: position["stacks"][id]["count"] for id in STATED}


@pytest.fixture(params=[REVISION, REVISION + 1], ids=["now", "later"])
def revision(request, monkeypatch):
    monkeypatch.setattr(replay, "REVISION", request.param)
    return request.param


@pytest.mark.parametrize("kind", VERSIONS)
def test_every_version_of_a_format_has_its_file(kind):
    found = sorted(int(path.stem.partition("-")[2]) for path in HERE.glob(f"{kind}-*"))
    assert found == list(range(1, VERSIONS[kind].VERSION + 1))


@kept("scenario")
def test_a_scenario_gives_the_position_that_it_states(path):
    position = oldensim.load(path).to_json()
    riders = position["stacks"]["riders"]
    assert (position["rules"], position["round"], position["obstacles"]) == ("0.81", 2, [[6, 1]])
    assert (counts(position), riders["at"], riders["start"]) == (STATED, [4, 5], 12 + 2)
    assert len(riders["statuses"]) == 1  # from the script
    assert 40 <= position["stacks"]["reserve_1"]["count"] + position["stacks"]["reserve_2"]["count"] <= 60


@kept("pack")
def test_a_pack_adds_its_creature(path):
    army = {"stacks": [{"creature": "Bog Troll", "count": 3}]}
    battle = oldensim.load({"left": army, "right": army}, seed=1, mods=path)
    troll = battle.to_json()["stacks"]["left_1"]
    assert (troll["hp"], troll["stats"]["attack"], "mud_throw" in troll["ready"]) == (3 * 60, 10, True)
    oldensim.play(battle, oldensim.agent("quick"), oldensim.agent("quick"))
    assert battle.outcome is not None


@kept("record")
def test_a_record_can_be_watched_and_verifies_under_its_own_revision(user, revision, path):
    data = json.loads(path.read_bytes())
    current = data["rules"]["revision"] == revision
    assert "Cavalry" in user.sees("replay", path, "--watch")
    if current:
        assert user.gets("replay", path)["verified"]
    else:
        assert "it can be watched" in user.is_refused("replay", path)
    bout = Bout.of_record(data, {"left": "player", "right": "player"})
    bout.go(len(data["steps"]))
    assert (bout.playable, show(bout, "all").outcome, bout.record()) == (current, data["end"]["outcome"], data)


@kept("view")
def test_a_view_opens_and_can_be_played_on(path):
    view = oldensim.View.from_json(json.loads(path.read_bytes()))
    assert (view.side, view.round, counts(view.to_json())) == ("left", 2, STATED)
    sample = view.sample(1)
    assert sample.apply(sample.legal_actions()[0])


@kept("shelf")
def test_a_shelf_keeps_its_battle_with_both_lines_and_its_named_things(revision, path, tmp_path):
    with closing(sqlite3.connect(tmp_path / "shelf.sqlite")) as db:
        db.executescript(path.read_text(encoding="utf-8"))
    opened = shelf.Shelf(tmp_path / "shelf.sqlite")
    [listed] = opened.bouts()
    assert (listed.armies["left"][0], listed.steps) == ("12 Cavalry", 2)
    bout = opened.bout(listed.id)
    assert [node.step["action"]["do"] for node in bout.line[1].children] == ["skip", "wait"]
    assert (bout.playable, show(bout, bout.viewer()).at) == (bout.lines.frame["rules"]["revision"] == revision, 2)
    assert (opened.named("heroes"), list(opened.named("armies"))) == ({"Mine": {"attack": 5}}, ["骑兵"])
