"""Named heroes and what they carry. The figures are the archive's."""

import re
import tomllib
from pathlib import Path

import pytest
from table import army, mage, stack

import oldensim
from oldensim import BadInput, IllegalAction
from oldensim.records.heroes import Hero

THUNDERBOLT, ICE_BOLT, HASTE = "primal_1_magic_thunderbolt", "primal_6_magic_ice_bolt", "day_3_magic_haste"
ARMAGEDDON, BLACK_HOLE = "primal_11_magic_armageddon", "space_13_magic_black_hole"
ATTRIBUTES = ("attack", "defence", "spell_power", "knowledge")
SIEGE = {"faction": "Temple", "fortification": 3}


@pytest.fixture
def duel(play):
    """Our stack, which acts first, beside a plain one of 100,000 HP. A side's other keys go in `left` or `right`."""

    def duel(hero, enemy=None, *, ours=None, theirs=None, left=None, right=None, **keys):
        ours = ours or [stack("a", (4, 5), hp=1000, damage=1000, initiative=50)]
        theirs = theirs or [stack("b", (5, 5), hp=100_000, damage=100)]
        sides = army(*ours, hero=hero, **left or {}), army(*theirs, hero=enemy, **right or {})
        return play(*sides, **{"tactics": False} | keys)

    return duel


def shown(table, side="left"):
    return table.position["heroes"][side]


def attributes(table, side="left"):
    return tuple(shown(table, side)[name] for name in ATTRIBUTES)


def dealt(table):
    return table.hits[0][2]


def strike(table):
    return table.do("hero", name="Heroic Strike", target="b")


def black_hole(table):
    """80, 120, 200 or 200 by its level, and 15 for each point of Spell Power, or 20 at level 4."""
    table.cast(BLACK_HOLE, at=[5, 5])
    return next(amount for _, target, amount in table.hits if target == "b")


def places(table):
    return {action.to[0] for action in table.battle.legal_actions() if action.do == "place" and action.to[1] == 5}


# --- A hero by name


def test_a_named_hero_starts_with_its_attributes_skills_and_spells(duel):
    table = duel({"name": "Mila"}, {"name": "Ister"})
    assert attributes(table, "right") == (2, 3, 1, 1)
    assert table.battle.start.scenario.right.hero.skills == {"skill_faction_humans": 1, "skill_logistic": 1}
    assert list(shown(table)["spells"]) == [f"{HASTE}_special"]


def test_a_hero_with_no_name_has_only_what_is_listed(duel):
    hero = shown(duel({"level": 20}))
    assert ([hero[name] for name in ATTRIBUTES], hero["spells"]) == ([0, 0, 0, 0], {})


def test_a_listed_skill_replaces_the_starting_rank(duel):
    assert shown(duel({"name": "Maelstrom"}))["luck"] == 1
    assert shown(duel({"name": "Maelstrom", "skills": {"Luck": 3}}))["luck"] == 3


@pytest.mark.rule("heroes.growth")
@pytest.mark.parametrize(
    ("name", "level", "expected"),
    [
        ("Ister", 21, (2 + 7, 3 + 7, 1 + 2, 1 + 4)),  # 35%, 35%, 10% and 20% of 20
        ("Ister", 4, (2 + 1, 3 + 1, 1, 1 + 1)),  # 1.05, 1.05, 0.3 and 0.6
        ("Maelstrom", 44, (4 + 9 + 5, 9 + 5, 2 + 3 + 5, 1 + 2 + 5)),  # 40%, 40%, 10% and 10% of 23, then 25% of 20
        ("Nor", 21, (4 + 12, 12, 2 + 3, 1 + 3)),  # 10 more points
    ],
)
def test_level_ups_give_their_average(duel, name, level, expected):
    assert attributes(duel({"name": name, "level": level})) == expected


@pytest.mark.rule("heroes.totals")
def test_a_stated_attribute_has_the_heros_own_bonuses_in_it_but_not_the_enemys(duel):
    boots = {"artifacts": ["shadow_of_death_bone_boots_artifact"], "bonuses": ["Beer Fountain"]}  # +4, then +15%
    assert shown(duel(boots | {"laws": {"fraction_law_human_8": 2}}))["spell_power"] == round((4 + 4) * 1.15)
    assert shown(duel(boots))["luck"] == 3
    stated = boots | {"spell_power": 20, "luck": 1}
    assert (shown(duel(stated))["spell_power"], shown(duel(stated))["luck"]) == (20, 1)
    assert shown(duel(stated, {"subskills": ["Reality Wardens"]}))["spell_power"] == 18


@pytest.mark.rule("heroes.steps")
@pytest.mark.parametrize(("level", "steps"), [(3, 0), (4, 1), (13, 4)])
def test_a_creature_specialty_grows_and_weakens_the_enemys_of_that_kind(duel, level, steps):
    hero = {"name": "Maelstrom", "level": level, "attack": 0}
    table = duel(hero, ours=[stack("a", (4, 5), 1, "Reaver")], theirs=[stack("b", (5, 5), 1, "Reaver")])
    assert [table[id]["stats"]["attack"] for id in "ab"] == [18 + steps, 18 - steps]
    assert [table[id]["stats"]["hp"] for id in "ab"] == [45 * 1.2, 45]


@pytest.mark.rule("heroes.tactics")
@pytest.mark.parametrize(
    ("hero", "columns"), [({"name": "Ister"}, 2), ({"name": "Ister", "skills": {"Tactics": 2}}, 4)]
)
def test_a_named_hero_has_a_tactics_phase(play, hero, columns):
    table = play(army(stack("a", (0, 1)), hero=hero), [stack("b", (11, 5))])
    assert (table.battle.round, places(table)) == (0, set(range(columns)))


def test_the_tactical_guide_takes_the_enemys_phase_unless_it_has_the_key_ring(duel):
    guide = {"artifacts": ["tactical_guide_artifact"]}
    assert duel({}, guide, tactics=True).battle.to_act == "right"
    assert duel({"artifacts": ["magic_key_ring_artifact"]}, guide, tactics=True).battle.to_act == "left"


def test_a_sub_class_comes_with_its_five_skills_to_a_hero_of_its_class(duel):
    five = dict.fromkeys(["Defense", "Summon Avatar", "Arcane Magic", "Luck", "Logistics"], 3)

    def cursed(hero):
        return "deals_min" in duel(hero)["b"]["flags"]

    assert cursed({"name": "Dhüvri", "skills": five})
    assert not cursed({"name": "Dhüvri", "skills": five | {"Luck": 2}})
    assert not cursed({"name": "Nihil", "skills": five})  # a might hero
    assert not cursed({"skills": five})
    assert cursed({"subclass": "Unfathomable"})


# --- Artifacts, sets, laws and the map


def test_an_artifact_grows_with_its_own_level(duel):
    assert shown(duel({"artifacts": {"ogres_club_of_havoc_artifact": 30}}))["attack"] == 4 + 29 * 2
    rapier = duel({"artifacts": {"duelists_pride_rapier_artifact": 2}})
    assert dealt(rapier.attack("b")) == 1000 * 1.15


def test_a_set_gives_each_bonus_that_its_pieces_reach(duel):
    assert shown(duel({"artifacts": ["Pauper's Glory"]}))["attack"] == 1 + 3
    two = ["paupers_glory_rags_artifact", "paupers_glory_straw_hat_artifact"]
    assert [shown(duel({"artifacts": pieces}))["attack"] for pieces in (two[:1], two)] == [0, 1]


def test_a_law_restates_its_totals_at_each_level(duel):
    assert [duel({"laws": {"fraction_law_demon_4": level}})["a"]["stats"]["attack"] for level in (1, 3)] == [1, 3]


def test_a_law_that_several_factions_have_is_the_heros_own(duel):
    table = duel({"name": "Ister", "laws": ["Tax Collectors"]})
    assert table.battle.start.scenario.left.hero.laws == {"fraction_law_human_1": 1}
    with pytest.raises(BadInput, match=r"law 'Tax Collectors' could be any of .*fraction_law_human_1"):
        duel({"laws": ["Tax Collectors"]})


@pytest.mark.parametrize(("name", "gain"), [("Rhea", 2), ("Ister", 0)])
def test_a_law_for_one_factions_heroes(duel, name, gain):
    before, after = (attributes(duel({"name": name, "laws": laws})) for laws in ({}, {"fraction_law_dungeon_22": 2}))
    assert after == tuple(value + gain for value in before)


@pytest.mark.parametrize(("creature", "share"), [("Swordsman", 0.1), ("Reaver", 0.2), ("Gnat", 0.2)])
def test_a_bonus_for_a_faction_counts_once_for_a_creature_tagged_as_of_another(duel, creature, share):
    table = duel({"laws": {"fraction_law_human_18": 2}}, ours=[stack("a", (4, 5), 1, creature)])
    assert table["a"]["stats"]["dealt"]["melee_attack"] == share


def test_bonuses_by_tier_and_to_summoned_stacks(duel):
    stacks = [stack("a", (4, 5), 1, "Swordsman", attack=0), stack("c", (4, 3), 1, "Reaver", attack=0)]
    stacks.append(stack("d", (4, 7), hp=100, state={"summoned": True}))
    table = duel({"attack": 20, "subskills": ["Elite Guards", "Summoning Sorcery"]}, ours=stacks)
    assert [table[id]["stats"]["attack"] for id in "ac"] == [20 * 1.25, 20]
    assert [table[id]["stats"]["hp"] for id in "cd"] == [45, 125]


def test_shares_of_an_attribute_are_summed_before_they_are_rounded(duel):
    hero = {"spell_power": 10, "skills": {"Battle Magic": 1}, "subskills": ["Battle Mage's Authority"]}
    assert duel(hero)["a"]["stats"]["attack"] == 10 * (0.15 + 0.15)


@pytest.mark.parametrize(("own_land", "attacks"), [(True, [6, 0]), (False, [0, 6])])
def test_laws_for_own_and_foreign_land(duel, own_land, attacks):
    laws = [{"laws": {law: 3}} for law in ("fraction_law_nature_17", "fraction_law_demon_24")]
    assert [duel(hero, left={"own_land": own_land})["a"]["stats"]["attack"] for hero in laws] == attacks


@pytest.mark.rule("heroes.terrain")
@pytest.mark.parametrize(
    ("hero", "terrain", "speeds"),
    [
        ({}, "Grass", [1, 1]),
        ({}, "Deathland", [2, 2]),
        ({"name": "Zam", "laws": ["fraction_law_undead_20"]}, "Grass", [2, 2]),
        ({"name": "Ister", "laws": ["fraction_law_undead_20"]}, "Grass", [1, 1]),
        ({"laws": ["fraction_law_unfrozen_34"]}, "Grass", [2, 1]),
    ],
)
def test_native_terrain(duel, hero, terrain, speeds):
    logistics = {"subskills": ["Battle Logistics"]}
    ours, theirs = [stack("a", (4, 5), 1, "Skeleton", speed=1)], [stack("b", (5, 5), 1, "Skeleton", speed=1)]
    table = duel(hero | logistics, logistics, ours=ours, theirs=theirs, terrain=terrain)
    assert [table[id]["stats"]["speed"] for id in "ab"] == speeds


@pytest.mark.rule("heroes.siege")
def test_siege_bonuses_need_a_siege_and_barrage_needs_the_besieger(duel):
    hero = {"subskills": ["Relentless Assault", "Barrage"]}
    field, siege = duel(hero, hero), duel(hero, hero, theirs=[stack("b", (11, 4))], siege=SIEGE)
    assert [table[id]["stats"]["speed"] for table in (field, siege) for id in "ab"] == [1, 1, 2, 2]
    ready = [shown(field)["ready"], shown(siege)["ready"], shown(siege, "right")["ready"]]
    assert ["attack_sub_skill_siege_3_ability" in each for each in ready] == [False, True, False]


@pytest.mark.rule("heroes.sigils")
def test_a_holy_sigil_gives_the_sub_skills_of_known_skills_once(duel):
    sigil = {"artifacts": ["holy_sigil_of_insara_artifact"]}
    leader = sigil | {"skills": ["Leadership"]}
    heroes = [sigil, leader, leader | {"subskills": ["March!"]}]
    assert [duel(hero)["a"]["stats"]["initiative"] for hero in heroes] == [50, 51, 51]


@pytest.mark.rule("heroes.communion")
def test_communion_adds_temporary_creatures_and_black_ice_adds_to_the_enemys_costs(duel):
    hero = {"skills": ["Abyssal Communion"], "subskills": ["Celestial Abyss", "Black Ice"], "communion": 3}
    enemy = mage(spells=[THUNDERBOLT])
    table, plain = duel(hero, enemy, ours=[stack("a", (4, 5), 110, "Swordsman")]), duel({}, enemy)
    assert (table["a"]["count"], table["a"]["temporary"]) == (119, 9)  # 3 x (2.5% + 0.5%)
    assert shown(table, "right")["spells"][THUNDERBOLT] == shown(plain, "right")["spells"][THUNDERBOLT] + 3


@pytest.mark.rule("heroes.weeks")
def test_the_month_of_battles_is_for_heroes_creatures(duel):
    assert duel({}, astrology="Month of Battles").attack("b").hits == [("strike", "b", 2000), ("counter", "a", 50)]


def test_the_weeks_of_peace_and_rage_change_the_guards(game):
    guards = {row.names["en"]: row.guards for row in game.pack.weeks.values() if row.guards}
    assert guards == {"Week of Peace": -0.2, "Week of Rage": 0.2}


def test_a_curse_of_the_tomb(duel):
    hero = {"name": "Ister", "bonuses": ["heros_crypt_debuff_rare1"]}
    assert attributes(duel(hero)) == (1, 2, 0, 0)


def test_harmony_takes_away_the_penalty_for_a_mixed_army(duel):
    mixed = [
        stack(f"a{row}", (4, row), 1, name) for row, name in enumerate(["Swordsman", "Faun", "Minotaur", "Locust"])
    ]
    heroes = [{}, {"laws": ["fraction_law_undead_9"]}]
    assert [duel(hero, ours=mixed)["a0"]["stats"]["morale"] for hero in heroes] == [-2, 0]


def test_xirrs_creatures_take_no_negative_status(duel):
    table = duel(mage(spells=["night_2_magic_web"]), {"name": "Xirr"})
    assert table["b"]["immune"] == ["status:negative"]
    assert table["b"]["stats"]["taken"] == {"magic_damage": -0.1 - 0.15}  # with his Resistance


def test_creatures_give_their_hero_bonuses_once(duel):
    arbitrators = [stack("a", (4, 5), 1, "Arbitrator"), stack("c", (4, 3), 1, "arbitrator_upg")]
    assert duel({"knowledge": 1}, ours=arbitrators).position["mana"]["left"] == 10 + 20


def test_manacraft_and_rhythmic_cadence(duel):
    hero = {"attack": 3, "defence": 2, "knowledge": 4, "subskills": ["Manacraft", "Rhythmic Cadence"]}
    assert duel(hero).position["mana"]["left"] == (40 + 2 * 5) * 1.4


def test_focus_at_the_start_its_cap_and_each_round(duel):
    hero = {"skills": {"Murmuring": 3}, "subskills": ["Luminous Focus", "Life Essence"]}
    assert duel(hero).position["focus"]["left"] == 4 * 6
    table = duel({"subskills": ["Battle Focus"]}, right={"focus": 18}, enemy={"subskills": ["Hindrance Aura"]})
    assert table.skip_until(round=2).position["focus"] == {"left": 0, "right": 18}
    assert duel({"subskills": ["Battle Focus"]}).skip_until(round=2).position["focus"]["left"] == 6


def test_eloquence_cheapens_surrender_and_the_shackles_forbid_it(duel):
    def price(hero, enemy):
        table = duel(hero, enemy, ours=[stack("a", (4, 5), 100, "Swordsman")], left={"retreat": True})
        return table.do("surrender").of_type("surrender")[0]["gold"]

    assert price({"subskills": ["Eloquence"]}, {}) == price({}, {}) / 4
    shackles = {"artifacts": ["shackles_of_war_artifact"]}
    for heroes in ((shackles, {}), ({}, shackles)):
        with pytest.raises(IllegalAction):
            price(*heroes)


# --- Heroic Strike


@pytest.mark.rule("heroes.strikes")
@pytest.mark.parametrize(
    ("hero", "damage"),
    [
        ({"artifacts": ["orb_of_destruction_artifact"]}, 30 + 10),  # to both strikes
        ({"skills": {"Combat": 3}, "subskills": ["Practical Incantations"]}, 30 + 20 + 10),  # to one each
        ({"name": "Curson, Duke of Rage", "level": 13}, (30 + 10 + 10 + 2 * 5) * (1 + 0.2 * 12)),  # with Combat
        ({"level": 11, "subskills": ["Mighty Strike"]}, 30 * (1 + 0.3 * 10)),
        ({"subclass": "Lord of Chaos", "attack": 3, "knowledge": 4}, 30 + 2 * 7),
    ],
)
def test_bonuses_to_the_damage_of_heroic_strike(duel, hero, damage):
    assert dealt(strike(duel(hero, left={"focus": 6}))) == round(damage)


def test_effortless_strike_is_free_and_heavens_fury_spreads_to_enemies(duel):
    theirs = [stack("b", (5, 5), hp=100), stack("c", (6, 5), hp=100), stack("d", (7, 5), hp=100)]
    table = strike(duel({"subskills": ["Effortless Strike"], "subclass": "Heaven's Fury"}, theirs=theirs))
    assert sorted(hit[1:] for hit in table.hits) == [("b", 30), ("c", 30)]


def test_excalibur_kills_and_the_caduceus_restores_mana_by_their_levels(duel):
    theirs = [stack("b", (5, 5), 10, hp=1000)]
    table = strike(duel({"artifacts": {"Excalibur": 2}}, theirs=theirs, left={"focus": 6}))
    assert table["b"]["count"] == 8
    assert strike(duel({"artifacts": {"Caduceus": 2}}, left={"focus": 6})).position["mana"]["left"] == 8
    table = strike(duel({"artifacts": ["Hero of Tales"]}, theirs=theirs, left={"focus": 6}))
    assert (len(table.hits), table["b"]["count"]) == (2, 8)


def test_a_stance_is_changed_at_the_rank_that_the_hero_has(duel):
    hero = {"skills": {"Triumvirate's Strength": 2}, "subskills": ["Alvarian Expertise"]}
    table = duel(hero, {"attack": 5}).do("hero", name="skill_faction_dungeon_ability_offence_level_2")
    assert [shown(table, side)["attack"] for side in ("left", "right")] == [4, 5 - 2]


# --- Spells


@pytest.mark.parametrize(
    ("hero", "enemy", "damage"),
    [
        ({"skills": {"Arcane Magic": 2}}, {}, 120 + 15 * 4),
        ({"skills": {"Primal Magic": 2}}, {}, 80 + 15 * 4),
        ({"skills": {"Arcane Magic": 2}}, {"subskills": ["Purest Thought"]}, 80 + 15 * 4),
        ({"subclass": "Unbound"}, {}, 200 + 20 * 4),
        ({"subclass": "Unbound"}, {"artifacts": ["Dominion of Puppeteers"]}, 80 + 15 * 4),
        ({"subskills": ["Scholar Synergy: Doreath"], "skills": ["Primal Magic"]}, {}, 80 + 15 * (4 + 6 + 3)),
    ],
)
def test_both_heroes_change_a_spells_level_and_power(duel, hero, enemy, damage):
    assert black_hole(duel(mage(spell_power=4, spells=[BLACK_HOLE], **hero), enemy)) == damage


@pytest.mark.rule("heroes.pierce")
def test_piercing_spells_ignore_a_quarter_of_resistance(duel):
    hero = mage(spell_power=8, spells=[BLACK_HOLE], subskills=["Piercing Spells"])
    assert black_hole(duel(hero, theirs=[stack("b", (5, 5), hp=1000, taken={"magic_damage": -0.4})])) == 200 * 0.7


def test_changes_to_the_cost_of_spells(duel, game):
    usual = game.pack.spells[BLACK_HOLE].levels[0].mana

    def cost(hero, enemy=None):
        return shown(duel(hero | {"spells": [BLACK_HOLE]}, enemy))["spells"][BLACK_HOLE]

    assert cost({"subskills": ["Mana Flex"]}, {"subskills": ["Antimage"]}) == usual - 2 + 4
    assert cost({}, {"subskills": ["Obstruction"], "skills": ["Arcane Magic"]}) == round(usual * 1.4)
    assert cost({"subclass": "Ascendant"}) == 0
    blink = game.pack.spells["space_6_magic_blink_special"]
    assert shown(duel({"name": "Oriax", "level": 7}))["spells"] == {blink.id: blink.levels[0].mana - 3}


def test_changes_to_cooldowns(duel):
    def ready(hero, enemy=None):
        table = duel(mage(spells=[ARMAGEDDON], **hero), enemy).cast(ARMAGEDDON)
        return shown(table)["ready"][ARMAGEDDON]

    assert ready({"subskills": ["Primal Time", "Magic Time", "Daylight Time"]}) == ready({}) - 2
    assert ready({}, {"subskills": ["Time Shift"]}) == ready({}) + 1


def can_cast(table, spell):
    return any(action.name == spell for action in table.battle.legal_actions())


def test_bans_by_school_and_by_tier(duel):
    hero = mage(spells=[THUNDERBOLT, ARMAGEDDON, HASTE])
    enemies = [{"name": "Khariseth"}, {"artifacts": ["chain_link_artifact"]}]
    allowed = [[spell for spell in hero["spells"] if can_cast(duel(hero, enemy), spell)] for enemy in enemies]
    assert allowed == [[HASTE], [ARMAGEDDON]]


def test_the_grand_inquisitor_allows_each_spell_once(duel):
    def again(enemy):
        table = duel(mage(spells=[THUNDERBOLT]), enemy).cast(THUNDERBOLT, "b")
        return can_cast(table.skip_until("a", round=9), THUNDERBOLT)

    assert (again({}), again({"subclass": "Grand Inquisitor"})) == (True, False)


def test_the_ancient_idol_lets_thaumaturgy_repeat_a_school(duel):
    hero = mage(spells=[THUNDERBOLT, ICE_BOLT], skills=["Thaumaturgy"])
    heroes = [hero, hero | {"artifacts": ["ancient_idol_artifact"]}]
    assert [can_cast(duel(each).cast(THUNDERBOLT, "b"), ICE_BOLT) for each in heroes] == [False, True]


def test_the_orb_of_inhibition_bars_both_heroes_for_the_first_round(duel):
    hero = mage(spells=[THUNDERBOLT])
    orb = {"artifacts": ["orb_of_inhibition_artifact"]}
    for table in (duel(hero | orb), duel(hero, orb)):
        assert not can_cast(table, THUNDERBOLT)
        assert can_cast(table.skip_until("a", round=2), THUNDERBOLT)


@pytest.mark.rule("heroes.granted")
def test_granted_spells_and_their_level(duel):
    hero = mage(spell_power=4, artifacts=["catechism_of_spacetime_magic_artifact"])
    assert len(shown(duel(hero))["spells"]) == 16
    assert len(shown(duel({"subclass": "Celestial Envoy"}))["spells"]) == 64
    assert black_hole(duel(hero)) == 80 + 60
    assert black_hole(duel(hero | {"laws": {"fraction_law_nature_18": 1}})) == 120 + 60
    assert black_hole(duel(hero | {"laws": {"fraction_law_nature_18": 1}, "spells": {BLACK_HOLE: 3}})) == 200 + 60


def test_a_masterful_spell_takes_the_place_of_one_that_the_hero_has(duel):
    hero = {"artifacts": ["demonic_heart_artifact"], "spells": [HASTE, THUNDERBOLT]}
    assert list(shown(duel(hero))["spells"]) == [f"{HASTE}_special", THUNDERBOLT]


@pytest.mark.rule("heroes.learning")
def test_eagle_eye_learns_what_the_hero_is_able_to(duel):
    enemy = {"spells": {THUNDERBOLT: 4, BLACK_HOLE: 4, ARMAGEDDON: 4}, "subskills": ["Magic Arrow", "Ancient Scrolls"]}
    eye = mage(spell_power=4, subskills=["Eagle Eye"])
    assert list(shown(duel(eye, enemy))["spells"]) == [THUNDERBOLT]
    table = duel(eye | {"skills": ["Arcane Magic"]}, enemy)
    assert list(shown(table)["spells"]) == [THUNDERBOLT, BLACK_HOLE]
    assert black_hole(table) == 80 + 60


# --- Secrets, records and bad input

LOADED = {
    "name": "Dhüvri",
    "level": 15,
    "skills": dict.fromkeys(["Defense", "Summon Avatar", "Arcane Magic", "Luck", "Logistics"], 3),
    "subskills": ["Eagle Eye"],
    "artifacts": {"Shadow of Death": 2, "holy_sigil_of_quix_artifact": 1, "demonic_heart_artifact": 1},
    "laws": ["Tax Collectors", "fraction_law_unfrozen_4"],
    "bonuses": ["Dragon Step"],
    "communion": 2,
}


def test_a_record_of_a_loaded_hero_verifies_from_its_own_definitions(archive, tmp_path):
    sides = {"left": LOADED, "right": {"name": "Mila", "level": 9}}
    stacks = [{"creature": "druid_upg_alt", "count": 20}, {"creature": "Reaver", "count": 20}]
    battle = oldensim.load({side: army(*stacks, hero=hero) for side, hero in sides.items()}, seed=3, game=archive)
    oldensim.play(battle, oldensim.agent("quick"), oldensim.agent("quick"))
    battle.save(tmp_path / "battle.json")
    again = oldensim.load(tmp_path / "battle.json")
    assert again.to_json() == battle.to_json()
    assert again.start.scenario.left.hero == battle.start.scenario.left.hero
    assert again.start.scenario.left.hero.subclass == "sub_class_unfrozen_magic_2"


def test_a_view_hides_what_the_enemy_hero_has_unless_perception_shows_it(duel):
    plain = dict.fromkeys(ATTRIBUTES, 5)
    secret = plain | {
        "name": "Mila",
        "subskills": ["Eagle Eye", "Lucky Day", "Aura of Wizardry", "Purging Touch", "Manacraft"],
        "artifacts": ["Hero of Tales", "spellbinders_hat_artifact"],
        "laws": ["fraction_law_demon_7"],
        "subclass": "Ascendant",
    }

    def alike(hero):
        one, other = (duel(hero, enemy).battle.view("left").to_json() for enemy in (plain, secret))
        return one == other

    assert (alike({}), alike({"subskills": ["Perception"]})) == (True, False)


@pytest.mark.parametrize(
    ("hero", "message"),
    [
        ({"name": "Istar"}, "unknown hero 'Istar'.*Ister"),
        ({"subclass": "Paragone"}, "unknown sub-class 'Paragone'.*Paragon"),
        ({"laws": {"fraction_law_demon_4": 4}}, "has levels 1 to 3, not 4"),
        ({"artifacts": {"Excalibur": 3}}, "Excalibur has levels 1 to 2, not 3"),
        ({"bonuses": ["Tomb of a Nameless Hero"]}, "could be any of heros_crypt_debuff_common1"),
        ({"name": "Ister", "laws": ["Tax Collectors", "fraction_law_human_1"]}, "listed twice"),
    ],
)
def test_a_hero_that_cannot_be_is_refused(duel, hero, message):
    with pytest.raises(BadInput, match=message):
        duel(hero)


def test_the_manual_has_every_key_and_its_example_loads(archive):
    page = (Path(__file__).parents[2] / "docs" / "heroes.md").read_text(encoding="utf-8")
    assert [key for key in Hero.model_fields if f"`{key}`" not in page] == []
    example = tomllib.loads(re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1])
    hero = oldensim.load(example, seed=1, game=archive).to_json()["heroes"]["left"]
    assert (hero["attack"], hero["luck"]) == (19, 5)  # Luck 2, the set's 1 and the fountain's 3, at most 5
