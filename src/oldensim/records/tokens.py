"""A scene as an app draws it: named tokens on the board, and the beats that change them."""

from dataclasses import dataclass

from oldensim.engine.state import Event
from oldensim.records.naming import Namer
from oldensim.records.scene import Figure, Spot
from oldensim.records.telling import Narrator

# How a terminal draws each kind of token that has no mark of its own.
MARKS = {
    "obstacle": "##",
    "wall": "||",
    "gate": "[]",
    "door": "|:",
    "tower": "TT",
    "object": "()",
    "trap": "^",
    "corpse": "x",
}


@dataclass(frozen=True)
class Badge:
    """A status on a token."""

    name: str
    sign: str  # "positive", "negative" or "neutral"


@dataclass(frozen=True)
class Token:
    id: str
    kind: str  # "stack", "corpse", "object", "trap", "obstacle", "wall", "gate", "door" or "tower"
    side: str
    row: str  # the id of its creature or object
    name: str
    mark: str  # L1, R2; empty for an object
    at: Spot
    covers: list[Spot]
    count: int
    start: int
    hp: int | None
    attack: str  # how a stack's first attack is delivered: "melee", "reach" or "shot"
    statuses: list[Badge]


@dataclass(frozen=True)
class Board:
    obstacles: list[Spot]
    tokens: list[Token]


@dataclass(frozen=True)
class Beat:
    """One event, with what it does to the board."""

    type: str
    text: str  # empty if it only changes the board
    side: str | None  # that deals a packet
    source: str | None  # the stack that deals it
    target: str | None  # the piece that the event is about
    amount: int  # of damage or healing
    killed: int  # negative for creatures raised
    luck: int
    path: list[Spot]
    token: Token | None  # the target afterwards; null if it has left the board, or was never on it


def token_of(namer: Namer, id: str) -> Token | None:
    scene = namer.scene
    figure = scene.stacks.get(id) or scene.objects.get(id)
    if figure is None or (figure.token and not figure.count and not figure.corpse):
        return None
    kind = ("stack" if figure.count else "corpse") if figure.token else namer.sort_of(figure)
    badges = [
        Badge(name, namer.row("statuses", key).get("sign", "neutral"))
        for key in figure.statuses
        if (name := namer.status(key))
    ]
    return Token(
        id,
        kind,
        figure.side,
        figure.row,
        namer.name(figure),
        figure.token,
        figure.at,
        figure.covers or [figure.at],
        figure.count,
        figure.start,
        figure.hp,
        _attack(namer, figure),
        badges,
    )


def _attack(namer: Namer, figure: Figure) -> str:
    attacks = namer.row("creatures", figure.row).get("attacks") if figure.token else None
    return str(namer.row("abilities", attacks[0]).get("delivery", "")) if attacks else ""


def board_of(namer: Namer) -> Board:
    tokens = (token_of(namer, id) for id in namer.scene.known)
    return Board(sorted(namer.scene.obstacles), [token for token in tokens if token is not None])


def beats_of(narrator: Narrator, events: list[Event]) -> list[Beat]:
    """Tells the events. Those that neither read nor show as anything are left out."""
    beats = []
    for event in costs_last(events):
        kind = event["type"]
        id = event["target"] if kind == "damage" else event.get("id")
        before = token_of(narrator, id) if id else None
        text = narrator.tell(event) or ""
        token = token_of(narrator, id) if id else None
        if text or token != before:
            killed = event.get("killed", 0) - event.get("raised", 0)
            figures = event.get("amount", 0), killed, event.get("luck", 0)
            path = [tuple(spot) for spot in event.get("path", [])]
            beats.append(Beat(kind, text, event.get("side"), event.get("source"), id, *figures, path, token))
    return beats


def after_beats(tokens: dict[str, Token], beats: list[Beat]) -> dict[str, Token]:
    tokens = tokens.copy()
    for beat in beats:
        if beat.token is not None:
            tokens[beat.token.id] = beat.token
        elif beat.target is not None:
            tokens.pop(beat.target, None)
    return tokens


def costs_last(events: list[Event]) -> list[Event]:
    """A cost is paid before its use, and before any walk to it, but reads better after."""
    told = list(events)
    for at, event in enumerate(events):
        if event["type"] == "use":
            first = at
            while first and (events[first - 1]["type"] == "move" or _is_cost(events[first - 1])):
                first -= 1
            told[first : at + 1] = sorted(told[first : at + 1], key=_is_cost)
    return told


def _is_cost(event: Event) -> bool:
    return bool(event.get("change", 0) < 0)
