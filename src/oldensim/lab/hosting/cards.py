"""What an app tells of each piece and each side, from a state that holds only what the viewer may see."""

from dataclasses import dataclass

from oldensim.analysis.figures import percent, span
from oldensim.content.languages import in_language
from oldensim.content.schema.selection import STACK
from oldensim.content.schema.stats import DEFAULTS, STATS, UNLIMITED
from oldensim.engine import damage, events, pools, turns
from oldensim.engine.state import DONE, NOBODY, READY, SIDES, WAITING, Piece, State
from oldensim.lab.hosting.prose import Prose, about
from oldensim.lab.hosting.seats import seat_label
from oldensim.speech import language, later, tr

_LABELS = {
    "level": later("Level"),
    "attack": later("Attack"),
    "defence": later("Defence"),
    "spell_power": later("Spell Power"),
    "knowledge": later("Knowledge"),
    "initiative": later("Initiative"),
    "speed": later("Speed"),
    "luck": later("Luck"),
    "morale": later("Morale"),
}
_PHASES = {WAITING: later("Waiting"), DONE: later("Has acted")}


@dataclass(frozen=True)
class Stat:
    label: str
    value: str
    change: int = 0  # from the creature's own


@dataclass(frozen=True)
class Effect:
    """A status, in full."""

    name: str
    sign: str
    lasts: str
    about: list[Prose]


@dataclass(frozen=True)
class Card:
    turn: str  # empty if it has yet to act
    stats: list[Stat]
    statuses: list[Effect]
    about: list[Prose]


@dataclass(frozen=True)
class Camp:
    """One side."""

    side: str
    seat: str
    label: str
    hero: str | None  # its name, or a plain word for one with no name that the viewer knows
    secret: bool  # the hero is; Focus is then as the viewer can add it up
    focus: int
    focus_cap: int
    charge: int  # Focus points to a charge
    mana: int | None
    attributes: list[Stat]
    statuses: list[Effect]


def cards(state: State) -> dict[str, Card]:
    stacks = {piece.id: _stack(state, piece) for piece in state.pieces if piece.fights()}
    return stacks | {thing.id: _object(state, thing) for thing in state.objects}


def _stack(state: State, stack: Piece) -> Card:
    own = DEFAULTS | state.setting.pack.creatures[stack.kit.row.id].stats
    now = {name: stack.stat(index) for name, index in STATS.items()}

    def stat(name: str, note: str = "") -> Stat:
        return Stat(tr(_LABELS[name]), f"{now[name]}{note}", now[name] - int(own[name]))

    top, counters = stack.hp() - (stack.count - 1) * now["hp"], stack.counters
    stats = [
        Stat(tr("HP"), f"{top}/{now['hp']}", now["hp"] - int(own["hp"])),
        Stat(tr("Damage"), span([now["min_damage"], now["max_damage"]]), now["max_damage"] - int(own["max_damage"])),
        *map(stat, ("attack", "defence", "initiative", "speed")),
        stat("luck", _chance(damage.luck_chance(stack))),
        stat("morale", _chance(turns.morale_chance(stack))),
        Stat(tr("Counters left"), "∞" if counters >= UNLIMITED else str(counters)),
        Stat(tr("Total HP"), f"{stack.hp():,}"),
    ]
    turn = tr(_PHASES[stack.phase]) if stack.phase in _PHASES and state.round else ""
    return Card(turn, stats, _effects(state, stack), about(state.setting, ("creatures", stack.kit.row.id)))


def _chance(chance: float) -> str:
    return f" ({percent(abs(chance))})" if chance else ""


def _object(state: State, thing: Piece) -> Card:
    stats = [] if thing.kit.trap else [Stat(tr("HP"), f"{thing.hp():,}")]
    return Card(_lasts(thing.until), stats, _effects(state, thing), about(state.setting, ("objects", thing.kit.row.id)))


def _effects(state: State, piece: Piece) -> list[Effect]:
    return [
        Effect(
            name + (f" ×{held.layers}" if held.layers > 1 else ""),
            held.status.sign,
            _lasts(held.until),
            about(state.setting, ("statuses", held.status.id)),
        )
        for held in piece.statuses
        if (name := in_language(held.status.names, language()))
    ]


def _lasts(until: int) -> str:
    return "" if events.last_round(until) is None else tr("lasts::through round {round}", round=until)


def camp(state: State, index: int, seat: str, hero_name: str, secret: bool) -> Camp:
    side, hero = state.side(index), state.hero(index)
    names = ("level", "attack", "defence", "spell_power", "knowledge") if side.has_hero else ()
    return Camp(
        SIDES[index],
        seat,
        seat_label(seat),
        ((not secret and hero_name) or tr("Hero")) if side.has_hero else None,
        secret,
        side.focus,
        pools.focus_cap(hero),
        pools.CHARGE,
        side.mana if side.has_hero and not secret else None,
        [Stat(tr(_LABELS[name]), str(hero.stat(STATS[name]))) for name in names],
        _effects(state, hero),
    )


def next_round(state: State, queue: list[str]) -> list[str]:
    """The order of the round after this, if nothing changes."""
    ahead = state.clone()
    ahead.active = NOBODY
    for piece in ahead.pieces:
        if piece.kind == STACK:
            piece.phase = READY
            if queue and piece.id == queue[-1]:
                ahead.last_side = piece.side
    return turns.queue(ahead)
