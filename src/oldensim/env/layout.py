"""The observation's features, in order. A change here needs a new version in the id, and docs/learning.md."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from oldensim.content.schema.stats import FLAGS, ONE, SHARES, STATS
from oldensim.env.numbering import ATTACK as FIRST_SLOT
from oldensim.env.numbering import COUNT as STEP_COUNT
from oldensim.env.numbering import ROOM, SPOTS

LOG: Final = 0  # in place of a unit: ln(1 + x) / 10
LIMIT: Final = 10.0  # of every value, either side of 0


@final
class Feature:
    def __init__(self, offset: i64, unit: int) -> None:
        self.offset: Final = offset
        self.unit: Final = unit
        self.factor: Final = 0.0 if unit == LOG else 1.0 / unit


@final
class Reading:
    """A feature that is read from a sheet: the stat or flag of its name."""

    def __init__(self, feature: Feature, key: i64, worth: float) -> None:
        self.feature: Final = feature
        self.key: Final = key
        self.worth: Final = worth  # of 1 on the sheet


@final
class Section:
    def __init__(self) -> None:
        self.features: Final[dict[str, Feature]] = {}

    def add(self, name: str, unit: int = 1) -> Feature:
        self.features[name] = Feature(len(self.features), unit)
        return self.features[name]

    def add_all(self, names: str, unit: int = 1) -> None:
        for name in names.split():
            self.add(name, unit)

    def stats(self, units: dict[str, int]) -> vec[Reading]:
        worth = {name: 1.0 / ONE if name in SHARES else 1.0 for name in units}
        return vec[Reading]([Reading(self.add(name, unit), STATS[name], worth[name]) for name, unit in units.items()])

    def flags(self, names: str) -> vec[Reading]:
        return vec[Reading]([Reading(self.add(name), FLAGS[name], 1.0) for name in names.split()])


HEX: Final = Section()
BLOCKED: Final = HEX.add("blocked")
TOWN: Final = HEX.add("town")
OWN_STACK: Final = HEX.add("own_stack")
ENEMY_STACK: Final = HEX.add("enemy_stack")
OWN_CORPSE: Final = HEX.add("own_corpse")
ENEMY_CORPSE: Final = HEX.add("enemy_corpse")
OWN_TRAP: Final = HEX.add("own_trap")
ENEMY_TRAP: Final = HEX.add("enemy_trap")
OWN_OBJECT: Final = HEX.add("own_object")
ENEMY_OBJECT: Final = HEX.add("enemy_object")
STRUCTURE: Final = HEX.add("structure")
DOOR: Final = HEX.add("door")
LASTS: Final = HEX.add("lasts", 10)
ACTIVE: Final = HEX.add("active")
REACHABLE: Final = HEX.add("reachable")
ATTACKABLE: Final = HEX.add("attackable")
PICKED: Final = HEX.add("picked")
LAST_PICKED: Final = HEX.add("last_picked")
COUNT: Final = HEX.add("count", LOG)
TOTAL_HP: Final = HEX.add("total_hp", LOG)
GOLD: Final = HEX.add("gold", LOG)
SURVIVING: Final = HEX.add("surviving")
WOUND: Final = HEX.add("wound")
SUMMONED: Final = HEX.add("summoned")
TIER: Final = HEX.add("tier", 10)
READY: Final = HEX.add("ready")
WAITING: Final = HEX.add("waiting")
WAITED: Final = HEX.add("waited")
ACTIONS: Final = HEX.add("actions")
COUNTERS: Final = HEX.add("counters")
OVERWATCH: Final = HEX.add("overwatch")
SHOOTS: Final = HEX.add("shoots")
CAN_SHOOT: Final = HEX.add("can_shoot")
REACHES: Final = HEX.add("reaches")
SWEEPS: Final = HEX.add("sweeps")
ABILITIES: Final = HEX.add("abilities", 10)
POSITIVE: Final = HEX.add("positive", 10)
NEGATIVE: Final = HEX.add("negative", 10)
STACK_STATS: Final = HEX.stats(
    dict.fromkeys(["hp", "min_damage", "max_damage"], LOG)
    | dict.fromkeys(["attack", "defence"], 50)
    | dict.fromkeys(["initiative", "speed", "luck", "morale", "taunt", "spell_immunity"], 10)
    | dict.fromkeys(["dealt", "taken"], 1)
)
# By the damage tag that each is kept under.
TAKEN_BY_TAG: Final = {
    "melee_attack": HEX.add("taken_melee"),
    "shoot_attack": HEX.add("taken_shot"),
    "magic_damage": HEX.add("taken_magic"),
}
STACK_FLAGS: Final = HEX.flags(
    "flies blinks parry assist swift double_melee double_reach double_shot sharpshooter no_counter silenced "
    "loses_turn untargetable barrier"
)

SLOT: Final = Section()
FILLED: Final = SLOT.add("filled")
USABLE: Final = SLOT.add("usable")
CHOSEN: Final = SLOT.add("chosen")
READY_IN: Final = SLOT.add("ready_in", 10)
COOLDOWN: Final = SLOT.add("cooldown", 10)
FOCUS_COST: Final = SLOT.add("focus_cost", 10)
MANA_COST: Final = SLOT.add("mana_cost", LOG)
KEEPS_TURN: Final = SLOT.add("keeps_turn")
DAMAGE: Final = SLOT.add("damage", LOG)
HEALING: Final = SLOT.add("healing", LOG)
# The rest never change in a battle, and `traits.py` gives them by name.
SLOT.add_all("spell_tier picks", 10)
SLOT.add_all("area", 20)
SLOT.add_all("strike_share melee shot travels picks_hex on_self on_all on_friends on_enemies")
SLOT.add_all("damages heals revives blesses curses dispels gains moves summons places other_effect")
SLOT.add_all("to_offence to_toughness to_speed to_initiative to_fortune disables")

BATTLE: Final = Section()
TO_ACT: Final = BATTLE.add("to_act")
ATTACKER: Final = BATTLE.add("attacker")
TACTICS: Final = BATTLE.add("tactics")
ROUND: Final = BATTLE.add("round", 10)
ROUNDS_LEFT: Final = BATTLE.add("rounds_left", 100)
PLACEMENTS: Final = BATTLE.add("placements", 100)
CHOSE: Final = {verb: BATTLE.add(f"chose_{verb}") for verb in ("move", "place", *ROOM)}

SIDE: Final = Section()
HAS_HERO: Final = SIDE.add("has_hero")
FOCUS: Final = SIDE.add("focus", 10)
MANA: Final = SIDE.add("mana", LOG)
CASTS: Final = SIDE.add("casts")
HERO_STATS: Final = SIDE.stats(dict.fromkeys(["level", "attack", "defence", "spell_power", "knowledge"], 50))

# The flat vector holds a row for each hex, for each slot and for each side, then one for the battle.
HEX_WIDTH: Final[i64] = len(HEX.features)
SLOT_WIDTH: Final[i64] = len(SLOT.features)
SIDE_WIDTH: Final[i64] = len(SIDE.features)
SLOTS_AT: Final[i64] = SPOTS * HEX_WIDTH
SIDES_AT: Final[i64] = SLOTS_AT + (STEP_COUNT - FIRST_SLOT) * SLOT_WIDTH
BATTLE_AT: Final[i64] = SIDES_AT + 2 * SIDE_WIDTH
SIZE: Final[i64] = BATTLE_AT + len(BATTLE.features)


def slot_row(number: i64) -> i64:
    return SLOTS_AT + (number - FIRST_SLOT) * SLOT_WIDTH
