"""Which game to play: the one given, else the variable's, the saved one, an installed one, or the starter pack."""

import json
import os
from dataclasses import dataclass
from pathlib import Path

from oldensim.content.files import read_table
from oldensim.content.game import home
from oldensim.content.game.installs import core_in, installed
from oldensim.content.game.versions import VERSION_ID, versions
from oldensim.content.names import fold
from oldensim.errors import BadInput, located
from oldensim.speech import tr

VARIABLE = "OLDENSIM_GAME"
STARTER = "starter"


@dataclass(frozen=True)
class Found:
    core: Path | None  # none for the starter pack
    how: str  # in words; empty if the starter pack was asked for outright
    name: str = STARTER  # with no path in it


def find_game(game: str | Path | None = None) -> Found:
    """A choice that leads nowhere is refused: falling back would play other numbers than the user expects."""
    if game is not None:
        return _chosen(str(game), tr("as given"), "")
    if variable := os.environ.get(VARIABLE):
        with located(VARIABLE):
            return _chosen(
                variable, tr("set by {variable}", variable=VARIABLE), tr("{variable} says", variable=VARIABLE)
            )
    with located(tr("the saved game, which `oldensim game use` changes")):
        if (saved := _saved()) is not None:
            return _chosen(saved, tr("saved by `oldensim game use`"), tr("`oldensim game use` saved"))
    for store, core in installed():
        return Found(core, tr("installed by {store}", store=store), core.name)
    return Found(None, tr("no copy of the game was found; `oldensim game use PATH` names one"))


def _chosen(game: str, how: str, how_starter: str) -> Found:
    if not game.strip():
        raise BadInput(tr("the game's name is empty: give a path, a kept version's id, or starter"))
    if fold(game) == STARTER and game == os.path.basename(game):
        return Found(None, how_starter)
    path = Path(os.path.expanduser(game))
    if os.path.isdir(path):
        core = core_in(path) or (path if os.path.isdir(path / "DB") else None)  # an unpacked archive will do
        if core is None:
            raise BadInput(
                tr("{game}: the game is not in this folder, which has no *_Data/StreamingAssets/Core.zip", game=game)
            )
        return Found(core, how, core.resolve().name)
    if os.path.exists(path):
        return Found(path, how, path.name)
    if VERSION_ID.fullmatch(game.lower()):
        kept = {version.id: version.path for version in versions()}
        if game.lower() not in kept:
            raise BadInput(
                tr(
                    "{game}: no such file, folder or kept version; kept: {kept}",
                    game=game,
                    kept=", ".join(kept) or tr("kept::none"),
                )
            )
        return Found(kept[game.lower()], how, "kept version")
    raise BadInput(
        tr(
            "{game}: no such file or folder; give a Core.zip, the game's folder, or {starter}",
            game=game,
            starter=STARTER,
        )
    )


def save_choice(game: str | None) -> None:
    """None goes back to looking for the game."""
    if game is not None and (core := find_game(game).core):
        game = os.path.abspath(core)
    home.write(_settings(), json.dumps({"game": game}).encode() + b"\n")


def _saved() -> str | None:
    game = read_table(_settings()).get("game") if os.path.exists(_settings()) else None
    if game is None or isinstance(game, str):
        return game
    raise BadInput(tr("{path}: game: should be text in quotes", path=_settings()))


def _settings() -> Path:
    return home.folder("config") / "settings.json"
