"""Which game is played, and that nothing is written into it."""

import json
import os
from pathlib import Path

import pytest
from little_game import INSTALLED, beast, duel, files, unzipped, zipped

import oldensim
from oldensim.content.game.finding import find_game
from oldensim.content.game.installs import program_print, steam_homes

IN_LIBRARY = f"steamapps/common/Heroes of Might and Magic Olden Era/{INSTALLED}"
PLAIN = {"left": {"stacks": [{"count": 1}]}, "right": {"stacks": [{"count": 1}]}}


def heading(user, *options):
    return user.sees("run", user.write(PLAIN), "--script-only", *options).splitlines()[0]


@pytest.mark.parametrize("level", range(5))
def test_the_folder_may_be_given_at_any_level(tmp_path, level):
    core = zipped(tmp_path / "Olden [Era]" / "Content" / INSTALLED)
    assert find_game([core, *core.parents][level]).core == core


def test_an_unpacked_archive_is_the_same_version(user):
    labels = [user.position(duel(), "--game", game)["content"] for game in (zipped("a.zip"), unzipped("b", files()))]
    assert labels[0].replace("(a.zip)", "(b)") == labels[1]


def test_with_no_game_the_starter_pack_is_used_and_said(user):
    assert "content starter" in heading(user)
    assert "no copy of the game was found" in heading(user)


def test_each_source_wins_over_those_after_it(user, home, monkeypatch):
    core = zipped(home / "C/XboxGames/Heroes of Might and Magic- Olden Era/Content" / INSTALLED)
    assert f"{core}, installed by Game Pass" in heading(user)
    core = zipped(home / "Steam" / IN_LIBRARY)
    assert f"{core}, installed by Steam" in heading(user)
    user.sees("game", "use", zipped("saved.zip"))
    assert "saved.zip, saved by `oldensim game use`" in heading(user)
    monkeypatch.setenv("OLDENSIM_GAME", str(zipped("variable.zip")))
    assert "variable.zip, set by OLDENSIM_GAME" in heading(user)
    assert "given.zip, as given" in heading(user, "--game", zipped("given.zip"))
    assert "content starter" in heading(user, "--game", "starter")


def test_steam_lists_its_other_libraries(home):
    core = zipped(home / "Spiele für später" / IN_LIBRARY)
    paths = [json.dumps(str(path), ensure_ascii=False) for path in (home / "unplugged", home / "Spiele für später")]
    listing = "".join(f'\t"{n}"\n\t{{\n\t\t"path"\t\t{path}\n\t}}\n' for n, path in enumerate(paths))
    unzipped(home / "Steam", {"steamapps/libraryfolders.vdf": f'"libraryfolders"\n{{\n{listing}}}'.encode()})
    assert find_game().core == core


def test_steam_is_looked_for_in_its_usual_places():
    assert any(place.name == "Steam" for place in steam_homes())
    assert all(place.is_absolute() for place in steam_homes())


def test_a_choice_is_saved_for_every_folder_until_auto(user, home, monkeypatch):
    zipped(home / "Steam" / IN_LIBRARY)
    core = zipped("mine.zip").resolve()
    assert user.gets("game", "use", "mine.zip")["content"].endswith("(mine.zip)")
    monkeypatch.chdir(home)
    assert find_game().core == core
    user.sees("game", "use", "Starter")
    assert find_game().core is None
    user.sees("game", "use", "auto")
    assert find_game().core == home / "Steam" / IN_LIBRARY


def test_use_says_when_the_variable_wins(user, monkeypatch):
    monkeypatch.setenv("OLDENSIM_GAME", "starter")
    assert "OLDENSIM_GAME is set" in user.sees("game", "use", zipped("Core.zip"))


def test_a_game_that_cannot_be_played_is_not_saved(user):
    user.sees("game", "use", zipped("good.zip"))
    assert "not the game's" in user.is_refused("game", "use", zipped("bad.zip", {"a": {}}))
    assert find_game().name == "good.zip"


def test_a_choice_that_leads_nowhere_is_refused(user, home, monkeypatch):
    zipped(home / "Steam" / IN_LIBRARY)
    run = "run", user.write(PLAIN)
    user.sees("game", "use", zipped("moved.zip"))
    os.remove("moved.zip")
    assert all(part in user.is_refused(*run) for part in ("`oldensim game use`", "moved.zip: no such file"))
    (home / "config" / "settings.json").write_text('{"game": 3}')
    assert "settings.json: game: should be text" in user.is_refused(*run)
    user.sees("game", "use", "auto")
    monkeypatch.setenv("OLDENSIM_GAME", "nowhere")
    assert "OLDENSIM_GAME: nowhere: no such file" in user.is_refused(*run)
    assert ".: the game is not in this folder" in user.is_refused(*run, "--game", ".")
    assert "0123abcd: no such file, folder or kept version" in user.is_refused(*run, "--game", "0123abcd")


def test_a_record_holds_no_path_and_verifies_with_no_game(user, tmp_path):
    core = zipped(tmp_path / "private" / INSTALLED)
    mod = zipped(tmp_path / "private" / "bears.zip", {"DB/units/units_logics/units2.json": {"array": [beast("bear")]}})
    content = user.gets("run", user.write(duel("bear")), "--game", core, "--mod", mod, "--save", "out.json")["content"]
    assert content.endswith(" (Core.zip) + bears.zip")
    assert "private" not in Path("out.json").read_text(encoding="utf-8")
    core.unlink()
    assert user.gets("replay", "out.json").items() >= {"verified": True, "content": content}.items()


def test_a_zip_mod_needs_the_game(user):
    assert "mod.zip: a mod's zip or folder needs the game" in user.is_refused(
        "run", user.write(PLAIN), "--mod", zipped("mod.zip")
    )


@pytest.mark.parametrize("target", ["era/out.json", "era/HeroesOldenEra_Data/out.json", "link/out.json"])
@pytest.mark.parametrize("content", ["era", "starter"])
def test_no_record_is_saved_in_the_games_folder(user, target, content):
    Path("link").symlink_to(zipped(f"era/{INSTALLED}").parent, target_is_directory=True)
    assert "in the game's folder" in user.is_refused("run", user.write(PLAIN), "--game", content, "--save", target)
    with pytest.raises(oldensim.BadInput, match="in the game's folder"):
        oldensim.load(PLAIN, game=content).save(target)


def test_no_record_replaces_an_archive_in_use(user):
    run = "run", user.write(PLAIN), "--game", zipped("Core.zip")
    assert "would replace an input" in user.is_refused(*run, "--save", "Core.zip")


def test_no_cache_is_written_in_the_games_folder(user, monkeypatch):
    zipped(f"era/{INSTALLED}")
    before = set(Path("era").rglob("*"))
    monkeypatch.setenv("OLDENSIM_HOME", "era/oldensim")
    assert "content game" in heading(user, "--game", "era")
    assert set(Path("era").rglob("*")) == before


def test_the_programs_print_follows_its_rules_not_its_launcher(tmp_path):
    core = zipped(tmp_path / INSTALLED)
    prints = [program_print(core)]
    for name, code in [("HeroesOldenEra.exe", b"1"), ("GameAssembly.dll", b"2"), ("GameAssembly.dll", b"3")]:
        (tmp_path / name).write_bytes(code)
        prints.append(program_print(core))
    assert prints[0] is None
    assert len(set(prints)) == 4
    assert program_print(zipped(tmp_path / "Core.zip")) is None
