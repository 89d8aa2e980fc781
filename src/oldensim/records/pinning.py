"""Pinning a scenario down: names become ids, whatever it leaves open is drawn, and every stack gets a hex.

The result is a scenario too. It is what a record keeps as its start.
"""

import re
from collections.abc import Iterator

from oldensim.content.names import find, spoken
from oldensim.content.packs import Key
from oldensim.content.schema.battlefields import Arena, Hexes
from oldensim.content.schema.definitions import Pack
from oldensim.engine import board
from oldensim.engine.dice import Dice
from oldensim.engine.state import MAX_COUNT, SIDES
from oldensim.errors import BadInput, located
from oldensim.records.drawing import by_weight, evenly
from oldensim.records.forms import MAX_ARMY, MAX_NAME, MAX_STACKS
from oldensim.records.guards import pin_guards
from oldensim.records.heroes import EVERY_HERO, Hero, hero_roots, levels_of, pin_hero
from oldensim.records.places import arena_of, cells_of, row_of, starting_hexes
from oldensim.records.scenario import Army, Placed, Scenario, Stack, StatedStatus
from oldensim.records.siege import Work, pin_siege, with_militia, works
from oldensim.speech import later, tr

PLAIN = "plain"  # the creature of a stack that names none
_USUAL_ARENA = "open"
_FROM_THE_MAP = [("terrain", "terrain", "terrains"), ("astrology", "week or month", "weeks")]
_OWN_STREAM = 0x5CE2A210  # these draws must not repeat the battle's
_OBJECT_ID = re.compile(r"(?:left|right)_(.+)_\d+_\d+")  # as the engine names them


def pin(scenario: Scenario, pack: Pack, seed: int) -> Scenario:
    dice = Dice(seed ^ _OWN_STREAM)
    scenario = pin_guards(_pin_map(scenario, pack), pack, dice)
    scenario = with_militia(pin_siege(scenario, pack, dice), pack)
    arena = arena_of(scenario.arena or _USUAL_ARENA, pack)
    if arena.slots and scenario.siege is None:
        raise BadInput(tr("the arena {arena!r} is a town's: give [siege] in place of `arena`", arena=arena.id))
    armies = {side: _army(getattr(scenario, side), side, pack, dice) for side in SIDES}
    _check_ids(armies, pack)
    taken = _stated_hexes(scenario, armies, works(scenario, pack))
    obstacles = scenario.obstacles
    if obstacles is None:
        obstacles = [spot for spot in _layout(arena, dice) if spot not in taken]
    free = board.without(board.everything(), cells_of([*taken, *obstacles]))
    for side, army in armies.items():
        armies[side], free = _deployed(army, getattr(arena, side), free)
    fixed = {"seed": seed, "arena": arena.id, "obstacles": obstacles, "actions": [], "seen": []}
    return scenario.model_copy(update=fixed | armies)


def left_to_chance(scenario: Scenario, pinned: Scenario, pack: Pack) -> dict[str, str]:
    """What pinning had to draw, by the key that would state it. Each is a text for `tr`."""
    drawn = {}
    if scenario.obstacles is None and len(pack.arenas[str(pinned.arena)].layouts) > 1:
        drawn["obstacles"] = later("the obstacles")
    stacks = scenario.left.stacks + scenario.right.stacks
    if any(stack.count[0] < stack.count[1] for stack in stacks):
        drawn["count"] = later("the number of creatures")
    if any(stack.split[0] < stack.split[1] for stack in stacks):
        drawn["split"] = later("the number of stacks")
    if pinned.right.variant and not scenario.right.variant and len(pack.sites[str(pinned.right.guards)].variants) > 1:
        drawn["right.stacks"] = later("the guards")
    if scenario.siege and pinned.siege and pinned.siege.fortification != len(scenario.siege.upgrades):
        drawn["siege.upgrades"] = later("the town's upgrades")
    return drawn


def _pin_map(scenario: Scenario, pack: Pack) -> Scenario:
    update = {}
    for key, kind, table in _FROM_THE_MAP:
        if name := getattr(scenario, key):
            with located(key):
                update[key] = row_of(kind, name, getattr(pack, table)).id
    return scenario.model_copy(update=update)


def _army(army: Army, side: str, pack: Pack, dice: Dice) -> Army:
    stacks: list[Stack] = []
    for number, stack in enumerate(army.stacks, 1):
        with located(f"{side}.stacks[{number}]"):
            stacks += _split(_stack(stack, pack), dice)
    if (size := sum(not stack.summoned for stack in stacks)) > MAX_ARMY:
        raise BadInput(
            tr("{side}: an army has at most {most} stacks, not {count}", side=side, most=MAX_ARMY, count=size)
        )
    if len(stacks) > MAX_STACKS:
        raise BadInput(
            tr(
                "{side}: a side has at most {most} stacks, those summoned included, not {count}",
                side=side,
                most=MAX_STACKS,
                count=len(stacks),
            )
        )
    named = [stack.model_copy(update={"id": stack.id or f"{side}_{n}"}) for n, stack in enumerate(stacks, 1)]
    update: dict[str, object] = {"stacks": named}
    if army.hero is not None:
        with located(f"{side}.hero"):
            update["hero"] = pin_hero(army.hero, pack)
    for key in ("traps", "objects"):
        with located(f"{side}.{key}"):
            update[key] = [_by_source(placed, "object", pack) for placed in getattr(army, key)]
    return army.model_copy(update=update)


def _stack(stack: Stack, pack: Pack) -> Stack:
    creature = find("creature", stack.creature or PLAIN, pack.creatures)
    if stack.count[1] + stack.lost > MAX_COUNT:
        raise BadInput(tr("a stack has at most {most} creatures, those lost included", most=MAX_COUNT))
    statuses = [_by_source(status, "status", pack) for status in stack.statuses]
    return stack.model_copy(update={"creature": creature, "statuses": statuses})


def _split(stack: Stack, dice: Dice) -> Iterator[Stack]:
    if stack.split[1] > 1 and (stack.at or stack.lost or stack.wounds):
        raise BadInput(tr("a stack with `split` cannot have `at`, `lost` or `wounds`"))
    count, parts = (low + dice.below(high - low + 1) for low, high in (stack.count, stack.split))
    for number, share in enumerate(evenly(count, min(parts, count)), 1):
        name = f"{stack.id}_{number}" if stack.id and stack.split[1] > 1 else stack.id
        yield stack.model_copy(update={"id": name, "count": (share, share), "split": (1, 1)})


def _by_source(stated: Placed | StatedStatus, kind: str, pack: Pack) -> Placed | StatedStatus:
    if stated.spell is not None:
        (spell,) = levels_of("spell", {stated.spell: stated.level}, pack.spells)
        return stated.model_copy(update={"spell": spell})
    rows = pack.objects if kind == "object" else pack.statuses
    return stated.model_copy(update={kind: find(kind, getattr(stated, kind), rows)})


def _check_ids(armies: dict[str, Army], pack: Pack) -> None:
    seen = dict.fromkeys(SIDES, tr("a hero"))
    for id in (str(stack.id) for army in armies.values() for stack in army.stacks):
        if id in seen:
            raise BadInput(tr("the id {id!r} is taken by {holder}", id=id, holder=seen[id]))
        if (like := _OBJECT_ID.fullmatch(id)) and like[1] in pack.objects:
            raise BadInput(tr("the id {id!r} is kept for an object on that hex", id=id))
        if len(id) > MAX_NAME:
            raise BadInput(
                tr(
                    "the id {id!r} has more than {most} characters, with the number that `split` adds",
                    id=id,
                    most=MAX_NAME,
                )
            )
        seen[id] = tr("another stack")


def _stated_hexes(scenario: Scenario, armies: dict[str, Army], built: list[Work]) -> dict[tuple[int, int], str]:
    taken = dict.fromkeys(scenario.obstacles or [], tr("an obstacle"))
    standing = [work for work in built if work.row.trap is None and work.hp != 0]
    taken |= {
        spot: tr("the town's {name}", name=spoken(work.row, work.row.id)) for work in standing for spot in work.covers
    }
    for army in armies.values():
        placed = [(stack.at, str(stack.id)) for stack in army.stacks if stack.at is not None]
        placed += [(thing.at, str(thing.object or thing.spell)) for thing in army.objects]
        for spot, name in placed:
            if spot in taken:
                raise BadInput(tr("{name}: {hex} is taken by {holder}", name=name, hex=list(spot), holder=taken[spot]))
            taken[spot] = name
    traps = [trap.at for army in armies.values() for trap in army.traps] + [work.at for work in built if work.row.trap]
    return taken | dict.fromkeys(traps, tr("a trap"))


def _layout(arena: Arena, dice: Dice) -> Hexes:
    if not arena.layouts:
        return ()
    return arena.layouts[by_weight([layout.weight for layout in arena.layouts], dice)].obstacles


def _deployed(army: Army, spawns: tuple[Hexes, ...], free: board.Cells) -> tuple[Army, board.Cells]:
    """A stack whose own hex is taken starts on the nearest free one."""
    stacks = []
    for stack, spot in zip(army.stacks, starting_hexes(spawns, len(army.stacks)), strict=True):
        if stack.at is None:
            cell = board.nearest(free, board.cell_at(*spot))
            if cell == board.NOWHERE:
                raise BadInput(tr("{stack}: no hex is free for it", stack=stack.id))
            free = board.without(free, board.only(cell))
            stack = stack.model_copy(update={"at": board.HEXES[cell]})
        stacks.append(stack)
    return army.model_copy(update={"stacks": stacks}), free


def roots(start: Scenario, pack: Pack) -> Iterator[Key]:
    """The rows that a pinned scenario names."""
    yield "passives", EVERY_HERO
    named = {"arenas": start.arena, "sites": start.right.guards, "difficulties": start.difficulty}
    named |= {table: getattr(start, key) for key, _, table in _FROM_THE_MAP}
    yield from ((table, key) for table, key in named.items() if key)
    if start.siege:
        yield "towns", str(start.siege.faction)
        yield from (("defences", key) for key in start.siege.upgrades)
    for army in (start.left, start.right):
        yield from hero_roots(army.hero or Hero(), pack)
        for placed in army.traps + army.objects:
            yield ("spells", placed.spell) if placed.spell else ("objects", str(placed.object))
        for stack in army.stacks:
            yield "creatures", str(stack.creature)
            for stated in stack.statuses:
                yield ("spells", stated.spell) if stated.spell else ("statuses", str(stated.status))
