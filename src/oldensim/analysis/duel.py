"""One stack attacks another on an empty field, with nothing secret."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from oldensim.analysis.odds import SAMPLES
from oldensim.analysis.options import Exchange, exchange
from oldensim.content.catalog import Content
from oldensim.content.names import spoken
from oldensim.content.schema.abilities import MELEE, REACH, SHOT, Ability
from oldensim.content.schema.definitions import Pack
from oldensim.content.schema.selection import ENEMY
from oldensim.content.schema.stats import SHARPSHOOTER, SPEED
from oldensim.engine import board, checking, knowledge, pools, report, routes, step
from oldensim.engine.actions import Action
from oldensim.engine.kits import Slot
from oldensim.engine.state import LEFT, Piece, State
from oldensim.errors import BadInput, OutOfReach, located
from oldensim.records import typed
from oldensim.records.battle import Battle
from oldensim.records.loading import start_scenario
from oldensim.records.match import View
from oldensim.records.record import Start
from oldensim.records.typed_actions import slot_named
from oldensim.speech import tr

ATTACKER, DEFENDER = "attacker", "defender"
FARTHEST = 12  # along the middle row
_ROW = 5


@dataclass(frozen=True)
class Fighter:
    """A stack and its hero, each as a scenario states it."""

    stack: dict[str, Any]
    hero: dict[str, Any] | None = None


@dataclass(frozen=True)
class Duel:
    start: Start
    view: View
    action: Action
    distance: int
    manner: str  # how the attack is made, in words

    def exchange(self, samples: int = SAMPLES, seed: int = 0) -> Exchange:
        result = exchange(self.view, self.action, samples, seed)
        for assumes in (result.preview.assumes, result.odds.assumes):
            del assumes["secrets"], assumes["hero"]  # here they are facts
        return result

    def to_json(self) -> dict[str, Any]:
        position = report.report(self.view.state)
        return {"distance": self.distance, "manner": self.manner} | {key: position[key] for key in ("stacks", "heroes")}


def fighter(
    pack: Pack, stack: dict[str, Any], hero: str | None, statuses: list[str], place: Callable[[str], str]
) -> Fighter:
    """With a hero and statuses as a player types them. `place` says where the "hero" or a "status" was given."""
    with located(place("status")):
        stack = stack | {"statuses": [typed.status(each, pack) for each in statuses]}
    with located(place("hero")):
        return Fighter(stack, None if hero is None else typed.hero(hero, pack))


def duel(
    content: Content,
    attacker: Fighter,
    defender: Fighter,
    *,
    distance: int | None = None,
    ability: str | None = None,
    rules: str | None = None,
) -> Duel:
    """With no `distance`, the attack is made from its natural one. `ability` may also be a spell of the hero."""
    if distance is not None and not 1 <= distance <= FARTHEST:
        raise BadInput(
            tr(
                "a duel's distance runs from 1 to {farthest} hexes, not {distance}",
                farthest=FARTHEST,
                distance=distance,
            )
        )
    battle, why = _opened(content, attacker, defender, distance or 1, rules), ""
    if distance is None:  # only the battle tells what the attacker has, with its hero and statuses
        distance, why = _natural(battle.state, _slot(battle.state, ability).ability)
        battle = _opened(content, attacker, defender, distance, rules) if distance > 1 else battle
    state = knowledge.known_to(battle.state, LEFT, True)
    action = _action(state, None if ability is None else _slot(state, ability))
    return Duel(battle.start, View(state, "left", "supplied"), action, distance, _manner(state, action, distance) + why)


def _opened(content: Content, attacker: Fighter, defender: Fighter, distance: int, rules: str | None) -> Battle:
    column = (FARTHEST - distance) // 2
    ours = {"id": ATTACKER, "at": [column, _ROW]}
    theirs = {"id": DEFENDER, "at": [column + distance, _ROW], "turn": "done"}  # whatever its initiative
    scenario = {
        "seed": 0,
        "tactics": False,
        "dice": {"morale": "never"},
        "left": {"hero": attacker.hero, "stacks": [attacker.stack | ours]},
        "right": {"hero": defender.hero, "stacks": [defender.stack | theirs]},
    }
    battle = start_scenario(scenario | ({} if rules is None else {"rules": rules}), content.pack, content.label)
    while battle.round == 1 and battle.active not in (ATTACKER, None):  # a hero may have summoned others
        battle.apply(Action("skip"))
    if battle.round > 1 or battle.active is None:
        raise BadInput(tr("the attacker gets no turn: a status takes it away, or ends the battle first"))
    return battle


def _slot(state: State, ability: str | None) -> Slot:
    stack = state.pieces[state.active]
    if ability is not None:
        return slot_named(state, ability)
    if len(stack.kit.attacks) == 0:
        raise BadInput(tr("{name} has no plain attack; name one of its abilities", name=_name(stack)))
    return stack.kit.attacks[0]


def _natural(state: State, ability: Ability) -> tuple[int, str]:
    """The distance, and why that one."""
    stack, falloff = state.pieces[state.active], ability.falloff
    limit = min(FARTHEST, (ability.choices[0].range if ability.choices else 0) or FARTHEST)
    if ability.mode in (MELEE, REACH):
        return 1 if ability.mode == MELEE else 2, ""
    if ability.mode != SHOT:  # an area around the user needs the enemy beside it; one around a pick should miss it
        return (min(limit, 4) if ability.choices else 1), ""
    if falloff is None or (falloff.per_hex < 0 and stack.has(SHARPSHOOTER)):
        return limit, tr(", as it has no falloff")
    distance = min(limit, max(2, falloff.after))
    why = tr(", the longest with no falloff" if falloff.per_hex < 0 else ", the longest with no bonus for distance")
    return distance, why if distance == falloff.after else ""


def aims_at_a_stack(slot: Slot) -> bool:
    """Or at nothing. A duel can aim no other."""
    picks = slot.ability.choices
    return len(picks) <= 1 and all(pick.what != "free_hex" for pick in picks) and not slot.ability.travels


def _action(state: State, slot: Slot | None) -> Action:
    if slot is None:
        return Action("attack", target=DEFENDER)
    stack, picks = state.pieces[state.active], slot.ability.choices
    actor = stack if slot.verb == "ability" else state.hero(LEFT)
    state.left.focus = max(state.left.focus, pools.CHARGE * actor.cost(slot))
    if slot.tier > 0:
        state.left.mana = max(state.left.mana, pools.mana_cost(state, actor, slot))
    if not aims_at_a_stack(slot):
        raise BadInput(
            tr("{name} needs more than a stack to aim at; preview it in a scenario", name=spoken(slot, slot.id))
        )
    friendly = any(pick.what == "piece" and pick.who.relations & ENEMY == 0 for pick in picks)
    return Action(slot.verb, name=slot.id, targets=[ATTACKER if friendly else DEFENDER for _ in picks])


def _manner(state: State, action: Action, distance: int) -> str:
    stack = state.pieces[state.active]
    try:
        choice = checking.choice_for(state, action)
    except OutOfReach as error:
        raise BadInput(
            tr(
                "{error}: the distance is {distance}, and {name} has speed {speed}",
                error=error,
                distance=distance,
                name=_name(stack),
                speed=stack.stat(SPEED),
            )
        ) from None
    assert choice.slot is not None
    kind = {MELEE: tr("A melee strike"), REACH: tr("A Long Reach strike"), SHOT: tr("A shot")}.get(
        choice.slot.ability.mode, tr("duel::Used")
    )
    if path := step.path_of(state, choice):
        steps = len(path) if routes.walks(stack) else board.distance(stack.cell, choice.goal)
        return tr(
            "{kind} from {distance} hexes away, after a move of {steps}", kind=kind, distance=distance, steps=steps
        )
    return tr(
        "{kind} from the next hex" if distance == 1 else "{kind} from {distance} hexes away",
        kind=kind,
        distance=distance,
    )


def _name(stack: Piece) -> str:
    return spoken(stack.kit.row, stack.kit.row.id)
