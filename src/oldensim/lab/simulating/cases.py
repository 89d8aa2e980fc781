"""What is simulated, as plain data that a worker can open with no game: a scenario, a record or a view."""

import json
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from oldensim.content.schema.definitions import Pack
from oldensim.engine.state import State
from oldensim.errors import BadInput
from oldensim.lab.parcels import unwrap
from oldensim.lab.simulating.drawing import Drawn, enlist
from oldensim.lab.simulating.tally import Troop
from oldensim.records import views
from oldensim.records.battle import Battle
from oldensim.records.forms import MAX_ITEMS
from oldensim.records.replay import replay
from oldensim.records.scenario import FreshDice, parse_scenario
from oldensim.speech import tr

_KEPT = 32


class Case(NamedTuple):
    text: str  # JSON
    parcel: str = ""  # a scenario's definitions; a record or view has its own
    content: str = ""


class Fixed:
    """A position, from which only the dice differ."""

    def __init__(self, state: State, played: Battle | None) -> None:
        self.state, self.played = state.clone(), played
        self.state.dice.fresh = None
        self.pack: Pack = state.setting.pack
        self.rules = state.setting.rules.name
        self.has_heroes = [state.left.has_hero, state.right.has_hero]
        self.troops: list[Troop] = []
        self.members = [-1, -1] + [enlist(self.troops, stack.id, stack) for stack in state.pieces[2:]]

    def open(self, seed: int) -> tuple[State, list[int]]:
        state = self.state.clone()
        state.dice.reseed(seed)
        return state, self.members

    def battle(self, seed: int) -> Battle:
        """Its start says at which draw the new seed takes over."""
        if self.played is None:
            raise BadInput(tr("a view has no history, so its battles have no records"))
        start, draws = self.played.start, self.played.draws
        fresh = [each for each in start.scenario.dice.fresh if each.after < draws]
        if len(fresh) >= MAX_ITEMS:
            raise BadInput(tr("the dice of a record can be renewed at most {most} times", most=MAX_ITEMS))
        dice = start.scenario.dice.model_copy(update={"fresh": [*fresh, FreshDice(after=draws, seed=seed)]})
        scenario = start.scenario.model_copy(update={"dice": dice})
        state = start.state.clone()
        state.dice.fresh = {each.after: each.seed for each in dice.fresh}
        battle = Battle(state.clone(), replace(start, scenario=scenario, state=state))
        for choice in self.played.choices():
            battle.perform(choice)
        return battle


@lru_cache(maxsize=_KEPT)
def opened(case: Case) -> Drawn | Fixed:
    data = json.loads(case.text)
    if case.parcel:
        return Drawn(parse_scenario(data), unwrap(case.parcel), case.content)
    if views.is_view(data):
        return Fixed(views.read(data), None)
    battle = replay(data)
    return Fixed(battle.state, battle)
