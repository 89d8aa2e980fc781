"""Reading the archive and its mods, and refusing what is not one."""

import struct
import tracemalloc
import zipfile

import pytest
from little_game import UNITS, duel, files, table, texts, unzipped, zipped

from oldensim.content.game import roots
from oldensim.content.game.archive import Archive
from oldensim.errors import BadInput

MODS = pytest.mark.parametrize("pack", [zipped, unzipped])


def archive_of(folder, core, mod=None, pack=zipped):
    return Archive(zipped(folder / "Core.zip", files() | core), [pack(folder / "mod", mod)] if mod else [])


def refusal(user, *options):
    return user.is_refused("run", user.write(duel()), *options)


def with_directory_field(path, offset, layout, value):
    """Changes what the zip's directory says of its last file."""
    raw = bytearray(path.read_bytes())
    struct.pack_into(layout, raw, raw.rindex(b"PK\x01\x02") + offset, value)
    path.write_bytes(raw)


def test_globs_cross_folders_and_later_paths_win(tmp_path):
    core = {
        "DB/x/b/deep.json": table({"id": "one", "n": 2}),
        "DB/x/a.json": table({"id": "one", "n": 1}, {"id": "two"}),
        "DB/x/test.json": table({"id": "one", "n": 3}),
        "DB/y.json": b"never asked for",
    }
    rows = archive_of(tmp_path, core).rows("x/*", skip=["*/test*"])
    assert {id: (row.data.get("n"), row.file) for id, row in rows.items()} == {
        "one": (2, "DB/x/b/deep.json"),
        "two": (None, "DB/x/a.json"),
    }


@MODS
def test_a_mod_replaces_a_row_whole_and_keeps_the_others(tmp_path, pack):
    mod = {UNITS: table({"id": "wolf", "tier": 2}, {"id": "bear"})}
    rows = archive_of(tmp_path, {}, mod, pack).rows("units/*")
    assert list(rows) == ["wolf", "hare", "bear"]
    assert (rows["wolf"].data, rows["wolf"].file) == ({"id": "wolf", "tier": 2}, f"mod: {UNITS}")


@MODS
def test_a_mod_changes_a_single_object_field_by_field(tmp_path, pack):
    core, mod = {"a": 1, "b": {"c": 2, "d": [3, 4]}}, {"b": {"d": [5]}, "e": 6}
    archive = archive_of(tmp_path, {"DB/one.json": core}, {"DB/one.json": mod}, pack)
    assert archive.single("one.json").data == {"a": 1, "b": {"c": 2, "d": [5]}, "e": 6}
    with pytest.raises(BadInput, match=r"Core.zip: DB/other.json is missing"):
        archive.single("other.json")


def test_a_mod_replaces_rows_without_ids_by_the_file(tmp_path):
    core = {"DB/l/a.json": table({"n": 1}), "DB/l/b.json": table({"n": 2})}
    archive = archive_of(tmp_path, core, {"DB/l/a.json": table({"n": 3})})
    assert [entry.data["n"] for entry in archive.listed("l/*")] == [3, 2]


def test_names_are_plain_text_in_every_language(tmp_path):
    mod = {
        "Lang/english/texts/mod.json": texts(wolf="<b>Dire</b>\xa0<color=#f00>Wolf</color>"),
        "Lang/elvish/texts/mod.json": texts(wolf="Draug"),
    }
    archive = archive_of(tmp_path, {}, mod)
    assert archive.names("wolf") == {"en": "Dire Wolf", "de": "Grauwolf", "zh": "灰狼", "elvish": "Draug"}
    assert archive.names("nobody") == {}


def test_the_real_archive_is_read(archive):
    real = Archive(archive)
    assert real.rows("units/units_logics/*")["godslayer"].file == "DB/units/units_logics/demons/godslayer_l.json"
    assert real.names("godslayer_name").items() >= {"en": "Reaver", "zh": "掠虫"}.items()


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        (b'{"array": [{"id": "wo', "cut short or not valid JSON"),
        (b"\xff\xfe{}", "cut short or not valid JSON"),
        (b"[" * 100_000, "cut short or not valid JSON"),
        ([], "must hold one JSON object"),
        ({"array": {}}, "not a table"),
        (table(3), "not a table"),
        (table({"id": "a"}, {"id": 7}), "row 2 has no 'id'"),
    ],
    ids=range(7),
)
def test_a_broken_table_is_named(user, broken, cause):
    assert f"Core.zip: {UNITS}: {cause}" in refusal(user, "--game", zipped("Core.zip", files() | {UNITS: broken}))
    assert f"mod: {UNITS}: {cause}" in refusal(
        user, "--game", zipped("Core.zip"), "--mod", unzipped("mod", {UNITS: broken})
    )


@pytest.mark.parametrize("kept", [0, 10, 500, -5])
def test_a_cut_zip_is_refused(user, kept):
    core = zipped("Core.zip")
    core.write_bytes(core.read_bytes()[:kept])
    assert "Core.zip: not a zip, or cut short" in refusal(user, "--game", core)


def test_any_damaged_byte_is_refused_or_changes_nothing(tmp_path):
    core = zipped(tmp_path / "Core.zip", {UNITS: table({"id": "wolf"})})
    raw, outcomes = core.read_bytes(), set()
    for at in range(len(raw)):
        core.write_bytes(raw[:at] + bytes([raw[at] ^ 0xFF]) + raw[at + 1 :])
        try:
            outcomes.add(repr(Archive(core).rows("units/*")["wolf"].data))
        except BadInput as error:
            outcomes.add(str(error).partition(": ")[0])
    assert outcomes == {"{'id': 'wolf'}", str(core)}


def test_foreign_zips_are_refused(user):
    photos = zipped("photos.zip", {"cat.jpg": b"meow"})
    assert "photos.zip: not the game's Core.zip" in refusal(user, "--game", photos)
    assert "photos.zip: not a mod" in refusal(user, "--game", zipped("Core.zip"), "--mod", photos)
    assert "gone.zip: no such file" in refusal(user, "--game", "Core.zip", "--mod", "gone.zip")


def test_an_encrypted_zip_is_refused(user):
    with_directory_field(zipped("Core.zip"), 8, "<H", 1)
    assert "is encrypted" in refusal(user, "--game", "Core.zip")


def test_a_method_that_cannot_be_bounded_is_refused(user):
    assert "zip it with Deflate" in refusal(user, "--game", zipped("Core.zip", method=zipfile.ZIP_BZIP2))


@MODS
@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [
        ("MAX_FILES", 9, "more than the limit of 9 files"),
        ("MAX_UNPACKED", 2**20, "unpacks to more than the limit of 1 MiB"),
        ("MAX_FILE", 2**20, "DB/big.json unpacks to more than the limit of 1 MiB for one file"),
    ],
)
def test_limits_are_stated(user, monkeypatch, pack, limit, value, cause):
    core = pack("game", files() | {"DB/big.json": b" " * 2**21, "DB/more.json": {}})
    monkeypatch.setattr(roots, limit, value)
    assert cause in refusal(user, "--game", core)


def test_a_false_size_does_not_get_past_the_limits(tmp_path):
    core = zipped(tmp_path / "Core.zip", {UNITS: b" " * 2**26})
    with_directory_field(core, 24, "<I", 100)
    tracemalloc.start()
    try:
        with pytest.raises(BadInput, match=f"{UNITS}: damaged"):
            Archive(core).rows("units/*")
        assert tracemalloc.get_traced_memory()[1] < 2**22
    finally:
        tracemalloc.stop()


@MODS
def test_the_files_that_macos_leaves_beside_a_mods_tables_are_passed_over(tmp_path, pack):
    mod = {"DB/x/a.json": table({"id": "one"}), "DB/x/._a.json": b"\0\5\x16\7"}
    assert list(archive_of(tmp_path, {}, mod, pack).rows("x/*")) == ["one"]
