"""The options that several commands share."""

import re
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any

import typer

from oldensim.speech import speaking

_WHOLE = re.compile(r"[+-]?(\d{1,30}|\d{1,3}([,_]\d{3}){1,9}|\d{1,9}(\.\d{1,9})?[eE]\d{1,2})")


def _whole(typed: object) -> int:
    """10.000 is refused: it is ten to some, and ten thousand to others."""
    text = str(typed).strip()
    if _WHOLE.fullmatch(text) and (number := Decimal(text.replace(",", ""))) == int(number):
        return int(number)
    raise typer.BadParameter(f"should be a whole number, such as 10000, 10,000 or 1e4, not {text!r:.40}")


def _speak(context: typer.Context, language: str) -> str:
    """For the whole command. The root context is the one that is closed even if a later option is refused."""
    if language != "en":
        from oldensim.content.languages import to_speak

        context.find_root().with_resource(speaking(to_speak(language)))
    return language


def amount(*names: str, help: str) -> Any:
    """The option for a number that may be large."""
    return typer.Option(*names, parser=_whole, metavar="N", help=help)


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
    str,
    typer.Option(
        "--lang",
        metavar="CODE",
        envvar="OLDENSIM_LANG",
        help="The language of the game's names; with zh, of the rest too.",
        callback=_speak,
        is_eager=True,
    ),
]
RulesOption = Annotated[str | None, typer.Option("--rules", help="The rule set, in place of any stated: 0.81 or 0.82.")]
SamplesOption = Annotated[int | None, amount("--samples", "-n", help="How many samples the odds come from.")]
OddsSeedOption = Annotated[int, typer.Option("--seed", help="Of the odds' own dice, not of the battle.")]
