"""Opening a file that the user has picked."""

from dataclasses import dataclass
from pathlib import PurePath
from typing import Annotated, Any

from fastapi import APIRouter, Body, Query

from oldensim.content.files import table_in
from oldensim.engine.state import SIDES
from oldensim.errors import located
from oldensim.lab.hosting.bout import Bout
from oldensim.lab.hosting.seats import PLAYER
from oldensim.records.replay import is_record
from oldensim.web.api.stated import tidied
from oldensim.web.served import Server

router = APIRouter(tags=["files"])


@dataclass(frozen=True)
class Opened:
    battle: str | None  # the id that a record has been given
    scenario: dict[str, Any] | None


@router.post("/files")
def open_file(
    served: Server,
    raw: Annotated[bytes, Body(media_type="application/octet-stream")] = b"",
    name: Annotated[str, Query(max_length=255)] = "the file",
) -> Opened:
    """A record becomes a battle, at its start. A scenario, in TOML or JSON, is given back with ids for its names."""
    data = table_in(raw, PurePath(name))
    with located(name):
        if not is_record(data):
            return Opened(None, tidied(served, data))
        bout = Bout.of_record(data, dict.fromkeys(SIDES, PLAYER))
    served.add(bout)
    return Opened(bout.id, None)
