"""Every number and flag that a modifier can change.

A stat's constant is its index in a vector of whole numbers. Shares are kept in millionths, so sums are exact.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from oldensim.errors import unknown

ONE: Final = 1_000_000
FARTHEST: Final = 1_000_000_000_000  # of any stat, either side of 0
UNLIMITED: Final = 999  # this many counters or overwatch strikes are never used up

STATS: Final[dict[str, int]] = {}
SHARES: Final[set[str]] = set()
DEFAULTS: Final[dict[str, float]] = {}
FLAGS: Final[dict[str, int]] = {}


def _whole(name: str, default: int = 0) -> i64:
    DEFAULTS[name] = float(default)
    return STATS.setdefault(name, len(STATS))


def _share(name: str) -> i64:
    SHARES.add(name)
    return _whole(name)


def _flag(name: str) -> i64:
    return FLAGS.setdefault(name, 1 << len(FLAGS))


HP: Final = _whole("hp", 1)
ATTACK: Final = _whole("attack")
DEFENCE: Final = _whole("defence")
MIN_DAMAGE: Final = _whole("min_damage", 1)
MAX_DAMAGE: Final = _whole("max_damage", 1)
INITIATIVE: Final = _whole("initiative", 1)
SPEED: Final = _whole("speed", 1)
LUCK: Final = _whole("luck")
MORALE: Final = _whole("morale")
MIN_LUCK: Final = _whole("min_luck", -5)
MAX_LUCK: Final = _whole("max_luck", 5)
MIN_MORALE: Final = _whole("min_morale", -5)
MAX_MORALE: Final = _whole("max_morale", 5)
COUNTERS: Final = _whole("counters", 1)
OVERWATCH: Final = _whole("overwatch")
ACTIONS: Final = _whole("actions", 1)
EXTRA_ACTIONS: Final = _whole("extra_actions")  # how many effects may add in a round
FOCUS_ON_ATTACK: Final = _whole("focus_on_attack", 2)
FOCUS_ON_HIT: Final = _whole("focus_on_hit", 1)
FOCUS_PER_ROUND: Final = _whole("focus_per_round")
HIT_CAP: Final = _whole("hit_cap")  # the most that one packet takes; 0 is no cap
LAST_STANDS: Final = _whole("last_stands")  # lethal packets ignored in a battle
TAUNT: Final = _whole("taunt")  # enemies within this many hexes can attack only taunters
TERROR: Final = _whole("terror")  # stacks up to this tier cannot attack it
SPELL_IMMUNITY: Final = _whole("spell_immunity")  # spells up to this tier do not affect it
PREY_TIER: Final = _whole("prey_tier")  # prey_bonus applies from this tier up
MOST_CREATURES: Final = _whole("most_creatures")  # in a summoned stack; 0 is no limit
LIFETIME: Final = _whole("lifetime")  # rounds added to the status that it is summoned with
ABILITY_COST: Final = _whole("ability_cost")  # in Focus charges
ABILITY_COOLDOWN: Final = _whole("ability_cooldown")
POSITIVE_GIVEN: Final = _whole("positive_given")  # these four add rounds to statuses of a sign
NEGATIVE_GIVEN: Final = _whole("negative_given")
POSITIVE_TAKEN: Final = _whole("positive_taken")
NEGATIVE_TAKEN: Final = _whole("negative_taken")
NEGATIVE_CAP: Final = _whole("negative_cap")  # the most rounds that a negative status lasts on it; 0 is no cap

DEALT: Final = _share("dealt")  # all outgoing damage
TAKEN: Final = _share("taken")  # all incoming damage
ARMOR_PEN: Final = _share("armor_pen")
ATTACK_PEN: Final = _share("attack_pen")
LUCKY_DAMAGE: Final = _share("lucky_damage")
LUCKY_GUARD: Final = _share("lucky_guard")  # taken off the factor of a lucky blow at it
LUCK_CHANCE: Final = _share("luck_chance")  # the four chances count per point
BAD_LUCK_CHANCE: Final = _share("bad_luck_chance")
MORALE_CHANCE: Final = _share("morale_chance")
BAD_MORALE_CHANCE: Final = _share("bad_morale_chance")
CHARGE_BONUS: Final = _share("charge_bonus")  # per hex moved
PREY_BONUS: Final = _share("prey_bonus")
PER_TIER_ABOVE: Final = _share("per_tier_above")
PER_TIER_BELOW: Final = _share("per_tier_below")
HP_FLOOR: Final = _share("hp_floor")  # of the stack as it was when a status gave it, or else at the start
HEALING: Final = _share("healing")  # given by its abilities or spells
VAMPIRISM: Final = _share("vampirism")  # more healing from the damage that it deals
SUMMONING: Final = _share("summoning")  # more creatures in what it summons
REINFORCEMENT: Final = _share("reinforcement")  # temporary creatures that join it at the start

# Heroes alone use these.
LEVEL: Final = _whole("level", 1)
SPELL_POWER: Final = _whole("spell_power")
KNOWLEDGE: Final = _whole("knowledge")
MANA: Final = _whole("mana")  # added to the maximum
MANA_COST: Final = _whole("mana_cost")
GRANTED_LEVEL: Final = _whole("granted_level")  # added to the spells that its passives grant
SPELL_COOLDOWN: Final = _whole("spell_cooldown")
CASTS: Final = _whole("casts", 1)
EXTRA_CASTS: Final = _whole("extra_casts")  # each from a school not yet used this round
FOCUS_CHARGES: Final = _whole("focus_charges", 3)
START_FOCUS: Final = _whole("start_focus")
OBJECT_HP: Final = _whole("object_hp")
TACTICS_DEPTH: Final = _whole("tactics_depth")
HATCHLINGS: Final = _whole("hatchlings")  # more creatures in what its objects summon
BROOD: Final = _share("brood")  # added to a share of its army's HP
HEROIC_PER_LEVEL: Final = _share("heroic_per_level")
MANA_SHARE: Final = _share("mana_share")  # of the maximum
MANA_COST_SHARE: Final = _share("mana_cost_share")
RANSOM: Final = _share("ransom")  # the price of surrender
SORCERY: Final = _share("sorcery")
EXTRA_CAST_COST: Final = _share("extra_cast_cost")

FLIES: Final = _flag("flies")
BLINKS: Final = _flag("blinks")
FLOATS: Final = _flag("floats")  # walks over traps
PARRY: Final = _flag("parry")
DOUBLE_COUNTER: Final = _flag("double_counter")  # a parry does not replace the ordinary counter
ASSIST: Final = _flag("assist")
SWIFT: Final = _flag("swift")  # its attacks draw no counter
DOUBLE_MELEE: Final = _flag("double_melee")
DOUBLE_REACH: Final = _flag("double_reach")
DOUBLE_SHOT: Final = _flag("double_shot")
SHARPSHOOTER: Final = _flag("sharpshooter")
NIMBLE: Final = _flag("nimble")  # shoots with an enemy beside it
NO_COUNTER: Final = _flag("no_counter")
NO_SHOOTING: Final = _flag("no_shooting")
NO_FOCUS: Final = _flag("no_focus")
SILENCED: Final = _flag("silenced")  # no abilities
LOSES_TURN: Final = _flag("loses_turn")
UNTARGETABLE: Final = _flag("untargetable")
BARRIER: Final = _flag("barrier")  # blocks a packet for each charge of its status
DEFERS: Final = _flag("defers")  # damage is stored in its status instead
DEALS_MAX: Final = _flag("deals_max")
DEALS_MIN: Final = _flag("deals_min")
TAKES_MAX: Final = _flag("takes_max")
TAKES_MIN: Final = _flag("takes_min")
BLOODLESS: Final = _flag("bloodless")  # damage to it feeds no vampirism
KEEPS_POSITIVE: Final = _flag("keeps_positive")  # dispels aimed at a whole sign pass it by
KEEPS_NEGATIVE: Final = _flag("keeps_negative")
LUCKY_SWIFT: Final = _flag("lucky_swift")  # its lucky strikes draw no counter
ALWAYS_COUNTERS: Final = _flag("always_counters")  # a swift attack in melee too
FREE_ABILITIES: Final = _flag("free_abilities")  # they leave its turn open
IGNORES_WALLS: Final = _flag("ignores_walls")
SELECTIVE: Final = _flag("selective")  # comes with `against` or `pierce`

# Heroes alone use these.
NO_SPELLS: Final = _flag("no_spells")
NO_TACTICS: Final = _flag("no_tactics")
NO_RETREAT: Final = _flag("no_retreat")
UNRESTRICTED: Final = _flag("unrestricted")  # by the three above, by silence, or by a ban on spells
HARMONY: Final = _flag("harmony")  # a mix of factions costs no morale
ALWAYS_NATIVE: Final = _flag("always_native")
OPENS_GATES: Final = _flag("opens_gates")
LEARNS_SPELLS: Final = _flag("learns_spells")  # the enemy hero's, at the start
SEES_HERO: Final = _flag("sees_hero")  # the enemy's skills, spells, mana and Focus
SEES_PLACEMENT: Final = _flag("sees_placement")
LUCKY_SPELLS: Final = _flag("lucky_spells")
TACTICS: Final = _flag("tactics")  # the side places its stacks before the battle


def stat_index(name: str) -> int:
    if name not in STATS:
        raise ValueError(unknown("stat", name, STATS))
    return STATS[name]


def pairs(values: dict[str, float], all_shares: bool = False) -> vec[i64]:
    """Stats by name as index, value, index, value..."""
    flat: list[int] = []
    for name, value in values.items():
        index = stat_index(name)
        scaled = value * ONE if all_shares or name in SHARES else value
        if name not in SHARES and not all_shares and value != round(value):
            raise ValueError(f"{name} must be a whole number, not {value}")
        flat += [index, max(-FARTHEST, min(round(scaled), FARTHEST))]  # a hero's modifiers come summed
    return vec[i64](flat)


def flag_bits(names: tuple[str, ...]) -> int:
    for name in names:
        if name not in FLAGS:
            raise ValueError(unknown("flag", name, FLAGS))
    return sum({FLAGS[name] for name in names})
