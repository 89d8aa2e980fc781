"""The commands: parse, call, show. Each imports what it needs only when it runs."""

import sys

import typer

from oldensim.cli import (
    advise,
    arena,
    audit,
    duel,
    game,
    matchups,
    optimise,
    play,
    preview,
    replay,
    rules,
    run,
    serve,
    simulate,
)
from oldensim.cli.output import BAD_INPUT, complain, tolerate_any_console
from oldensim.errors import BadInput

app = typer.Typer(
    help="A battle simulator for Heroes of Might and Magic: Olden Era.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(serve.serve)
app.command()(play.play)
app.command()(run.run)
app.command()(replay.replay)
app.command()(preview.preview)
app.command(context_settings={"allow_extra_args": True})(duel.duel)  # so that it can ask for quotes
app.command()(audit.audit)
app.command()(simulate.simulate)
app.command()(matchups.matchups)
app.command()(advise.advise)
app.command()(optimise.optimise)
app.command()(arena.arena)
app.command()(rules.rules)
app.add_typer(game.app, name="game")


def main() -> None:
    tolerate_any_console()
    try:
        app(prog_name="oldensim")
    except BadInput as error:
        complain(str(error))
        sys.exit(BAD_INPUT)
