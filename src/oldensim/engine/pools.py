"""A side's Focus and mana."""

from typing import Final

from mypy_extensions import i64

from oldensim.content.schema.base import MAX_NUMBER
from oldensim.content.schema.stats import (
    CASTS,
    EXTRA_CAST_COST,
    FOCUS_CHARGES,
    KNOWLEDGE,
    MANA,
    MANA_COST,
    MANA_COST_SHARE,
    MANA_SHARE,
    NO_FOCUS,
)
from oldensim.engine import events, rounding
from oldensim.engine.kits import Slot
from oldensim.engine.state import LEFT, RIGHT, Piece, State

CHARGE: Final = 6  # Focus points
MANA_PER_KNOWLEDGE: Final = 10


def earn(state: State, piece: Piece, points: i64) -> None:
    """It is posted when the action has resolved."""
    if not piece.has(NO_FOCUS):
        state.side(piece.side).earned += points


def post_focus(state: State) -> None:
    for index in range(i64(LEFT), RIGHT + 1):
        side = state.side(index)
        earned, side.earned = side.earned, 0
        change_focus(state, index, earned)


def focus_cap(hero: Piece) -> i64:
    return CHARGE * hero.stat(FOCUS_CHARGES)


def change_focus(state: State, index: i64, change: i64) -> None:
    if change == 0:
        return
    side = state.side(index)
    side.focus = max(i64(0), min(side.focus + change, focus_cap(state.hero(index))))
    # The enemy knows only the usual cap.
    usual_cap = CHARGE * state.setting.bare_hero.sheet.values[FOCUS_CHARGES]
    side.focus_seen = max(i64(0), min(side.focus_seen + change, usual_cap))
    events.pool(state, "focus", index, change, side.focus)


def full_mana(hero: Piece) -> i64:
    mana = float(MANA_PER_KNOWLEDGE * hero.stat(KNOWLEDGE) + hero.stat(MANA))
    return max(i64(0), min(rounding.down(mana * (1.0 + hero.share(MANA_SHARE))), i64(MAX_NUMBER)))


def change_mana(state: State, index: i64, change: i64) -> None:
    side = state.side(index)
    change = max(-side.mana, min(change, MAX_NUMBER - side.mana))
    if change != 0 and side.has_hero:
        side.mana += change
        side.mana_seen += change
        events.pool(state, "mana", index, change, side.mana)


def casts_extra(state: State, hero: Piece) -> bool:
    """Whether its next spell would be beyond the round's ordinary ones."""
    return state.side(hero.side).casts >= hero.stat(CASTS)


def mana_cost(state: State, hero: Piece, spell: Slot) -> i64:
    cost = max(i64(0), spell.mana + hero.stat(MANA_COST))
    factor = max(0.0, 1.0 + spell.mana_share) * max(0.0, 1.0 + hero.share(MANA_COST_SHARE))
    if casts_extra(state, hero):
        factor *= 1.0 + hero.share(EXTRA_CAST_COST)
    return cost if factor == 1.0 else rounding.nearest(float(cost) * factor)
