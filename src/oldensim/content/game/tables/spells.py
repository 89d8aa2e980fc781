"""The game's battle spells."""

from oldensim.content.game.archive import Entry
from oldensim.content.game.reading import Data, Node, lean, listed
from oldensim.content.game.tables.additions import ADDITIONS
from oldensim.content.game.tables.dealers import dealer
from oldensim.content.game.tables.plans import Plan

FILES = "magics/*"
UNUSED = "magics/test*"
_NO_COOLDOWN = -99


def for_battle(rows: dict[str, Entry]) -> dict[str, Entry]:
    return {key: entry for key, entry in rows.items() if "battleMagic" in entry.data}


def spell(node: Node) -> Data:
    magic = node.child("battleMagic", "battle_magic")
    dealers = [_with_additions(node, dealer(each, Plan())) for each in magic.children("magicDealers", "dealer")]
    chosen, costs = magic.numbers("dealersPerLevels"), node.numbers("manaCost")
    if len(costs) < len(chosen) or not all(at in range(len(dealers)) for at in chosen):
        raise magic.refusal("names a dealer or a cost that is not there", "dealersPerLevels")
    row = {"school": node.text("school_"), "tier": node.whole("rank")}
    if magic.has("cd"):  # a change to the tier's own
        magic.expect("cd", _NO_COOLDOWN)
        row["cooldown"] = 0
    node.expect("usedOnMap", False)
    if node.flag("isSpecialMagic"):
        normal = node.work.table("spells")[node.link("spells", node.text("normalMagicSid"))]
        row |= lean(variant=normal.get("names") == node.names("name"))
    return row | {"levels": [dealers[int(at)] | lean(mana=mana) for at, mana in zip(chosen, costs, strict=False)]}


def _with_additions(node: Node, level: Data) -> Data:
    if listed(node.draft.key, ADDITIONS.exact_damage):
        node.guess("content.exact_damage")
        effects = [effect | lean(exact=effect["do"] == "damage") for effect in level.get("effects", ())]
        return level | {"effects": effects, "luck": "never"}
    return level | lean(luck="each" if listed(node.draft.key, ADDITIONS.luck_each) else "")
