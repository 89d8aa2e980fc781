"""Text that is wrapped to its widget. It is never read as markup or control codes."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from rich.text import Text
from textual.geometry import Size
from textual.widget import Widget

from oldensim.speech.wrapping import columns, wrapped

COLOURS = {"left": "#6cc7ff", "right": "#ffab5c"}
DIM, GOOD, BAD, NOTE = "#98a0ab", "#86d98b", "#ff8585", "#ffe07a"


@dataclass(frozen=True)
class Line:
    text: str = ""
    style: str = ""
    indent: int = 0


@dataclass(frozen=True)
class Grid:
    rows: Sequence[Sequence[str]]
    headed: bool = False


Part = Line | Grid


def laid_out(parts: Iterable[Part], width: int) -> Iterator[Text]:
    for part in parts:
        if isinstance(part, Grid):
            for at, row in enumerate(columns(part.rows, width=width) if part.rows else ()):
                yield from (Text(line, "bold" if part.headed and not at else "") for line in row)
        else:
            indent = min(part.indent, width // 3)
            yield from (Text(" " * indent + line, part.style) for line in wrapped(part.text, max(2, width - indent)))


def joined(lines: Iterable[Text]) -> Text:
    return Text("\n", no_wrap=True).join(lines)


class Sheet(Widget):
    """Where it has too few lines, it shows its `tail`, or ends in a note of where there is `more`."""

    def __init__(self, parts: Iterable[Part] = (), *, id: str | None = None, tail: bool = False) -> None:
        super().__init__(id=id)
        self.parts, self.more, self.tail = list(parts), "", tail

    def show(self, parts: Iterable[Part], more: str = "") -> None:
        self.parts, self.more = list(parts), more
        self.refresh(layout=not self.tail)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(list(laid_out(self.parts, width)))

    def render(self) -> Text:
        width, height = self.size
        lines = list(laid_out(self.parts[-height:] if self.tail else self.parts, width))
        if len(lines) > height:
            lines = lines[-height:] if self.tail else [*lines[: height - 1], Text(f"… {self.more}", DIM)]
        return joined(lines)
