"""A simulated patch: what it breaks is refused by name, the rest plays, and `check` and `diff` report it."""

import json
from copy import deepcopy

import pytest
from little_game import table, texts, zipped
from patching import Patch

UNITS, VIEWS = "units/units_logics", "units/units_views"
FINE_BOLTS = "crossbowman_buff_1"  # the Crossbowman's and the Austringer's; the Marksman has another
# By name: a word of the cause, and the row at fault.
REFUSED = {
    "Crossbowman": ("newKey", f"statuses.{FINE_BOLTS}"),
    "Austringer": ("newKey", f"statuses.{FINE_BOLTS}"),
    "Energize": ("new_mechanic", "spells.space_3_magic_energyze"),
    "Minotaur": ("new_trigger", "creatures.minos"),
    "Hornet": ("burrow", "creatures.wasp"),
    "Pixie": ("no_such_pattern", "creatures.pixie"),
}


def new_creature(patch, id, **stats):
    logic, view = (deepcopy(patch.row(folder, "trogl")) | {"id": id} for folder in (UNITS, VIEWS))
    logic["stats"] |= stats
    return {
        f"DB/{UNITS}/dungeon/{id}_l.json": table(logic),
        f"DB/{VIEWS}/dungeon/{id}_v.json": table(view),
        f"Lang/english/texts/{id}.json": texts(**{f"{id}_name": id.replace("_", " ").title()}),
    }


@pytest.fixture(scope="module")
def patched(archive, tmp_path_factory):
    patch = Patch(archive)
    patch.row(UNITS, "godslayer")["stats"]["offence"] += 2
    patch.row("buffs", "magic_haste_effect_1")["data"]["stats"]["speed"] += 1
    patch.files |= new_creature(patch, "cave_troll")
    patch.table_of(UNITS, "peasant_normal").remove(patch.row(UNITS, "peasant_normal"))

    patch.row("buffs", FINE_BOLTS)["newKey"] = 1
    patch.row("magics", "space_3_magic_energyze")["battleMagic"]["magicDealers"][0]["targetMechanics"][0]["mech"] = (
        "new_mechanic"
    )
    patch.row(UNITS, "minos")["passives"][0]["actions"][0]["trigger"] = "new_trigger"
    patch.row(UNITS, "wasp")["stats"]["moveType"] = "burrow"
    patch.row(UNITS, "pixie")["defaultAttacks"][0]["damageDealer"]["attackPatternSid"] = "no_such_pattern"

    # None of these bears on a battle.
    patch.files["DB/sparkles/sparkles.json"] = table({"id": "sparkle", "colour": "gold"})
    patch.row("buffs", "magic_web_effect_0").update(icon="another_icon", name_="cave_troll_name")
    patch.row(VIEWS, "angel")["abilities"][0]["name"] = "cave_troll_name"  # the ability's id is made from this
    return patch.write(tmp_path_factory.mktemp("patch") / "Core.zip")


def battle(creature="Swordsman", **hero):
    left = {"stacks": [{"id": "ours", "creature": creature, "count": 10}]} | ({"hero": hero} if hero else {})
    return {"seed": 1, "left": left, "right": {"stacks": [{"creature": "Skeleton", "count": 10}]}}


def check(user, *options):
    result = user.types("game", "check", "--json", *options)
    return result.status, json.loads(result.out)


@pytest.mark.parametrize("name", REFUSED)
def test_content_that_the_patch_breaks_is_refused_by_name(user, patched, name):
    scenario = battle(spells=[name]) if name == "Energize" else battle(name)
    message = user.is_refused("run", user.write(scenario), "--game", patched)
    assert all(word in message for word in (name, *REFUSED[name], "DB/"))
    assert REFUSED[name][0] in user.sees("game", "show", name, "--game", patched)


@pytest.mark.parametrize("name", ["Marksman", "Minotaur Lord", "Stinger", "Cave Troll", "Angel"])
def test_the_rest_still_plays(user, patched, name):
    assert user.gets("run", user.write(battle(name, spells=["Haste"])), "--game", patched)["outcome"] is not None


def test_a_battle_has_the_patch_s_numbers(user, patched):
    assert user.position(battle("Reaver"), "--game", patched)["stacks"]["ours"]["stats"]["attack"] == 18 + 2


def test_check_counts_and_names_what_is_refused(user, patched):
    status, report = check(user, "--game", patched)
    assert (status, report["passed"]) == (1, False)
    refused = {row["name"]: row for row in report["refused"] if row["table"] in ("creatures", "spells")}
    assert refused.keys() == REFUSED.keys()
    assert {name: "{table}.{id}".format_map(row["culprit"]) for name, row in refused.items()} == {
        name: culprit for name, (_, culprit) in REFUSED.items()
    }
    # A hero who starts with the spell, or a site that such a creature guards, goes with it. Nothing else does.
    assert {row["culprit"]["id"] for row in report["refused"]} == {row["culprit"]["id"] for row in refused.values()}
    assert report["creatures"]["total"] - report["creatures"]["supported"] == 5
    assert report["spells"] == {"total": 64 + 22 + 19, "supported": 64 + 22 + 19 - 1}
    text = user.types("game", "check", "--game", patched).out
    assert "Crossbowman, Austringer" in text
    assert 'harmless = ["newKey"]' in text
    assert "Spells: 104 of 105" in text


def test_check_names_what_has_drifted(user, patched):
    drift = check(user, "--game", patched)[1]["drift"]
    changed = {row["id"]: [user["name"] for user in row["used_by"]] for row in drift["changed"]}
    faulty = {culprit.partition(".")[2] for _, culprit in REFUSED.values()}
    assert changed.keys() == {"godslayer", "magic_haste_effect_1", *faulty}
    assert changed["magic_haste_effect_1"] == ["Haste", "Masterful Haste"]
    assert [row["name"] for row in drift["new"]] == ["Cave Troll"]
    assert [row["id"] for row in drift["gone"] if row["table"] == "creatures"] == ["peasant_normal"]


def test_diff_tells_the_patch_and_nothing_else(user, archive, patched):
    report = user.gets("game", "diff", archive, patched)
    assert [row["name"] for row in report["changed"]] == ["Reaver", "Haste", "Masterful Haste"]
    assert [row["name"] for row in report["added"]] == ["Cave Troll"]
    assert [row["id"] for row in report["removed"]] == ["peasant_normal"]
    assert {row["name"] for row in report["refused"]} >= REFUSED.keys()
    text = user.sees("game", "diff", archive, patched)
    assert "Reaver: attack 18 -> 20\n" in text
    assert "Haste, levels 2 and 3: +4 -> +5 speed\n" in text
    assert {row["name"] for row in user.gets("game", "diff", patched, archive)["restored"]} >= REFUSED.keys()


def test_a_pack_can_declare_the_key_harmless(user, patched):
    options = "--game", patched, "--mod", user.write('harmless = ["newKey"]', "mine.toml")
    assert "takes newKey as harmless" in user.gets("run", user.write(battle("Austringer")), *options)["content"]
    refused = {row["name"] for row in check(user, *options)[1]["refused"]}
    assert refused & REFUSED.keys() == REFUSED.keys() - {"Crossbowman", "Austringer"}


def test_a_row_with_an_unknown_key_is_printed_without_it_and_then_plays(user, patched):
    pack = user.sees("game", "show", "Crossbowman", "--toml", "--game", patched)
    assert [line[0] for line in pack.splitlines() if "newKey" in line] == ["#"]
    options = "--game", patched, "--mod", user.write(pack, "mine.toml")
    assert "replaces the refused Crossbowman" in user.sees("run", user.write(battle("Crossbowman")), *options)


def test_the_older_version_s_row_can_replace_one_that_cannot_be_read(user, archive, patched):
    assert "burrow" in user.is_refused("game", "show", "Hornet", "--toml", "--game", patched)
    options = "--mod", user.write(user.sees("game", "show", "Hornet", "--toml", "--game", archive), "mine.toml")
    position = user.position(battle("Hornet"), "--game", patched, *options)
    assert "replaces the refused Hornet" in position["content"]
    assert "flies" in position["stacks"]["ours"]["flags"]


def test_a_mod_s_zip_adds_a_creature_and_moves_a_chance(user, archive):
    files = new_creature(Patch(archive), "bog_troll", hp=77, luck=2)
    files["DB/balance/battle/battle_balance.json"] = {"luckDistribution": [0.1, 0.2, 0.3, 0.4, 0.5]}
    options = "--game", archive, "--mod", zipped("trolls.zip", files)
    ours = user.position(battle("Bog Troll"), *options)["stacks"]["ours"]
    assert (ours["hp"], ours["chances"]["luck"]) == (10 * 77, pytest.approx(2 * 0.1))
    assert user.gets("run", "battle.json", *options)["outcome"] is not None

    text = user.sees("game", "diff", *options)
    assert "Creature: Bog Troll" in text
    assert text.count("+2% extra chance of good luck per point") <= 2  # for all creatures at once, and for heroes
    assert "+2% extra chance of good luck per point" in text
    status, report = check(user, *options)
    assert (status, report["refused"]) == (1, [])
    assert [row["name"] for row in report["drift"]["changed"]] == ["Every hero"]


def test_a_mod_s_creature_without_its_view_is_told_what_it_lacks(user, archive):
    files = {name: data for name, data in new_creature(Patch(archive), "cave_troll").items() if UNITS in name}
    text = user.sees("game", "show", "cave_troll", "--game", archive, "--mod", zipped("troll.zip", files))
    assert "  creatures.cave_troll is refused" in text
    assert f"needs a row of the same id in DB/{VIEWS}/" in text
