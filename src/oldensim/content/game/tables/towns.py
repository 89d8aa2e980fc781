"""Towns: the levels of their walls, and what each upgrade puts on the field."""

from oldensim.content.game.archive import Entry
from oldensim.content.game.reading import Data, Import, Node, Source, lean, listed
from oldensim.content.game.tables import arenas, bonuses
from oldensim.content.game.tables.additions import ADDITIONS

FILES = "objects_logic/cities/*"
_OVERRIDES = "obstaclesOverrides"
_RIGHT = 1
_UNLIMITED = 9999


def include(work: Import) -> None:
    work.include("towns", Source("city", work.rows(FILES), _town))
    grails = {
        grail["sid"]: Entry(grail, town.file)
        for town in work.rows(FILES).values()
        if isinstance(built := town.data.get("graals"), list)
        for grail in built
        if isinstance(grail, dict) and isinstance(grail.get("sid"), str)
    }
    work.include("bonuses", Source("building", grails, _grail))


def _grail(node: Node) -> Data:
    """Its owner's heroes have this wherever they fight."""
    names = node.work.archive.names(next(iter(node.texts("names")), ""))
    if granted := bonuses.passive(node.children("sideBonuses", "bonus"), node.draft.key):
        node.guess("siege.grails")
    return lean(names=names) | granted


def _town(node: Node) -> Data:
    faction = node.text("fraction")
    node.pass_over("graals")  # each is a row of the bonuses
    levels: list[Data] = [{"arena": _arena(node, 0)}]
    for walls in node.children("walls", "building"):
        for offer in walls.children("optionalEffectsPerLevel", "wall_level"):
            upgrades = [_upgrade(each) for each in offer.children("effects", "wall_upgrade")]
            levels.append({"arena": _arena(node, len(levels)), "upgrades": upgrades})
    names = node.work.archive.names(f"{faction}_name")
    return {"faction": faction, "aliases": [faction], "levels": levels} | lean(names=names, militia=_militia(node))


def _arena(node: Node, level: int) -> str:
    arena = arenas.used_for(node, battleType="ForCity", wallLevel=str(level))
    if arena is None:
        raise node.refusal(f"no arena is listed for walls of level {level}")
    return arena


def _militia(town: Node) -> Data:
    """A week's growth of the first dwelling."""
    for dwelling in town.matching("hires", "building", sid="Build_Tier_1"):
        for hire in dwelling.child("unitsHire", "hiring").children("units", "hire"):
            creature = next(iter(hire.texts("sids")), "")
            return {"creature": town.link("creatures", creature), "count": hire.whole("weeklyIncrement")}
    return {}


def _upgrade(node: Node) -> str:
    """The arenas say what it does, under the name of its effect."""
    bonuses = node.children("bonuses", "wall_bonus")
    if len(bonuses) != 1:
        raise node.refusal("should be one", "bonuses")
    bonuses[0].expect("type", "wallEffect")
    effect = bonuses[0].values("parameters").text(0)
    if effect not in node.work.table("defences"):
        node.work.translate("defences", effect, Source("defence", {effect: Entry({}, node.file)}, _defence))
    return effect


def _defence(node: Node) -> Data:
    key = node.draft.key
    added = next((dict(row) for ids, row in ADDITIONS.defences.items() if listed(key, [ids, f"{ids}_*"])), {})
    for rule in added.pop("guesses", ()):
        node.guess(rule)
    if passive := added.pop("passive", None):
        added["passives"] = [node.put("passives", passive, key)]
    node.guess("siege.works")
    node.guess("siege.shots")
    works: dict[str, str] = {}
    for sid, entry in node.work.rows(arenas.FILES, skip=arenas.UNUSED).items():
        arena = Node(node.draft, "arena", {_OVERRIDES: entry.data.get(_OVERRIDES)}, entry.file, sid)
        for override in arena.matching(_OVERRIDES, "override", condition=key):
            work = override.child("obstacle", "work")
            work.expect("type", "obstacle", "trap", "sentry")
            work.expect("side", _RIGHT)
            work.expect("stacks", _UNLIMITED)
            thing = _built(work)
            if works.setdefault(str(work.whole("id")), thing) != thing:
                raise work.refusal("differs from what another arena has in this slot", "sid")
    if not works and not added:
        raise node.refusal("no arena says what this upgrade does")
    return added | lean(works=works)


def _built(work: Node) -> str:
    """Walls of several shapes, and the factions' traps, share their names. The plainest id is the one meant."""
    key = work.link("objects", work.text("sid"))
    rows = work.work.table("objects")
    twins = [other for other, row in rows.items() if "names" in row and row["names"] == rows[key].get("names")]
    for other in sorted(twins, key=len)[1:]:
        rows[other]["variant"] = True
    return key
