"""Each version of the game that was imported. A patch overwrites the archive, so its tables and texts are kept."""

import glob
import hashlib
import re
import zipfile
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path

from oldensim.content.files import write_whole
from oldensim.content.game import home
from oldensim.content.game.roots import Root, named_chunks
from oldensim.errors import BadInput

VERSION_ID = re.compile(r"[0-9a-f]{8}")
# The name says it all, so there is no index to lose or to lock.
_NAME = re.compile(rf"(\d{{8}}T\d{{6}}\.\d{{6}}Z)-({VERSION_ID.pattern})\.zip")
_TIME = "%Y%m%dT%H%M%S.%fZ"


@dataclass(frozen=True)
class Version:
    id: str
    first_seen: datetime
    path: Path  # a zip in the game's layout


def versions() -> list[Version]:
    """The oldest first."""
    found: dict[str, Version] = {}
    for name in sorted(glob.glob("*.zip", root_dir=_folder())):
        if match := _NAME.fullmatch(name):
            with suppress(ValueError):
                found.setdefault(match[2], Version(match[2], datetime.fromisoformat(match[1]), _folder() / name))
    return list(found.values())


def version_id(core: Root) -> str:
    """A hash of the tables and texts, so a kept copy has the id of its original."""
    digest = hashlib.sha256()
    for chunk in named_chunks(core):
        digest.update(chunk)
    return digest.hexdigest()[:8]


def keep(core: Root, id: str) -> None:
    """A folder that cannot take it must not stop a battle. It is tried again at the next start."""
    fresh = _folder() / f"{datetime.now(UTC):{_TIME}}-{id}.zip"
    path = next((version.path for version in versions() if version.id == id), fresh)
    if zipfile.is_zipfile(path):  # a copy that was cut short is made again while the original is still there
        return
    with suppress(BadInput):
        home.prepare(path)
        raw = BytesIO()
        with zipfile.ZipFile(raw, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as kept:
            for name in core.names():
                kept.writestr(name, core.read(name))
        write_whole(path, raw.getvalue())


def _folder() -> Path:
    return home.folder("data") / "versions"
