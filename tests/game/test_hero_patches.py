"""A patch that brings unknown bonuses refuses only the heroes who would use them."""

import json
from copy import deepcopy

import pytest
from table import Table, army, stack

from oldensim import BadInput
from oldensim.content.catalog import load_content, with_pack
from oldensim.content.game.archive import Archive

HONOR = [f"knights_honor_{piece}_artifact" for piece in ("lance", "armet", "misericorde", "plate_armor")]
FIVE = dict.fromkeys(["Defense", "Summon Avatar", "Arcane Magic", "Luck", "Logistics"], 3)
NEW_STAT = {"type": "heroStat", "parameters": ["newStat", "1"]}
NEW_TYPE = {"type": "newType", "parameters": ["1"]}
BROKEN = {"type": "heroStat", "parameters": ["offence", "much"]}


@pytest.fixture(scope="module")
def patched(archive, tmp_path_factory):
    mod, game = tmp_path_factory.mktemp("patch"), Archive(archive)

    def rows(folder, *keys):
        made = [deepcopy(game.rows(f"{folder}/*")[key].data) for key in keys]
        files[folder] = made
        return made

    files = {}
    lance, ring, wand = rows("items/items", HONOR[0], "lords_ring_artifact", "fine_wand_artifact")
    lance["bonuses"].append(BROKEN)
    ring["bonuses"] += [NEW_STAT, NEW_TYPE]
    wand |= {"id": "modded_wand", "bonuses": [{"type": "heroStat", "parameters": ["offence", "7"]}]}
    (shadow,) = rows("items/item_sets", "shadow_of_death_item_set")
    shadow["bonuses"][0]["heroBonuses"].append(BROKEN)
    (subclass,) = rows("heroes_sub_classes", "sub_class_unfrozen_magic_2")
    subclass["bonuses"].append(BROKEN)
    for folder, made in files.items():
        (mod / "DB" / folder).mkdir(parents=True)
        (mod / "DB" / folder / "patch.json").write_text(json.dumps({"array": made}), encoding="utf-8")
    return load_content(archive, [mod])


def battle(content, **hero):
    return Table(army(stack("a", (4, 5)), hero=hero), [stack("b", (5, 5))], content=content.pack, tactics=False)


def test_a_mods_new_file_is_read(patched):
    assert battle(patched, artifacts=["modded_wand"])["a"]["stats"]["attack"] == 7


def test_an_unknown_stat_or_type_refuses_its_row_until_it_is_called_harmless(patched, tmp_path):
    with pytest.raises(BadInput, match=r'lords_ring_artifact\) is refused.*harmless = \["newStat", "newType"\]'):
        battle(patched, artifacts=["lords_ring_artifact"])
    mended = with_pack(patched, {"harmless": ["newStat", "newType"]}, tmp_path / "mend.toml")
    assert battle(mended, artifacts=["lords_ring_artifact"])["a"]["stats"]["initiative"] == 1 + 1


def test_a_refused_artifact_leaves_the_rest_of_its_set_and_their_bonus(patched):
    assert battle(patched, artifacts=HONOR[1:])["a"]["stats"]["luck"] == 1
    for artifacts in (HONOR, ["Knight's Honor"]):
        with pytest.raises(BadInput, match=r"Lance .* is refused"):
            battle(patched, artifacts=artifacts)


def test_a_faulty_set_refuses_only_a_hero_with_enough_pieces(patched):
    pieces = ["shadow_of_death_dark_hatchet_artifact", "shadow_of_death_bone_boots_artifact"]
    assert battle(patched, artifacts=pieces[:1])["a"]["stats"]["attack"] == round(4 * 1.15)
    with pytest.raises(BadInput, match=r"Shadow of Death .* is refused"):
        battle(patched, artifacts=pieces)


def test_a_faulty_sub_class_refuses_only_a_hero_who_reaches_it(patched):
    assert battle(patched, name="Dhüvri", skills=FIVE | {"Luck": 2})["a"]["stats"]["luck"] == 2
    with pytest.raises(BadInput, match=r"Unfathomable .* is refused"):
        battle(patched, name="Dhüvri", skills=FIVE)


def test_a_packs_set_goes_by_its_alias_and_its_pieces_must_exist(game, tmp_path):
    pair = {"aliases": ["my pair"], "artifacts": HONOR[:2], "bonuses": [{"pieces": 2, "passive": {}}]}
    mod = with_pack(game, {"artifact_sets": {"pair": pair}}, tmp_path / "pair.toml")
    assert battle(mod, artifacts=["My Pair"])["a"]["stats"]["attack"] == 3
    with pytest.raises(BadInput, match=r"artifact_sets\.pair: unknown id in artifacts 'lanse'"):
        with_pack(game, {"artifact_sets": {"pair": pair | {"artifacts": ["lanse"]}}}, tmp_path / "pair.toml")
