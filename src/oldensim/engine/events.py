"""The events of a battle, as plain data. Nothing is built unless the state has a log.

With a witness, they take their public form: what that side cannot see is left out, or null.
"""

from typing import Any

from librt.vecs import vec
from mypy_extensions import i64

from oldensim.content.schema.selection import HERO, STACK, TRAP
from oldensim.engine import board, secrets
from oldensim.engine.board import HEXES
from oldensim.engine.state import FOREVER, NOBODY, SIDES, Event, Held, Piece, State
from oldensim.engine.use import Use


def _stack_id(piece: Piece) -> str | None:
    return piece.id if piece.kind == STACK else None


def _at(cell: i64) -> list[int]:
    return list(HEXES[cell])


def _log_about(state: State, piece: Piece) -> list[Event] | None:
    if state.witness != NOBODY and secrets.hides_trap(piece, state.witness):
        return None
    return state.log


def _log_of_status(state: State, piece: Piece, held: Held) -> list[Event] | None:
    if state.witness != NOBODY and secrets.hides_status(state, held, state.witness):
        return None
    return _log_about(state, piece)


def _name(state: State, use: Use | None) -> str | None:
    return None if use is None or secrets.hides_name(state, use, state.witness) else use.name


def last_round(until: i64) -> int | None:
    return None if until >= FOREVER else int(until)


def describe(piece: Piece) -> dict[str, Any]:
    """What it takes to draw a piece."""
    if piece.kind == STACK:
        return {
            "side": SIDES[piece.side],
            "creature": piece.kit.row.id,
            "count": piece.count,
            "hp": piece.hp(),
            "at": _at(piece.cell),
        }
    trap = piece.kit.trap
    return {
        "side": SIDES[piece.side],
        "object": piece.kit.row.id,
        "hp": piece.hp() if piece.kind != TRAP else None,
        "at": _at(piece.cell),
        "covers": [list(spot) for spot in board.hexes(piece.footprint())],
        "hidden": trap is not None and trap.hidden,
        "until": last_round(piece.until),
    }


def _arrival(piece: Piece) -> Event:
    kind = {"type": "stack", "origin": piece.origin} if piece.kind == STACK else {"type": "object"}
    return kind | {"id": piece.id} | describe(piece)


def arrived(state: State, piece: Piece) -> None:
    log = _log_about(state, piece)
    if log is not None:
        log.append(_arrival(piece))


def sprung(state: State, trap: Piece) -> None:
    log = state.log
    if log is not None and secrets.hides_trap(trap, state.witness):
        log.append(_arrival(trap))
    did(state, "trap", trap)


def placed(state: State) -> None:
    """The tactics phase is over, and the witness sees where the enemy stands."""
    log = state.log
    if log is not None:
        for stack in state.pieces:
            if stack.cell != stack.home and secrets.hides_placement(state, stack.side, state.witness):
                log.append({"type": "move", "id": stack.id, "how": "place", "path": [_at(stack.cell)]})


def round_began(state: State) -> None:
    log = state.log
    if log is not None:
        log.append({"type": "round", "round": state.round})


def did(state: State, what: str, piece: Piece) -> None:
    """Something that needs no more detail, such as a wait."""
    log = state.log
    if log is not None:
        log.append({"type": what, "id": piece.id})


def extra_action(state: State, use: Use, stack: Piece) -> None:
    log = state.log
    if log is not None:
        log.append({"type": "extra_action", "id": stack.id, "ability": _name(state, use)})


def used(state: State, use: Use) -> None:
    log = state.log
    if log is not None:
        target, picks = use.target, use.picks
        if secrets.hides_picks(state, use, state.witness):
            picks = vec[i64]()
        log.append(
            {
                "type": "use",
                "do": use.verb,
                "cause": use.cause,
                "id": use.actor.id,
                "ability": use.name,
                "target": target.id if target is not None and len(picks) > 0 else None,
                "picks": [_at(cell) for cell in picks],
            }
        )


def moved(state: State, piece: Piece, how: str, path: vec[i64], start: i64 = 0, end: i64 = 1) -> None:
    log = state.log
    if log is not None and not (how == "place" and secrets.hides_placement(state, piece.side, state.witness)):
        log.append({"type": "move", "id": piece.id, "how": how, "path": [_at(path[at]) for at in range(start, end)]})


def packet(
    state: State, use: Use, target: Piece, ends: tuple[i64, i64], amount: i64, killed: i64, kept_by: str
) -> None:
    log = state.log
    if log is not None:
        dealer = use.dealer()
        unseen = use.caster.kind == HERO and secrets.hides_hero(state, use.caster.side, state.witness)
        log.append(
            {
                "type": "damage",
                "cause": use.cause,
                "source": _stack_id(dealer),
                "side": SIDES[dealer.side],
                "ability": _name(state, use),
                "target": target.id,
                "main": target is use.target,
                "amount": amount,
                "killed": killed,
                "range": None if unseen else [ends[0], ends[1]],
                "luck": use.luck,
                "prevented": kept_by or None,
                "count": target.count,
                "hp": target.hp(),
            }
        )


def immune(state: State, piece: Piece, use: Use) -> None:
    log = _log_about(state, piece)
    if log is not None and not secrets.hides_name(state, use, state.witness):
        log.append({"type": "immune", "id": piece.id, "ability": use.name})


def immune_to_status(state: State, piece: Piece, held: Held) -> None:
    log = _log_of_status(state, piece, held)
    if log is not None:
        log.append({"type": "immune", "id": piece.id, "ability": held.status.id})


def restored(state: State, use: Use, piece: Piece, amount: i64, raised: i64) -> None:
    log = state.log
    if log is not None:
        what = {"type": "heal", "id": piece.id, "ability": _name(state, use), "amount": amount, "raised": raised}
        log.append(what | {"count": piece.count, "hp": piece.hp()})


def slain(state: State, use: Use, piece: Piece, killed: i64) -> None:
    """Creatures removed outright."""
    log = _log_about(state, piece)
    if log is not None:
        what = {"type": "slay", "id": piece.id, "ability": _name(state, use), "killed": killed}
        log.append(what | {"count": piece.count, "hp": piece.hp()})


def health(state: State, piece: Piece) -> None:
    """Its total changed along with the HP of each creature."""
    log = _log_about(state, piece)
    if log is not None and piece.kind != HERO:
        log.append({"type": "health", "id": piece.id, "count": piece.count, "hp": piece.hp()})


def died(state: State, piece: Piece, killer: Piece) -> None:
    log = state.log
    if log is not None:
        log.append({"type": "death", "id": piece.id, "killer": _stack_id(killer), "corpse": piece.corpse})


def gone(state: State, piece: Piece, why: str) -> None:
    """An object, trap or corpse left the field."""
    log = _log_about(state, piece)
    if log is not None:
        log.append({"type": "gone", "id": piece.id, "why": why})


def status(state: State, piece: Piece, held: Held, use: Use | None) -> None:
    log = _log_of_status(state, piece, held)
    if log is not None:
        what = {"type": "status", "id": piece.id, "status": held.status.id, "hidden": held.status.hidden}
        log.append(what | {"until": last_round(held.until), "layers": held.layers, "ability": _name(state, use)})


def status_ended(state: State, piece: Piece, held: Held, why: str) -> None:
    log = _log_of_status(state, piece, held)
    if log is not None:
        log.append(
            {"type": "status_end", "id": piece.id, "status": held.status.id, "hidden": held.status.hidden, "why": why}
        )


def pool(state: State, what: str, side: i64, change: i64, total: i64) -> None:
    """Focus or mana. `change` is before any cap."""
    log = state.log
    if log is not None:
        seen = None if secrets.hides_hero(state, side, state.witness) else int(total)
        log.append({"type": what, "side": SIDES[side], "change": change, "total": seen})


def surrendered(state: State, hero: Piece, gold: i64) -> None:
    log = state.log
    if log is not None:
        log.append({"type": "surrender", "id": hero.id, "gold": gold})


def ended(state: State) -> None:
    log = state.log
    if log is not None:
        log.append({"type": "end", "outcome": state.outcome})
