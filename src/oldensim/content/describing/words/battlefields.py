"""Arenas, towns and guarded sites."""

from collections.abc import Iterable, Sequence

from oldensim.content.describing.book import Book
from oldensim.content.describing.words.areas import offsets
from oldensim.content.describing.words.lines import Line, terse
from oldensim.content.describing.words.phrases import counted, percent, said
from oldensim.content.describing.words.tags import faction
from oldensim.content.schema.battlefields import Arena, Difficulty, Garrison, Layout, Site, Town, Troop


def arena(row: Arena) -> list[Line]:
    lines = []
    for side, starts, zone in (("left", row.left, row.left_zone), ("right", row.right, row.right_zone)):
        parts = [Line(offsets(hexes), label=counted(count, "stack")) for count, hexes in enumerate(starts, 1)]
        parts += [] if zone is None else [Line(offsets(zone) or "none", label="tactics zone")]
        lines.append(Line("", tuple(parts), f"{side} army's hexes"))
    lines += _drawn("layout", row.layouts, (offsets(each.obstacles) or "no obstacles" for each in row.layouts))
    return lines + [Line(offsets(hexes), label=f"defences' slot {slot}") for slot, hexes in row.slots.items()]


def site(book: Book, row: Site) -> list[Line]:
    about = [
        f"fought in the arena {book.name('arenas', row.arena)}",
        "its guards grow with the difficulty and the week" if row.scales else "its guards are fixed",
    ]
    guards = (", ".join(_troop(book, troop) for troop in each.stacks) for each in row.variants)
    return terse("", about) + _drawn("guards", row.variants, guards)


def difficulty(row: Difficulty) -> list[Line]:
    growth = (row.growth, f"{percent(row.growth, '+')} for each week after the first")
    return terse("guards", [f"{percent(row.guards)} of the listed number", *said(growth)])


def town(book: Book, row: Town) -> list[Line]:
    lines = terse("", said((row.faction, faction(row.faction))))
    lines += [Line(_troop(book, row.militia), label="militia")] if row.militia else []
    for level, walls in enumerate(row.levels):
        upgrades = (Line(f"may have {book.name('defences', id)} ({id})") for id in walls.upgrades)
        lines.append(Line(f"the arena {book.name('arenas', walls.arena)}", tuple(upgrades), f"walls {level}"))
    return lines


def _troop(book: Book, troop: Troop) -> str:
    return f"{troop.count} {book.name('creatures', troop.creature)}"


def _drawn(label: str, choices: Sequence[Layout | Garrison], texts: Iterable[str]) -> list[Line]:
    total = sum(choice.weight for choice in choices)
    return [
        Line(f"{text} ({percent(round(choice.weight / total, 3))} of battles)", label=f"{label} {at}")
        for at, (choice, text) in enumerate(zip(choices, texts, strict=True), 1)
    ]
