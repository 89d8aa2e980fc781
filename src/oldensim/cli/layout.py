"""Text and columns that fit the page, in any script."""

from collections.abc import Sequence

from rich.cells import cell_len

from oldensim.analysis.figures import percent
from oldensim.cli.output import styled
from oldensim.speech.wrapping import GAP, WIDTH, columns, wrapped

_BAR = 40


def paragraph(text: str, indent: int = 0, *, bold: bool = False, dim: bool = False) -> list[str]:
    """An indented one is an item of a list, so its later lines hang."""
    hang = GAP if indent else ""
    lines = enumerate(wrapped(text, WIDTH - indent - len(hang)))
    return [styled(" " * indent + (hang if at else "") + line, bold=bold, dim=dim) for at, line in lines]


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
