"""Asking the dice, and then the watcher, if there is one."""

from mypy_extensions import i64

from oldensim.engine.state import Piece, State


def luck(state: State, what: str, piece: Piece, chance: float) -> bool:
    return _watched(state, what, piece, chance, state.dice.luck_strikes(chance))


def morale(state: State, what: str, piece: Piece, chance: float) -> bool:
    return _watched(state, what, piece, chance, state.dice.morale_strikes(chance))


def _watched(state: State, what: str, piece: Piece, chance: float, happens: bool) -> bool:
    watcher = state.watcher
    return happens if watcher is None else watcher.check(state, what, piece, chance, happens)


def one_of(state: State, piece: Piece, cells: list[int]) -> i64:
    """An index into the cells."""
    drawn, watcher = state.dice.one_of(len(cells)), state.watcher
    if watcher is not None and len(cells) > 1:
        return watcher.pick(state, piece, cells, drawn)
    return drawn
