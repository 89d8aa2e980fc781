"""Whether the game's program, which holds the rules that its archive lacks, has changed since the last check."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from oldensim.content.files import read_table
from oldensim.content.game import home
from oldensim.content.game.installs import program_print
from oldensim.errors import BadInput

STATES = {
    "none": "there is none to look at, as this content is not in an install of the game",
    "first": "this is its first check; the next will say whether it has changed",
    "forgotten": "this is its first check, and oldensim's data folder cannot be written to remember it",
    "same": "unchanged since the last check",
    "changed": "it has changed since the last check, so rules that are not in the archive may have changed too",
}


def check_program(core: Path | None) -> str:
    """One of `STATES`. Each install is remembered by itself."""
    now = program_print(core) if core else None
    if core is None or now is None:
        return "none"
    path, install = home.folder("data") / "programs.json", str(core.resolve())
    seen: dict[str, Any] = {}
    with suppress(BadInput):  # a missing or damaged file makes this a first check
        seen = read_table(path)
    if seen.get(install) == now:
        return "same"
    state = "forgotten"
    with suppress(BadInput):
        home.write(path, json.dumps(seen | {install: now}).encode() + b"\n")
        state = "first"
    return "changed" if install in seen else state
