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
