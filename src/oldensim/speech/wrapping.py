"""Text and columns that fit a terminal's width, in any script."""

import re
from collections.abc import Sequence

from rich.cells import cell_len, chop_cells

from oldensim.speech.plain import printable

WIDTH = 100
GAP = "  "
_NARROWEST = 12  # that a column of text is wrapped to
# Chinese may break between any two characters, but not before a closing mark or after an opening one.
_HAN, _OPENS, _CLOSES = "\u4e00-\u9fff", "（“", "，。、；：？！）”"
_BREAK = re.compile(f"(?<=[{_HAN}{_CLOSES}])(?=[{_HAN}{_OPENS}])|(?<=[，。、；：])(?=\\w)")


def wrapped(text: str, width: int) -> list[str]:
    """A hex is not broken over two lines."""
    words: list[str] = []
    for word in printable(text).split(" "):
        if words and words[-1].endswith(",") and words[-1].rfind("[") > words[-1].rfind("]"):
            words[-1] += f" {word}"
        else:
            words.append(word)
    lines: list[str] = []
    for word in words:
        for at, part in enumerate(_BREAK.split(word)):
            if lines and cell_len(longer := lines[-1] + ("" if at else " ") + part) <= width:
                lines[-1] = longer
            else:
                lines += chop_cells(part, width)
    return lines or [""]


def columns(rows: Sequence[Sequence[str]], right: Sequence[int] = (), width: int = WIDTH) -> list[list[str]]:
    """The lines of each row. The widest columns wrap until all fit.

    Those in `right` hold figures, which are aligned that way and would rather run over the page than be broken.
    """
    widths = [max(1, *(cell_len(printable(cell)) for cell in column)) for column in zip(*rows, strict=True)]
    least = [_NARROWEST if right else 1] * len(widths)
    for at in right:
        least[at] = max(1, *(cell_len(word) for row in rows for word in printable(row[at]).split(" ")))
    while sum(widths) + len(GAP) * (len(widths) - 1) > width:
        if not (loose := [at for at, own in enumerate(widths) if own > least[at]]):
            break
        widths[max(loose, key=widths.__getitem__)] -= 1
    return [_lines(row, widths, right) for row in rows]


def _lines(row: Sequence[str], widths: list[int], right: Sequence[int]) -> list[str]:
    cells = [wrapped(cell, width) for cell, width in zip(row, widths, strict=True)]
    lines = []
    for line in range(max(map(len, cells))):
        texts = [cell[line] if line < len(cell) else "" for cell in cells]
        pads = [" " * (width - cell_len(text)) for text, width in zip(texts, widths, strict=True)]
        lines.append(GAP.join(pads[at] + text if at in right else text + pads[at] for at, text in enumerate(texts)))
    return [line.rstrip() for line in lines]
