"""The game's bonuses to a hero's spells, and those that give spells."""

from collections.abc import Callable

from oldensim.content.game.reading import Data, Node, lean
from oldensim.content.game.tables import spells
from oldensim.content.game.tables.scaling import Values
from oldensim.content.schema.passives import NO_SCHOOL, USUAL_LEARNING


def _in_battle(node: Node, sid: str) -> bool:
    """False for a spell of the adventure map."""
    entry = node.work.rows(spells.FILES).get(sid)
    if entry is None:
        raise node.refusal(f"leads to {sid!r:.80}, which is not among the game's spells")
    return bool(spells.for_battle({sid: entry}))


def named(node: Node, sid: str) -> list[str]:
    return [node.link("spells", sid)] if _in_battle(node, sid) else []


def of_schools(values: Node) -> list[str]:
    """The ordinary spells of a school and a tier, either of which may be any."""
    school, tier = values.text(0), None if values.text(2) == "any" else values.whole(2)
    values.expect(1, "any")
    rows = spells.for_battle(values.work.rows(spells.FILES, skip=(spells.UNUSED,)))
    return [
        values.link("spells", sid)
        for sid, entry in rows.items()
        if entry.data.get("school_") != NO_SCHOOL and "normalMagicSid" not in entry.data
        if school in ("any", entry.data.get("school_")) and tier in (None, entry.data.get("rank"))
    ]


def _levels(values: Values) -> Data:
    school, tier = values.node.text(1), int(values.fixed(2))
    return lean(level=values.growing(3), learns=tier * (tier > USUAL_LEARNING and school != NO_SCHOOL))


def _power(values: Values) -> Data:
    return lean(power=values.growing(2))


def _cost(values: Values) -> Data:
    return lean(mana=values.growing(2), mana_share=values.fixed(3))


def _turns(values: Values) -> Data:
    node = values.node
    node.expect(2, 0)
    node.expect(6, True)
    return lean(any_order=node.flag(3), banned=node.flag(4), cooldown=node.whole(5))


def _lowest_tier(values: Values) -> Data:
    below = values.node.whole(1) - 1
    return {"max_tier": below, "banned": True} if below > 0 else {}


def _once(values: Values) -> Data:
    return lean(uses=int(values.node.flag(1)))


# By the name of the hero's stat: what its first value narrows it to, and what it changes.
STATS: dict[str, tuple[str, Callable[[Values], Data]]] = {
    "magicSchoolSet": ("school", _levels),
    "spellPowerSchoolSet": ("school", _power),
    "spellPowerSidSet": ("spell", _power),
    "magicCostSchoolSet": ("school", _cost),
    "magicCostSidSet": ("spell", _cost),
    "magicCounterSet": ("school", _turns),
    "minAllowedMagicRank": ("", _lowest_tier),
    "disableSameMagicCounterRefresh": ("", _once),
}


def spell_bonus(values: Values) -> Data:
    """Empty if it changes nothing in a battle."""
    field, read = STATS[values.node.text(0)]
    change = read(values)
    if not field:
        return change
    which = values.node.text(1)
    return {field: which} | change if change and (field == "school" or _in_battle(values.node, which)) else {}
