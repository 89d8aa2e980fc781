"""The game's stats, immunities and disablers as modifiers."""

import re

from oldensim.content.game.reading import Data, Node

EATS_CORPSE = "eats_corpse"  # a tag of our own, for what the game disables by the mechanic's name
_HIGHEST_RANK = 5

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
    "maxInDmg": "hit_cap",
    "overkillProtection": "last_stands",
    "tauntRadius": "taunt",
    "untargetByLowLevel": "terror",
    "outLevelAboveThreshold": "prey_tier",
    "outDamageIfLevelAbove": "prey_bonus",
    "damagePerDeltaLevel": "per_tier_above",
    "damagePerDeltaLevelLower": "per_tier_below",
    "damagePerHex": "charge_bonus",
    "armorPen": "armor_pen",
    "attackPen": "attack_pen",
    "crit": "lucky_damage",
    "anticrit": "lucky_guard",
    "critChanceModifier": "luck_chance",
    "anticritChanceModifier": "bad_luck_chance",
    "additionalActionChanceModifier": "morale_chance",
    "skipActionChanceModifier": "bad_morale_chance",
    "healthLimitMinPercent": "hp_floor",
    "finalHealingBonusPercent": "healing",
    "finalSummonBonusPercent": "summoning",
    "vampirismHealMultiplier": "vampirism",
    "lifetimeBonus": "lifetime",
    "abilityEnergyLevelsCostBonus": "ability_cost",
    "abilityCdBonus": "ability_cooldown",
    "outComingBuffDuration": "positive_given",
    "outComingDebuffDuration": "negative_given",
    "inComingBuffDuration": "positive_taken",
    "inComingDebuffDuration": "negative_taken",
    "maxInComingNegativeBuffDuration": "negative_cap",
}
# Each of these adds to parts of a modifier, given as field, key and factor.
Parts = list[tuple[str, str, int]]
_UNIT_NUMBERS: dict[str, Parts] = {name: [("add", stat, 1)] for name, stat in STATS.items()} | {
    "hpPerc": [("percent", "hp", 1)],
    "offencePerc": [("percent", "attack", 1)],
    "defencePerc": [("percent", "defence", 1)],
    "damagePerc": [("percent", "min_damage", 1), ("percent", "max_damage", 1)],
    "outAllDmgMod": [("dealt", "all", 1)],
    "inAllDmgMod": [("taken", "all", 1)],
    "finalAbilityDamageBonusPercent": [("dealt", "ability", 1)],
    "summonDamagePercent": [("against", "summoned", 1)],
}
_INHERITED = {
    "heroOffenceModifier": ("attack", "attack"),
    "heroDefenceModifier": ("defence", "defence"),
    "heroSpellPowerModifier": ("spell_power", "attack"),
    "heroIntelligenceModifier": ("knowledge", "defence"),
}
_UNIT_FLAGS = {
    "alwaysMaxDmg": "deals_max",
    "alwaysMinDmg": "deals_min",
    "alwaysTakeMaxDmg": "takes_max",
    "alwaysTakeMinDmg": "takes_min",
    "ignoreShootDmgBuff": "sharpshooter",
    "ignoreShootingBlock": "nimble",
    "ignoreCastleProtection": "ignores_walls",
    "ignoreObstacles": "flies",
    "untargetable": "untargetable",
    "blockEnergyRegen": "no_focus",
    "accumulateDamage": "defers",
    "disableCounterOnCrit": "lucky_swift",
    "alwaysCounter": "always_counters",
    "ignoreAbilityActionCost": "free_abilities",
}
_CHARGE = 6  # Focus points; `balance` holds the game to it
_HERO_NUMBERS: dict[str, Parts] = {
    name: _UNIT_NUMBERS[name]
    for name in (
        *("offence", "defence", "luck", "moral", "crit", "finalHealingBonusPercent", "finalSummonBonusPercent"),
        *("outComingBuffDuration", "outComingDebuffDuration"),
    )
} | {
    "spellPower": [("add", "spell_power", 1)],
    "intelligence": [("add", "knowledge", 1)],
    "offencePer": [("percent", "attack", 1)],
    "defencePer": [("percent", "defence", 1)],
    "spellPowerPer": [("percent", "spell_power", 1)],
    "spellPowerFinal": [("percent", "spell_power", 1)],
    "intelligencePer": [("percent", "knowledge", 1)],
    "magicAttackPerBonus": [("add", "sorcery", 1)],
    "manaBonus": [("add", "mana", 1)],
    "manaBonusPercent": [("add", "mana_share", 1)],
    "manaCostBonus": [("add", "mana_cost", 1)],
    "manaCostBonusPercent": [("add", "mana_cost_share", 1)],
    "finalManaCostBonusPercent": [("add", "mana_cost_share", 1)],
    "magicCdBonus": [("add", "spell_cooldown", 1)],
    "magicCastsPerRound": [("add", "casts", 1)],
    "magicOverloadsPerRound": [("add", "extra_casts", 1)],
    "magicOverloadPercent": [("add", "extra_cast_cost", 1)],
    "startEnergyBonus": [("add", "start_focus", 1)],
    "startEnergyLevelsBonus": [("add", "start_focus", _CHARGE)],
    "energyPerRoundBonus": [("add", "focus_per_round", 1)],
    "energyLevelsPerRoundBonus": [("add", "focus_per_round", _CHARGE)],
    "maxEnergyLevelsBonus": [("add", "focus_charges", 1)],
    "obstacleHpBonus": [("add", "object_hp", 1)],
    "tacticsPlacementSize": [("add", "tactics_depth", 1)],
    "heroicStrikeDamagePerLevelBonus": [("add", "heroic_per_level", 1)],
    "capitulationCostPerBonus": [("add", "ransom", 1)],
}
_HERO_FLAGS = {
    "magicCrits": "lucky_spells",
    "disableMagicBook": "no_spells",
    "banHeroAbilities": "silenced",
    "enableTactics": "tactics",
    "banTactics": "no_tactics",
    "enableBattleEscapeBan": "no_retreat",
    "enableBansEvasionBattle": "unrestricted",
    "alwaysOpenEnemyGates": "opens_gates",
    "enableMagicStealing": "learns_spells",
    "enablePeekEnemyHero": "sees_hero",
    "enableEnemyVisionInTactics": "sees_placement",
}
UNIT_STATS = {*_UNIT_NUMBERS, *_INHERITED, *_UNIT_FLAGS}
HERO_STATS = {*_HERO_NUMBERS, *_HERO_FLAGS}
_BY_TAG = {"outDmgMods": "dealt", "inDmgMods": "taken", "outDmgModsByTargetTags": "against"}
_MOVES = {"walk": [], "fly": ["flies"], "teleport": ["blinks"]}
_SEQUENCES = {
    "": [],
    "counter_before_attack": ["parry"],
    "add_attack_after_counter": ["double_melee", "double_reach", "double_shot"],
    "add_attack_after_counter_melee": ["double_melee"],
    "add_attack_after_counter_shoot": ["double_shot"],
    "skip_turn": ["loses_turn"],
    "disable_counter": ["swift"],
    "assist_ability": ["assist"],
}
_DISABLED = {"ability/all": "silenced", "counter_attack/all": "no_counter", "all/shoot": "no_shooting"}
_IMMUNITIES = {"cast": "abilities", "effect": "statuses", "damage": "damage", "mechanic": "effects"}
_MECHANICS = {
    **dict.fromkeys(["heal", "heal_percent", "vampirism", "revive"], "heal"),
    **dict.fromkeys(["dispel", "hard_dispel"], "dispel"),
    **dict.fromkeys(["berserk", "revenge_berserk"], "provoke"),
    "kill_stacks": "destroy_creatures",
    "destroy_summon": "destroy_summon",
    "destroy_temp_stacks": "destroy_temporary",
}


def our_tags(tags: list[str]) -> list[str]:
    return [re.sub(r"(\w+)_immunities", r"spares_\1", tag) for tag in tags]


def add(modifier: Data, field: str, key: str, value: float) -> None:
    if value:
        shares = modifier.setdefault(field, {})
        shares[key] = round(shares.get(key, 0) + value, 9)


def extend(data: Data, field: str, words: list[str]) -> None:
    if words:
        data[field] = list(dict.fromkeys([*data.get(field, ()), *words]))


def unit_stat(modifier: Data, name: str, node: Node, key: str | int, extra: float = 0) -> bool:
    """Add a creature's stat, whose value is under `key`, and `extra` more. False if the stat is unknown."""
    if name in _INHERITED:
        source, target = _INHERITED[name]
        conversion = {"source": source, "target": target, "share": node.number(key) + extra, "of": "hero"}
        modifier.setdefault("convert", []).append(conversion)
        return True
    if name == "ignoreObstacles":
        node.guess("content.mist")
    return _stat(modifier, _UNIT_NUMBERS.get(name), _UNIT_FLAGS.get(name), node, key, extra)


def hero_stat(modifier: Data, name: str, node: Node, key: str | int, extra: float = 0) -> bool:
    """Likewise for a hero's."""
    return _stat(modifier, _HERO_NUMBERS.get(name), _HERO_FLAGS.get(name), node, key, extra)


def _stat(modifier: Data, parts: Parts | None, flag: str | None, node: Node, key: str | int, extra: float) -> bool:
    for field, name, factor in parts or ():
        add(modifier, field, name, (node.number(key) + extra) * factor)
    if flag and node.flag(key):
        extend(modifier, "flags", [flag])
    return bool(parts or flag)


def unit_stats(stats: Node) -> Data:
    modifier: Data = {}
    for name in stats.unignored():
        unit_stat(modifier, name, stats, name)
    for name, field in _BY_TAG.items():
        for share in stats.child(name, "shares").children("list", "share"):
            add(modifier, field, share.text("t"), share.number("v"))
    stats.child("inDmgModsByCasterTags", "shares").expect("list", [])
    extend(modifier, "flags", stats.word("moveType", _MOVES, "walk"))
    add(modifier, "add", "most_creatures", stats.whole("maxStacks", 0) * stats.flag("limitStacks"))
    return modifier


def hero_stats(stats: Node) -> Data:
    modifier: Data = {}
    for name in stats.unignored():
        hero_stat(modifier, name, stats, name)
    return modifier


def block(data: Node) -> Data:
    """The shape that passives, auras and buffs share."""
    modifier = unit_stats(data.child("stats", "stats"))
    extend(modifier, "flags", data.word("sequenceEffect", _SEQUENCES, ""))
    for immunity in data.children("immunities", "immunity"):
        _immunity(modifier, immunity)
    for disabler in data.children("disablers", "disabler"):
        _disabler(modifier, disabler)
    return modifier


def _immunity(modifier: Data, node: Node) -> None:
    kind = node.text("type")
    if kind == "magic_level":
        modifier.setdefault("override", {})["spell_immunity"] = max(node.numbers("tags"), default=0)
        return
    if kind == "ability_rank":
        node.values("tags").expect(0, _HIGHEST_RANK)
        node.guess("content.ability_rank")
        field, tags = "abilities", ["ability"]
    elif kind == "mechanic":
        words = node.values("tags")
        field, tags = "effects", [words.word(at, _MECHANICS) for at in words.data]
    else:
        field, tags = node.word("type", _IMMUNITIES), our_tags(node.texts("tags"))
    extend(modifier.setdefault("immune", {}), field, tags)


def _disabler(modifier: Data, node: Node) -> None:
    if not node.has("mech"):
        what = f"{node.text('ability')}/{node.text('attack')}"
        if what not in _DISABLED:
            raise node.refusal(f"unknown disabler {what!r:.60}")
        extend(modifier, "flags", [_DISABLED[what]])
    elif node.word("mech", {"vampirism": True, "destroy_corpse_and_heal": False}):
        extend(modifier, "flags", ["bloodless"])
    else:
        extend(modifier.setdefault("immune", {}), "abilities", [EATS_CORPSE])


def overrides(modifier: Data, holder: Node) -> None:
    for setting in holder.children("statOverrides", "override"):
        value = setting.number("value")
        if not setting.ignores("stats", setting.text("stat")):
            modifier.setdefault("override", {})[setting.word("stat", STATS)] = value


def conversions(modifier: Data, holder: Node) -> None:
    for mimic in holder.children("mimicStats", "conversion"):
        for key, known in (("fromType", "flat"), ("toType", "flat"), ("checkPositivity", True), ("positivity", True)):
            mimic.expect(key, known)
        mimic.expect("stackCountInt", 1)
        conversion = {"source": mimic.word("from", STATS), "target": mimic.word("to", STATS)}
        modifier.setdefault("convert", []).append(conversion | {"share": mimic.number("bonusInt")})
