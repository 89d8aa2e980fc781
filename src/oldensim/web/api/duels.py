"""One stack's attack on another."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from oldensim.analysis import duel as duels
from oldensim.analysis.forecast import Forecast, forecast
from oldensim.analysis.odds import SAMPLES
from oldensim.analysis.wording import Teller
from oldensim.content.names import find
from oldensim.content.schema.definitions import Pack
from oldensim.engine.state import MAX_COUNT
from oldensim.lab.hosting import menu
from oldensim.lab.hosting.cards import Card, cards
from oldensim.lab.hosting.showing import HOVER_SAMPLES
from oldensim.lab.matchups import common_cost
from oldensim.records.match import COMPILED
from oldensim.records.typed_actions import usable
from oldensim.speech import language, later, tr
from oldensim.speech.joining import headed
from oldensim.web.api.stated import Asked
from oldensim.web.served import Server

router = APIRouter(tags=["duel"])
GOLD = 20_000  # about what each stack costs when neither count is given
_ROLES = later("role::Attacker"), later("role::Defender")
_PARTS = {"hero": later("Hero"), "status": later("Statuses")}
Typed = Annotated[str, Field(max_length=2000)]


class Duellist(Asked):
    creature: Typed = Field(examples=["Reaver"])
    count: int | None = Field(None, ge=1, le=MAX_COUNT, description="By default, as many as cost what the other does.")
    wounds: int = Field(0, ge=0, le=10**9, description="The HP that the top creature has lost.")
    hero: Typed | None = Field(None, examples=["attack 5, Expert Offense"])
    statuses: list[Typed] = Field([], max_length=20, examples=[["Haste 2"]])

    def fighter(self, pack: Pack, count: int, role: str) -> duels.Fighter:
        stack = {"creature": self.creature, "count": count, "wounds": self.wounds}
        return duels.fighter(pack, stack, self.hero, self.statuses, _place(role))


class NewDuel(Asked):
    attacker: Duellist
    defender: Duellist
    distance: int | None = Field(None, ge=1, le=duels.FARTHEST, description="By default, the attack's natural one.")
    ability: Typed | None = Field(None, description="Or a spell of the hero, in place of the plain attack.")
    rules: Typed | None = None


@dataclass(frozen=True)
class Contender:
    who: str
    count: int
    gold: int
    card: Card


@dataclass(frozen=True)
class Duelled:
    attacker: Contender
    defender: Contender
    distance: int
    manner: str
    abilities: dict[str, str]  # the titles of those that could be used in place of the plain attack, by id
    forecast: Forecast


def _place(role: str) -> Callable[[str], str]:
    return lambda part: headed(tr(role), tr(_PARTS[part]))


def _counts(given: list[int | None], prices: list[int]) -> list[int]:
    """Where either has no price, they are equal in number."""
    prices = prices if all(prices) else [GOLD // 10] * 2
    costs = [count * price for count, price in zip(given, prices, strict=True) if count]
    cost = costs[0] if costs else common_cost(GOLD, *prices)
    return [count or min(MAX_COUNT, max(1, round(cost / price))) for count, price in zip(given, prices, strict=True)]


@router.post("/duels")
def duel(served: Server, new: NewDuel) -> Duelled:
    """The exchange and its odds, on an empty field with nothing secret."""
    pack, pair = served.content.pack, (new.attacker, new.defender)
    prices = [pack.creatures[find("creature", each.creature, pack.creatures)].gold for each in pair]
    counts = _counts([each.count for each in pair], prices)
    first, second = (each.fighter(pack, count, role) for each, count, role in zip(pair, counts, _ROLES, strict=True))
    rules = new.rules or served.rules
    fight = duels.duel(served.content, first, second, distance=new.distance, ability=new.ability, rules=rules)
    teller, state = Teller(fight.view, language()), fight.view.state
    told, slots = cards(state), usable(state)
    attacker, defender = (
        Contender(teller.narrator.who(id), count, count * price, replace(told[id], turn=""))
        for id, count, price in zip((duels.ATTACKER, duels.DEFENDER), counts, prices, strict=True)
    )
    abilities = {id: menu.title_of(slot) for id, slot in slots.items() if duels.aims_at_a_stack(slot)}
    exchange = fight.exchange(SAMPLES if COMPILED else HOVER_SAMPLES)
    return Duelled(attacker, defender, fight.distance, fight.manner, abilities, forecast(teller, exchange))
