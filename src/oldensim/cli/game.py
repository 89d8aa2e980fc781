"""`oldensim game`"""

import os
from typing import Annotated

import typer

from oldensim.cli.output import JsonFlag, say, say_json, styled

app = typer.Typer(help="The game's own data, and its patches.", no_args_is_help=True, rich_markup_mode=None)


@app.command()
def use(
    game: Annotated[str, typer.Argument(help="A Core.zip, the game's folder, a kept version's id, starter or auto.")],
    as_json: JsonFlag = False,
) -> None:
    """Save which game to play when --game is not given. With auto, it is looked for."""
    from oldensim.content.catalog import load_content
    from oldensim.content.game.finding import VARIABLE, save_choice

    choice = None if game.lower() == "auto" else game
    label = None if choice is None else load_content(choice).label  # so that one that cannot be played is not saved
    save_choice(choice)
    overridden = bool(os.environ.get(VARIABLE))
    if as_json:
        say_json({"content": label, "overridden": overridden})
        return
    lines = [f"Saved: content {label}" if label else "Saved: the game will be looked for in Steam and Game Pass"]
    lines += [f"{VARIABLE} is set, and wins over this until you unset it"] if overridden else []
    say([styled(line) for line in lines])


@app.command()
def versions(as_json: JsonFlag = False) -> None:
    """List the versions of the game that have been imported and kept, the oldest first."""
    from oldensim.content.game.versions import versions

    kept = versions()
    if as_json:
        rows = [{"id": each.id, "first_seen": each.first_seen.isoformat(), "path": str(each.path)} for each in kept]
        say_json({"versions": rows})
        return
    lines = [f"{each.id}  first seen {each.first_seen.astimezone():%Y-%m-%d %H:%M}  {each.path}" for each in kept]
    say([styled(line) for line in lines or ["No version is kept yet: each is kept when it is first imported"]])
