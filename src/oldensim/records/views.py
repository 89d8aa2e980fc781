"""A view as JSON: the position as a battle reports it, the definitions that it uses, and its exact state."""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from oldensim.content.packs import check_links, parse_pack, to_data
from oldensim.content.schema.definitions import Pack
from oldensim.content.schema.selection import HERO, STACK
from oldensim.content.schema.stats import HP
from oldensim.engine import report
from oldensim.engine.board import NOWHERE
from oldensim.engine.state import (
    ACTING,
    DONE,
    LEFT,
    MAX_COUNT,
    NOBODY,
    READY,
    RIGHT,
    SIDES,
    WAITING,
    Piece,
    Setting,
    State,
)
from oldensim.engine.statuses import MAX_LAYERS
from oldensim.errors import BadInput, located
from oldensim.records import snapshot
from oldensim.records.forms import MAX_ROUNDS
from oldensim.records.record import checksum
from oldensim.speech import tr

FORMAT = "oldensim-view"
VERSION = 1
_ENEMY_HERO = ("secret", "supplied", "seen")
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


def check_own_terms(data: Mapping[str, Any], rules: str | None, *, modded: bool) -> None:
    if modded or (rules is not None and rules.strip() != data["rules"]):
        raise BadInput(tr("a view has its own rules ({rules}) and definitions", rules=data["rules"]))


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
            view = _plain(view)
            if checksum(text, view) != data.get("checksum"):
                raise BadInput(
                    tr("its checksum is wrong, so it has been edited; to state a position, write a scenario")
                )
            state = snapshot.to_state(view["state"], view["rules"], _pack(text))
            if not _is_sound(state) or view["side"] not in SIDES or view["enemy_hero"] not in _ENEMY_HERO:
                raise BadInput(tr("no battle can be in its state"))
            return state
        except BadInput:
            raise
        except (AttributeError, LookupError, TypeError, ValueError, ArithmeticError, RecursionError) as error:
            raise BadInput(f"{error!r:.100}") from None


def _is_sound(state: State) -> bool:
    """Anybody can work out a checksum, and the engine trusts its indices and numbers."""
    places, everything = range(len(state.pieces)), [*state.pieces, *state.objects]
    statuses = [held for piece in everything for held in piece.statuses]
    numbers = [state.round, state.steps, state.setting.round_limit, *(held.power for held in statuses)]
    numbers += [each for side in (state.left, state.right) for each in (side.focus, side.mana, side.casts)]
    numbers += [each for piece in everything for each in (*piece.sheet.values, piece.power, piece.wound, piece.until)]
    shares = [each for piece in everything for by in (piece.sheet.dealt, piece.sheet.taken) for each in by.values()]
    return (
        [piece.kind for piece in state.pieces] == [HERO, HERO, *[STACK] * (len(places) - 2)]
        and {state.to_act, state.last_side, *(piece.side for piece in everything)} <= {LEFT, RIGHT}
        and state.outcome in (None, *SIDES, "draw", "truncated")
        and (state.active in places[2:] or (state.active == NOBODY and (state.round == 0 or state.outcome is not None)))
        and 0 <= state.round <= state.setting.round_limit + 1 <= MAX_ROUNDS + 1
        and all(type(number) is int and abs(number) <= 10**15 for number in numbers)
        and all(type(share) is int for share in shares)
        and all(type(each) is int for held in statuses for each in (held.until, held.layers, held.stored, held.boost))
        and all(held.source in places and 0 <= held.layers <= MAX_LAYERS for held in statuses)
        and all(_is_sound_piece(piece, places) for piece in everything)
    )


def _is_sound_piece(piece: Piece, places: range) -> bool:
    return (
        isinstance(piece.id, str)
        and all(type(count) is int and 0 <= count <= MAX_COUNT for count in (piece.count, piece.start, piece.temporary))
        and (piece.kind == HERO or piece.count == 0 or piece.cell != NOWHERE)
        and piece.stat(HP) > 0
        and piece.phase in (READY, WAITING, ACTING, DONE)
        and (piece.maker == NOBODY or piece.maker in places)
        and (len(piece.clocks) == 2 * len(piece.kit.slots))
    )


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
