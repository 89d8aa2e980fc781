"""The board that a scenario leads to, before any battle is kept."""

from dataclasses import dataclass

from fastapi import APIRouter

from oldensim.content.schema.definitions import Pack
from oldensim.content.schema.stats import STATS
from oldensim.engine.kits import ATTRIBUTES
from oldensim.engine.state import SIDES
from oldensim.records.battle import Battle
from oldensim.records.pinning import left_to_chance, pin
from oldensim.records.scenario import Army, Scenario
from oldensim.records.telling import Narrator
from oldensim.records.tokens import Board, board_of
from oldensim.speech import language, tr
from oldensim.web.api.stated import StatedScenario, battle_of, scenario_of
from oldensim.web.served import Server

router = APIRouter(tags=["set-up"])


@dataclass(frozen=True)
class WorkedHero:
    """A hero with what it left unsaid."""

    figures: dict[str, int]  # its attributes and mana, as they stand in the battle
    skills: dict[str, int]
    spells: dict[str, int]
    subclass: str | None


@dataclass(frozen=True)
class Opening:
    board: Board
    stated: dict[str, int]  # by token, the place from 0 in its side's `stacks`; drawn guards and summons have none
    heroes: dict[str, WorkedHero]  # by side
    to_act: str | None
    active: str | None  # the id of the token
    round: int  # 0 in the tactics phase
    outcome: str | None
    circumstances: str
    drawn: dict[str, str]  # what was left to chance, by the key that would state it


@router.post("/openings")
def opening(served: Server, asked: StatedScenario) -> Opening:
    """The position after a scenario's script. With no seed, what is left to chance is drawn as for seed 0."""
    scenario, pack = scenario_of(served, asked.scenario), served.content.pack
    battle = battle_of(served, asked.scenario | {"seed": 0} if scenario.seed is None else asked.scenario)
    narrator, pinned = Narrator(battle.record(), language()), battle.start.scenario
    for event in battle.events():
        narrator.scene.show(event)
    return Opening(
        board_of(narrator),
        _stated(scenario, pinned, pack),
        {side: _hero(battle, side) for side in SIDES if getattr(pinned, side).hero is not None},
        battle.to_act,
        battle.active,
        battle.round,
        battle.outcome,
        narrator.circumstances(),
        {key: tr(text) for key, text in left_to_chance(scenario, pinned, pack).items()},
    )


def _stated(scenario: Scenario, pinned: Scenario, pack: Pack) -> dict[str, int]:
    """Pinned again with each stack's place for its id, the same draws say how each was split."""

    def numbered(side: str) -> Army:
        army: Army = getattr(scenario, side)
        stacks = [stack.model_copy(update={"id": f"{side}#{at}"}) for at, stack in enumerate(army.stacks)]
        return army.model_copy(update={"stacks": stacks})

    traced = pin(scenario.model_copy(update={side: numbered(side) for side in SIDES}), pack, scenario.seed or 0)
    return {
        stack.id: int(twin.id.partition("#")[2].partition("_")[0])
        for side in SIDES
        for stack, twin in zip(getattr(pinned, side).stacks, getattr(traced, side).stacks, strict=False)
        if "#" in twin.id
    }


def _hero(battle: Battle, side: str) -> WorkedHero:
    hero, state, index = getattr(battle.start.scenario, side).hero, battle.start.state, SIDES.index(side)
    figures = {name: state.hero(index).stat(STATS[name]) for name in ATTRIBUTES} | {"mana": state.side(index).mana}
    return WorkedHero(figures, hero.skills, hero.spells, hero.subclass)
