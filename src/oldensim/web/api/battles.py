"""Playing a battle, looking ahead in it, and going back and forth."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Response

from oldensim.analysis.forecast import Forecast
from oldensim.analysis.odds import LEAST_SAMPLES
from oldensim.errors import BadInput
from oldensim.lab.hosting import menu
from oldensim.lab.hosting.bout import Bout
from oldensim.lab.hosting.seats import OUTSIDERS, PLAYER, USUAL_OPPONENT
from oldensim.lab.hosting.shelf import Listed
from oldensim.lab.hosting.showing import HOVER_SAMPLES, Showing, acting_view, foresee, show
from oldensim.records.record import encoded
from oldensim.records.scenario import action_of
from oldensim.speech import tr
from oldensim.web.api.stated import Asked, Pointing, StatedAction, StatedScenario, battle_of
from oldensim.web.served import Served, Server

router = APIRouter(prefix="/battles", tags=["battles"])
MAX_SAMPLES = 20_000
MAX_REPLIES = 200  # agents' actions in one request

Side = Annotated[
    Literal["left", "right", "all"] | None,
    Query(description="Whose view. By default the player's or the bot's, and with two of them that of the one to act."),
]
Expected = Annotated[int | None, Query(description="Refuse unless the battle is at this `position`.")]
Reply = Annotated[bool, Query(description=f"Let the agents answer, with up to {MAX_REPLIES} actions.")]


class Seats(Asked):
    """Each is "player", "bot" or the name of an agent."""

    left: str = PLAYER
    right: str = USUAL_OPPONENT

    def checked(self, served: Served) -> dict[str, str]:
        return {side: served.roster.check_seat(name) for side, name in self}


class NewBattle(StatedScenario):
    seats: Seats = Seats()


@dataclass(frozen=True)
class Legal:
    position: int
    to_act: str | None
    outcome: str | None
    actions: list[dict[str, Any]]  # none unless this side is to act


def _viewer(bout: Bout, side: str | None, position: int | None) -> str:
    if position not in (None, bout.here.number):
        raise BadInput(tr("the battle has moved on, perhaps in another window"))
    return bout.viewer(side)


def _let_agents_answer(served: Served, bout: Bout) -> None:
    for _ in range(MAX_REPLIES if any(seat in OUTSIDERS for seat in bout.seats.values()) else 0):
        if not bout.agent_to_act:
            break
        bout.answer(served.roster)


@router.get("")
def list_battles(served: Server) -> list[Listed]:
    """The latest first."""
    return served.shelf.bouts()


@router.post("", status_code=201)
def begin(served: Server, new: NewBattle, reply: Reply = True) -> Showing:
    """Begin a battle after its scenario's script. It is kept until it is deleted."""
    bout = Bout.of_battle(battle_of(served, new.scenario), new.seats.checked(served))
    if reply:
        _let_agents_answer(served, bout)
    showing = show(bout, bout.viewer())
    served.add(bout)
    return showing


@router.get("/{id}")
def look(served: Server, id: str, side: Side = None) -> Showing:
    """The board, the log, and what may be done, in words."""
    with served.reading(id) as bout:
        return show(bout, bout.viewer(side))


@router.delete("/{id}", status_code=204)
def delete(served: Server, id: str) -> None:
    served.shelf.delete(id)


@router.get("/{id}/view")
def view(served: Server, id: str, side: Side = None) -> dict[str, Any]:
    """The position as data, which `oldensim.View.from_json` reads."""
    with served.reading(id) as bout:
        return bout.view(bout.viewer(side)).to_json()


@router.get("/{id}/legal")
def legal(served: Server, id: str, side: Side = None) -> Legal:
    """Every whole legal action. Where several targets may be picked, single ones are listed; `aims` has more."""
    with served.reading(id) as bout:
        viewer = bout.viewer(side)
        actions = list(menu.whole_actions(bout.view(viewer).state)) if bout.may_act(viewer) else []
        return Legal(bout.here.number, bout.to_act, bout.battle.outcome, actions)


@router.post("/{id}/aims")
def aims(served: Server, id: str, pointing: Pointing, side: Side = None, position: Expected = None) -> menu.Aims:
    """The hexes that an offer can be pointed at, each with its action."""
    with served.reading(id) as bout:
        return menu.aims(acting_view(bout, _viewer(bout, side, position)), pointing.key, pointing.picks)


@router.post("/{id}/preview")
def preview(
    served: Server,
    id: str,
    action: StatedAction,
    side: Side = None,
    position: Expected = None,
    samples: Annotated[int, Query(ge=LEAST_SAMPLES, le=MAX_SAMPLES)] = HOVER_SAMPLES,
) -> Forecast:
    """What an action would do, and its odds."""
    with served.reading(id) as bout:
        return foresee(bout, _viewer(bout, side, position), action_of(action), samples)


@router.post("/{id}/actions")
def act(
    served: Server, id: str, action: StatedAction, side: Side = None, position: Expected = None, reply: Reply = True
) -> Showing:
    """Play a whole action. From an earlier step it begins another line."""
    with served.changing(id) as bout:
        viewer = _viewer(bout, side, position)
        bout.play(action_of(action), viewer)
        if reply:
            _let_agents_answer(served, bout)
        return show(bout, viewer)


@router.post("/{id}/answer")
def answer(served: Server, id: str, side: Side = None, position: Expected = None) -> Showing:
    """Let the agent to act take one action."""
    with served.changing(id) as bout:
        viewer = _viewer(bout, side, position)
        bout.answer(served.roster)
        return show(bout, viewer)


@router.post("/{id}/undo")
def undo(served: Server, id: str, side: Side = None) -> Showing:
    """Go back to the last decision of a player or bot. The line is kept."""
    with served.changing(id) as bout:
        bout.viewer(side)
        bout.undo()
        return show(bout, bout.viewer(side))


@router.post("/{id}/steps/{at}")
def go_to_step(served: Server, id: str, at: int, side: Side = None) -> Showing:
    """Go to a step of the present line, from 0."""
    with served.changing(id) as bout:
        bout.viewer(side)
        bout.go(at)
        return show(bout, bout.viewer(side))


@router.post("/{id}/positions/{position}")
def go_to_position(served: Server, id: str, position: int, side: Side = None) -> Showing:
    """Go to a position of any line."""
    with served.changing(id) as bout:
        bout.viewer(side)
        bout.follow(position)
        return show(bout, bout.viewer(side))


@router.put("/{id}/seats")
def reseat(served: Server, id: str, seats: Seats) -> Showing:
    """Change who plays. Taking over from an agent reveals the secrets."""
    with served.changing(id) as bout:
        bout.reseat(seats.checked(served))
        return show(bout, bout.viewer())


@router.post("/{id}/reveal")
def reveal(served: Server, id: str) -> Showing:
    """From now on anybody may see all, and save the record. Both sides are told, by `shows_all`."""
    with served.changing(id) as bout:
        bout.open = True
        return show(bout, bout.viewer())


@router.get("/{id}/record", response_model=dict[str, Any])
def record(served: Server, id: str) -> Response:
    """Of the present line. It holds every secret, so the battle must be over or revealed."""
    with served.reading(id) as bout:
        return Response(encoded(bout.record()), media_type="application/json")
