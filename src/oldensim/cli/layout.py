"""Text and columns that fit the page, in any script."""

import re
from collections.abc import Sequence

from rich.cells import cell_len, chop_cells

from oldensim.analysis.wording import percent
from oldensim.cli.output import printable, styled

WIDTH = 100
GAP = "  "
_AFTER_MARK = r"(?<=[，。；：、])(?=.)"  # Chinese has few spaces to break at
_BAR = 40
_NARROWEST = 12  # that a column of text is wrapped to


def wrapped(text: str, width: int) -> list[str]:
    """A hex is not broken over two lines."""
    words: list[str] = []
    for word in printable(text).split(" "):
        if words and words[-1].startswith("[") and words[-1].endswith(",") and "]" not in words[-1]:
            words[-1] += f" {word}"
        else:
            words.append(word)
    lines: list[str] = []
    for word in words:
        for at, piece in enumerate([word] if word.isascii() else re.split(_AFTER_MARK, word)):
            if lines and cell_len(longer := lines[-1] + ("" if at else " ") + piece) <= width:
                lines[-1] = longer
            else:
                lines += chop_cells(piece, width)
    return lines or [""]


def paragraph(text: str, indent: int = 0, *, bold: bool = False, dim: bool = False) -> list[str]:
    """An indented one is an item of a list, so its later lines hang."""
    hang = GAP if indent else ""
    lines = enumerate(wrapped(text, WIDTH - indent - len(hang)))
    return [styled(" " * indent + (hang if at else "") + line, bold=bold, dim=dim) for at, line in lines]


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


def table(rows: Sequence[Sequence[str]], texts: int = 1, width: int = WIDTH) -> list[str]:
    """A heading and its rows: so many columns of text, then figures."""
    head, *body = columns(rows, range(texts, len(rows[0])), width)
    return [*(styled(line, bold=True) for line in head), *(styled(line) for row in body for line in row)]


def bars(bins: Sequence[tuple[str, float]], indent: int) -> list[str]:
    """A histogram, from each bin's label and share."""
    width, tallest = indent + max(cell_len(label) for label, _ in bins), max(share for _, share in bins)
    padded = [(" " * (width - cell_len(label)) + label, share) for label, share in bins]
    return [
        f"{label}  {percent(share, 1):>6}  {'#' * round(_BAR * share / tallest)}".rstrip() for label, share in padded
    ]


def _lines(row: Sequence[str], widths: list[int], right: Sequence[int]) -> list[str]:
    cells = [wrapped(cell, width) for cell, width in zip(row, widths, strict=True)]
    lines = []
    for line in range(max(map(len, cells))):
        texts = [cell[line] if line < len(cell) else "" for cell in cells]
        pads = [" " * (width - cell_len(text)) for text, width in zip(texts, widths, strict=True)]
        lines.append(GAP.join(pads[at] + text if at in right else text + pads[at] for at, text in enumerate(texts)))
    return [line.rstrip() for line in lines]
