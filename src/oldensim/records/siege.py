"""A besieged town: which upgrades it has, and the works that they put on the field."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from oldensim.content.names import find, spoken, titles
from oldensim.content.schema.battlefields import Defence, Town
from oldensim.content.schema.definitions import FieldObject, Pack
from oldensim.engine import board, events, field
from oldensim.engine.dice import Dice
from oldensim.engine.state import FOREVER, RIGHT, State
from oldensim.errors import BadInput, located
from oldensim.records.places import arena_of, cells_of, row_of
from oldensim.records.scenario import Army, Scenario, Siege, Stack
from oldensim.speech import tr
from oldensim.speech.joining import listed, series

_MILITIA = "militia"  # the id of the stack that joins
_MILITIA_ID = re.compile(rf"{_MILITIA}(_\d)?")  # `split` adds a number
_USUAL_BUILDINGS = 10
Spot = tuple[int, int]


class Work(NamedTuple):
    row: FieldObject
    at: Spot
    covers: list[Spot]
    hp: int | None  # as stated; none is whole


def pin_siege(scenario: Scenario, pack: Pack, dice: Dice) -> Scenario:
    siege = scenario.siege
    if siege is None:
        return scenario
    with located("siege"):
        town = row_of("town", siege.faction or _own_town(scenario.right, pack), pack.towns)
        upgrades = _upgrades(siege, town, pack, dice)
        arena = arena_of(town.levels[len(upgrades)].arena, pack)
        if scenario.arena and find("arena", scenario.arena, pack.arenas) != arena.id:
            raise BadInput(
                tr(
                    "fortification {level} is fought on the arena {arena!r}, so leave out `arena`",
                    level=len(upgrades),
                    arena=arena.id,
                )
            )
    buildings = _USUAL_BUILDINGS if siege.buildings is None else siege.buildings
    update = {"faction": town.id, "fortification": len(upgrades), "upgrades": upgrades, "buildings": buildings}
    return scenario.model_copy(update={"siege": siege.model_copy(update=update), "arena": arena.id})


def _own_town(army: Army, pack: Pack) -> str:
    """That of the first defender who has one."""
    towns = {town.faction: key for key, town in pack.towns.items()}
    named = (find("creature", stack.creature, pack.creatures) for stack in army.stacks if stack.creature)
    town = next(filter(None, (towns.get(pack.creatures[key].faction) for key in named)), "")
    if pack.towns and not town:
        known = series(spoken(title, key) for key, title in titles(pack.towns).items())
        raise BadInput(tr("no defender belongs to a town, so give its `faction`: one of {known}", known=known))
    return town


def _upgrades(siege: Siege, town: Town, pack: Pack, dice: Dice) -> list[str]:
    """One for each level, drawn where none is named."""
    levels = {key: level for level, walls in enumerate(town.levels) for key in walls.upgrades}
    known = titles(pack.defences)
    offered = {key: known[key] for key in levels if key in known}
    chosen: dict[int, str] = {}
    for name in siege.upgrades:
        key = find("upgrade", name, offered)
        if key in chosen.values():
            raise BadInput(tr("{name} is listed twice", name=spoken(offered[key], key)))
        if levels[key] in chosen:
            both = listed(spoken(offered[each], each) for each in (chosen[levels[key]], key))
            raise BadInput(
                tr(
                    "a town has one upgrade of each level, and {both} are both of level {level}",
                    both=both,
                    level=levels[key],
                )
            )
        if siege.fortification is not None and levels[key] > siege.fortification:
            raise BadInput(tr("{name} needs fortification {level}", name=spoken(offered[key], key), level=levels[key]))
        chosen[levels[key]] = key
    top = max([1, *chosen]) if siege.fortification is None else siege.fortification
    if top >= len(town.levels):
        raise BadInput(tr("fortification runs from 0 to {most}, not to {level}", most=len(town.levels) - 1, level=top))
    for level, walls in enumerate(town.levels[1 : top + 1], 1):
        if level not in chosen:
            if not walls.upgrades:
                raise BadInput(tr("towns.{town} offers no upgrade at level {level}", town=town.id, level=level))
            chosen[level] = find("upgrade", walls.upgrades[dice.below(len(walls.upgrades))], pack.defences)
    return [chosen[level] for level in range(1, top + 1)]


def defences(start: Scenario, pack: Pack) -> list[Defence]:
    return [pack.defences[key] for key in start.siege.upgrades] if start.siege else []


def works(start: Scenario, pack: Pack) -> list[Work]:
    """Everything that the town has built, fallen or not."""
    if start.siege is None:
        return []
    slots = pack.arenas[str(start.arena)].slots
    built = {slot: pack.objects[key] for defence in defences(start, pack) for slot, key in defence.works.items()}
    placed = sorted(
        ((spot, row) for slot, row in built.items() for spot in slots.get(slot, ())), key=lambda p: p[0][::-1]
    )
    stated: dict[Spot, int] = {}
    for damaged in start.siege.damaged:
        if stated.setdefault(damaged.at, damaged.hp) != damaged.hp:
            raise BadInput(tr("siege.damaged: {hex} is listed twice", hex=list(damaged.at)))
    made = []
    for spot, row in placed:
        covers = list(_covered(row, spot))
        hps = [stated.pop(each) for each in covers if each in stated and row.trap is None]
        made.append(Work(row, spot, covers, min(hps, default=None)))
    if stated:
        raise BadInput(
            tr("siege.damaged: the town has no wall, gate, tower or stockade at {hex}", hex=list(next(iter(stated))))
        )
    return made


def _covered(row: FieldObject, spot: Spot) -> Iterator[Spot]:
    cells = (board.shifted(board.cell_at(*spot), 0, right, down) for right, down in row.covers)
    return ((board.HEXES[cell][0], board.HEXES[cell][1]) for cell in cells if cell != board.NOWHERE)


def with_militia(start: Scenario, pack: Pack) -> Scenario:
    """A stated stack of that id is the militia."""
    slot = next((defence.militia for defence in defences(start, pack) if defence.militia), "")
    if not slot or start.siege is None or any(_MILITIA_ID.fullmatch(stack.id or "") for stack in start.right.stacks):
        return start
    troop = pack.towns[str(start.siege.faction)].militia
    if troop is None:
        raise BadInput(
            tr(
                "siege: towns.{faction} has no militia; give the right army a stack of that id",
                faction=start.siege.faction,
            )
        )
    armies = (start.left, start.right)
    taken = [stack.at for army in armies for stack in army.stacks]
    taken += [*(start.obstacles or []), *(thing.at for army in armies for thing in army.objects)]
    free = (spot for spot in pack.arenas[str(start.arena)].slots.get(slot, ()) if spot not in taken)
    joining = Stack.of(troop.creature, troop.count, id=_MILITIA, at=next(free, None), summoned=True)
    return start.model_copy(update={"right": start.right.model_copy(update={"stacks": [*start.right.stacks, joining]})})


def fortify(state: State, start: Scenario) -> None:
    if start.siege is None:
        return
    built, power = works(start, state.setting.pack), start.siege.buildings or 0
    state.setting.town = _behind([spot for work in built if work.row.kind == "structure" for spot in work.covers])
    for work in built:
        if work.hp == 0:
            continue
        name = tr("object::{name} at {hex}", name=spoken(work.row, work.row.id), hex=list(work.at))
        thing = field.place_object(state, work.row, state.hero(RIGHT), board.cell_at(*work.at), FOREVER, power)
        if thing is None:
            raise BadInput(tr("siege: there is no room for the {name}", name=name))
        if work.hp is not None:
            if work.hp > thing.hp():
                raise BadInput(tr("siege.damaged: the {name} has at most {hp} HP", name=name, hp=thing.hp()))
            thing.wound = thing.hp() - work.hp
            events.health(state, thing)


def _behind(walls: list[Spot]) -> board.Cells:
    """In each row, the hexes to the right of its first structure."""
    first = {row: column for column, row in sorted(walls, reverse=True)}
    spots = board.hexes(board.everything())
    return cells_of([(column, row) for column, row in spots if column > first.get(row, column)])
