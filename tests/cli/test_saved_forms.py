"""A file as people save or type it gives the same battle as a clean one."""

import json
import tomllib

import pytest

import oldensim

SCENARIO = """\
rules = "0.81"
seed = 3
arena = "rocky"
dice = { roll = [0.25], luck = "never" }

[left]
hero = { defence = 2, spell_power = 3, knowledge = 5, skills = ["Offense"], spells = { "Lightning Bolt" = 2 } }
stacks = [{ id = "riders", creature = "Cavalry", count = 12, at = [4, 5] }]

[[right.stacks]]
id = "bones"
creature = "Skeleton"
count = 300
at = [5, 5]
stats = { armor_pen = 0.5, taken = { magic_damage = 0.2 } }

[[actions]]
do = "cast"
name = "Lightning Bolt"
target = [5, 5]

[[actions]]
stack = "riders"
do = "attack"
target = "bones"
"""
SAVED = {
    "byte-order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
}


@pytest.fixture
def run(user):
    return lambda text, name="battle.toml": user.gets("run", user.write(text, name), "--script-only")


@pytest.mark.parametrize("form", SAVED)
def test_line_ends_and_marks_make_no_difference(run, form):
    as_json = json.dumps(tomllib.loads(SCENARIO), indent=2)
    assert run(SAVED[form](SCENARIO)) == run(SAVED[form](as_json), "battle.txt") == run(SCENARIO)


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ('"0.81"', "0.81"),
        ('"rocky"', '" Rocky "'),
        ('"never"', '"NEVER"'),
        ("[0.25]", '["0.25"]'),
        ("[left]", "[Left]"),
        ("defence", "defense"),
        ("armor_pen", "armour_pen"),
        ("spell_power", "Spell-Power"),
        ("Offense", "offence"),
        ("Lightning Bolt", "lightning\u00a0 bolt"),
        ("Skeleton", "骷髅\u3000"),
        ("Cavalry", "Ｃａｖａｌｒｙ"),
        ("count = 300", 'count = " 300"'),
        ("count = 300", "count = 300.0"),
        ("count = 300", 'count = "３００\u3000"'),
        ("[0.25]", '["０．２５"]'),
        ("[5, 5]", '["5", "5"]'),
        ("magic_damage", '"Magic Damage"'),
        ('do = "attack"', 'Do = "Attack "'),
        ('stack = "riders"', 'stack = "Riders"'),
        ('target = "bones"', 'target = " BONES"'),
    ],
)
def test_a_scenario_is_understood_as_typed(run, clean, typed):
    assert clean in SCENARIO
    assert run(SCENARIO.replace(clean, typed)) == run(SCENARIO)


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("\n", "\r\n"),
        ("[creatures.", "[Creatures."),
        ("defence = 8", 'Defense = "8"'),
        ("add.speed", "Add.Speed"),
        ("add.speed = -2", 'add.speed = "－２"'),
        ('["melee"]', '[" Melee"]'),
        ('status = "mired"', 'status = "Mired"'),
        ('do = "damage"', 'Do = "Damage"'),
        ('who = "enemy"', 'who = "Enemy "'),
        ('"negative"', '"NEGATIVE"'),
        ('"turn_start"', '"Turn start"'),
        ('["ability"]', '["Ability"]'),
    ],
)
def test_a_pack_is_understood_as_typed(user, examples, clean, typed):
    def recorded(pack):
        mod = user.write(pack, "pack.toml")
        user.sees("run", examples / "modded-troll.toml", "--script-only", "--mod", mod, "--save", "record.json")
        return user.read("record.json")

    pack = (examples / "mods/bog-troll.toml").read_text(encoding="utf-8")
    assert clean in pack
    assert recorded(pack.replace(clean, typed)) == recorded(pack)


def test_a_packs_own_id_is_not_taken_for_a_like_tag(user, duel):
    duel["left"]["stacks"][0] |= {"creature": "imp", "statuses": [{"status": "Ability"}]}
    passives = {"proof": {"modifiers": [{"immune": {"statuses": ["Ability"]}}]}}
    pack = {"statuses": {"Ability": {}}, "creatures": {"imp": {"passives": ["proof"]}}, "passives": passives}
    assert user.position(duel, "--mod", user.write(pack, "pack.json"))["stacks"]["ours"]["statuses"] == []


def test_a_view_is_the_same_if_another_language_gives_its_whole_numbers_a_point():
    view = oldensim.load(tomllib.loads(SCENARIO)).view("left").to_json()
    assert oldensim.View.from_json(json.loads(json.dumps(view), parse_int=float)).to_json() == view
