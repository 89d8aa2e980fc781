"""A state as plain data."""

from typing import Any

from mypy_extensions import i64

from oldensim.content.schema.selection import STACK
from oldensim.content.schema.stats import DEALT, FLAGS, LEVEL, ONE, SHARES, STATS, TAKEN, UNLIMITED
from oldensim.engine import board, damage, events, pools, turns
from oldensim.engine.kits import ATTRIBUTES
from oldensim.engine.sheet import Sheet
from oldensim.engine.state import ACTING, DONE, LEFT, NOBODY, READY, RIGHT, SIDES, WAITING, Piece, State

_PHASES = {READY: "ready", WAITING: "waiting", ACTING: "acting", DONE: "done"}


def report(state: State) -> dict[str, Any]:
    sides = {SIDES[side]: state.side(side) for side in (LEFT, RIGHT)}
    return {
        "rules": state.setting.rules.name,
        "outcome": state.outcome,
        "round": state.round,
        "to_act": to_act(state),
        "active": active(state),
        "queue": turns.queue(state),
        "focus": {name: side.focus for name, side in sides.items()},
        "mana": {name: side.mana for name, side in sides.items()},
        "heroes": {SIDES[side]: _hero(state, state.hero(side)) for side in (LEFT, RIGHT) if state.side(side).has_hero},
        "stacks": {piece.id: _stack(piece) for piece in state.pieces if piece.kind == STACK},
        "objects": {thing.id: events.describe(thing) for thing in state.objects},
        "obstacles": [list(spot) for spot in board.hexes(state.setting.obstacles)],
    }


def to_act(state: State) -> str | None:
    return SIDES[state.to_act] if state.outcome is None else None


def active(state: State) -> str | None:
    return None if state.active == NOBODY else state.pieces[state.active].id


def _hero(state: State, hero: Piece) -> dict[str, Any]:
    attributes: dict[str, Any] = {name: hero.stat(STATS[name]) for name in ATTRIBUTES}
    costs = {slot.id: pools.mana_cost(state, hero, slot) for slot in hero.kit.slots if slot.tier > 0}
    return attributes | {"spells": costs} | _carried(hero)


def _stack(stack: Piece) -> dict[str, Any]:
    position = {"origin": stack.origin, "start": stack.start, "temporary": stack.temporary, "corpse": stack.corpse}
    if stack.count == 0:
        return events.describe(stack) | position | {"statuses": _carried(stack)["statuses"]}
    turn = {
        "phase": _PHASES[stack.phase],
        "waited": stack.waited,
        "counters": _budget(stack.counters),
        "overwatch": _budget(stack.overwatch),
        "chances": {"luck": round(damage.luck_chance(stack), 6), "morale": round(turns.morale_chance(stack), 6)},
    }
    return events.describe(stack) | position | turn | _sheet(stack.sheet) | _carried(stack)


def _budget(left: i64) -> int | str:
    return "unlimited" if left >= UNLIMITED else int(left)


def _carried(piece: Piece) -> dict[str, Any]:
    return {
        "statuses": [
            {
                "status": held.status.id,
                "until": events.last_round(held.until),
                "layers": held.layers,
                "stored": held.stored,
            }
            for held in piece.statuses
            if held.status.id != ""
        ],
        "ready": {slot.id: max(piece.ready_in(slot), i64(1)) for slot in piece.kit.slots},
    }


def _sheet(sheet: Sheet) -> dict[str, Any]:
    stats: dict[str, Any] = {}
    for name, index in STATS.items():
        value = int(sheet.values[index])
        if index < LEVEL and index != DEALT and index != TAKEN:  # the rest are a hero's
            stats[name] = value / ONE if name in SHARES else value
    stats["dealt"] = _shares(sheet.dealt | {"all": sheet.values[DEALT]})
    stats["taken"] = _shares(sheet.taken | {"all": sheet.values[TAKEN]})
    flags = [name for name, bit in FLAGS.items() if sheet.flags & bit != 0]
    return {"stats": stats, "flags": flags, "immune": sorted(sheet.immune.names)}


def _shares(millionths: dict[str, int]) -> dict[str, float]:
    return {tag: share / ONE for tag, share in sorted(millionths.items()) if share != 0}
