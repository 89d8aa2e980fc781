"""Arenas, towns and guarded sites."""

from collections.abc import Iterable, Sequence

from oldensim.content.describing.book import Book
from oldensim.content.describing.words.areas import offsets
from oldensim.content.describing.words.lines import Line, terse
from oldensim.content.describing.words.phrases import (
    counted,
    noted,
    percent,
    quoted,
    said,
)
from oldensim.content.describing.words.tags import faction
from oldensim.content.schema.battlefields import Arena, Difficulty, Garrison, Layout, Site, Town, Troop
from oldensim.speech import later, tr
from oldensim.speech.joining import series


def arena(row: Arena) -> list[Line]:
    lines = []
    sides = ((tr("left army's hexes"), row.left, row.left_zone), (tr("right army's hexes"), row.right, row.right_zone))
    for label, starts, zone in sides:
        parts = [
            Line(offsets(hexes), label=counted(count, later("unit::stack"))) for count, hexes in enumerate(starts, 1)
        ]
        parts += [] if zone is None else [Line(offsets(zone) or tr("zone::none"), label=tr("label::tactics zone"))]
        lines.append(Line("", tuple(parts), label))
    layouts = (offsets(each.obstacles) or tr("layout::no obstacles") for each in row.layouts)
    lines += _drawn(later("label::layout {number}"), row.layouts, layouts)
    return lines + [
        Line(offsets(hexes), label=tr("defences' slot {slot}", slot=slot)) for slot, hexes in row.slots.items()
    ]


def site(book: Book, row: Site) -> list[Line]:
    about = [
        tr("fought in the arena {arena}", arena=quoted(book.name("arenas", row.arena))),
        tr("its guards grow with the difficulty and the week" if row.scales else "its guards are fixed"),
    ]
    guards = (series(_troop(book, troop) for troop in each.stacks) for each in row.variants)
    return terse("", about) + _drawn(later("label::guards {number}"), row.variants, guards)


def difficulty(row: Difficulty) -> list[Line]:
    size = tr("{share} of the listed number", share=percent(row.guards))
    growth = (row.growth, tr("{share} for each week after the first", share=percent(row.growth, "+")))
    return terse(tr("label::guards"), [size, *said(growth)])


def town(book: Book, row: Town) -> list[Line]:
    lines = terse("", said((row.faction, faction(row.faction))))
    lines += [Line(_troop(book, row.militia), label=tr("label::militia"))] if row.militia else []
    for level, walls in enumerate(row.levels):
        upgrades = (
            Line(tr("may have {defence}", defence=noted(book.name("defences", id), id))) for id in walls.upgrades
        )
        where = tr("walls::the arena {arena}", arena=quoted(book.name("arenas", walls.arena)))
        lines.append(Line(where, tuple(upgrades), tr("label::walls {level}", level=level)))
    return lines


def _troop(book: Book, troop: Troop) -> str:
    return tr("troop::{count} {name}", count=troop.count, name=book.name("creatures", troop.creature))


def _drawn(label: str, choices: Sequence[Layout | Garrison], texts: Iterable[str]) -> list[Line]:
    total = sum(choice.weight for choice in choices)
    shares = (tr("drawn::{share} of battles", share=percent(round(choice.weight / total, 3))) for choice in choices)
    return [
        Line(noted(text, share), label=tr(label, number=at))
        for at, (share, text) in enumerate(zip(shares, texts, strict=True), 1)
    ]
