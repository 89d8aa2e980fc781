"""The game's arenas, terrains and weeks, from the archive to the first action."""

import json
import re
import tomllib
import zipfile
from collections import Counter
from pathlib import Path

import pytest
from little_game import table, unzipped
from table import army, stack

import oldensim
from oldensim.content.catalog import load_content
from oldensim.content.names import find
from oldensim.content.packs import starter
from oldensim.errors import BadInput
from oldensim.records.replay import replay

TABLES = ("arenas", "terrains", "sites", "difficulties", "towns", "defences")
ARENAS = "DB/arenas/arenas_logics_configs/"


def unplaced(size=1, **keys):
    return army(*[{"count": 1}] * size, **keys)


def raw(archive, path):
    with zipfile.ZipFile(archive) as files:
        return json.loads(files.read(path).decode("utf-8-sig"))


def test_no_battlefield_is_refused(game):
    assert [game.refusal(name, key) for name in TABLES for key in game.data[name] if game.refusal(name, key)] == []
    assert [len(game.data[name]) for name in TABLES] == [2 + 1 + 26 + 3, 7, 28 + 39 + 1, 6, 6, 29]


@pytest.mark.parametrize("name", ["arenas", "terrains", "sites", "difficulties", "towns"])
def test_every_english_name_finds_its_row(game, name):
    rows = getattr(game.pack, name)
    named = {key: row.names["en"] for key, row in rows.items() if row.names}
    assert len(named) >= len(rows) - 2  # the game leaves the Vanguard and the Testing Grounds unnamed
    assert [find(name, each, rows) for each in named.values()] == list(named)


def test_the_towns_works_go_by_their_names(game):
    names = ["Defensive Wall", "Defensive Gate", "Defense Tower", "Stockade"]
    found = [game.pack.objects[find("object", name, game.pack.objects)] for name in names]
    assert [row.stats["hp"] for row in found] == [200, 500, 300, 1]


@pytest.mark.parametrize("name", sorted(starter().arenas))
def test_the_starter_packs_arenas_start_the_armies_alike(game, name):
    ours, theirs = starter().arenas[name], game.pack.arenas[find("arena", name, game.pack.arenas)]
    for key in ("left", "right", "left_zone", "right_zone"):
        assert getattr(theirs, key) == getattr(ours, key)
    assert bool(theirs.layouts) == bool(ours.layouts)


@pytest.mark.rule("board.obstacles")
def test_the_standard_arena_has_the_games_presets(game, archive):
    layouts = game.pack.arenas["standard"].layouts
    assert Counter((layout.weight, bool(layout.obstacles)) for layout in layouts) == {(1, True): 475, (60, False): 1}
    (preset,) = raw(archive, "DB/arenas/arenas_obstructions_sets/preset_alt2_155.json")["array"]
    assert tuple((at % 13, at // 13) for at in preset["subdivisionIds"]) in [layout.obstacles for layout in layouts]


def test_a_record_keeps_only_the_preset_that_was_drawn(play):
    drawn = set()
    for seed in range(5):
        record = play(unplaced(), unplaced(), arena="standard", seed=seed).battle.record()
        assert "layouts" not in record["definitions"]["arenas"]["standard"]
        assert replay(record).to_json()["obstacles"] == sorted(record["start"]["obstacles"], key=lambda at: at[::-1])
        drawn.add(str(record["start"]["obstacles"]))
    assert len(drawn) > 1


def test_every_arena_holds_two_full_armies_and_its_record_verifies(play, game):
    fields = [key for key, arena in game.pack.arenas.items() if not arena.slots]
    assert len(fields) == 30
    for key in fields:
        battle = play(unplaced(7), unplaced(7), arena=key).battle
        starts = [tuple(each["at"]) for each in battle.to_json()["stacks"].values()]
        assert starts == [*game.pack.arenas[key].left[6], *game.pack.arenas[key].right[6]]
        assert replay(battle.record()).to_json() == battle.to_json()


@pytest.mark.rule("board.tactics")
@pytest.mark.parametrize("rank", [0, 1, 2, 3])
def test_the_zone_for_tactics_is_the_games_mask(play, archive, rank):
    """A hero's tacticsPlacementSize is 3, and each rank of Tactics adds 1."""
    (masks,) = raw(archive, "DB/arenas/tactics_placements/battlePlacement_standart.json")["array"]
    skilled = unplaced(hero={"skills": {"Tactics": rank} if rank else {}}, tactics=True)
    for side, armies in (("left", (skilled, unplaced())), ("right", (unplaced(), skilled))):
        table = play(*armies)
        zone = {tuple(action.to) for action in table.battle.legal_actions() if action.do == "place"}
        mask = masks["variants"][3 + rank][side]
        assert zone | {tuple(table[f"{side}_1"]["at"])} == {(at % 13, at // 13) for at, on in enumerate(mask) if on}


@pytest.mark.rule("map.terrain")
@pytest.mark.parametrize(("terrain", "bonus"), [(None, 0), ("Snow", 0), ("grass", 1), ("Temple", 1), ("圣殿", 1)])
def test_a_skill_for_native_terrain_needs_it(play, game, terrain, bonus):
    def speed(**hero):
        men = army(stack("men", (0, 5), creature="Swordsman"), hero=hero)
        return play(men, unplaced(), terrain=terrain)["men"]["stats"]["speed"]

    assert speed() == game.pack.creatures["esquire"].stats["speed"]
    assert speed(subskills=["sub_skill_logistic_6"]) == speed() + bonus


def test_a_week_helps_only_the_side_that_has_a_hero(play):
    position = play(unplaced(hero={}), unplaced(), astrology="Week of Might").position
    assert [each["stats"]["attack"] for each in position["stacks"].values()] == [4, 0]


def test_a_mods_arena_is_read_and_an_unknown_key_refuses_it_alone(archive, tmp_path):
    (plain,) = raw(archive, ARENAS + "battleArena_standart.json")["array"]
    pit = plain | {"id": "pit", "blockTacticsPhase": True, "map": [2 if at == 71 else 1 for at in range(143)]}
    mod = unzipped(tmp_path, {ARENAS + "new.json": table(pit, plain | {"id": "bog", "mud": 2})})
    duel = {"left": unplaced(), "right": unplaced(), "tactics": True}
    position = oldensim.load(duel | {"arena": "pit"}, game=archive, mods=[mod]).to_json()
    assert (position["obstacles"], position["round"]) == ([[6, 5]], 1)
    content = load_content(archive, [mod])
    assert [key for key in content.data["arenas"] if content.refusal("arenas", key)] == ["bog"]
    assert "unknown key 'mud'" in content.refusal("arenas", "bog")


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"arena": "Castle"}, "the arena 'castle' is a town's: give [siege]"),
        ({"terrain": "Gras"}, "terrain: unknown terrain 'Gras'; nearest: Grass"),
        ({"astrology": "Week of Lock"}, "astrology: unknown week or month 'Week of Lock'; nearest: Week of Luck"),
        ({"week": "Week of Luck"}, "a named week or month goes in `astrology`"),
    ],
)
def test_bad_input(play, keys, message):
    with pytest.raises(BadInput, match=re.escape(message)):
        play(unplaced(), unplaced(), **keys)


def test_the_manuals_scenarios_for_the_game_load(archive):
    page = (Path(__file__).parents[2] / "docs/scenarios.md").read_text(encoding="utf-8")
    blocks = re.findall(r"^```toml game\n(.*?)^```$", page, re.MULTILINE | re.DOTALL)
    assert [oldensim.load(tomllib.loads(block), game=archive).round for block in blocks] == [1, 1]


def test_an_unknown_terrain_is_refused_with_the_few_that_there_are(play):
    with pytest.raises(BadInput, match=r"unknown terrain 'Qqq'; choose from: .*Deathland"):
        play([stack("a", (0, 5))], [stack("b", (12, 5))], terrain="Qqq")
