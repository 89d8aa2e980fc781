"""Content as plain data in a job, so that a worker needs no game."""

import json
from collections.abc import Iterable
from functools import lru_cache

from oldensim.content.packs import Key, parse_pack, to_data, used_by
from oldensim.content.schema.definitions import Pack

_KEPT = 64


def wrap(pack: Pack, roots: Iterable[Key]) -> str:
    """These rows and all that they lead to. `pinning.roots` gives those of a battle."""
    return json.dumps(to_data(used_by(pack, roots)), separators=(",", ":"))


@lru_cache(maxsize=_KEPT)
def unwrap(parcel: str) -> Pack:
    """Parsed once in each process."""
    return parse_pack(json.loads(parcel), "definitions")
