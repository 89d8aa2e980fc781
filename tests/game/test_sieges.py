"""Sieges. The town has 10 buildings unless a test says otherwise, and its works stand like this:

    4   5   6   7   8   9  10  11  12
0     .  ()   ^  ||   .   .   .   .
1   .  ()   ^  |:   .   .   .   .   .
2     .   ^  TT   .   .   .   .   .
3   .   .   ^  ||   .   .   .   .   .
4    ()   .   ^  []   .  ()   .   .
5   .  ()   .  []   .  ()   .   .  TT      and so on, mirrored
"""

import itertools
import re

import pytest
from table import army, mage, stack

import oldensim
from oldensim.errors import BadInput, IllegalAction
from oldensim.records.replay import replay

UPGRADES = [("Doors", "Moat", "Militia"), ("Overwatch", "Strong towers", "Durability")]
UPGRADES += [("Splash", "Double shot", "Strong main tower")]
TOWERS = ["Doors", "Durability"]  # which leaves their shots as they are
WALLS = [(7, 0), (7, 1), (6, 2), (7, 3), (7, 7), (6, 8), (7, 9), (7, 10)]
GATE, MAIN = (7, 5), (12, 5)


def raider(at=(0, 5), id="raider", **stats):
    return stack(id, at, 10, **{"hp": 1000, "speed": 4, "initiative": 5} | stats)


def keeper(at=(11, 5), id="keeper", **stats):
    return stack(id, at, 10, **{"hp": 1000, "speed": 4} | stats)


@pytest.fixture
def siege(play):
    def made(upgrades, left=None, right=None, *, dice=None, **keys):
        town = {"faction": "Temple", "upgrades": upgrades} | keys
        return play(left or [raider()], right or [keeper()], siege=town, dice=dice)

    return made


def works(table, tag=""):
    """Hit points by hex, of those whose id has the tag."""
    return {tuple(each["at"]): each["hp"] for each in table.position["objects"].values() if tag in each["object"]}


def moves(table):
    return {tuple(action.to) for action in table.battle.legal_actions() if action.do == "move"}


def amounts(table):
    return [amount for _, _, amount in table.hits]


@pytest.mark.rule("siege.levels")
def test_each_level_adds_its_works(siege):
    assert works(siege([], fortification=0)) == {}
    assert works(siege(["Militia"])).keys() == {*WALLS, GATE}
    assert works(siege(TOWERS), "tower").keys() == {(6, 2), (6, 8)}
    castle = siege([*TOWERS, "Splash"])
    assert works(castle, "tower").keys() == {(6, 2), (6, 8), MAIN}
    assert list(works(castle, "stockade").values()) == [1] * 10


@pytest.mark.rule("siege.works")
@pytest.mark.parametrize("buildings", [0, 7])
def test_buildings_add_hit_points(siege, buildings):
    hp = works(siege(["Moat", "Overwatch", "Splash"], buildings=buildings))
    assert [hp[at] for at in ((7, 0), GATE, (6, 2), MAIN)] == [
        base + base // 10 * buildings for base in (200, 500, 300, 300)
    ]


@pytest.mark.rule("siege.durability")
def test_durability_strengthens_structures_alone_and_the_attacker_sees_it(siege):
    table = siege([*TOWERS, "Splash"])
    hp = works(table)
    assert [hp[at] for at in ((7, 0), GATE, (6, 2), MAIN, (5, 5))] == [600, 1500, 900, 900, 1]
    assert table.battle.view("left").to_json()["objects"] == table.position["objects"]


@pytest.mark.rule("siege.works")
def test_walls_keep_a_walker_out_and_no_creature_can_attack_them(siege):
    table = siege(["Militia"], [raider((6, 5), speed=30)])
    assert all(column <= 6 for column, _ in moves(table))
    assert not [action for action in table.battle.legal_actions() if action.do == "attack"]
    assert (8, 5) in moves(siege(["Militia"], [stack("flier", (6, 5), creature="Griffin", initiative=50)]))


@pytest.mark.rule("siege.doors")
def test_defenders_pass_the_gate_but_do_not_stop_in_it(siege):
    table = siege(["Moat"], right=[keeper((8, 5), speed=2, initiative=9)])
    assert table["right_gate_multiblock_7_5"]["covers"] == [[7, 4], [7, 5], [7, 6]]
    assert {(6, 4), (6, 5), (6, 6)} <= moves(table)
    assert not {(7, 4), GATE, (7, 6)} & moves(table)
    assert table.do("move", to=[6, 4]).hits == []  # nor does their own moat harm them


@pytest.mark.rule("siege.doors")
@pytest.mark.parametrize(("upgrade", "passes"), [("Doors", True), ("Moat", False)])
def test_doors_let_the_defenders_out(siege, upgrade, passes):
    table = siege([upgrade], right=[keeper((8, 1), speed=2, initiative=9)])
    assert ((6, 1) in moves(table)) == passes


@pytest.mark.rule("siege.doors")
@pytest.mark.parametrize(("outside", "inside", "passes"), [((6, 5), (8, 5), True), ((6, 1), (8, 1), False)])
def test_sabotage_opens_the_gate_but_not_the_doors(siege, outside, inside, passes):
    walker = raider(outside, speed=2)
    assert inside not in moves(siege(["Doors"], army(walker, hero={})))
    assert (inside in moves(siege(["Doors"], army(walker, hero={"subskills": ["Sabotage"]})))) == passes


@pytest.mark.rule("siege.moat")
def test_the_moat_stops_an_attacker_and_takes_a_share_of_its_starting_hp(siege):
    table = siege(["Moat"], [raider((5, 3)) | {"lost": 10}])
    assert len(works(table, "trap")) == 10
    table.do("move", path=[[6, 3], [6, 4], [6, 5]])
    assert table["raider"]["at"] == [6, 3]
    assert table.hits == [("trap", "raider", 20 * 1000 * 5 // 100 * 2)]
    assert table.skip_until("raider", 2).hits == []
    assert table.do("move", to=[5, 3]).hits == []


@pytest.mark.rule("siege.moat")
def test_a_flier_passes_over_the_moat(siege):
    table = siege(["Moat"], [stack("flier", (5, 3), creature="Griffin", initiative=50)])
    assert table.do("move", to=[8, 3]).hits == []


@pytest.mark.rule("siege.militia")
@pytest.mark.parametrize(("faction", "creature", "count"), [("Temple", "esquire", 18), ("undead", "skeleton", 30)])
def test_the_militia_joins_even_a_full_army(siege, faction, creature, count):
    table = siege(["Militia"], right=[{"count": 1}] * 7, faction=faction)
    assert [table["militia"][key] for key in ("creature", "count", "at")] == [creature, count, [9, 2]]
    assert replay(table.battle.record()).to_json() == table.position


def test_a_stated_militia_replaces_the_guess(siege):
    table = siege(["Militia"], right=[keeper(), keeper((9, 9), "militia")])
    assert (list(table.position["stacks"]), table["militia"]["count"]) == (["raider", "keeper", "militia"], 10)
    table = siege(["Militia"], right=[{"id": "militia", "count": 10, "split": 2}])
    assert list(replay(table.battle.record()).to_json()["stacks"]) == ["raider", "militia_1", "militia_2"]


@pytest.mark.rule("siege.towers")
@pytest.mark.parametrize(("upgrade", "base"), [("Durability", 40), ("Overwatch", 40), ("Strong towers", 60)])
def test_both_towers_fire_once_a_round_on_their_sides_turn(siege, upgrade, base):
    table = siege(["Doors", upgrade], [raider(defence=50)], buildings=20)
    with pytest.raises(IllegalAction, match="no tower ready"):
        table.do("tower", target="raider")
    for round in (1, 2):
        table.skip_until("keeper", round).do("tower", target="raider")
        assert amounts(table) == [base * 4] * 2  # 20 x 15% more, whatever the Defence
        assert table.battle.active == "keeper"
        with pytest.raises(IllegalAction, match="no tower ready"):
            table.do("tower", target="raider")


@pytest.mark.rule("siege.towers")
def test_a_tower_keeps_its_shot_if_the_other_killed_the_target(siege):
    table = siege(TOWERS, [raider(), raider((0, 1), "scout", hp=1)]).skip_until("keeper")
    assert len(table.do("tower", target="scout").hits) == 1
    assert table.do("tower", target="raider").hits == [("tower", "raider", 100)]


@pytest.mark.rule("siege.towers")
@pytest.mark.parametrize(
    ("upgrade", "to", "shots"), [("Overwatch", 4, [100]), ("Overwatch", 3, []), ("Durability", 4, [])]
)
def test_overwatch_shoots_whoever_stops_within_two_hexes(siege, upgrade, to, shots):
    assert amounts(siege(["Doors", upgrade], [raider((1, 2))]).do("move", to=[to, 2])) == shots


@pytest.mark.rule("siege.towers")
@pytest.mark.parametrize(
    ("upgrade", "salvos"),
    [
        ("Splash", [{"raider": 150, "beside": 150}]),
        ("Double shot", [{"raider": 150}, {"raider": 150}]),
        ("Strong main tower", [{"raider": 450}]),
    ],
)
def test_the_main_tower(siege, upgrade, salvos):
    """60 or 180, and 10 x 15% more."""
    table = siege([*TOWERS, upgrade], [raider(), raider((1, 5), "beside")], [keeper((0, 4))]).skip_until("keeper")
    for salvo in salvos:
        table.do("tower", name="Central", target="raider")
        assert {target: amount for _, target, amount in table.hits} == salvo
    with pytest.raises(IllegalAction, match="no such salvo"):
        table.do("tower", name="Central", target="raider")
    assert amounts(table.do("tower", name="Defense Tower", target="raider")) == [100, 100]


def test_phalanx_halves_the_towers_shots(siege):
    table = siege(TOWERS, army(raider(), hero={"subskills": ["Phalanx"]})).skip_until("keeper")
    assert amounts(table.do("tower", target="raider")) == [50, 50]


@pytest.mark.rule("siege.catapult")
@pytest.mark.parametrize(("hero", "damage"), [({}, 100), ({"level": 11}, 200), ({"skills": {"Siegecraft": 2}}, 200)])
def test_the_catapult_fires_once_a_round_at_a_structure(siege, hero, damage):
    table = siege(["Moat"], army(raider(), hero=hero))
    with pytest.raises(IllegalAction):
        table.do("hero", name="Catapult", target="keeper")
    table.do("hero", name="Catapult", at=[7, 5])
    assert (works(table)[GATE], table.battle.active) == (1000 - damage, "raider")
    with pytest.raises(IllegalAction, match="cooldown until round 2"):
        table.do("hero", name="Catapult", at=[7, 5])


@pytest.mark.rule("siege.catapult")
def test_only_the_besieger_has_a_catapult(play, siege):
    def has(table, side):
        return "attack_siege_ability" in table.position["heroes"][side]["ready"]

    heroes = army(raider(), hero={}), army(keeper(), hero={})
    assert [has(siege(["Moat"], *heroes), side) for side in ("left", "right")] == [True, False]
    assert not has(play(*heroes), "left")


@pytest.mark.rule("siege.works")
def test_a_fallen_gate_opens_its_hexes_to_both_sides(siege):
    table = siege(["Moat"], army(raider((6, 5)), hero={}), damaged=[{"at": [7, 4], "hp": 100}])
    table.do("hero", name="Catapult", at=[7, 6])
    assert {(7, 4), GATE, (7, 6), (8, 5)} <= moves(table)


@pytest.mark.rule("siege.works")
def test_the_fallen_main_tower_leaves_ruins_and_fires_no_more(siege):
    damaged = [{"at": MAIN, "hp": 1}, {"at": [6, 2], "hp": 0}, {"at": [6, 8], "hp": 0}]
    table = siege([*TOWERS, "Splash"], army(raider(), hero={}), damaged=damaged)
    table.do("hero", name="Catapult", at=MAIN).skip_until("keeper")
    assert works(table, "tower").keys() == works(table, "ruins").keys() == {MAIN}
    assert MAIN not in moves(table)
    assert "tower" not in {action.do for action in table.battle.legal_actions()}


def test_earths_rage_hits_every_structure_and_whoever_is_behind_the_walls(siege):
    """At level 3: 200 to structures and 100 to creatures, each with 15 for a point of Spell Power."""
    left = army(raider(), raider((7, 2), "inside"), hero=mage(spell_power=2, spells={"Earth's Rage": 3}))
    table = siege(["Moat", "Overwatch", "Splash"], left, [keeper(), keeper((6, 5), "outside")])
    before = works(table)
    table.cast("Earth's Rage")
    assert {at: before[at] - hp for at, hp in works(table).items() if hp != before[at]} == dict.fromkeys(
        [*WALLS, GATE, MAIN], 230
    )
    stacks = table.position["stacks"]
    assert {target: amount for _, target, amount in table.hits if target in stacks} == {"keeper": 130, "inside": 130}


def archers(at, id="archers"):
    return stack(id, at, 10, "Crossbowman", damage=10, attack=0, initiative=50)


@pytest.mark.rule("siege.shots")
@pytest.mark.parametrize(
    ("keys", "subskills", "damage"),
    [({}, [], 50), ({}, ["Forward Observers"], 100), ({"damaged": [{"at": [7, 3], "hp": 0}]}, [], 100)],
)
def test_a_wall_in_the_line_halves_a_shot(siege, keys, subskills, damage):
    left = army(archers((6, 3)), hero={"subskills": subskills})
    assert amounts(siege(["Doors"], left, [keeper((8, 3))], **keys).attack("keeper")) == [damage]


@pytest.mark.rule("siege.shots")
def test_walls_cover_neither_the_attacker_nor_a_defender_outside(siege):
    assert amounts(siege(["Doors"], [raider((6, 3))], [archers((8, 3))]).attack("raider")) == [100]
    assert amounts(siege(["Doors"], [archers((3, 3))], [keeper((5, 3))]).attack("keeper")) == [100]


@pytest.mark.rule("siege.grails")
@pytest.mark.parametrize(
    ("ours", "theirs", "damage"),
    [([], [], 150), (["Chorus Conductor"], [], 100 * 30 // 20 * 2), ([], ["Everserpent"], round(100 * 20 / 30))],
)
def test_the_grails_that_touch_a_battle(play, ours, theirs, damage):
    """One gives 10 Attack and 50% more lucky damage, and the other 10 Defence and 50% less."""
    left = army(raider((5, 5), damage=10, luck=1), hero={"bonuses": ours})
    table = play(left, army(keeper((6, 5)), hero={"bonuses": theirs}), dice={"luck": "always"})
    assert amounts(table.attack("keeper"))[0] == damage


@pytest.mark.parametrize(
    ("keys", "stated", "home"), [({"siege": {"faction": "Hive"}}, None, True), ({}, None, False), ({}, True, True)]
)
def test_only_a_besieged_side_is_on_its_own_land_unless_stated(keys, stated, home, tmp_path, archive):
    mod = tmp_path / "mod.toml"
    mod.write_text('subskills.homely.extras = [{ land = "own", modifiers = [{ add.attack = 1 }] }]')
    hero = {"subskills": ["homely"]}
    duel = {"left": army(raider(), hero=hero), "right": army(keeper(), hero=hero, own_land=stated)}
    heroes = oldensim.load(duel | keys, game=archive, mods=[mod]).to_json()["heroes"]
    assert [heroes[side]["attack"] for side in ("left", "right")] == [0, home]


def test_the_faction_follows_the_defenders_and_the_upgrades_are_drawn(play):
    right = [stack("hired", (11, 1), creature="Peasant"), stack("dead", (11, 3), creature="Skeleton")]
    towns = [
        play([raider()], right, siege={"fortification": 2, "upgrades": ["moat"]}, seed=seed).battle.start.scenario.siege
        for seed in range(20)
    ]
    assert {(town.faction, *town.upgrades) for town in towns} == {
        ("undead_city", "siege_walls_2_undead", f"siege_walls_{number}") for number in (4, 5, 6)
    }


@pytest.mark.parametrize(("seed", "upgrades"), list(enumerate([(), *itertools.product(*UPGRADES)])))
def test_every_town_is_fought_for_to_an_end_and_its_record_verifies(archive, game, seed, upgrades):
    ours = [{"creature": name, "count": 40} for name in ("Swordsman", "Cavalry", "Crossbowman", "Griffin")]
    theirs = [{"creature": name, "count": 15} for name in ("Skeleton", "Lich", "Dread Knight")]
    town = {"faction": sorted(game.pack.towns)[seed % 6], "upgrades": upgrades, "fortification": len(upgrades)}
    battle = oldensim.load(
        {"left": army(*ours, hero={}), "right": army(*theirs), "siege": town}, seed=seed, game=archive
    )
    oldensim.play(battle, oldensim.agent("quick"), oldensim.agent("random" if seed % 2 else "quick"))
    record = battle.record()
    assert battle.outcome in ("left", "right")
    assert replay(record).to_json() == battle.to_json()
    assert len(record["definitions"].get("defences", ())) == len(upgrades)


def test_quick_walkers_breach_the_walls_and_quick_defenders_wait_under_their_towers(siege):
    table = siege(TOWERS, army(raider(damage=1000), hero={"level": 21}))
    events = oldensim.play(table.battle, oldensim.agent("quick"), oldensim.agent("quick"))
    assert table.battle.outcome == "left"
    assert table["keeper"]["at"][0] > 7
    assert "tower" in {event.get("cause") for event in events}


def test_the_log_tells_a_siege(user, archive):
    town = {"faction": "Grove", "upgrades": ["Moat", "Overwatch"], "buildings": 1}
    script = [{"do": "hero", "name": "Catapult", "at": [7, 5]}, {"do": "skip"}, {"do": "tower", "target": "raider"}]
    file = user.write({"left": army(raider(), hero={}), "right": army(keeper()), "siege": town, "actions": script})
    told = user.sees("run", file, "--game", archive, "--script-only")
    assert "appears" not in told
    assert {
        "Siege of a town of the Grove, fortification 2 (Moat and Overwatch), 1 building",
        "|| wall   [] gate   TT tower   ^ trap",
        "TT  Defense Tower, 330 HP, at [6, 2], [6, 8]",
        "Catapult Salvo hits Defensive Gate at [7, 5]: it loses 100 HP, 450 left",
        "Defense Tower at [6, 8] fires a salvo",
        "Defense Tower hits raider L1 for 46: none falls, 10 left",
    } <= {line.strip() for line in told.splitlines()}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"fortification": 4}, "siege: fortification runs from 0 to 3, not to 4"),
        ({"upgrades": ["Mote"]}, "siege: unknown upgrade 'Mote'"),
        ({"upgrades": ["Moat", "Doors"]}, "Moat and Doors are both of level 1"),
        ({"upgrades": ["Moat", "moat"]}, "Moat is listed twice"),
        ({"damaged": [{"at": [7, 3], "hp": 1}, {"at": [7, 3], "hp": 2}]}, "[7, 3] is listed twice"),
        ({"upgrades": ["Splash"], "fortification": 2}, "Splash needs fortification 3"),
        ({"faction": "Grofe"}, "siege: unknown town 'Grofe'; nearest: Grove"),
        ({"faction": None}, "no defender belongs to a town, so give its `faction`"),
        ({"damaged": [{"at": [3, 3], "hp": 1}]}, "no wall, gate, tower or stockade at [3, 3]"),
        ({"damaged": [{"at": [7, 3], "hp": 401}]}, "the Defensive Wall at [7, 3] has at most 400 HP"),
        ({"right": [keeper((7, 4))]}, "keeper: [7, 4] is taken by the town's Defensive Gate"),
    ],
)
def test_bad_input(siege, keys, message):
    with pytest.raises(BadInput, match=re.escape(message)):
        siege(**{"upgrades": ["Moat"]} | keys)


@pytest.mark.rule("siege.levels")
@pytest.mark.parametrize(
    ("right", "keys", "message"),
    [
        ({"retreat": True}, {}, "a town's defender cannot retreat"),
        ({}, {"arena": "rocky"}, "fortification 1 is fought on the arena 'walls', so leave out `arena`"),
        ({}, {"obstacles": [[7, 3]]}, "there is no room for the Defensive Wall at [7, 3]"),
    ],
)
def test_what_contradicts_a_siege_is_refused(play, right, keys, message):
    with pytest.raises(BadInput, match=re.escape(message)):
        play([raider()], army(keeper(), **right), siege={"faction": "Temple"}, **keys)
