"""Descriptions in Chinese."""

import re
import tomllib
from pathlib import Path

import pytest

from oldensim.content.catalog import load_content, with_pack
from oldensim.content.describing.book import Book
from oldensim.content.describing.comparing import compare
from oldensim.content.describing.showing import Entry
from oldensim.content.describing.words.lines import laid_out
from oldensim.content.describing.words.stats import stat_name
from oldensim.content.describing.words.tags import difficulty, faction, school, terrain
from oldensim.speech import speaking

# An id tells namesakes apart or stands for a nameless row, and the game numbers some of its names.
NOT_WORDS = re.compile(r"(?<=[（、“])[a-z]+[_.][\w.]+(?=[）、，”])|\b[IV]+\b", re.ASCII)
PICKED = ("creatures", "spells", "skills", "subskills", "artifacts", "artifact_sets", "laws", "subclasses")
PLACES = ("arenas", "terrains", "weeks", "towns", "defences", "difficulties", "sites")
FROST = """
[statuses.chill]
names = {{ en = "Chill", zh = "寒意" }}
sign = "negative"
modifiers = [{{ add = {{ speed = -2 }} }}]

[[statuses.chill.triggers]]
on = ["wait", "skip"]
once_a_round = true
then.effects = [{{ do = "damage", kind = "pure", amount = {{ base = 0.1, of = "current_hp" }} }}]

[spells.frost]
names = {{ en = "Frost", zh = "寒霜" }}
school = "primal"
tier = 2

[[spells.frost.levels]]
mana = 9
picks = [{{ who = {{ side = "enemy", max_tier = 4 }} }}]
effects = [{{ do = "damage", kind = "magic", amount = {{ base = {damage}, per_power = 8 }} }}]

[[spells.frost.levels]]
mana = 9
picks = [{{ who = {{ side = "enemy", max_tier = 4 }} }}]
effects = [
    {{ do = "damage", kind = "magic", amount = {{ base = 45, per_power = 8 }} }},
    {{ do = "give", status = "chill", rounds = 2 }},
]
"""


def frost(damage=30):
    pack = tomllib.loads(FROST.format(damage=damage))
    return Book(with_pack(load_content("starter"), pack, Path("frost.toml")), "zh")


def told(book, key):
    with speaking("zh"):
        return [text for _, text in laid_out(Entry(book, key, []).description())]


@pytest.fixture
def book(content):
    return Book(content or load_content("starter"), "zh")


def test_no_english_is_left(book):
    lines = {text for table, rows in book.data.items() for id in rows for text in told(book, (table, id))}
    assert len(lines) > 500
    assert [text for text in lines if re.search(r"[A-Za-z(){};:]", NOT_WORDS.sub("", text))] == []


def test_what_a_player_picks_or_sees_has_a_name(book):
    shown = [("statuses", id) for id, row in book.data["statuses"].items() if not row.get("hidden")]
    keys = [(table, id) for table in PICKED + PLACES for id in book.data[table] if not id.startswith("campaign_")]
    assert [key for key in keys + shown if not re.search("[\u4e00-\u9fff]", book.title(key))] == []
    english = Book(book.content)
    assert [key for key in keys if not english.title(key)] == []


def test_a_spell_is_told_with_its_levels_together():
    assert told(frost(), ("spells", "frost")) == [
        "2 阶，原始魔法，冷却 3 回合",
        "消耗：9 点魔力",
        "选择 4 阶及以下的敌方部队",
        "造成 30/45 点魔法伤害（每点法术强度 +8）",
        "使目标获得“寒意”，持续 2 回合【2 级】：",
        "速度 -2",
        "自身等待或跳过行动时（每回合一次）：对自身造成相当于自身当前生命值 10% 的纯粹伤害",
        "状态：负面",
    ]


def test_terms_are_spoken_and_a_mods_own_is_its_id_tidied():
    def terms():
        return [faction("undead"), school("night"), terrain("Snow"), difficulty("hard"), stat_name("min_damage")]

    assert terms() == ["Necropolis", "Nightshade", "Snow", "Hard", "minimum damage"]
    with speaking("zh"):
        assert terms() == ["墓园", "夜影", "雪地", "困难", "最低伤害"]
        assert faction("sea_elves") == "sea elves"


def test_a_change_is_found_whatever_is_spoken():
    with speaking("zh"):
        changed = compare(frost(30), frost(35)).changed
    assert changed == {("spells", "frost"): [("level 1", "deals 30 -> 35 magic damage (+8 per Spell Power)")]}


def test_show_speaks_chinese_and_diff_translates_names(user, tmp_path):
    (tmp_path / "frost.toml").write_text(FROST.format(damage=30), "utf-8")
    options = ["--game", "starter", "--mod", "frost.toml", "--lang", "zh"]
    with speaking("zh"):
        text = user.sees("game", "show", "寒霜", "--level", 1, *options)
        added = user.sees("game", "diff", *options)
    assert "寒霜（spells.frost，1 级）：" in text
    assert "造成 30 点魔法伤害" in text
    assert "Spell: 寒霜" in added
