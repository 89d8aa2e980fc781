"""Simulating, advising and optimising, which take long enough to be watched and cancelled."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, FastAPI, Request
from pydantic import Field

from oldensim.engine.state import LEFT, SIDES
from oldensim.errors import BadInput, located
from oldensim.lab.advising.run import MAX_SAMPLES
from oldensim.lab.hosting.showing import acting_view
from oldensim.lab.simulating.lineup import default_agents
from oldensim.lab.simulating.subjects import MAX_VARIANTS
from oldensim.records.pinning import pin
from oldensim.speech import language, tr
from oldensim.web.api.stated import EXAMPLE, Asked, scenario_of, tidied
from oldensim.web.jobs.office import MAX_SECONDS, UNWATCHED_SECONDS, Office, Task
from oldensim.web.jobs.orders import Order
from oldensim.web.jobs.reports import Ended, Result
from oldensim.web.served import Served, Server

MAX_BATTLES = 10_000_000


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    app.state.office = Office()
    try:
        yield
    finally:
        app.state.office.close()


async def _office(request: Request) -> Office:
    office: Office = request.app.state.office
    return office


router = APIRouter(prefix="/jobs", tags=["jobs"], lifespan=_lifespan)
Jobs = Annotated[Office, Depends(_office)]
WholeScenario = Annotated[dict[str, Any], Field(examples=[EXAMPLE])]
Viewer = Annotated[Literal["left", "right", "all"] | None, Field(description="Whose view of the battle.")]


class Lineup(Asked):
    """Names of agents. By default, as the command would choose."""

    left: str | None = None
    right: str | None = None


class NewJob(Asked):
    """With no length, it takes as long as the command would."""

    agents: Lineup = Lineup()
    battles: int | None = Field(default=None, ge=1, le=MAX_BATTLES)
    seconds: float | None = Field(default=None, gt=0, le=MAX_SECONDS)

    def order(self, served: Served, sources: list[dict[str, Any]], enemy_has_hero: bool, side: int) -> Order:
        """`side` is the one that the question is about."""
        left, right = (name and served.roster.check_agent(name) for _, name in self.agents)
        usual = default_agents(enemy_has_hero, side)
        agents = (left or usual[0], right or usual[1]) if left or right else None
        return Order(sources, agents, self.battles, self.seconds, served.game, served.mods)

    def order_of(self, served: Served, scenario: dict[str, Any], *variants: "NamedScenario", side: int = LEFT) -> Order:
        sources = [_checked(served, scenario)]
        for variant in variants:
            with located(variant.name):
                sources.append(_checked(served, variant.scenario))
        return self.order(served, sources, "hero" in sources[0][SIDES[1 - side]], side)


class NamedScenario(Asked):
    name: str = Field(max_length=500)
    scenario: WholeScenario


class NewSimulation(NewJob):
    scenario: WholeScenario | None = None
    variants: list[NamedScenario] = Field(
        default=[], max_length=MAX_VARIANTS - 1, description="Played on the same seeds."
    )
    battle: str | None = Field(
        default=None, description="In place of a scenario: the id of a battle, to go on from its view."
    )
    side: Viewer = None


class NewAdvice(NewJob):
    battle: str
    side: Viewer = None
    battles: int | None = Field(default=None, ge=1, le=MAX_SAMPLES, description="The most for each action.")


class NewOptimisation(NewJob):
    scenario: WholeScenario
    side: Literal["left", "right"] = "left"
    chance: float | None = Field(default=None, gt=0, lt=1, description="Find the smallest army that wins so often.")
    place: bool = Field(default=False, description="Choose hexes even with no tactics phase.")
    battles: int | None = Field(default=None, ge=1, le=MAX_BATTLES, description="The most in all.")


class NewPlaying(Asked):
    scenario: WholeScenario
    agents: Lineup = Lineup()
    number: int = Field(ge=1, le=MAX_BATTLES * 100, description="Such as a simulation's `typical` or `worst`.")


@dataclass(frozen=True)
class Job:
    id: str
    progress: float  # from 0 to 1
    ended: Ended | None  # "tight" is for an interval that was narrow enough
    error: str | None
    result: Result | None  # so far


def _checked(served: Served, scenario: dict[str, Any]) -> dict[str, Any]:
    """Unknown names are refused here. What only playing can show fails the job."""
    pin(scenario_of(served, scenario), served.content.pack, 0)
    return tidied(served, scenario)


def _shown(task: Task) -> Job:
    report = task.report
    return Job(task.id, report.progress, report.ended, report.error, report.results.get(language()))


@router.post("/simulate", status_code=202)
def simulate(served: Server, jobs: Jobs, new: NewSimulation) -> Job:
    """Play a scenario and its variants many times, or a battle on from a side's view. The result is `Simulated`."""
    if new.scenario is not None and new.battle is None:
        return _shown(jobs.start(new.order_of(served, new.scenario, *new.variants).simulate))
    if new.battle is None or new.scenario is not None or new.variants:
        raise BadInput(tr("give a scenario with any variants, or else a battle"))
    with served.reading(new.battle) as bout:
        view = bout.view(bout.viewer(new.side))
        order = new.order(served, [view.to_json()], view.state.right.has_hero, LEFT)
    return _shown(jobs.start(order.simulate))


@router.post("/advise", status_code=202)
def advise(served: Server, jobs: Jobs, new: NewAdvice) -> Job:
    """Rank the actions of the side to act, from its view alone. The result is `Advised`."""
    with served.reading(new.battle) as bout:
        view = acting_view(bout, bout.viewer(new.side))
        side = view.state.to_act
        order = new.order(served, [view.to_json()], view.state.side(1 - side).has_hero, side)
    return _shown(jobs.start(order.advise))


@router.post("/optimise", status_code=202)
def optimise(served: Server, jobs: Jobs, new: NewOptimisation) -> Job:
    """Find the best split and placement, or the smallest army for a chance. The result is `Optimised`."""
    order = new.order_of(served, new.scenario, side=SIDES.index(new.side))
    return _shown(jobs.start(partial(order.optimise, new.side, new.chance, new.place)))


@router.post("/play", status_code=202)
def play_again(served: Server, jobs: Jobs, new: NewPlaying) -> Job:
    """Play one battle of a simulation again, for its record. The result is `PlayedAgain`."""
    return _shown(jobs.start(partial(NewJob(agents=new.agents).order_of(served, new.scenario).play_again, new.number)))


@router.get("/{id}", description=f"The result so far. A job is cancelled if nobody asks for {UNWATCHED_SECONDS} s.")
def watch(jobs: Jobs, id: str) -> Job:
    return _shown(jobs.watch(id))


@router.delete("/{id}")
def cancel(jobs: Jobs, id: str) -> Job:
    """Stop a job, and keep what has finished."""
    task = jobs.watch(id)
    task.cancel()
    task.over.wait()
    return _shown(task)
