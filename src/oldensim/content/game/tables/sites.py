"""Guarded map objects, and the difficulties that scale their guards."""

from oldensim.content.game.archive import Entry
from oldensim.content.game.reading import Data, Import, Node, Source, lean
from oldensim.content.game.tables import arenas, creatures

_FILES = ("objects_logic/event_banks/*", "objects_logic/hires/*", "objects_logic/outposts/*")
_UNUSED = ("*/campaign_objects/*", "*/testing_grounds.json")  # the latter's guards are not in the game
_DIFFICULTIES = "difficulties_lobby.json"


def include(work: Import) -> None:
    rows = {key: entry for key, entry in sorted(work.rows(*_FILES, skip=_UNUSED).items()) if _guarded(entry)}
    # The Black Tower's dragon is among the units that nothing else uses.
    work.offer("creatures", Source("unit", work.rows(creatures.UNUSED), creatures.creature, "{id}_name"))
    work.include("sites", Source("site", rows, _site, "{id}_name"))
    work.include("difficulties", Source("difficulty", arenas.by_key(work, _DIFFICULTIES, "name", "guard"), _difficulty))


def _guarded(entry: Entry) -> bool:
    variants = entry.data.get("variants")
    holders = variants if isinstance(variants, list) else [entry.data]
    return any(isinstance(each, dict) and each.get("guardUnits") for each in holders)


def _site(node: Node) -> Data:
    arena = arenas.used_for(node, battleType="ForInteractObject", battleObject=node.draft.key)
    if arena is None:
        node.guess("guards.arena")
    if scales := node.flag("applyDifficultyModifier"):
        node.guess("guards.scaling")
    if node.has("variants"):
        weighed = [(each.whole("rollChance"), _stacks(each)) for each in node.children("variants", "site_variant")]
    else:
        weighed = [(1, _stacks(node))]
    variants = [{"weight": weight, "stacks": stacks} for weight, stacks in weighed if weight and stacks]
    return {"arena": arena or arenas.usual(node), "variants": variants} | lean(scales=scales)


def _stacks(node: Node) -> list[Data]:
    return [
        {"creature": node.link("creatures", guard.text("sid")), "count": guard.whole("amount")}
        for guard in node.children("guardUnits", "guard")
    ]


def _difficulty(node: Node) -> Data:
    names = {"en": node.text("name").capitalize()}  # the game's texts have none
    return {"names": names, "guards": node.number("power")} | lean(growth=node.number("weeklyIncrementBonus", 0))
