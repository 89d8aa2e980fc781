"""Attack patterns: the game's grids as steps from the target."""

from itertools import pairwise

from oldensim.content.game.reading import Data, Node

FILES = "attack_patterns/*"
Cell = tuple[int, int, float]


def cells(grid: Node) -> list[Cell]:
    """The last row of a grid is shifted right by half a hex, and those above it alternate."""
    width, height, factors = grid.whole("dimX"), grid.whole("dimY"), grid.numbers("damagePattern")
    if width < 1 or len(factors) != width * height:
        raise grid.refusal(f"should have {width} x {height} cells", "damagePattern")

    def axial(column: int, row: int) -> tuple[int, int]:
        return column - (row + height % 2) // 2, row

    right, down = axial(grid.whole("charX"), grid.whole("charY"))
    hit = [(axial(at % width, at // width), factor) for at, factor in enumerate(factors) if factor]
    return [(spot[0] - right, spot[1] - down, factor) for spot, factor in hit]


def pattern(node: Node) -> Data:
    turns = [cells(grid) for grid in node.children("rotations", "grid")]
    if len(turns) != 3:
        raise node.refusal("should be three", "rotations")
    for earlier, later in pairwise(turns):
        if {(-down, right + down, factor) for right, down, factor in earlier} != set(later):
            raise node.refusal("differ by more than a turn", "rotations")
    return {"cells": [list(cell) for cell in turns[1]]}


def area(node: Node, key: str | int) -> str | None:
    """None for the target's hex alone."""
    sid = node.text(key, "")
    if not sid:
        return None
    hit = node.work.table("patterns")[node.link("patterns", sid)].get("cells")
    return None if hit and [cell[:2] for cell in hit] == [[0, 0]] else sid


def disc(node: Node, radius: int) -> str:
    """For a mechanic that gives a radius in place of a pattern."""
    steps = range(-min(radius, 6), min(radius, 6) + 1)
    hit = [[right, down, 1] for down in steps for right in steps if abs(right + down) <= radius]
    return node.put("patterns", {"cells": hit}, f"radius_{radius}")
