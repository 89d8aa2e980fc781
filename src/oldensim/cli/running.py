"""What the commands that play many battles share: their options, the progress bar, and ending early."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from oldensim.cli.output import BAD_INPUT, complain
from oldensim.speech import tr

INTERRUPTED = 130

WorkersOption = Annotated[int | None, typer.Option("--workers", help="Processes. Default: one for each core.")]
ClusterOption = Annotated[str | None, typer.Option("--cluster", metavar="ADDRESS", help="Of a Dask scheduler.")]


@contextmanager
def progress_bar() -> Iterator[Callable[[float, str], None]]:
    """Gives a function of the share done and some words. It draws only on a terminal, and leaves nothing behind."""
    if not sys.stderr.isatty():
        yield lambda share, words: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    parts = BarColumn(), TimeElapsedColumn(), TextColumn("{task.description}", markup=False)
    with Progress(*parts, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=1.0)
        yield lambda share, words: bar.update(task, completed=share, description=words)


@contextmanager
def reported(finished: Callable[[], int]) -> Iterator[None]:
    """A run that ends early goes on to its report, unless it failed with nothing finished."""
    from oldensim.lab.stopping import Interrupted, Unfinished

    try:
        yield
    except Unfinished:
        if not finished():
            raise
    except Interrupted:
        pass


def conclude(stopped: str | None, error: str | None) -> None:
    """After the report of what has finished."""
    if stopped == "interrupted":
        complain(tr("interrupted"))
        raise typer.Exit(INTERRUPTED)
    if error is not None:
        complain(error)
        raise typer.Exit(BAD_INPUT)
