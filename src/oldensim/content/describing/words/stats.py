"""Stats and flags."""

import re

from oldensim.content.describing.words.phrases import number, percent
from oldensim.content.schema.stats import SHARES, UNLIMITED

# Each follows a number, as in "+2 attack", and comes before one, as in "attack 18".
STATS = {
    "hp": "HP",
    "attack": "attack",
    "defence": "defence",
    "min_damage": "minimum damage",
    "max_damage": "maximum damage",
    "initiative": "initiative",
    "speed": "speed",
    "luck": "luck",
    "morale": "morale",
    "min_luck": "lowest luck",
    "max_luck": "highest luck",
    "min_morale": "lowest morale",
    "max_morale": "highest morale",
    "counters": "counterattacks a round",
    "overwatch": "overwatch strikes a round",
    "actions": "actions a turn",
    "extra_actions": "extra actions allowed a round",
    "focus_on_attack": "Focus per attack",
    "focus_on_hit": "Focus per hit taken",
    "focus_per_round": "Focus a round",
    "hit_cap": "most damage from one hit",
    "last_stands": "lethal hits survived",
    "taunt": "taunt range",
    "terror": "highest tier too afraid to attack it",
    "spell_immunity": "highest tier of spell that it is immune to",
    "prey_tier": "lowest tier of its prey",
    "most_creatures": "most creatures when summoned",
    "lifetime": "rounds of life when summoned",
    "ability_cost": "Focus charges for its abilities",
    "ability_cooldown": "rounds of cooldown for its abilities",
    "positive_given": "rounds to the positive statuses that it gives",
    "negative_given": "rounds to the negative statuses that it gives",
    "positive_taken": "rounds to the positive statuses that it gains",
    "negative_taken": "rounds to the negative statuses that it gains",
    "negative_cap": "most rounds of a negative status",
    "dealt": "damage dealt",
    "taken": "damage taken",
    "armor_pen": "enemy defence ignored",
    "attack_pen": "enemy attack ignored",
    "lucky_damage": "extra damage on a lucky strike",
    "lucky_guard": "of a lucky strike's damage warded off",
    "luck_chance": "extra chance of good luck per point",
    "bad_luck_chance": "extra chance of bad luck per point",
    "morale_chance": "extra chance of high morale per point",
    "bad_morale_chance": "extra chance of low morale per point",
    "charge_bonus": "damage per hex moved",
    "prey_bonus": "damage to its prey",
    "per_tier_above": "damage per tier that the target is above it",
    "per_tier_below": "damage per tier that the target is below it",
    "hp_floor": "HP that damage cannot take",
    "healing": "healing given",
    "vampirism": "healing from damage dealt",
    "summoning": "creatures summoned",
    "reinforcement": "temporary creatures at the start",
    "level": "hero level",
    "spell_power": "Spell Power",
    "knowledge": "Knowledge",
    "mana": "maximum mana",
    "mana_cost": "mana cost of spells",
    "granted_level": "level of granted spells",
    "spell_cooldown": "rounds of cooldown for spells",
    "casts": "spells a round",
    "extra_casts": "spells a round from another school",
    "focus_charges": "maximum Focus charges",
    "start_focus": "Focus at the start",
    "object_hp": "durability of its objects",
    "tactics_depth": "columns in the tactics phase",
    "hatchlings": "creatures hatched from its objects",
    "brood": "of the army's HP in what is summoned from it",
    "heroic_per_level": "Heroic Strike damage per hero level",
    "mana_share": "maximum mana",
    "mana_cost_share": "mana cost of spells",
    "ransom": "price of surrender",
    "sorcery": "magic damage",
    "extra_cast_cost": "mana cost of an extra spell",
}
FLAGS = {
    "flies": "flies",
    "blinks": "moves by teleporting",
    "floats": "passes over traps",
    "parry": "counters before it is struck",
    "double_counter": "counters again after it is struck",
    "assist": "counters an adjacent enemy that attacks a friend",
    "swift": "its attacks draw no counter",
    "double_melee": "strikes twice in melee",
    "double_reach": "strikes twice at Long Reach",
    "double_shot": "shoots twice",
    "sharpshooter": "its shots lose nothing to distance",
    "nimble": "can shoot with an enemy beside it",
    "no_counter": "cannot counter",
    "no_shooting": "cannot shoot",
    "no_focus": "earns no Focus",
    "silenced": "cannot use abilities",
    "loses_turn": "loses its turns",
    "untargetable": "enemies cannot target it",
    "barrier": "blocks a hit for each charge",
    "defers": "stores the damage that it would take",
    "deals_max": "always deals maximum damage",
    "deals_min": "always deals minimum damage",
    "takes_max": "always takes maximum damage",
    "takes_min": "always takes minimum damage",
    "bloodless": "feeds no vampirism",
    "keeps_positive": "its positive statuses cannot be dispelled",
    "keeps_negative": "its negative statuses cannot be dispelled",
    "lucky_swift": "its lucky strikes draw no counter",
    "always_counters": "counters even melee attacks that draw no counter",
    "free_abilities": "its abilities do not end its turn",
    "ignores_walls": "its shots lose nothing to walls",
    "selective": "its damage depends on the target",
    "no_spells": "cannot cast spells",
    "no_tactics": "cannot place stacks in the tactics phase",
    "no_retreat": "cannot flee or surrender",
    "unrestricted": "ignores silence and bans on spells, tactics and retreat",
    "harmony": "a mix of factions costs no morale",
    "always_native": "every terrain is native to its stacks",
    "opens_gates": "its stacks can walk through the enemy's gate",
    "learns_spells": "learns the enemy hero's spells at the start",
    "sees_hero": "sees the enemy hero's skills, spells, mana and Focus",
    "sees_placement": "sees where the enemy places its stacks",
    "lucky_spells": "its spells can be lucky",
    "tactics": "places its stacks before the battle",
}
# Thresholds, of which "+3" would say little.
_LIMITS = {
    "hit_cap": "takes at most {} damage from one hit",
    "taunt": "enemies within range {} can attack only taunters",
    "terror": "stacks up to tier {} cannot attack it",
    "spell_immunity": "immune to spells up to tier {}",
    "prey_tier": "its prey is tier {} and above",
    "most_creatures": "at most {} creatures when summoned",
    "negative_cap": "negative statuses last on it for at most {} rounds",
    "hp_floor": "damage cannot take it below {} of its HP",
}
_PLURAL = re.compile(
    r"^((?:\w+ ){0,2}?(?:counterattack|strike|action|hit|round|spell|charge|column|creature))s\b(?<!of spells)"
)


def value_of(stat: str, value: float, sign: str = "") -> str:
    if stat in ("counters", "overwatch") and value >= UNLIMITED:
        return "unlimited"
    return percent(value, sign) if stat in SHARES else number(value, sign)


def added(stat: str, value: float) -> str:
    if stat in _LIMITS and value > 0:
        return re.sub(r"\b(1 \w+)s\b", r"\1", _LIMITS[stat].format(value_of(stat, value)))
    noun = _PLURAL.sub(r"\1", STATS[stat], count=1) if abs(value) == 1 and stat not in SHARES else STATS[stat]
    return f"{value_of(stat, value, '+')} {noun}"


def fixed(stat: str, value: float) -> str:
    return added(stat, value) if stat in _LIMITS and value > 0 else f"{STATS[stat]} set to {value_of(stat, value)}"
