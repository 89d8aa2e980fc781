"""The starter pack is whole, and agrees with the game's Core.zip if OLDENSIM_ARCHIVE gives its path."""

import json
import os
import re
import zipfile
from collections import Counter
from fnmatch import fnmatch
from functools import cache
from importlib.resources import files
from tomllib import loads

import pytest

from oldensim.content.packs import TABLES, check_links, parse_pack, starter, to_data, used_by
from oldensim.content.schema.effects import Amount
from oldensim.content.schema.stats import DEFAULTS

PACK = starter()
ARCHIVE = os.environ.get("OLDENSIM_ARCHIVE")
needs_archive = pytest.mark.skipif(not ARCHIVE, reason="OLDENSIM_ARCHIVE is not set")

CHOSEN_BY_PLAYERS = ("creatures", "spells", "skills", "subskills", "artifacts", "artifact_sets", "arenas")
GAME_CREATURES = [key for key in PACK.creatures if key != "plain"]
FIELD = {(column, row) for row in range(11) for column in range(12 + row % 2)}


def test_links_resolve():
    check_links(PACK, "starter")


def test_no_file_replaces_a_row_of_another():
    paths = [path for path in (files("oldensim.content") / "starter").iterdir() if path.name.endswith(".toml")]
    packs = [loads(path.read_text(encoding="utf-8")) for path in paths]
    rows = Counter((table, key) for pack in packs for table in pack for key in pack[table])
    assert [row for row, count in rows.items() if count > 1] == []


@pytest.mark.parametrize("table", TABLES)
def test_rows_survive_a_round_trip(table):
    rows = getattr(PACK, table)
    assert getattr(parse_pack({table: to_data(rows)}, "round trip"), table) == rows


def test_no_row_is_unused():
    roots = [(table, key) for table in CHOSEN_BY_PLAYERS for key in getattr(PACK, table)]
    used = used_by(PACK, [*roots, ("passives", "hero")])
    assert [key for table in TABLES for key in getattr(PACK, table) if key not in getattr(used, table)] == []


def test_what_players_see_is_named_in_both_languages():
    counters = {key for creature in PACK.creatures.values() for key in creature.counters}
    traits = {key for creature in PACK.creatures.values() for key in creature.passives + creature.hero_passives}
    rows = [row for table in (*CHOSEN_BY_PLAYERS, "objects") for row in getattr(PACK, table).values()]
    rows += [ability for ability in PACK.abilities.values() if ability.id not in counters]
    rows += [status for status in PACK.statuses.values() if not status.hidden]
    rows += [PACK.passives[key] for key in traits - {"dormant"}]
    assert [row.id for row in rows if not (row.names.get("en") and row.names.get("zh"))] == []


@pytest.mark.parametrize("arena", PACK.arenas.values(), ids=PACK.arenas)
def test_armies_of_any_size_start_apart_on_the_field(arena):
    for side in (arena.left, arena.right):
        assert [len(set(hexes) & FIELD) for hexes in side] == [1, 2, 3, 4, 5, 6, 7]
    assert set().union(*arena.left).isdisjoint(set().union(*arena.right))


@pytest.mark.parametrize("layout", PACK.arenas["rocky"].layouts)
def test_obstacles_spare_the_edges_and_cut_nothing_off(layout):
    assert all(2 <= column <= 9 and (column, row) in FIELD for column, row in layout.obstacles)
    unreached = FIELD - set(layout.obstacles)
    pending = [unreached.pop()]
    while pending:
        column, row = pending.pop()
        left = column - row % 2
        near = {(column - 1, row), (column + 1, row)} | {(left + x, row + y) for x in (0, 1) for y in (-1, 1)}
        pending += near & unreached
        unreached -= near
    assert not unreached


# --- Against the game's files

STATS = {
    "hp": "hp",
    "offence": "attack",
    "defence": "defence",
    "damageMin": "min_damage",
    "damageMax": "max_damage",
    "initiative": "initiative",
    "speed": "speed",
    "luck": "luck",
    "moral": "morale",
    "luckMin": "min_luck",
    "luckMax": "max_luck",
    "moralMin": "min_morale",
    "moralMax": "max_morale",
    "numCounters": "counters",
    "maxOverwatchStrikes": "overwatch",
    "actionPoints": "actions",
    "maxAddedApPerRound": "extra_actions",
    "energyPerCast": "focus_on_attack",
    "energyPerTakeDamage": "focus_on_hit",
    "energyPerRound": "focus_per_round",
    "overkillProtection": "last_stands",
    "untargetByLowLevel": "terror",
    "outLevelAboveThreshold": "prey_tier",
    "outDamageIfLevelAbove": "prey_bonus",
    "armorPen": "armor_pen",
    "attackPen": "attack_pen",
    "crit": "lucky_damage",
    "additionalActionChanceModifier": "morale_chance",
    "damagePerHex": "charge_bonus",
    "damagePerDeltaLevel": "per_tier_above",
    "damagePerDeltaLevelLower": "per_tier_below",
    "hpPerc": "percent hp",
    "offencePerc": "percent attack",
    "defencePerc": "percent defence",
    "outAllDmgMod": "dealt all",
    "inAllDmgMod": "taken all",
}
FLAGS = {
    "fly": ["flies"],
    "teleport": ["blinks"],
    "ignoreShootDmgBuff": ["sharpshooter"],
    "ignoreShootingBlock": ["nimble"],
    "alwaysMaxDmg": ["deals_max"],
    "alwaysTakeMaxDmg": ["takes_max"],
    "blockEnergyRegen": ["no_focus"],
    "accumulateDamage": ["defers"],
    "counter_before_attack": ["parry"],
    "assist_ability": ["assist"],
    "disable_counter": ["swift"],
    "skip_turn": ["loses_turn"],
    "add_attack_after_counter_melee": ["double_melee"],
    "add_attack_after_counter": ["double_melee", "double_reach", "double_shot"],
    "ability": ["silenced"],
    "counter_attack": ["no_counter"],
    "vampirism": ["bloodless"],
    "destroy_corpse_and_heal": [],  # Corpse Eater's own tags spare the same classes
}
PATTERNS = {
    "attack_swipe_x100_x100": "sweep",
    "attack_reach_x1_x100_x100_with_delay": "breath",
    "attack_reach_x2_x100_x100_x100_with_delay": "line",
    "attack_massive_x1_x100_x100_with_dalay_black_dragon": "cone",
    "attack_swirl_with_target_x100": "whirl",
    "attack_rumble_without_self_x1_x100_x100": "cleave",
    "attack_rumble_x1_x100": "blast",
    "attack_rumble_x1_x100_x50": "splash",
    "attack_swirl_x1_x100": "ring",
    "attack_circle_x1_x100": "ring",
    "attack_rumble_x2_x100": "wide_blast",
    "attack_swirl_x2_x100": "wide_ring",
    "attack_rumble_x2_star_x100": "star",
}
DAMAGE_KINDS = {"normal": "normal", "magic_pure": "magic", "absolute": "pure"}
STRIKES = {"melee": "melee", "range": "reach", "shoot": "shot"}


@cache
def read(pattern):
    with zipfile.ZipFile(ARCHIVE) as archive:
        names = sorted(name for name in archive.namelist() if fnmatch(name, f"{pattern}*.json"))
        return [json.loads(archive.read(name).decode("utf-8-sig")) for name in names]


@cache
def game(folder):
    return {row["id"]: row for file in read(f"DB/{folder}") for row in file.get("array", [])}


@cache
def texts(language):
    return {token["sid"]: token["text"] for file in read(f"Lang/{language}/texts/") for token in file["tokens"]}


def names(key):
    return {"en": texts("english")[key], "zh": texts("zhCN")[key]}


def our_tags(tags):
    return [re.sub(r"(\w+)_immunities", r"spares_\1", tag) for tag in tags]


def effects(ability, do):
    return [effect for effect in ability.effects if effect.do == do]


def scaled(base, step, per_power):
    return Amount(base=float(base), per_power=float(per_power), step=int(step) if float(per_power) else 1)


def our_figures(modifiers):
    """What these modifiers do to their holder, as one table; a flag or an immunity counts 1."""
    figures = Counter()
    for modifier in modifiers:
        figures.update(modifier.add)
        for part in ("percent", "dealt", "taken"):
            figures.update({f"{part} {name}": value for name, value in getattr(modifier, part).items()})
        figures.update(f"override {name} {value:g}" for name, value in modifier.override.items())
        figures.update([*modifier.flags, *modifier.immunities.names])
    return {name: value for name, value in figures.items() if value}


def game_figures(blocks):
    """The same table from the game's `data` blocks. An unknown key fails, so nothing is dropped unseen."""
    figures = Counter()
    for block in blocks:
        words = [block["sequenceEffect"]] if "sequenceEffect" in block else []
        words += [disabler.get("ability") or disabler["mech"] for disabler in block.get("disablers", [])]
        for key, value in block.get("stats", {}).items():
            if key in ("inDmgMods", "outDmgMods"):
                part = "taken" if key == "inDmgMods" else "dealt"
                figures.update({f"{part} {mod['t']}": mod["v"] for mod in value["list"]})
            elif key in STATS:
                figures[STATS[key]] += value
            else:
                words.append(value if key == "moveType" else key)
        figures.update(flag for word in words for flag in FLAGS[word])
        for immunity in block.get("immunities", []):
            for tag in our_tags(map(str, immunity["tags"])):
                name = {
                    "cast": f"ability:{tag}",
                    "effect": f"status:{tag}",
                    "damage": f"damage:{tag}",
                    "mechanic": "effect:heal" if tag in ("heal", "heal_percent", "vampirism", "revive") else tag,
                    "magic_level": f"override spell_immunity {tag}",
                }[immunity["type"]]
                figures[name] = 1
    return {name: value for name, value in figures.items() if value}


def check_damage(ability, dealer):
    if dealer.get("damageTarget_", "none") == "none":
        assert ability.damage is None
        return
    assert ability.damage.kind == DAMAGE_KINDS[dealer["damageType_"]]
    assert ability.damage.earns_focus != dealer.get("dontTriggerEnergyRegen", False)
    if share := dealer.get("statDmgMult", 0 if "minBaseDmg" in dealer else 1):
        assert (ability.damage.share, ability.damage.amount) == (share, None)
        return
    for end in ("min", "max"):
        assert ability.damage.amount == Amount(
            base=dealer.get(f"{end}BaseDmg", dealer.get(f"{end}DamagePerEnergyLevel", 0)),
            per_power=dealer.get(f"{end}StackDmg", 0),
            of="focus_charges" if "minDamagePerEnergyLevel" in dealer else "one",
            per_level=dealer.get("damageMultiplerPerHeroLevel", 0),
        )


def check_dealer(ability, dealer):
    assert list(ability.tags) == our_tags(dealer.get("tags", []))
    pattern = dealer.get("attackPatternSid", "attack_single")
    assert ability.area == (None if pattern.startswith("attack_single") else PATTERNS[pattern])
    targets = ability.chain.jumps + 1 if ability.chain else max(ability.up_to, len(ability.picks))
    assert targets == dealer.get("numTargets", 1)
    check_damage(ability, dealer)
    given = []
    if buff := dealer.get("buff"):
        endless = game("buffs/")[buff["sid"]].get("infinite")
        rounds = None if endless else scaled(buff["duration"], *buff.get("durationPerStack", [1, 0]))
        given = [(buff["sid"], rounds, buff.get("charges", 0))]
    assert [(give.status, give.rounds, give.charges) for give in effects(ability, "give")] == given
    for mechanic in dealer.get("targetMechanics", []):
        check_mechanic(ability, mechanic["mech"], mechanic.get("values"))


def check_mechanic(ability, name, values):
    if name in ("heal", "revive"):
        [heal] = effects(ability, "heal")
        assert (heal.amount, heal.revives) == (scaled(*values[:3]), values[3] == "until start amount")
    elif name == "dispel":
        assert values[0] in [dispel.tag for dispel in effects(ability, "dispel")]
    elif name == "copy_unit":
        [summon] = effects(ability, "summon")
        assert (summon.status, summon.rounds) == (values[0], scaled(values[1], values[3], values[2]))
    elif name == "spawn_object" and values[0] == "unit":
        [summon] = effects(ability, "summon")
        assert (summon.creature, summon.count) == (values[1], scaled(*values[2:5]))
    elif name in ("spawn_object", "summon_in_pattern"):
        [place] = effects(ability, "place")
        lifetime = game("field_objects/")[values[1]].get("lifetime")
        assert (place.object, place.rounds) == (values[1], Amount(base=lifetime) if lifetime else scaled(*values[2:5]))


@needs_archive
@pytest.mark.parametrize("key", GAME_CREATURES)
def test_creature_matches_the_game(key):
    creature, unit = PACK.creatures[key], game("units/units_logics/")[key]
    costs = {cost["name"]: cost["cost"] for cost in unit["unitCost"]["costResArray"]}
    assert creature.names == names(f"{key}_name")
    assert (creature.faction, creature.tier, creature.gold) == (unit["fraction"], unit["tier"], costs.get("gold", 0))
    assert {"unit", creature.faction, *creature.tags} == set(unit["tags"])
    assert creature.leaves_corpse == unit.get("leaveCorpse", True)

    modifiers = [modifier for passive in creature.passives for modifier in PACK.passives[passive].modifiers]
    ours = Counter({name: DEFAULTS[name] for name in STATS.values() if name in DEFAULTS} | creature.stats)
    ours.update(our_figures(modifier for modifier in modifiers if not modifier.to and not modifier.per))
    theirs = game_figures([{"stats": unit["stats"]}, *(passive.get("data", {}) for passive in unit["passives"])])
    if not any(attack["damageDealer"].get("triggerCounter", True) for attack in unit["defaultAttacks"]):
        del ours["swift"]  # the game says it on each attack instead
    assert {name: value for name, value in ours.items() if value} == theirs


@needs_archive
@pytest.mark.parametrize("key", GAME_CREATURES)
def test_attacks_and_abilities_match_the_game(key):
    creature, unit, view = PACK.creatures[key], game("units/units_logics/")[key], game("units/units_views/")[key]
    ours = [PACK.abilities[ability] for ability in creature.attacks + creature.abilities + creature.counters]
    lists = ("defaultAttacks", "alternativeAttacks", "abilities", "counterAttacks")
    for ability, row in zip(ours, [row for name in lists for row in unit.get(name, [])], strict=True):
        dealer = row["damageDealer"]
        check_dealer(ability, dealer)
        assert (ability.focus, ability.uses) == (row.get("energyLevel", 0), row.get("charges", 0))
        assert (ability.cooldown, ability.free) == (max(row.get("cd", 0), 0), row.get("actionCost") == 0)
        assert ability.never_disabled == row.get("neverDisable", False)
        assert ability.spends_all_focus == row.get("useAllEnergyLevels", False)
        assert ability.returns == row.get("returnToStartAfterAttack", False)
        assert ability.style == (ability.id in creature.abilities and row in unit.get("alternativeAttacks", []))
        assert len(ability.before + ability.after) >= len(row.get("selfMechanics", []))
        if row["attackType_"] in STRIKES:
            assert ability.delivery == STRIKES[row["attackType_"]]
            assert ability.recipients.side == {"enemy": "enemy", "all": "other"}[dealer["damageTarget_"]]
            assert ability.id in creature.counters or ability.provokes == dealer.get("triggerCounter", True)
        if row["attackType_"] == "shoot":
            falloff = (ability.falloff.after, ability.falloff.per_hex, ability.falloff.steps)
            assert falloff == (dealer["shootThreshold"], dealer["shootDmgBuff"], dealer["shootRedCount"])
    shown = (view.get("alternativeAttacks", []) + view.get("abilities", []))[len(creature.attacks) - 1 :]
    assert [PACK.abilities[ability].names for ability in creature.abilities] == [names(row["name"]) for row in shown]


@needs_archive
@pytest.mark.parametrize("key", PACK.spells)
def test_spell_matches_the_game(key):
    spell, magic = PACK.spells[key], game("magics/battle")[key]
    assert (spell.names, spell.school, spell.tier) == (names(magic["name"]), magic["school_"], magic["rank"])
    assert [level.mana for level in spell.levels] == magic["manaCost"]
    for level, index in zip(spell.levels, magic["battleMagic"]["dealersPerLevels"], strict=True):
        check_dealer(level, magic["battleMagic"]["magicDealers"][index])


@needs_archive
@pytest.mark.parametrize("key", PACK.statuses)
def test_status_matches_the_game(key):
    status, buff = PACK.statuses[key], game("buffs/")[key]
    stacking = {"duration": "rounds", "data": "layers", "combined": "both", "none": "separate"}
    assert status.hidden or status.names == names(buff["name_"])
    assert status.sign == {True: "positive", False: "negative", None: "neutral"}[buff.get("isPositive")]
    assert status.tag_set.names == {key, status.sign, *buff.get("tags", [])}
    assert status.stacking == stacking[buff.get("addition", "duration")]
    assert status.max_rounds == (0 if buff.get("infinite") else buff.get("maxDuration", 0))
    assert status.fixed_rounds == buff.get("ignoreDurationBuffs", False)
    assert (status.on_corpse != "ends") == buff.get("keepOnDeath", False)
    assert status.dispellable == buff.get("canDispel", True)
    assert (status.hidden, status.quiet) == (buff.get("hidden", False), buff.get("dontTriggerAction", False))
    if key == "hive_queen_buff_null":  # the game's is only a marker, and ours does the doubling
        assert status.modifiers == PACK.passives["hive_queen_passive_1"].modifiers
        return
    assert status.copyable != (buff.get("dontMimic", False) or key.startswith("magic_mirror_copy"))

    theirs = game_figures([buff.get("data", {})])
    overrides = [row for row in buff.get("statOverrides", []) if row["stat"] != "maxEnergy"]
    theirs |= {f"override {STATS[row['stat']]} {row['value']}": 1 for row in overrides}
    theirs |= {"barrier": 1} if "bubble" in status.tags else {}
    assert our_figures(status.modifiers) == theirs


@needs_archive
@pytest.mark.parametrize("key", PACK.statuses)
def test_status_triggers_match_the_game(key):
    moments = {
        "start_round": "round_start",
        "start_turn": "turn_start",
        "unit_wait": "wait",
        "continue_after_wait": "resume",
        "unit_skip": "skip",
        "unit_end_move": "moved",
        "unit_cast_ability": "acted",
        "unit_took_damage": "damaged",
        "buff_timeout": "expired",
    }
    buff = game("buffs/")[key]
    for action in buff.get("actions", []) + buff.get("timeoutActions", []):
        [trigger] = [trigger for trigger in PACK.statuses[key].triggers if moments[action["trigger"]] in trigger.on]
        mechanics = action["damageDealer"].get("targetMechanics", [])
        name, values = (mechanics[0]["mech"], mechanics[0].get("values")) if mechanics else (None, None)
        if name == "revenge_damage":
            assert trigger.then.damage.amount == scaled(values[2], 1, values[3])
            assert list(trigger.tags) == [f"{mechanic['values'][-1]}_attack" for mechanic in mechanics]
        elif name == "take_accumulated_damage":
            assert trigger.then.damage.amount == Amount(base=float(values[0]), of="stored")
        elif (name, values) == ("dispel", [key]):
            assert [dispel.tag for dispel in effects(trigger.then, "dispel")] == [""]
        else:
            check_dealer(trigger.then, action["damageDealer"])


@needs_archive
@pytest.mark.parametrize("key", PACK.objects)
def test_object_matches_the_game(key):
    ours, theirs = PACK.objects[key], game("field_objects/")[key]
    assert "name" not in theirs or ours.names == names(theirs["name"])
    assert list(ours.tags) == theirs["tags"]
    if ours.trap is None:
        assert ours.stats == {"hp": theirs["stats"]["hp"], "hit_cap": theirs["stats"]["maxInDmg"]}
        assert ours.hero_hp == theirs.get("useHeroHpBonus", False)
        return
    trap, dealer = ours.trap, theirs["damageDealer"]
    assert (trap.charges, trap.hidden) == (theirs.get("charges", 0), theirs.get("hiddenFromEnemy", True))
    assert (trap.stops, trap.spares_destination) == (theirs["stoppingUnit"], theirs["stopping"] == "middle")
    if "percentDamage" in dealer:
        share = Amount(base=dealer["minPercentDmg"], per_power=dealer["minStackPercentDmg"], of="creature_hp")
        assert (trap.ability.damage.amount, trap.ability.area) == (share, PATTERNS[dealer["attackPatternSid"]])
    else:
        check_dealer(trap.ability, dealer)


@needs_archive
@pytest.mark.parametrize(
    ("table", "folder"),
    [
        ("skills", "heroes_skills/skills/"),
        ("subskills", "heroes_skills/sub_skills/"),
        ("artifacts", "items/items/"),
        ("artifact_sets", "items/item_sets/"),
    ],
)
def test_hero_rows_have_the_games_names_and_levels(table, folder):
    for key, ours in getattr(PACK, table).items():
        theirs = game(folder)[key]
        assert ours.names == names(theirs["name"])
        assert len(getattr(ours, "levels", ())) == theirs.get("maxLevel", len(theirs.get("parametersPerLevel", [])))


@needs_archive
@pytest.mark.parametrize(("theirs", "ours"), PATTERNS.items())
def test_pattern_matches_the_game(theirs, ours):
    grid = game("attack_patterns/")[theirs]["rotations"][1]  # the attack to the right

    def axial(column, row):  # the last row is shifted right, and the rows above it alternate
        return column - (row + grid["dimY"] % 2) // 2

    cells = [(*divmod(index, grid["dimX"]), factor) for index, factor in enumerate(grid["damagePattern"]) if factor]
    origin = axial(grid["charX"], grid["charY"])
    expected = [(axial(column, row) - origin, row - grid["charY"], factor) for row, column, factor in cells]
    assert list(PACK.patterns[ours].cells) == expected


@needs_archive
@pytest.mark.parametrize("side", ["left", "right"])
@pytest.mark.parametrize(
    ("ours", "theirs"), [("open", "standart"), ("rocky", "standart"), ("guarded", "interactObject")]
)
def test_spawns_match_the_game(ours, theirs, side):
    spawns = game("arenas/spawns_configs/")[f"battleSpawns_{theirs}_{side}"]
    width = spawns["sizeX"]
    first = 13 - width if spawns["right"] else 0
    for hexes, variant in zip(getattr(PACK.arenas[ours], side), spawns["variants"], strict=True):
        slots = [variant["map"][row * width + column - first] for column, row in hexes]
        assert slots == list(range(1, variant["units"] + 1))


@needs_archive
@pytest.mark.parametrize("side", ["left", "right"])
def test_guarded_zones_match_the_game(side):
    for variant in game("arenas/tactics_placements/")["battlePlacement_interactObject"]["variants"]:
        mask = [(index % 13, index // 13) for index, allowed in enumerate(variant[side]) if allowed]
        assert list(getattr(PACK.arenas["guarded"], f"{side}_zone")) == mask
