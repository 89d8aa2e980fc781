"""The game's arenas and terrains: where the armies start, and what stands between them."""

from oldensim.content.game.archive import Entry
from oldensim.content.game.reading import Data, Import, Node, Source, lean
from oldensim.content.game.tables.additions import ADDITIONS

FILES, UNUSED = "arenas/arenas_logics_configs/*", ("*/test_arenas_configs/*",)
_INDEX = "arenas/arenas_info.json"
_SPAWNS, _ZONES, _PRESETS = (
    "arenas/spawns_configs/*",
    "arenas/tactics_placements/*",
    "arenas/arenas_obstructions_sets/*",
)
_BIOMES = "biomes_info.json"
_OPEN, _STANDARD = "open", "standard"
_OF_OBJECT = "battleArena_interactObject_"
_COLUMNS, _ROWS = 13, 11
_FLOOR, _VOID = 1, 2
_DEPTHS = [2, 2, 2, 2, 3, 4, 5, 6, 7]  # as the engine has them, in columns, by a hero's tacticsPlacementSize
# By index in the game's grids.
_HEXES = {row * _COLUMNS + column: [column, row] for row in range(_ROWS) for column in range(_COLUMNS - 1 + row % 2)}


def include(work: Import) -> None:
    rows = {_readable(key): entry for key, entry in work.rows(FILES, skip=UNUSED).items()}
    if _STANDARD in rows:
        work.include("arenas", Source("arena", {_OPEN: rows[_STANDARD]}, _bare))
    work.include("arenas", Source("arena", rows, _arena, "{id}_name"))
    work.include("terrains", Source("biome", by_key(work, _BIOMES, "key", "fractionsByBiome", "data"), _terrain))


def by_key(work: Import, file: str, key: str, *path: str) -> dict[str, Entry]:
    """A list in a file of one object, as a table."""
    entry = work.archive.single(file)
    rows: object = entry.data
    for step in path:
        rows = rows.get(step) if isinstance(rows, dict) else None
    named = (row for row in rows if isinstance(row, dict)) if isinstance(rows, list) else ()
    return {row[key]: Entry(row, entry.file) for row in named if isinstance(row.get(key), str)}


def _readable(sid: str) -> str:
    return next((key for key, row in ADDITIONS.arenas.items() if row.get("sid") == sid), sid.removeprefix(_OF_OBJECT))


def used_for(node: Node, **battle: str) -> str | None:
    """The arena that the game's index gives such a battle. It lists one for each terrain, and they are the same."""
    index = node.work.archive.single(_INDEX)
    rows = Node(node.draft, "arena_index", index.data, index.file, "index")
    for row in rows.matching("arenas", "arena_use", **battle):
        row.pass_over("battleObject")  # empty for a town
        return node.link("arenas", _readable(row.text("arenaLogicSid")))
    return None


def usual(node: Node) -> str:
    return node.link("arenas", _STANDARD)


def _arena(node: Node) -> Data:
    row = _bare(node)
    layouts = [layout | {"obstacles": _voids(node) + layout["obstacles"]} for layout in _presets(node)]
    return row | lean(layouts=layouts)


def _bare(node: Node) -> Data:
    node.expect("sizeX", _COLUMNS)
    node.expect("sizeZ", _ROWS)
    node.expect("obstacles", [])
    node.pass_over("obstaclesOverrides")  # each is read with the upgrade that it waits for
    slots: dict[str, list[list[int]]] = {}
    for value, spot in _grid(node, "map"):
        if value not in (_FLOOR, _VOID):
            slots.setdefault(str(value), []).append(spot)
    voids = _voids(node)
    words = {key: value for key, value in ADDITIONS.arenas.get(node.draft.key, {}).items() if key != "sid"}
    armies = {"left": _spawns(node, "spawnLeft"), "right": _spawns(node, "spawnRight")}
    return words | armies | _zones(node) | lean(slots=slots, layouts=voids and [{"obstacles": voids}])


def _grid(node: Node, key: str) -> list[tuple[float, list[int]]]:
    values = node.numbers(key)
    if len(values) != _COLUMNS * _ROWS:
        raise node.refusal(f"should have {_COLUMNS} x {_ROWS} cells", key)
    return [(values[at], spot) for at, spot in _HEXES.items()]


def _voids(node: Node) -> list[list[int]]:
    return [spot for value, spot in _grid(node, "map") if value == _VOID]


def _spawns(arena: Node, key: str) -> list[list[list[int]]]:
    node = arena.follow(arena.values(key).text(0), "spawns", _SPAWNS)
    node.expect("sizeZ", _ROWS)
    width = node.whole("sizeX")
    if not 0 < width <= _COLUMNS:
        raise node.refusal(f"should be 1 to {_COLUMNS}", "sizeX")
    first = _COLUMNS - width if node.flag("right") else 0
    armies = []
    for size, army in enumerate(node.children("variants", "spawn"), 1):
        army.expect("units", size)
        slots = sorted((slot, at) for at, slot in enumerate(army.numbers("map")) if slot)
        armies.append([[first + at % width, at // width] for _, at in slots])
    return armies


def _zones(arena: Node) -> Data:
    """Nothing for a side whose zone is the columns at its edge."""
    node = arena.follow(arena.text("tacticsPlacementSid"), "placement", _ZONES)
    sizes, blocked = node.children("variants", "zone"), arena.flag("blockTacticsPhase")
    zones: Data = {}
    for side in ("left", "right"):
        masks = [[spot for value, spot in _grid(size, side) if value] for size in sizes]
        if blocked:
            zones[f"{side}_zone"] = []
        elif masks and all(mask == masks[0] for mask in masks):
            zones[f"{side}_zone"] = masks[0]
        elif masks != [_edge(side, depth) for depth in _DEPTHS]:
            raise node.refusal(f"are neither one zone nor {_DEPTHS} columns at the {side} edge", "variants")
    return zones


def _edge(side: str, depth: int) -> list[list[int]]:
    if side == "left":
        return [[column, row] for column, row in _HEXES.values() if column < depth]
    return [[column, row] for column, row in _HEXES.values() if column >= _COLUMNS - 1 + row % 2 - depth]


def _presets(arena: Node) -> list[Data]:
    layouts = []
    for key, entry in sorted(arena.work.rows(_PRESETS).items()):
        if entry.data.get("arenaId") == arena.data["id"]:
            node = arena.follow(key, "preset", _PRESETS)
            node.pass_over("arenaId")
            node.expect("list", [])
            blocked = node.numbers("subdivisionIds")
            if not set(blocked) <= _HEXES.keys():
                raise node.refusal("has a cell off the board", "subdivisionIds")
            if weight := node.whole("weight"):
                layouts.append({"weight": weight, "obstacles": [_HEXES[int(at)] for at in blocked]})
    return layouts


def _terrain(node: Node) -> Data:
    """The game's texts name no terrain, so each also goes by the name of its faction."""
    faction = node.text("val")
    aliases = list(dict.fromkeys(node.work.archive.names(f"{faction}_name").values()))
    return {"names": {"en": node.text("key")}, "faction": faction} | lean(aliases=aliases)
