"""The board. Every state of a hex has a mark as well as a colour, in ASCII, which has one width on every terminal."""

from dataclasses import dataclass, field

from rich.style import Style
from rich.text import Text
from textual import events
from textual.geometry import Size
from textual.message import Message
from textual.widget import Widget

from oldensim.engine.board import HEXES, NOWHERE, ROWS, cell_at
from oldensim.records.scene import Spot
from oldensim.records.tokens import MARKS, Board, Token
from oldensim.speech.plain import printable
from oldensim.tui.sheet import COLOURS, joined

_COLUMNS = 13
_SPOTS = [spot for spot in HEXES if cell_at(*spot) != NOWHERE]
_BESIDE, _AROUND = 34, 6  # the columns and lines that the rest of the screen needs
_GROUND, _REACH = ("#22272e", "#2a3038"), ("#1f3d2d", "#264a37")  # by row, as rows touch
_BODIES = {"left": "#17476b", "right": "#66380f"}
_STONE, _ROUTE, _HIT, _CURSOR, _PICKED = "#454a52", "#3f7d55", "#8f2b35", "#f2f2f2", "#ffe07a"
_LAYERS = {"corpse": 0, "trap": 1, "stack": 3}  # other objects lie between


@dataclass
class Picture:
    board: Board
    cursor: Spot | None = None
    active: str | None = None
    aimed: set[Spot] = field(default_factory=set)
    route: list[Spot] = field(default_factory=list)
    origin: Spot | None = None
    hit: set[Spot] = field(default_factory=set)
    picks: list[Spot] = field(default_factory=list)


def brief(number: int) -> str:
    """In four characters."""
    for unit in ("", "k", "M", "G"):
        if number < (1000 if unit else 10_000):
            return f"{number}{unit}"
        number //= 1000
    return "many"


def _face(picture: Picture, spot: Spot, token: Token | None) -> tuple[str, str, str, Style]:
    """The hex's mark, the pair of signs around it, the figure under it, and its colours."""
    aimed, hit = spot in picture.aimed, spot in picture.hit
    mark, signs, figure = "+" if aimed else ".", "  ", ""
    ink, ground = "#7fbf95" if aimed else "#59616c", (_REACH if aimed else _GROUND)[spot[1] % 2]
    solid = token is not None and token.kind not in ("corpse", "trap")
    if token is not None:
        mark, ink = (
            printable(token.mark) if token.kind == "stack" else MARKS[token.kind],
            COLOURS.get(token.side, "white"),
        )
        signs = "**" if aimed and solid else " +" if aimed else signs
        if token.kind == "stack":
            figure, ink, ground = brief(token.count), "#ffffff", _BODIES.get(token.side, _STONE)
        elif solid:
            figure, ground = brief(token.hp) if token.hp and spot == token.at else "", _STONE
    elif spot in picture.board.obstacles:
        mark, figure, ink, ground = MARKS["obstacle"], MARKS["obstacle"], "#9aa0a8", _STONE
    if not solid and (spot in picture.route or spot == picture.origin):
        step = "@" if spot == picture.origin else "o"
        mark, signs, ink, ground = step if token is None else mark + step, "  ", "#ffffff", _ROUTE
    if aimed and solid:
        ink = _PICKED
    if token is not None and token.id == picture.active:
        signs, ink, ground = "><", "#000000", COLOURS[token.side]
    if hit:
        mark, signs, ink, ground = "!!" if mark in ("+", ".") else mark, "!!", "#ffffff", _HIT
    if spot in picture.picks:
        figure, ink, ground = f"#{picture.picks.index(spot) + 1}", "#000000", _PICKED
    if spot == picture.cursor:
        signs, ink, ground = "[]", "#000000", _CURSOR if not hit else "#ffb3b3"
    return mark, signs, figure, Style(color=ink, bgcolor=ground, bold=solid)


class Hexes(Widget):
    class Clicked(Message):
        def __init__(self, spot: Spot) -> None:
            super().__init__()
            self.spot = spot

    def __init__(self) -> None:
        super().__init__()
        self.picture = Picture(Board([], []))
        self.hex = Size(5, 2)  # with the gap on its right

    def show(self, picture: Picture) -> None:
        self.picture = picture
        self.refresh()

    def fit(self, screen: Size) -> None:
        high = max(1, min(4, (screen.height - _AROUND - 1) // ROWS))
        wide = max(5, min(2 + 2 * high, (screen.width - _BESIDE - 1) // _COLUMNS))
        self.hex = Size(wide, min(high, wide // 2))
        self.styles.width, self.styles.height = _COLUMNS * wide, ROWS * self.hex.height

    def _inset(self, row: int) -> int:
        return 0 if row % 2 else self.hex.width // 2

    def render(self) -> Text:
        wide, high = self.hex.width - 1, self.hex.height
        tokens = sorted(self.picture.board.tokens, key=lambda token: _LAYERS.get(token.kind, 2))
        on_top = {spot: token for token in tokens for spot in token.covers}
        lines = [Text(" " * self._inset(y // high)) for y in range(ROWS * high)]
        for spot in _SPOTS:
            mark, signs, figure, style = _face(self.picture, spot, on_top.get(spot))
            top = f"{signs[0]}{mark:^{wide - 2}}{signs[1]}" if len(mark) <= wide - 2 else signs[0] + mark
            texts = [*[""] * ((high - 1) // 2), top, figure, ""]
            for y, text in enumerate(texts[:high], spot[1] * high):
                lines[y].append(f"{text:^{wide}}"[-wide:], style).append(" ")
        return joined(lines)

    def on_click(self, event: events.Click) -> None:
        row = event.y // self.hex.height
        if (spot := ((event.x - self._inset(row)) // self.hex.width, row)) in _SPOTS:
            self.post_message(self.Clicked(spot))
