"""Comparing what the real game showed with the rules. Nothing is kept: each request has the whole script."""

from dataclasses import dataclass
from typing import Any

from fastapi import APIRouter
from fastapi.responses import PlainTextResponse
from pydantic import Field

from oldensim.analysis.auditing.audit import Audit
from oldensim.analysis.auditing.objection import Objection
from oldensim.analysis.auditing.sheet import Marks, SheetStep, sheet, state_after
from oldensim.analysis.auditing.wording import term
from oldensim.errors import BadInput
from oldensim.lab.hosting import menu
from oldensim.records.following.search import Followed, follow
from oldensim.records.match import Match, View
from oldensim.records.scenario import Scenario
from oldensim.records.tokens import Board, board_of
from oldensim.speech import language, speaking, tr
from oldensim.speech.joining import closed_up, headed
from oldensim.web.api.stated import EXAMPLE, Asked, Pointing, scenario_of
from oldensim.web.served import Served, Server

router = APIRouter(prefix="/audits", tags=["audit"])
MAX_SCRIPT = 150  # actions; within the search's horizon
MAX_ENTRIES = 2000
SECONDS = 1.5  # of searching for unstated dice, under each rule set


class Witnessed(Asked):
    scenario: dict[str, Any] = Field(examples=[EXAMPLE], description="With its script, and what was `seen`.")


class WitnessedPointing(Witnessed, Pointing):
    pass


@dataclass(frozen=True)
class Unconfirmed:
    id: str
    evidence: str
    text: str  # in English


@dataclass(frozen=True)
class Objected:
    action: int
    refused: bool  # the action itself, and no entry
    message: str
    factors: list[tuple[str, str]]
    hints: list[str]
    doubts: list[str]
    rules: list[Unconfirmed]


@dataclass(frozen=True)
class Audited:
    rules: str
    entries: int
    objection: Objected | None
    other_rules: dict[str, bool]  # whether each fits; none while there is nothing to compare
    inferred: list[str]
    drawn: list[str]
    steps: list[SheetStep]
    board: Board  # after the script, or after the action with the objection
    round: int
    to_act: str | None
    active: str | None
    offers: list[menu.Offer]  # none after an objection or the end


def _scenario(served: Served, asked: Witnessed) -> Scenario:
    scenario = scenario_of(served, asked.scenario)
    entries = len(scenario.seen) + sum(len(line.seen) for line in scenario.actions)
    if len(scenario.actions) > MAX_SCRIPT or entries > MAX_ENTRIES:
        text = tr(
            "the page compares up to {actions} actions and {entries} entries; `oldensim audit` takes more",
            actions=MAX_SCRIPT,
            entries=MAX_ENTRIES,
        )
        raise BadInput(text)
    return scenario


def _acting_view(followed: Followed) -> View | None:
    """The player has stated both heroes, so neither is secret."""
    match = Match(state_after(followed.steps[-1]))
    return None if followed.miss or match.outcome else match.view(match.to_act, knows_hero=True)


def _objected(objection: Objection) -> Objected:
    return Objected(
        objection.action,
        objection.entry is None,
        closed_up(objection.message),
        objection.factors_in_words(),
        objection.hints,
        objection.doubts,
        [Unconfirmed(rule.id, term(rule.evidence), rule.question or rule.text) for rule in objection.rules],
    )


@router.post("")
def audit(served: Server, asked: Witnessed) -> Audited:
    """The findings so far, a form for what each action showed, and what may be done next."""
    scenario = _scenario(served, asked)
    audit = Audit(scenario, served.content, language(), seconds=SECONDS, naming=Marks)
    assert isinstance(audit.names, Marks)
    end, view = Match(state_after(audit.followed.steps[-1])), _acting_view(audit.followed)
    steps = list(sheet(audit))
    places = [steps[0].words, *(tr("Action {number}", number=step.number) for step in steps[1:])]
    return Audited(
        scenario.rules,
        scenario.sightings(),
        _objected(audit.objection) if audit.objection else None,
        audit.other_rules if scenario.sightings() or not audit.fits else {},
        [headed(places[each["action"]], each["text"]) for each in audit.inferred],
        [tr(what) for what in audit.drawn.values()],
        steps,
        board_of(audit.names.narrator),
        end.round,
        end.to_act,
        end.active,
        menu.offers(view) if view and len(scenario.actions) < MAX_SCRIPT else [],
    )


@router.post("/aims")
def audit_aims(served: Server, asked: WitnessedPointing) -> menu.Aims:
    """The hexes that an offer can be pointed at after the script, each with its action."""
    view = _acting_view(follow(_scenario(served, asked), served.content.pack, SECONDS))
    if view is None:
        raise BadInput(tr("no action can follow an objection, or the end of the battle"))
    return menu.aims(view, asked.key, asked.picks)


@router.post("/report", response_class=PlainTextResponse)
def audit_report(served: Server, asked: Witnessed) -> str:
    """The report to send in, in TOML, as `oldensim audit --report` writes it."""
    scenario = _scenario(served, asked)
    if not scenario.sightings():
        raise BadInput(tr("enter something that the game showed first"))
    with speaking("en"):
        return Audit(scenario, served.content, "en", seconds=SECONDS).report()
