"""The files that a command is asked to write."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from oldensim.errors import BadInput
from oldensim.speech import tr


def check_targets(targets: Sequence[Path | None], inputs: Sequence[Path | None]) -> None:
    """Before the work, so that none is done for a file that cannot be written."""
    from oldensim.content.files import unwritable
    from oldensim.content.game.installs import check_outside_game

    used, taken = [path for path in inputs if path and os.path.exists(path)], set()
    for path in filter(None, targets):
        real = Path(os.path.realpath(path))
        # An input may be a mod's folder, and on some systems a name of another case is the same file.
        if os.path.exists(real) and any(part.samefile(each) for part in (real, *real.parents) for each in used):
            raise BadInput(tr("{path}: it would replace an input; choose another name", path=path))
        key = str(real) if sys.platform == "linux" else str(real).lower()
        if key in taken:
            raise BadInput(tr("{path}: it would replace another output; choose another name", path=path))
        taken.add(key)
        check_outside_game(path)
        if os.path.isdir(real) or not os.access(os.path.dirname(real), os.W_OK):
            why = tr("it is a folder") if os.path.isdir(real) else tr("its folder is missing or read-only")
            raise unwritable(path, why)
        if _is_held(real):
            raise unwritable(path, tr("another program may have it open"))


def _is_held(path: Path) -> bool:
    """As Windows holds a file that is open in a spreadsheet."""
    try:
        if os.path.isfile(path) and os.access(path, os.W_OK):
            path.open("r+b").close()
    except OSError as error:
        return isinstance(error, PermissionError)
    return False
