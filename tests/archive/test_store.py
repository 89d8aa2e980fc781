"""The cache, and the versions that are kept."""

import errno
import os
import shutil
import zipfile

import pytest
from little_game import UNITS, beast, duel, files, table, unzipped, zipped

import oldensim
from oldensim.content import packs
from oldensim.content.catalog import load_content
from oldensim.content.game import stock, store
from oldensim.content.game.versions import versions


@pytest.fixture
def wolf_hp(restart):
    """At a new start."""

    def read(game, *mods):
        restart()
        return load_content(game, mods).pack.creatures["wolf"].stats["hp"]

    return read


def with_hp(path, hp):
    """Of one length and one date, whatever the number."""
    zipped(path, files(wolf=beast("wolf", hp)), zipfile.ZIP_STORED)
    os.utime(path, (0, 0))
    return path


def cached(home):
    return list((home / "cache").iterdir())


def test_a_later_start_gives_the_same_without_importing(tmp_path, importer, restart):
    core = zipped(tmp_path / "Core.zip", files(bold={"newKey": 1}))
    first = load_content(core)
    restart()
    second = load_content(core)
    assert importer.runs == 1
    assert (second.label, second.imported) == (first.label, first.imported)
    assert second.imported.prints == {"creatures": {"wolf": "abc"}}
    assert second.refusal("creatures", "wolf") == first.refusal("creatures", "wolf") is not None


def test_a_later_start_reads_only_the_rows_that_it_uses(user, restart, monkeypatch):
    load_content(zipped("Core.zip"))
    restart()
    read = []
    monkeypatch.setattr(stock, "parse_row", lambda *row: read.append(row[1]) or packs.parse_row(*row))
    scenario = duel("野兔")
    scenario["left"]["stacks"][0]["stats"] = {"taken": {"Melee Attack": 0.5}}
    mine = user.write('statuses.timid.tags = ["War Cry"]', "mine.toml")
    assert user.gets("run", user.write(scenario), "--game", "Core.zip", "--mod", mine)["outcome"] == "left"
    assert read.count("hare") == 1
    assert not {"wolf", "howl", "bold", "carrot"} & set(read)


def test_a_patch_is_noticed_by_its_content_alone(tmp_path, wolf_hp):
    assert [wolf_hp(with_hp(tmp_path / "Core.zip", hp)) for hp in (11, 12, 11)] == [11, 12, 11]


def test_a_running_program_notices_a_patch(tmp_path):
    for hp in (11, 12):
        battle = oldensim.load(duel(), game=with_hp(tmp_path / "Core.zip", hp))
        assert battle.to_json()["stacks"]["ours"]["hp"] == 3 * hp


def test_mods_count_by_content_and_order(tmp_path, wolf_hp):
    core = zipped(tmp_path / "Core.zip")
    one, two = (unzipped(tmp_path / str(hp), {UNITS: table(beast("wolf", hp))}) for hp in (21, 22))
    assert [wolf_hp(core, one, two), wolf_hp(core, two, one), wolf_hp(core)] == [22, 21, 10]
    unzipped(two, {UNITS: table(beast("wolf", 23))})
    assert wolf_hp(core, one, two) == 23


@pytest.mark.parametrize("changed", ["game/archive.py", "schema/effects.py", "starter/common.toml"])
def test_another_oldensim_imports_again(tmp_path, monkeypatch, importer, wolf_hp, changed):
    copy = shutil.copytree(os.path.dirname(packs.__file__), tmp_path / "content")
    monkeypatch.setattr(store, "__file__", str(copy / "game" / "store.py"))
    monkeypatch.setattr(store, "code_print", store.code_print.__wrapped__)
    wolf_hp(zipped(tmp_path / "Core.zip"))
    (copy / changed).write_text("# another version")
    wolf_hp(tmp_path / "Core.zip")
    assert importer.runs == 2


@pytest.mark.parametrize(
    "damage",
    [lambda raw: b"", lambda raw: raw[:-20], lambda raw: raw.replace(b"wolf", b"calf"), lambda raw: b"\xff\n{}"],
)
def test_a_damaged_cache_is_made_again(tmp_path, home, importer, wolf_hp, damage):
    wolf_hp(core := with_hp(tmp_path / "Core.zip", 11))
    (file,) = cached(home)
    file.write_bytes(damage(file.read_bytes()))
    assert (wolf_hp(core), wolf_hp(core), importer.runs) == (11, 11, 2)


def test_one_cache_file_cannot_pass_for_another(tmp_path, home, wolf_hp):
    wolf_hp(with_hp(tmp_path / "Core.zip", 11))
    stale = cached(home)[0].read_bytes()
    wolf_hp(core := with_hp(tmp_path / "Core.zip", 12))
    for file in cached(home):
        file.write_bytes(stale)
    assert wolf_hp(core) == 12


def test_the_starter_pack_is_read_once_and_comes_back_the_same(monkeypatch, restart):
    restart()
    load_content("starter")
    restart()
    monkeypatch.setattr(store, "starter", None)
    pack = load_content("starter").pack
    for name in packs.TABLES:
        assert list(getattr(pack, name).items()) == list(getattr(packs.starter(), name).items())


def test_a_damaged_cache_of_the_starter_pack_is_made_again(home, restart):
    restart()
    load_content("starter")
    (file,) = cached(home)
    file.write_bytes(file.read_bytes().replace(b"Skeleton", b"Smeleton"))
    restart()
    assert load_content("starter").pack.creatures["skeleton"] == packs.starter().creatures["skeleton"]
    assert b"Smeleton" not in file.read_bytes()


def test_folders_that_cannot_be_made_do_not_stop_a_run(user, home, restart):
    for name in ("cache", "data"):
        (home / name).write_text("a file is in the way")
    assert user.gets("run", user.write(duel()), "--game", zipped("Core.zip"))["outcome"] == "left"
    restart()
    assert user.gets("duel", "100 Reaver", "12 Phoenix", "--game", "starter")["content"] == "starter"


def test_a_full_disk_stops_nothing_and_the_version_is_kept_later(tmp_path, home, monkeypatch, wolf_hp):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        assert wolf_hp(zipped(tmp_path / "Core.zip")) == 10
    assert [path for path in home.rglob("*") if path.is_file()] == []
    wolf_hp(tmp_path / "Core.zip")
    assert len(versions()) == 1


def test_old_imports_leave_the_cache_but_their_versions_stay(tmp_path, home, wolf_hp):
    for hp in range(10, 12 + store.MAX_CACHED):
        wolf_hp(with_hp(tmp_path / "Core.zip", hp))
    assert (len(cached(home)), len(versions())) == (store.MAX_CACHED, store.MAX_CACHED + 2)


def test_an_overwritten_version_plays_by_its_id(user, home, wolf_hp):
    ids = [load_content(with_hp("Core.zip", hp)).version for hp in (13, 11, 12, 13)]
    shutil.rmtree(home / "cache")
    assert [version["id"] for version in user.gets("game", "versions")["versions"]] == ids[:3]
    assert [wolf_hp(id) for id in ids] == [13, 11, 12, 13]
    assert user.position(duel("Grauwolf"), "--game", ids[1])["content"] == f"game {ids[1]} (kept version)"
    assert [line.split()[0] for line in user.sees("game", "versions").splitlines()] == ids[:3]


def test_only_the_games_own_tables_and_texts_are_kept(tmp_path):
    core = zipped(tmp_path / "Core.zip", files() | {"campaigns/one.json": {}, "DB/info/a.script": b"code"})
    load_content(core, [zipped(tmp_path / "mod.zip", {"DB/mod.json": {}})])
    with zipfile.ZipFile(versions()[0].path) as kept:
        assert set(kept.namelist()) == set(files())


def test_an_archive_that_is_refused_is_not_kept(user):
    user.is_refused("run", user.write(duel()), "--game", zipped("Core.zip", files() | {UNITS: b"{"}))
    assert "No version is kept" in user.sees("game", "versions")


def test_a_kept_version_that_was_cut_short_is_made_again_in_its_place(tmp_path, wolf_hp):
    wolf_hp(with_hp(tmp_path / "Core.zip", 13))
    (kept,) = versions()
    kept.path.write_bytes(kept.path.read_bytes()[:100])
    wolf_hp(tmp_path / "Core.zip")
    assert (versions(), wolf_hp(kept.id)) == ([kept], 13)
