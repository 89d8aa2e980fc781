"""Everything that an app shows of a bout to one viewer."""

from dataclasses import dataclass
from functools import lru_cache

from oldensim.analysis.forecast import Forecast, forecast
from oldensim.analysis.options import ROW_SAMPLES, exchange
from oldensim.analysis.wording import Teller
from oldensim.content.languages import in_language
from oldensim.engine import turns
from oldensim.engine.actions import Action
from oldensim.engine.state import SIDES, State
from oldensim.errors import BadInput
from oldensim.lab.hosting import menu
from oldensim.lab.hosting.bout import Bout
from oldensim.lab.hosting.cards import Camp, Card, camp, cards, next_round
from oldensim.lab.hosting.chronicle import ALL, Page
from oldensim.lab.hosting.lines import Node
from oldensim.records.match import COMPILED, View
from oldensim.records.telling import OUTCOMES
from oldensim.records.tokens import Beat, Board
from oldensim.speech import language, tr

HOVER_SAMPLES = ROW_SAMPLES if COMPILED else 30  # few enough for a preview to follow the pointer
_LOG_STEPS = 150  # on either side of the present one


@dataclass(frozen=True)
class Sentence:
    type: str  # of its event
    side: str | None
    text: str


@dataclass(frozen=True)
class Entry:
    """One step of the log."""

    at: int
    sentences: list[Sentence]
    others: list[int]  # the positions that other lines have in its place


@dataclass(frozen=True)
class Turn:
    """What only a battle that can be played has."""

    to_act: str | None
    active: str | None
    queue: list[str]  # those still to act in this round
    next_queue: list[str]
    camps: list[Camp]
    cards: dict[str, Card]
    agent_to_act: bool
    can_undo: bool
    offers: list[menu.Offer]  # none unless the viewer is to act


@dataclass(frozen=True)
class Showing:
    id: str
    viewer: str
    seats: dict[str, str]
    shows_all: bool  # whether the viewer may ask to see everything
    fault: str | None  # why the record does not verify
    rules: str
    content: str
    place: str
    position: int  # tells this position from those of other lines
    at: int
    last: int
    round: int
    outcome: str | None
    verdict: str | None
    before: Board  # these two lead to the board
    beats: list[Beat]
    board: Board
    log: list[Entry]
    turn: Turn | None


def show(bout: Bout, viewer: str) -> Showing:
    chronicle, frame, at = bout.chronicle(viewer), bout.lines.frame, bout.at
    entries = [_entry(chronicle.page(node)) for node in bout.line[max(0, at - _LOG_STEPS) : at + _LOG_STEPS]]
    page = chronicle.page(bout.here)
    return Showing(
        bout.id,
        viewer,
        bout.seats,
        bout.shows_all,
        bout.lines.fault,
        frame["rules"]["set"],
        frame["content"],
        chronicle.narrator.circumstances(),
        bout.here.number,
        at,
        len(bout.line) - 1,
        page.round,
        page.outcome,
        tr(OUTCOMES[page.outcome]) if page.outcome in OUTCOMES else None,
        chronicle.board(chronicle.page(bout.here.parent or bout.here)),
        page.beats if at else [],
        chronicle.board(page),
        [entry for entry in entries if entry.sentences or entry.others],
        _turn(bout, viewer) if bout.playable else None,
    )


def _entry(page: Page) -> Entry:
    tried = page.node.parent.children if page.node.parent else []
    sentences = [Sentence(beat.type, beat.side, beat.text) for beat in page.beats if beat.text]
    return Entry(page.node.at, sentences, [node.number for node in tried if node is not page.node])


def _turn(bout: Bout, viewer: str) -> Turn:
    view = bout.view(viewer)
    state = bout.battle.state if viewer == ALL else view.state
    over = view.outcome is not None
    queue = [] if over else turns.queue(state)
    return Turn(
        view.to_act,
        view.active,
        queue,
        [] if over or not state.round else next_round(state, queue),
        [_camp(bout, state, side, side != view.side and view.enemy_hero == "secret") for side in SIDES],
        cards(state),
        bout.agent_to_act,
        bout.last_decision() is not None,
        menu.offers(view) if bout.may_act(viewer) else [],
    )


def _camp(bout: Bout, state: State, side: str, secret: bool) -> Camp:
    start = bout.battle.start
    hero = getattr(start.scenario, side).hero
    name = in_language(start.pack.heroes[hero.name].names, language()) if hero and hero.name else ""
    return camp(state, SIDES.index(side), bout.seats[side], name, secret)


def acting_view(bout: Bout, viewer: str) -> View:
    view = bout.view(viewer)
    if view.to_act != view.side:
        raise BadInput(tr("it is not this player's turn"))
    return view


def foresee(bout: Bout, viewer: str, action: Action, samples: int = HOVER_SAMPLES) -> Forecast:
    teller = _teller(bout, bout.here, viewer, language())
    return forecast(teller, exchange(teller.view, action, samples))


@lru_cache(maxsize=4)  # a pointer asks about one position many times
def _teller(bout: Bout, node: Node, viewer: str, code: str) -> Teller:
    return Teller(acting_view(bout, viewer), code)
