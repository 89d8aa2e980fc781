"""`oldensim play`"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from oldensim.cli.options import GameOption, LangOption, ModOption, RulesOption
from oldensim.cli.targets import check_targets
from oldensim.errors import BadInput
from oldensim.speech import speaking, tr

_SCENARIO = "A scenario in TOML or JSON, or a record. With none, pick a random fight or a kept battle."
_AGENTS = "Who plays each side: player, an agent, or module:name. Default: player,greedy."


def play(
    scenario: Annotated[Path | None, typer.Argument(help=_SCENARIO)] = None,
    agents: Annotated[str | None, typer.Option(metavar="A,B", help=_AGENTS)] = None,
    seed: Annotated[int | None, typer.Option(help="Replaces the scenario's seed, or picks the random fight.")] = None,
    game: GameOption = None,
    mod: ModOption = None,
    lang: LangOption = "en",
    rules: RulesOption = None,
) -> None:
    """Play a battle in the terminal, or step through a record."""
    from oldensim.tui.lobby import Lobby

    lobby = Lobby(scenario, agents, seed, game, mod or [], rules)
    language = lobby.language(lang)
    if not at_a_terminal():
        raise BadInput(tr("play needs a terminal; `oldensim run` plays a battle without one"))

    from oldensim.tui.app import Terminal

    app = Terminal(lobby, language, lambda path: check_targets([path], lobby.inputs()))
    with speaking(language):
        app.run()
    raise typer.Exit(app.return_code or 0)


def at_a_terminal() -> bool:
    """Textual draws on standard error."""
    return all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))
