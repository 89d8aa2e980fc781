"""Everything that a hero can have is played with and without, and must change what happens or what a player sees."""

from dataclasses import fields, replace
from random import Random
from typing import NamedTuple

import pytest

from oldensim.content.packs import TABLES, damage_tags, used_by
from oldensim.content.schema.passives import Grant, Passive, Row
from oldensim.engine.report import report
from oldensim.records.loading import start_scenario

SEEDS, STEPS = 12, 50
GIFTS = [field.name for field in fields(Grant)[len(fields(Row)) :]]
FIGHTERS = ["esquire", "crossbowman", "lich", "godslayer"]
# Of each school, one that deals damage. The enemy knows these and more, for Eagle Eye to learn.
OURS = ["day_15_magic_judgement", "night_4_magic_despair", "space_13_magic_black_hole", "primal_1_magic_thunderbolt"]
OURS += ["primal_6_magic_ice_bolt", "day_1_magic_healing_water", "night_14_magic_nairas_kiss"]
WORN = {f"boreolos_{part}_artifact": 20 for part in ("head", "heart", "hand", "foot")} | {"eagle_armor_artifact": 1}
EAGLE_EYE = "sub_skill_mastery_3"
# What a row needs that its own conditions do not tell.
NEEDS = {
    "sub_skill_faction_demons": {"hero": {"skills": {"skill_faction_demons": 3}}},
    "demon_hero_6": {"hero": {"skills": {"skill_faction_demons": 3}}},
    "sub_skill_faction_dungeon": {"hero": {"skills": {"skill_faction_dungeon": 3}}},
    "sub_skill_summoner": {"hero": {"skills": {"skill_summoner": 1}}},
    "sub_skill_mastery_7": {"enemy": {"skills": {"skill_faction_unfrozen": 1}, "communion": 50}},
    "sub_skill_sorcery_4": {"enemy": {"skills": {"skill_resistance": 3}}},
    "sub_skill_siege": {"siege": True},
    "skill_siege": {"siege": True},
    "skill_tactics": {"tactics": True},
    "tactical_guide_artifact": {"tactics": True},
    "ancient_idol_artifact": {"hero": {"skills": {"skill_wisdom": 1}}},
    "magic_key_ring_artifact": {"enemy": {"artifacts": ["shackles_of_war_artifact"]}},
    "fraction_law_nature_18": {"hero": {"artifacts": {"catechism_of_primal_magic_artifact": 1}}},
    "fraction_law_undead_20": {"hero": {"subskills": ["sub_skill_logistic_6"]}},
    "fraction_law_unfrozen_34": {"hero": {"subskills": ["sub_skill_logistic_6"]}, "terrain": "Sand"},
}


class Case(NamedTuple):
    """A hero's keys and a pack, with the thing and without it."""

    name: str
    passive: object
    hero: dict
    without: dict
    lesser_pack: object = None
    week: str | None = None


@pytest.fixture(scope="module")
def pack(game):
    """Read once, as there are thousands of battles."""
    tables = [(table, key) for table in TABLES for key in getattr(game.pack, table)]
    return used_by(game.pack, [row for row in tables if not game.refusal(*row)])


def grants(passive):
    return [passive, *passive.extras]


def touches(passive):
    return any(getattr(grant, name) for grant in grants(passive) for name in GIFTS)


def ranked(pack, table):
    for key, row in getattr(pack, table).items():
        for level in range(1, len(row.levels) + 1 + (row.top_level > 0)):
            passive = row.levels[min(level, len(row.levels)) - 1]
            rises = level > 1 and (row.top_level or passive != row.levels[level - 2])
            yield Case(f"{key} {level}", passive, {table: {key: level}}, {table: {key: level - 1}} if rises else {})


def listed(pack, table):
    return (Case(key, passive, {table: [key]}, {}) for key, passive in getattr(pack, table).items())


def set_bonuses(pack, table):
    for key, row in pack.artifact_sets.items():
        for bonus in row.bonuses:
            hero = {"artifacts": dict.fromkeys(row.artifacts[: bonus.pieces], 1)}
            lesser = replace(row, bonuses=tuple(each for each in row.bonuses if each is not bonus))
            yield Case(f"{key} {bonus.pieces}", bonus.passive, hero, hero, replace(pack, artifact_sets={key: lesser}))


def subclasses(pack, table):
    return (Case(key, row.passive, {"subclass": key}, {}) for key, row in pack.subclasses.items())


def specialties(pack, table):
    for key, row in pack.heroes.items():
        plain = replace(pack, heroes={key: replace(row, specialty=Passive())})
        yield Case(key, row.specialty, {"name": key}, {"name": key}, plain)


def weeks(pack, table):
    return (Case(key, row.passive, {}, {}, week=key) for key, row in pack.weeks.items())


CASES = {
    "skills": ranked,
    "subskills": listed,
    "artifacts": ranked,
    "artifact_sets": set_bonuses,
    "laws": ranked,
    "subclasses": subclasses,
    "heroes": specialties,
    "bonuses": listed,
    "weeks": weeks,
}


def receivers(passive):
    for grant in grants(passive):
        yield from (modifier.to for modifier in grant.modifiers if modifier.to)
        yield from (trigger.subject for trigger in grant.triggers)


def stage(pack, case, keys, seed):
    """A battle that meets the conditions of the case, in which the left hero also has these keys."""
    needs = next((needs for start, needs in NEEDS.items() if case.name.startswith(start)), {})
    extras, whos = case.passive.extras, list(receivers(case.passive))
    wanted = [_fitting(pack, who) for who in whos if who.tags or who.faction or who.min_tier]
    creatures = list(dict.fromkeys([*wanted[:2], *FIGHTERS]))[:4]
    siege = needs.get("siege") or any(extra.battle != "any" for extra in extras)
    rng = Random(seed)

    def army(column, hero):
        stacks = [{"creature": key, "count": rng.choice([1, 4, 30])} for key in creatures]
        stacks[-1]["summoned"] = any(who.origin == "summoned" for who in whos)
        for row, stack in enumerate([] if siege else stacks, 3):
            stack["at"] = [column, row]
        return {"stacks": stacks, "hero": hero, "retreat": not siege} | ({"focus": 18} if seed % 3 else {})

    # Its attributes come from artifacts, as stated ones would hide a bonus.
    hero = {"level": 12, "communion": 4, "spells": dict.fromkeys(OURS, 2)}
    hero["artifacts"] = {key: level for key, level in WORN.items() if not case.name.startswith(key)}
    hero["skills"] = {skill: 1 for extra in extras if extra.subskills for skill in extra.skills}
    hero["subskills"] = [EAGLE_EYE] * (case.name != EAGLE_EYE)
    for name, value in [*needs.get("hero", {}).items(), *keys.items()]:
        had = hero.get(name, type(value)())
        hero[name] = had | value if isinstance(value, dict) else had + value
    by_tier = {(spell.school, spell.tier): key for key, spell in reversed(pack.spells.items()) if key not in OURS}
    theirs = [key for (school, tier), key in by_tier.items() if tier > 1 and school != "neutral"]
    enemy = {"knowledge": 20, "attack": 5, "spell_power": 10, "spells": dict.fromkeys(OURS + theirs, 2)}
    return {
        "seed": seed,
        "tactics": needs.get("tactics", False),
        "terrain": needs.get("terrain") or pack.creatures[creatures[0]].terrain or "Grass",
        "dice": {} if seed % 2 else {"luck": "always", "morale": "always"},
        "left": army(4, hero) | {"own_land": any(extra.land == "own" for extra in extras)},
        "right": army(5, enemy | needs.get("enemy", {})),
    } | ({"siege": {"faction": "human", "fortification": 3}} if siege else {})


def _fitting(pack, who):
    return next(
        key
        for key, row in pack.creatures.items()
        if (key in who.tags or not who.tags) and who.faction in ("", row.faction) and who.min_tier in (0, row.tier)
    )


def seen(position, pack):
    """A position without the hidden statuses, which count only through what they do."""
    for piece in (*position["stacks"].values(), *position["heroes"].values()):
        piece["statuses"] = [held for held in piece["statuses"] if not pack.statuses[held["status"]].hidden]
    return position | {"draws": None}


def happenings(events):
    return [event for event in events if event["type"] != "use" and not event.get("hidden")]


def ending(battle):
    """What it would cost to surrender, if the side may."""
    surrender = [action for action in battle.legal_actions()[-2:] if action.do == "surrender"]
    return [battle.clone().apply(action) for action in surrender]


def any_move(battle, rng):
    """Mostly blows and spells, with enough waits and skips to fire what they fire."""
    legal = battle.legal_actions()
    drawn = [*rng.choices(legal, k=8), *legal[:2], *legal[-4:]]
    kinds = {(action.do, action.name): action for action in drawn if action.do not in ("flee", "surrender")}
    return rng.choice([*kinds.values(), *(each for each in kinds.values() if each.do in ("hero", "attack"))])


def differ(one, other, pack, seed):
    rng = Random(seed)
    for step in range(STEPS):
        looks = [lambda battle: seen(battle.to_json(), pack), lambda battle: len(battle.legal_actions())]
        if step < 2:
            looks += [lambda battle: seen(report(battle.view("left").state), pack), ending]
        if any(look(one) != look(other) for look in looks):
            return True
        if one.outcome:
            break
        action = any_move(one, rng)
        if happenings(one.apply(action)) != happenings(other.apply(action)):
            return True
    return False


def changes_a_battle(pack, case, seeds=SEEDS):
    for seed in range(seeds):
        week = {"astrology": case.week} if case.week else {}
        one = start_scenario(stage(pack, case, case.without, seed), case.lesser_pack or pack, "test")
        other = start_scenario(stage(pack, case, case.hero, seed) | week, pack, "test")
        if differ(one, other, pack, seed):
            return True
    return False


@pytest.mark.parametrize("table", CASES)
def test_each_changes_a_battle(pack, table):
    cases = [case for case in CASES[table](pack, table) if touches(case.passive)]
    assert cases
    assert [case.name for case in cases if not changes_a_battle(pack, case)] == []


def test_neither_an_empty_row_nor_a_hidden_status_that_does_nothing_counts_as_a_change(pack):
    battlecraft = pack.skills["skill_formation"].levels[0]
    given = battlecraft.triggers[0].then.effects[0].status
    idle = replace(pack, statuses=pack.statuses | {given: replace(pack.statuses[given], triggers=())})
    case = Case("idle", battlecraft, {"skills": {"skill_formation": 1, "skill_economy": 3}}, {})
    assert changes_a_battle(pack, case, seeds=2)
    assert not changes_a_battle(idle, case, seeds=2)


# A survey of the archive counted the first number. The second is of those that bear on a battle less directly.
@pytest.mark.parametrize(
    ("table", "total", "direct", "indirect"),
    [
        ("skills", 30, 23, 0),
        ("subskills", 180, 134, 5),  # Thy Children, Ancient Scrolls, Eagle Eye, Perception, Eloquence
        ("artifacts", 154, 110, 8 + 9),  # the Holy Sigils, and those that give a school or a tier of spells
        ("artifact_sets", 24, 19, 0),
        ("laws", 193, 112, 3),  # the level of granted spells, and the two that change the terrain
    ],
)
def test_no_more_rows_are_empty_than_the_adventure_map_explains(pack, table, total, direct, indirect):
    touching = {case.name.split()[0] for case in CASES[table](pack, table) if touches(case.passive)}
    assert (len(getattr(pack, table)), len(touching)) == (total, direct + indirect)


def every_case(pack):
    return [case for table, cases in CASES.items() for case in cases(pack, table)]


def test_each_damage_tag_that_a_bonus_names_is_dealt_by_something(pack):
    modifiers = [each for case in every_case(pack) for grant in grants(case.passive) for each in grant.modifiers]
    named = {tag for modifier in modifiers for tag in (*modifier.dealt, *modifier.taken, *modifier.pierce)}
    assert named - damage_tags(pack) == {"all"}


def does_something(pack, case, ability):
    """Whether some use of it changes more than Focus and cooldowns."""
    for seed in range(1, SEEDS, 3):
        scenario = stage(pack, case, case.hero, seed)
        scenario["left"]["stacks"][2] |= {"lost": 5, "statuses": [{"spell": "night_4_magic_despair"}]}
        scenario["right"]["stacks"][-1]["summoned"] = True
        battle, rng = start_scenario(scenario, pack, "test"), Random(seed)
        for _ in range(STEPS):
            for action in [action for action in battle.legal_actions() if action.name == ability][:20]:
                after = battle.clone()
                after.apply(action)
                if _field(after, pack) != _field(battle, pack):
                    return True
            if battle.outcome:
                break
            battle.apply(any_move(battle, rng))
    return False


def _field(battle, pack):
    position = seen(battle.to_json(), pack)
    return position["stacks"], position["objects"], position["heroes"]["left"] | {"ready": None}


def test_each_hero_ability_changes_a_battle(pack):
    every_hero = Case("every hero", pack.passives["hero"], {}, {})
    cases = [*every_case(pack), every_hero]
    sources = {key: case for case in cases for grant in grants(case.passive) for key in grant.abilities}
    # Of the game's 22, the two strikes are one here, and nothing in the standard game grants seven.
    assert len({key.partition("_level_")[0] for key in sources}) == 22 - 1 - 7
    assert [key for key, case in sources.items() if not does_something(pack, case, key)] == []
