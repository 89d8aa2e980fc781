"""The commands: parse, call, show. Each imports what it needs only when it runs."""

import atexit
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING

from oldensim.errors import BadInput

if TYPE_CHECKING:
    from typer import Typer

# Each is a module, with a function of its name or an `app` of several.
COMMANDS = (
    *("serve", "play", "run", "replay", "preview", "duel", "audit"),
    *("simulate", "matchups", "advise", "optimise", "arena", "rules", "game"),
)


def app_of(names: Sequence[str] = COMMANDS) -> "Typer":
    from typer import Typer

    app = Typer(
        help="A battle simulator for Heroes of Might and Magic: Olden Era.",
        callback=lambda: None,  # or a lone command would not be called by its name
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    for name in names:
        module = import_module(f"{__name__}.{name}")
        if hasattr(module, "app"):
            app.add_typer(module.app, name=name)
        else:  # with extra arguments, `duel` can ask for quotes
            app.command(context_settings={"allow_extra_args": name == "duel"})(getattr(module, name))
    return app


def main() -> None:
    spare_needless_work()  # before the libraries are imported
    from oldensim.cli.output import BAD_INPUT, complain, tolerate_any_console

    tolerate_any_console()
    try:
        app_of([name for name in sys.argv[1:2] if name in COMMANDS] or COMMANDS)(prog_name="oldensim")
    except BadInput as error:
        complain(str(error))
        sys.exit(BAD_INPUT)


def spare_needless_work() -> None:
    """Imports and records make many objects and few cycles, and at the exit nothing need be collected."""
    gc.set_threshold(250_000, 2, 2)  # more than a start with the game makes
    atexit.register(gc.freeze)
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # it would read every installed package's metadata
