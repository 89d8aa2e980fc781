"""Writing to the terminal. Text from files is never taken for markup or control codes."""

import io
import json
import sys
from typing import Annotated

import typer

from oldensim.speech.plain import printable

CHECK_FAILED = 1
BAD_INPUT = 2
_MAX_MESSAGE = 600

JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON instead of text.")]


def tolerate_any_console() -> None:
    """A legacy code page cannot show every name."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")


def styled(text: str, colour: str | None = None, *, bold: bool = False, dim: bool = False) -> str:
    """`say` drops the styles where the output is not a terminal."""
    return typer.style(printable(text), fg=colour, bold=bold or None, dim=dim or None)


def say(lines: list[str]) -> None:
    typer.echo("\n".join(lines))


def say_json(data: object) -> None:
    print(json.dumps(data))


def complain(message: str) -> None:
    if len(message) > _MAX_MESSAGE:  # it quotes something huge; the place is at its start and the reason at its end
        message = f"{message[: _MAX_MESSAGE // 2]} ... {message[-_MAX_MESSAGE // 2 :]}"
    print(f"oldensim: {printable(message)}", file=sys.stderr)
