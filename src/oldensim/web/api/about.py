"""What the page needs before anything else."""

from dataclasses import dataclass
from typing import Literal

from fastapi import APIRouter

from oldensim.engine.rulesets import REVISION, RULE_SETS
from oldensim.lab.hosting.seats import USUAL_OPPONENT, seat_label
from oldensim.records.match import COMPILED
from oldensim.speech import catalogue
from oldensim.web.served import Server

router = APIRouter(tags=["about"])


@dataclass(frozen=True)
class About:
    content: str
    has_game: bool
    rule_sets: list[str]
    rules: str  # of a scenario that states none
    revision: int
    compiled: bool
    agents: dict[str, str]  # their labels, by name
    opponent: str


@router.get("/about")
def about(served: Server) -> About:
    """The content, the rules and the agents that this server plays with."""
    content, agents = served.content, {name: seat_label(name) for name in served.roster.agents}
    has_game = content.archive_path is not None
    return About(content.label, has_game, list(RULE_SETS), served.rules, REVISION, COMPILED, agents, USUAL_OPPONENT)


@router.get("/words/{code}")
def words(code: Literal["zh"]) -> dict[str, str]:
    """Translations, by their English."""
    return catalogue(code)
