"""`game show`, and `game diff` of a pack."""

import tomllib
from itertools import pairwise

import pytest

from oldensim.content.catalog import load_content, with_pack
from oldensim.content.describing.book import Book
from oldensim.content.describing.exporting import row_text
from oldensim.content.ledger import ledger
from oldensim.content.packs import TABLES

FROST = """
[spells.frost]
names = { en = "Frost", de = "Reif" }
aliases = ["brr"]
school = "primal"
tier = 2
guesses = ["content.multicast"]

[[spells.frost.levels]]
mana = 9
picks = [{ who = "enemy" }]
effects = [{ do = "damage", kind = "magic", amount = { base = 30, per_power = 8 } }]

[[spells.frost.levels]]
mana = 9
picks = [{ who = "enemy" }]
effects = [
  { do = "damage", kind = "magic", amount = { base = 45, per_power = 8 } },
  { do = "give", status = "numb", rounds = { base = 1, per_power = 1, step = 5 } },
]

[statuses.numb]
names = { en = "Frost" }
modifiers = [{ add.initiative = -2, percent.attack = -0.25 }]
"""


@pytest.fixture
def frost(user):
    return "--mod", user.write(FROST, "frost.toml")


def test_a_spell_s_levels_are_told_together_with_its_status(user, frost):
    text = user.sees("game", "show", "Frost", *frost)
    assert "content starter + frost.toml" in text
    assert "Tier 2, Primal spell, cooldown 3 rounds" in text
    assert "30/45 magic damage (+8 per Spell Power)" in text
    assert "for 1 round (+1 per 5 Spell Power) [level 2]" in text
    assert "-2 initiative, -25% attack" in text
    assert next(rule.text for rule in ledger() if rule.id == "content.multicast") in text


def test_one_level_can_be_picked(user, frost):
    text = user.sees("game", "show", "Frost", "--level", 1, *frost)
    assert "Deals 30 magic damage" in text
    assert "initiative" not in text


@pytest.mark.parametrize("name", ["frost", "REIF", "brr", "spells.frost"])
def test_any_name_finds_it(user, frost, name):
    assert user.gets("game", "show", name, *frost)["id"] == "frost"


def test_a_shared_name_means_the_spell_unless_a_kind_is_given(user, frost):
    spell = user.gets("game", "show", "Frost", "--lang", "de", *frost)
    assert spell["name"] == "Reif"
    assert {"table": "statuses", "id": "numb", "name": "Frost"} in spell["others"]
    for kind in ("status", "Statuses"):
        status = user.gets("game", "show", "Frost", "--kind", kind, *frost)
        assert (status["id"], [row["id"] for row in status["used_by"]]) == ("numb", ["frost"])


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["Reavr"], "nearest: Reaver"),
        ([""], "unknown name"),
        (["Reaver", "--kind", "spell"], "unknown spell"),
        (["Reaver", "--kind", "creeture"], "nearest: creature"),
        (["Reaver", "--level", 2], "no levels"),
        (["Haste", "--level", 5], "1 to 4"),
        (["Haste", "--level", 0], "1 to 4"),
        (["Haste", "--level", 1, "--toml"], "leave out --level"),
        (["Haste", "--lang", "xx"], "no names in"),
        (["Haste", "--rules", "0.5"], "unknown rule set"),
    ],
)
def test_bad_input_gets_one_message(user, arguments, words):
    assert words in user.is_refused("game", "show", *arguments)


def test_the_game_s_rows_are_found_by_players_words(user, archive):
    text = user.sees("game", "show", "弑神者", "--game", archive)
    assert "Reaver (creatures.godslayer)" in text
    assert "HP 45, attack 18, defence 12, damage 10-40, initiative 11, speed 6" in text
    assert "Rapid Assault: 1 Focus charge" in text
    assert "Knight’s Honor" in user.sees("game", "show", "Misericorde", "--game", archive)


def test_a_pack_s_text_stays_text(user):
    odd = 'creatures.odd = { names.en = "\\u001b[31mRed\\u009b\\u202e\\n[x]", tags = ["a\\u0007"] }'
    options = "--mod", user.write(odd, "odd\x1b.toml")
    pack = user.sees("game", "show", "odd", "--toml", *options)
    assert tomllib.loads(pack) == tomllib.loads(odd)
    for text in (pack, user.sees("game", "show", "odd", *options), user.sees("game", "diff", *options)):
        assert "Red" in text
        assert text.replace("\n", "").isprintable()


def test_statuses_that_give_each_other_without_end_are_cut_short(user):
    row = 'statuses.s{}.triggers = [{{ on = ["wait"], then.effects = [{{ do = "give", status = "s{}" }}] }}]'
    rows = [row.format(n, (n + 1) % 500) for n in range(500)]
    assert (
        "see the status s9" in user.sees("game", "show", "s0", "--mod", user.write("\n".join(rows), "s.toml")).lower()
    )


def test_a_printed_pack_changes_nothing_until_it_is_edited(user):
    pack = user.sees("game", "show", "Reaver", "--toml")
    assert user.gets("game", "show", "Reaver", "--toml")["toml"] == pack
    assert user.gets("game", "diff", "--mod", user.write(pack, "mine.toml"))["changed"] == []
    user.write(pack.replace("attack = 18", "attack = 25"), "mine.toml")
    assert "Reaver: attack 18 -> 25\n" in user.sees("game", "diff", "--mod", "mine.toml")


def test_a_new_id_or_name_is_no_change_but_what_words_leave_out_is(user):
    pack = user.sees("game", "show", "Reaver", "--toml")
    [ability] = tomllib.loads(pack)["creatures"]["godslayer"]["abilities"]
    renamed = pack.replace(ability, "mine").replace('"Reaver"', '"Ripper"')
    assert user.gets("game", "diff", "--mod", user.write(renamed, "mine.toml"))["changed"] == []
    user.write(renamed.replace('"basic_attack"', '"basic_attack", "odd"'), "mine.toml")
    changed = {row["name"]: row["changes"] for row in user.gets("game", "diff", "--mod", "mine.toml")["changed"]}
    assert "at tags" in changed["Ripper"][0]["text"]


@pytest.mark.parametrize("source", ["starter", "game"])
def test_every_row_survives_the_round_trip(request, tmp_path, source):
    book = Book(load_content("starter") if source == "starter" else request.getfixturevalue("game"))
    rows = {(table, id): book.row((table, id)) for table in TABLES for id in book.data[table]}
    data = tomllib.loads("\n".join(row_text(key, row) for key, row in rows.items()))
    assert {(table, id) for table in data for id in data[table]} == rows.keys()
    again = Book(with_pack(book.content, data, tmp_path / "all.toml"))
    assert [key for key, row in rows.items() if again.row(key) != row] == []


def test_a_map_object_s_name_means_its_guards_before_its_arena(user, archive):
    assert user.gets("game", "show", "Dragon Utopia", "--game", archive)["table"] == "sites"


@pytest.mark.parametrize("name", ["Avatar of Fury", "Avatar of Toughness", "Sullie"])
def test_bonuses_to_rows_of_one_name_do_not_read_as_repeats(user, archive, name):
    lines = user.sees("game", "show", name, "--game", archive).splitlines()
    assert all(line != following for line, following in pairwise(lines))


def test_a_limit_of_one_is_singular(user):
    pack = user.write("[creatures.mine]\nstats.most_creatures = 1", "mine.toml")
    assert "at most 1 creature when" in user.sees("game", "show", "mine", "--mod", pack)
