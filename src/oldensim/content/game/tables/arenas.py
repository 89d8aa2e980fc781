"""The game's arenas: where the armies start, and what stands between them."""

from oldensim.content.game.reading import Data, Node

FILES = "arenas/arenas_logics_configs/*"
STANDARD = "battleArena_standart"
_SPAWNS = "arenas/spawns_configs/*"
_COLUMNS, _ROWS = 13, 11


def open_field(node: Node) -> Data:
    node.pass_over(*node.data)
    names = {"en": "Open field", "zh": "开阔战场"}
    return {"names": names, "left": _spawns(node, "spawnLeft"), "right": _spawns(node, "spawnRight")}


def _spawns(arena: Node, key: str) -> list[list[list[int]]]:
    """Where an army of one stack starts, of two, and so on."""
    node = arena.follow(arena.values(key).text(0), "spawns", _SPAWNS)
    node.expect("sizeZ", _ROWS)
    width = node.whole("sizeX")
    first = _COLUMNS - width if node.flag("right") else 0
    armies = []
    for size, army in enumerate(node.children("variants", "spawn"), 1):
        army.expect("units", size)
        slots = sorted((slot, at) for at, slot in enumerate(army.numbers("map")) if slot)
        armies.append([[first + at % width, at // width] for _, at in slots])
    return armies
