"""The options of every command that loads content."""

from pathlib import Path
from typing import Annotated

import typer

GameOption = Annotated[
    str | None,
    typer.Option(
        "--game",
        metavar="PATH",
        help="A Core.zip, the game's folder, a kept version's id, or starter. Default: the game, if it can be found.",
    ),
]
ModOption = Annotated[
    list[Path] | None,
    typer.Option("--mod", help="A mod's zip or folder, or a TOML pack, to lay over the content. May be repeated."),
]
LangOption = Annotated[
    str, typer.Option("--lang", metavar="CODE", envvar="OLDENSIM_LANG", help="The language of the game's names.")
]
RulesOption = Annotated[str | None, typer.Option("--rules", help="The rule set, in place of any stated: 0.81 or 0.82.")]
SamplesOption = Annotated[int | None, typer.Option("--samples", "-n", help="How many samples the odds come from.")]
OddsSeedOption = Annotated[int, typer.Option("--seed", help="Of the odds' own dice, not of the battle.")]
