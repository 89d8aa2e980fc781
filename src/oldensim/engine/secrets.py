"""What a side cannot see. Views and the public form of events both ask here. NOBODY sees everything."""

from mypy_extensions import i64

from oldensim.content.schema.effects import Place
from oldensim.content.schema.selection import HERO
from oldensim.content.schema.stats import SEES_HERO, SEES_PLACEMENT
from oldensim.engine.state import NOBODY, Held, Piece, State
from oldensim.engine.use import Use


def hides_trap(thing: Piece, viewer: i64) -> bool:
    trap = thing.kit.trap
    return trap is not None and trap.hidden and viewer != NOBODY and viewer != thing.side and thing.sprung == 0


def hides_placement(state: State, side: i64, viewer: i64) -> bool:
    return viewer == 1 - side and state.round == 0 and not state.hero(viewer).has(SEES_PLACEMENT)


def hides_sources(state: State, side: i64, viewer: i64) -> bool:
    return viewer == 1 - side and not state.hero(viewer).has(SEES_HERO)


def hides_hero(state: State, side: i64, viewer: i64) -> bool:
    return hides_sources(state, side, viewer) and state.side(side).has_hero


def hides_status(state: State, held: Held, viewer: i64) -> bool:
    return held.status.hidden and hides_sources(state, state.pieces[held.source].side, viewer)


def hides_name(state: State, use: Use, viewer: i64) -> bool:
    """Of a trigger that belongs to a hidden status, or to the enemy hero's skills."""
    if viewer == NOBODY or use.direct:
        return False
    held = use.held
    if held is not None:
        return hides_status(state, held, viewer)
    return use.actor.kind == HERO and hides_hero(state, use.actor.side, viewer)


def hides_picks(state: State, use: Use, viewer: i64) -> bool:
    """Of a use that lays a hidden trap."""
    if viewer == 1 - use.actor.side:
        for effect in use.ability.on_field:
            if isinstance(effect, Place):
                trap = state.setting.pack.objects[effect.object].trap
                if trap is not None and trap.hidden:
                    return True
    return False
