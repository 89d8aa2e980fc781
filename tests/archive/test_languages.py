"""Names in the game's languages, for input and output."""

import pytest
from little_game import duel, files, texts, zipped

import oldensim


def creature(name, game):
    return oldensim.load(duel(name), game=game).to_json()["stacks"]["ours"]["creature"]


@pytest.mark.parametrize("name", ["grey-wolf", "GRAUWOLF", "灰狼", "Doggo", "WOLF"])
def test_a_row_is_found_by_any_name_or_alias(tmp_path, name):
    assert creature(name, zipped(tmp_path / "Core.zip")) == "wolf"


def test_an_official_name_wins_over_an_alias(tmp_path):
    assert creature("野兔", zipped(tmp_path / "Core.zip", files(wolf={"aliases": ["野兔"]}))) == "hare"


def test_english_wins_where_languages_share_a_word(tmp_path):
    core = zipped(tmp_path / "Core.zip", files() | {"Lang/french/texts/names.json": texts(wolf="Hare")})
    assert creature("Hare", core) == "hare"


def test_the_starter_pack_knows_players_own_word_for_the_reaver():
    army = {"stacks": [{"creature": "弑神者", "count": 1}]}
    battle = oldensim.load({"left": army, "right": army}, game="starter")
    assert battle.to_json()["stacks"]["left_1"]["creature"] == "godslayer"


@pytest.mark.parametrize("language", ["zh", "zhCN", "zh-CN", "Chinese", "zh_CN.UTF-8"])
def test_a_language_is_understood_however_it_is_typed(user, language):
    assert "灰狼 L1" in user.sees("run", user.write(duel()), "--game", zipped("Core.zip"), "--lang", language)


def test_a_row_with_no_name_in_the_language_keeps_its_english_one(user, monkeypatch):
    monkeypatch.setenv("OLDENSIM_LANG", "german")
    told = user.sees("run", user.write(duel()), "--game", zipped("Core.zip"))
    assert "Grauwolf L1 has Kühn" in told
    assert "Hare R1" in told


def test_a_record_is_watched_in_any_of_its_languages(user):
    user.sees("run", user.write(duel()), "--game", zipped("Core.zip"), "--save", "out.json")
    assert "野兔 R1" in user.sees("replay", "out.json", "--watch", "--lang", "zh")
    assert "Grauwolf" in user.sees("run", "out.json", "--lang", "de")


def test_a_language_that_the_content_lacks_is_refused(user):
    run = "run", user.write(duel()), "--game", zipped("Core.zip"), "--save", "out.json"
    lacking = "no names in 'ru'; choose from: de, en, zh"
    assert lacking in user.is_refused(*run, "--lang", "ru")
    user.sees(*run)
    assert lacking in user.is_refused("replay", "out.json", "--lang", "ru")
    assert lacking in user.is_refused("replay", "out.json", "--watch", "--lang", "ru")
