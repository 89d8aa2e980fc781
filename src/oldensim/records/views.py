"""A view as JSON: the position as a battle reports it, the definitions that it uses, and its exact state."""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from oldensim.content.packs import check_links, parse_pack, to_data
from oldensim.content.schema.definitions import Pack
from oldensim.engine import report
from oldensim.engine.state import Setting, State
from oldensim.errors import BadInput, located
from oldensim.records import snapshot
from oldensim.records.record import checksum
from oldensim.speech import tr

FORMAT = "oldensim-view"
VERSION = 1
_KEPT = 64  # a bot is sent much the same definitions at each of its turns


def write(state: State, about: dict[str, str]) -> dict[str, Any]:
    text = _definitions(state.setting)
    view = {"format": FORMAT, "version": VERSION, **about, **report.report(state), "state": snapshot.of_state(state)}
    return view | {"definitions": json.loads(text), "checksum": checksum(text, _plain(view))}


def is_view(data: Mapping[str, Any]) -> bool:
    return data.get("format") == FORMAT


def refuse_view(data: Mapping[str, Any]) -> None:
    """Where the whole battle is needed."""
    if is_view(data):
        raise BadInput(tr("this is one side's view, not a battle: `preview`, `simulate` and `View.from_json` take it"))


def read(data: Mapping[str, Any]) -> State:
    if not isinstance(data, Mapping) or not is_view(data):
        raise BadInput(tr("not a view: `view.to_json()` gives one"))
    if data.get("version") != VERSION:
        raise BadInput(
            tr(
                "the view has format version {found!r:.20}; this oldensim reads {version}",
                found=data.get("version"),
                version=VERSION,
            )
        )
    view = {key: value for key, value in data.items() if key not in ("definitions", "checksum")}
    with located(tr("the view is damaged")):
        try:
            text = _text(data.get("definitions"))
            if checksum(text, _plain(view)) != data.get("checksum"):
                raise BadInput(
                    tr("its checksum is wrong, so it has been edited; to state a position, write a scenario")
                )
            return snapshot.to_state(view["state"], view["rules"], _pack(text))
        except BadInput:
            raise
        except (LookupError, TypeError, ValueError, ArithmeticError, RecursionError) as error:
            raise BadInput(f"{error!r:.100}") from None


@lru_cache(maxsize=_KEPT)
def _definitions(setting: Setting) -> str:
    return _text(to_data(setting.pack))


@lru_cache(maxsize=_KEPT)
def _pack(text: str) -> Pack:
    pack = parse_pack(json.loads(text), "definitions")
    check_links(pack, "definitions")
    return pack


def _text(data: object) -> str:
    return json.dumps(_plain(data), sort_keys=True)


def _plain(data: object) -> Any:
    """Other languages write 1.0 back as 1, which must not change the checksum."""
    return json.loads(json.dumps(data), parse_float=lambda text: int(n) if (n := float(text)).is_integer() else n)
