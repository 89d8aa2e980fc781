"""CSV files, written row by row and put in place only when whole."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from oldensim.content.files import replacing
from oldensim.content.game.installs import check_outside_game


def as_text(text: str) -> str:
    """A spreadsheet would take some names for formulas, numbers or dates."""
    return text if text[:1].isalpha() else f"'{text}"


@contextmanager
def sheet(path: Path) -> Iterator[Callable[[Iterable[object]], object]]:
    """Gives the function that writes a row."""
    check_outside_game(path)
    with replacing(path) as file:
        text = io.TextIOWrapper(file, "utf-8", "backslashreplace", newline="")
        try:
            yield csv.writer(text).writerow
        finally:
            text.detach()
