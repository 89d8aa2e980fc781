"""What is gathered while a damage dealer is read, and the amounts that its parts share."""

from dataclasses import dataclass, field

from oldensim.content.game.reading import Data, Node, lean

UNITS = "units/units_logics/*"
BUFFS = "buffs/*"
SIDE_BUFFS = "side_buffs/side_buff_base/*"
OBJECTS = "field_objects/*"


@dataclass
class Plan:
    own_damage: bool = False  # its user has damage of its own
    holder: str = ""  # the status whose trigger this is
    trigger: Data | None = None  # a mechanic may narrow it
    trap: bool = False
    assimilated: list[Data] = field(default_factory=list)  # the creature's modifiers that depend on the enemy's army

    # What mechanics ask of the ability, over what its dealer says.
    fields: Data = field(default_factory=dict)
    first_pick: Data = field(default_factory=dict)
    tags: list[str] = field(default_factory=list)
    after: list[Data] = field(default_factory=list)


def scaled(base: float, step: float, per_step: float) -> Data:
    """The game's base + floor(power x per_step / step)."""
    return lean(base=base) | (lean(per_power=per_step, step=step if step != 1 else 0) if step and per_step else {})


def scaled_at(values: Node, at: int) -> Data:
    return scaled(values.number(at), values.number(at + 1, 0), values.number(at + 2, 0))


def give(node: Node, sid: str, rounds: Data | None) -> Data:
    """A status that is infinite lasts to the end, whatever length it is given."""
    node.link("statuses", sid)
    endless = node.work.rows(BUFFS, SIDE_BUFFS)[sid].data.get("infinite") in (True, "true")
    return {"do": "give", "status": sid} | lean(rounds=None if endless else rounds)


def for_the_side(effect: Data) -> bool:
    """Whether it happens once, rather than to each recipient."""
    return effect.get("on") in ("hero", "enemy_hero") or effect.get("what") in ("focus", "mana", "casts")
