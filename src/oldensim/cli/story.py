"""A battle as text: the board at the start, the log, and the board at the end."""

from collections.abc import Iterator
from typing import Any

from rich.cells import cell_len

from oldensim.cli.output import styled
from oldensim.engine import board
from oldensim.engine.state import Event
from oldensim.records.scene import Spot
from oldensim.records.telling import Narrator
from oldensim.records.tokens import MARKS, costs_last
from oldensim.speech import later, tr
from oldensim.speech.joining import series
from oldensim.speech.plain import printable

_COLOURS = {"left": "cyan", "right": "red"}
_MEANINGS = {"obstacle": later("mark::obstacle"), "wall": later("mark::wall"), "gate": later("mark::gate")}
_MEANINGS |= {"door": later("mark::door"), "tower": later("mark::tower"), "object": later("mark::object")}
_MEANINGS |= {"trap": later("mark::trap"), "corpse": later("mark::corpse")}
_STRUCTURES = ("wall", "gate", "door", "tower")
_HEX = 4  # characters wide


def story(head: dict[str, Any], opening: list[Event], rest: list[Event], language: str = "en") -> list[str]:
    """`head` has a record's `definitions` and `start`."""
    narrator = Narrator(head, language)
    # The first board shows the armies as deployed, before anything can have happened to them.
    deployed = next((at for at, event in enumerate(opening) if event["type"] == "round"), len(opening))
    preamble = list(_log(narrator, opening[:deployed]))
    place = narrator.circumstances()
    first = [*([styled(place, bold=True)] if place else []), *picture(narrator)]
    log = list(_log(narrator, opening[deployed:] + rest))
    return [*first, *([""] if preamble else []), *preamble, *log, *(picture(narrator) if rest else [])]


def _log(narrator: Narrator, events: list[Event]) -> Iterator[str]:
    for event in costs_last(events):
        sentence, kind = narrator.tell(event), event["type"]
        if sentence is None:
            continue
        if kind in ("round", "end"):
            yield ""
            yield styled(sentence, bold=True)
        elif kind in ("focus", "mana"):
            yield styled(f"      {sentence}", dim=True)
        else:
            yield styled(f"  {sentence}", _COLOURS[event["side"]] if kind == "damage" else None)


def picture(narrator: Narrator) -> list[str]:
    scene = narrator.scene
    marks: dict[Spot, tuple[str, str | None]] = dict.fromkeys(scene.obstacles, (MARKS["obstacle"], None))
    marks |= {stack.at: (MARKS["corpse"], _COLOURS[stack.side]) for stack in scene.stacks.values() if stack.corpse}
    for thing in scene.objects.values():
        marks |= dict.fromkeys(thing.covers, (MARKS[narrator.sort_of(thing)], _COLOURS[thing.side]))
    marks |= {stack.at: (stack.token, _COLOURS[stack.side]) for stack in scene.stacks.values() if stack.count}

    lines = ["", styled("    " + "".join(f"{column:^{_HEX}}" for column in range(13)).rstrip(), dim=True)]
    for row in range(board.ROWS):
        line = styled(f"{row:>3} ", dim=True) + " " * (_HEX // 2 * (1 - row % 2))
        for column in range(12 + row % 2):
            mark, colour = marks.get((column, row), (".", None))
            line += styled(f"{mark:^{_HEX}}", colour, bold=colour is not None)
        lines.append(line)
    shown = {mark for mark, _ in marks.values()}
    if legend := [f"{mark} {tr(_MEANINGS[sort])}" for sort, mark in MARKS.items() if mark in shown]:
        lines.append(styled("     " + "   ".join(legend), dim=True))
    return [*lines, "", *_roster(narrator), *_structures(narrator)]


def _roster(narrator: Narrator) -> Iterator[str]:
    stacks = sorted(narrator.scene.stacks.values(), key=lambda stack: stack.side)
    names = [narrator.name(stack) for stack in stacks]
    names = [name if name == stack.id else f"{name} ({stack.id})" for name, stack in zip(names, stacks, strict=True)]
    names = [printable(name) for name in names]
    counts = [
        str(stack.count)
        if stack.count == stack.start
        else tr("{count} of {start}", count=stack.count, start=stack.start)
        for stack in stacks
    ]
    width = max(map(cell_len, names), default=0)
    count_width = max([12, *map(len, counts)])
    hp_width = max([5, *(len(str(stack.hp)) for stack in stacks)])
    for name, count, stack in zip(names, counts, stacks, strict=True):
        where = tr("  {hp} HP  at {hex}", hp=f"{stack.hp:>{hp_width}}", hex=list(stack.at)) if stack.count else ""
        line = f"  {stack.token:<3} {name}{' ' * (width - cell_len(name))}  {count:>{count_width}}{where}"
        yield styled(line, _COLOURS[stack.side], dim=not stack.count)


def _structures(narrator: Narrator) -> Iterator[str]:
    """Those that are alike share a line."""
    alike: dict[tuple[str, str, str, int], list[str]] = {}
    for thing in narrator.scene.objects.values():
        if (sort := narrator.sort_of(thing)) in _STRUCTURES:
            alike.setdefault((thing.side, sort, narrator.name(thing), thing.hp or 0), []).append(str(list(thing.at)))
    for (side, sort, name, hp), spots in sorted(alike.items()):
        said = tr("{name}, {hp} HP, at {hexes}", name=name, hp=hp, hexes=series(spots))
        yield styled(f"  {MARKS[sort]:<3} {said}", _COLOURS[side])
