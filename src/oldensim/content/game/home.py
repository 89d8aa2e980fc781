"""The user's folders for oldensim's setting, cache and kept versions."""

import os
from pathlib import Path
from typing import Literal

import platformdirs

from oldensim.content.files import os_fault, unwritable, write_whole
from oldensim.content.game.installs import check_outside_game
from oldensim.speech import tr

_USUAL = {
    "config": platformdirs.user_config_path,
    "cache": platformdirs.user_cache_path,
    "data": platformdirs.user_data_path,
}


def folder(kind: Literal["config", "cache", "data"]) -> Path:
    home = os.environ.get("OLDENSIM_HOME")
    return Path(os.path.expanduser(home), kind) if home else _USUAL[kind]("oldensim", appauthor=False)


def prepare(path: Path) -> None:
    """Make the file's folder, and see that it can be written."""
    check_outside_game(path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise unwritable(path, os_fault(error)) from None
    if not os.access(path.parent, os.W_OK):
        raise unwritable(path, tr("its folder is read-only"))


def write(path: Path, raw: bytes) -> None:
    prepare(path)
    write_whole(path, raw)
