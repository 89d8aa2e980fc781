"""Choosing the game's folder."""

import os
from dataclasses import dataclass

from fastapi import APIRouter
from pydantic import Field

from oldensim.content.catalog import load_content
from oldensim.content.game.finding import VARIABLE, save_choice
from oldensim.web.api.stated import Asked
from oldensim.web.served import Server

router = APIRouter(prefix="/game", tags=["set-up"])


class GameChoice(Asked):
    path: str = Field(max_length=1000, description="The game's folder, its Core.zip, or `starter`.")


@dataclass(frozen=True)
class GameInUse:
    path: str | None  # null for the starter pack
    variable: str | None  # of the environment, if it is set: at the next start it wins over the saved choice


@router.get("")
def in_use(served: Server) -> GameInUse:
    """Where the game is."""
    path = served.content.archive_path
    return GameInUse(None if path is None else str(path), VARIABLE if os.environ.get(VARIABLE) else None)


@router.put("")
def choose(served: Server, choice: GameChoice) -> GameInUse:
    """Play with this game from now on, as `oldensim game use` does. One that cannot be loaded changes nothing."""
    game = choice.path.strip().strip('"')  # as Windows copies a path
    content = load_content(game, served.mods)
    save_choice(game)
    served.game, served.content = game, content
    return in_use(served)
