"""Stats and flags."""

import re

from oldensim.content.describing.words.phrases import (
    number,
    percent,
)
from oldensim.content.describing.words.terms import term
from oldensim.content.schema.stats import SHARES, UNLIMITED
from oldensim.speech import later, tr

# Each follows a number, as in "+2 attack", and comes before one, as in "attack 18".
STATS = {
    "hp": later("stat::HP"),
    "attack": later("stat::attack"),
    "defence": later("stat::defence"),
    "min_damage": later("stat::minimum damage"),
    "max_damage": later("stat::maximum damage"),
    "initiative": later("stat::initiative"),
    "speed": later("stat::speed"),
    "luck": later("stat::luck"),
    "morale": later("stat::morale"),
    "min_luck": later("stat::lowest luck"),
    "max_luck": later("stat::highest luck"),
    "min_morale": later("stat::lowest morale"),
    "max_morale": later("stat::highest morale"),
    "counters": later("stat::counterattacks a round"),
    "overwatch": later("stat::overwatch strikes a round"),
    "actions": later("stat::actions a turn"),
    "extra_actions": later("stat::extra actions allowed a round"),
    "focus_on_attack": later("stat::Focus per attack"),
    "focus_on_hit": later("stat::Focus per hit taken"),
    "focus_per_round": later("stat::Focus a round"),
    "hit_cap": later("stat::most damage from one hit"),
    "last_stands": later("stat::lethal hits survived"),
    "taunt": later("stat::taunt range"),
    "terror": later("stat::highest tier too afraid to attack it"),
    "spell_immunity": later("stat::highest tier of spell that it is immune to"),
    "prey_tier": later("stat::lowest tier of its prey"),
    "most_creatures": later("stat::most creatures when summoned"),
    "lifetime": later("stat::rounds of life when summoned"),
    "ability_cost": later("stat::Focus charges for its abilities"),
    "ability_cooldown": later("stat::rounds of cooldown for its abilities"),
    "positive_given": later("stat::rounds to the positive statuses that it gives"),
    "negative_given": later("stat::rounds to the negative statuses that it gives"),
    "positive_taken": later("stat::rounds to the positive statuses that it gains"),
    "negative_taken": later("stat::rounds to the negative statuses that it gains"),
    "negative_cap": later("stat::most rounds of a negative status"),
    "dealt": later("stat::damage dealt"),
    "taken": later("stat::damage taken"),
    "armor_pen": later("stat::enemy defence ignored"),
    "attack_pen": later("stat::enemy attack ignored"),
    "lucky_damage": later("stat::extra damage on a lucky strike"),
    "lucky_guard": later("stat::of a lucky strike's damage warded off"),
    "luck_chance": later("stat::extra chance of good luck per point"),
    "bad_luck_chance": later("stat::extra chance of bad luck per point"),
    "morale_chance": later("stat::extra chance of high morale per point"),
    "bad_morale_chance": later("stat::extra chance of low morale per point"),
    "charge_bonus": later("stat::damage per hex moved"),
    "prey_bonus": later("stat::damage to its prey"),
    "per_tier_above": later("stat::damage per tier that the target is above it"),
    "per_tier_below": later("stat::damage per tier that the target is below it"),
    "hp_floor": later("stat::HP that damage cannot take"),
    "healing": later("stat::healing given"),
    "vampirism": later("stat::healing from damage dealt"),
    "summoning": later("stat::creatures summoned"),
    "reinforcement": later("stat::temporary creatures at the start"),
    "level": later("stat::hero level"),
    "spell_power": later("stat::Spell Power"),
    "knowledge": later("stat::Knowledge"),
    "mana": later("stat::maximum mana"),
    "mana_cost": later("stat::mana cost of spells"),
    "granted_level": later("stat::level of granted spells"),
    "spell_cooldown": later("stat::rounds of cooldown for spells"),
    "casts": later("stat::spells a round"),
    "extra_casts": later("stat::spells a round from another school"),
    "focus_charges": later("stat::maximum Focus charges"),
    "start_focus": later("stat::Focus at the start"),
    "object_hp": later("stat::durability of its objects"),
    "tactics_depth": later("stat::columns in the tactics phase"),
    "hatchlings": later("stat::creatures hatched from its objects"),
    "brood": later("stat::of the army's HP in what is summoned from it"),
    "heroic_per_level": later("stat::Heroic Strike damage per hero level"),
    "mana_share": later("stat::maximum mana"),
    "mana_cost_share": later("stat::mana cost of spells"),
    "ransom": later("stat::price of surrender"),
    "sorcery": later("stat::magic damage"),
    "extra_cast_cost": later("stat::mana cost of an extra spell"),
}
FLAGS = {
    "flies": later("flag::flies"),
    "blinks": later("flag::moves by teleporting"),
    "floats": later("flag::passes over traps"),
    "parry": later("counters before it is struck"),
    "double_counter": later("counters again after it is struck"),
    "assist": later("counters an adjacent enemy that attacks a friend"),
    "swift": later("its attacks draw no counter"),
    "double_melee": later("strikes twice in melee"),
    "double_reach": later("strikes twice at Long Reach"),
    "double_shot": later("flag::shoots twice"),
    "sharpshooter": later("its shots lose nothing to distance"),
    "nimble": later("can shoot with an enemy beside it"),
    "no_counter": later("flag::cannot counter"),
    "no_shooting": later("flag::cannot shoot"),
    "no_focus": later("flag::earns no Focus"),
    "silenced": later("flag::cannot use abilities"),
    "loses_turn": later("flag::loses its turns"),
    "untargetable": later("enemies cannot target it"),
    "barrier": later("blocks a hit for each charge"),
    "defers": later("stores the damage that it would take"),
    "deals_max": later("always deals maximum damage"),
    "deals_min": later("always deals minimum damage"),
    "takes_max": later("always takes maximum damage"),
    "takes_min": later("always takes minimum damage"),
    "bloodless": later("flag::feeds no vampirism"),
    "keeps_positive": later("its positive statuses cannot be dispelled"),
    "keeps_negative": later("its negative statuses cannot be dispelled"),
    "lucky_swift": later("its lucky strikes draw no counter"),
    "always_counters": later("counters even melee attacks that draw no counter"),
    "free_abilities": later("its abilities do not end its turn"),
    "ignores_walls": later("its shots lose nothing to walls"),
    "selective": later("its damage depends on the target"),
    "no_spells": later("flag::cannot cast spells"),
    "no_tactics": later("cannot place stacks in the tactics phase"),
    "no_retreat": later("cannot flee or surrender"),
    "unrestricted": later("ignores silence and bans on spells, tactics and retreat"),
    "harmony": later("a mix of factions costs no morale"),
    "always_native": later("every terrain is native to its stacks"),
    "opens_gates": later("its stacks can walk through the enemy's gate"),
    "learns_spells": later("learns the enemy hero's spells at the start"),
    "sees_hero": later("sees the enemy hero's skills, spells, mana and Focus"),
    "sees_placement": later("sees where the enemy places its stacks"),
    "lucky_spells": later("its spells can be lucky"),
    "tactics": later("places its stacks before the battle"),
}
# Thresholds, of which "+3" would say little.
_LIMITS = {
    "hit_cap": later("takes at most {value} damage from one hit"),
    "taunt": later("enemies within range {value} can attack only taunters"),
    "terror": later("stacks up to tier {value} cannot attack it"),
    "spell_immunity": later("immune to spells up to tier {value}"),
    "prey_tier": later("its prey is tier {value} and above"),
    "most_creatures": later("at most {value} creatures when summoned"),
    "negative_cap": later("negative statuses last on it for at most {value} rounds"),
    "hp_floor": later("damage cannot take it below {value} of its HP"),
}
_PLURAL = re.compile(
    r"^((?:\w+ ){0,2}?(?:counterattack|strike|action|hit|round|spell|charge|column|creature))s\b(?<!of spells)"
)


def stat_name(stat: str) -> str:
    return term(STATS, stat)


def value_of(stat: str, value: float, sign: str = "") -> str:
    if stat in ("counters", "overwatch") and value >= UNLIMITED:
        return tr("value::unlimited")
    return percent(value, sign) if stat in SHARES else number(value, sign)


def added(stat: str, value: float) -> str:
    if stat in _LIMITS and value > 0:
        return re.sub(r"\b(1 \w+)s\b", r"\1", tr(_LIMITS[stat], value=value_of(stat, value)))
    noun = _PLURAL.sub(r"\1", stat_name(stat), count=1) if abs(value) == 1 and stat not in SHARES else stat_name(stat)
    return changed(noun, value_of(stat, value, "+"))


def changed(name: str, by: str) -> str:
    return tr("change::{by} {name}", by=by, name=name)


def fixed(stat: str, value: float) -> str:
    if stat in _LIMITS and value > 0:
        return added(stat, value)
    return tr("{stat} set to {value}", stat=stat_name(stat), value=value_of(stat, value))
