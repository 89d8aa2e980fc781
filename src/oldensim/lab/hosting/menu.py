"""The legal actions as a player picks them: first what to do, then the hexes to point at."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from oldensim.content.languages import in_language
from oldensim.engine import board, legality, pools, selection, step, targeting, towers
from oldensim.engine.actions import describe
from oldensim.engine.board import HEXES, NOWHERE
from oldensim.engine.kits import Slot
from oldensim.engine.legality import GOALS, Option, Options
from oldensim.engine.state import Choice, Piece, State
from oldensim.errors import BadInput
from oldensim.lab.hosting.prose import Prose, about
from oldensim.records.match import View
from oldensim.records.scene import Spot
from oldensim.speech import language, later, tr

USUAL = "usual"  # the key of moving and of the natural attack on each target
CLOSE = "close"  # the other plain attacks, such as a shooter's blow in melee
_PLAIN = {
    "wait": later("verb::Wait"),
    "skip": later("verb::Skip"),
    "flee": later("verb::Flee"),
    "surrender": later("verb::Surrender"),
}
_HINDRANCES = {
    legality.IS_SILENCED: later("Silenced"),
    legality.USED_UP: later("No uses left"),
    legality.COOLING: later("Ready in round {round}"),
    legality.LACKS_FOCUS: later("Not enough Focus"),
    legality.HAS_CAST: later("No more spells this round"),
    legality.SAME_SCHOOL: later("This school has been used this round"),
    legality.LACKS_MANA: later("Not enough mana"),
    legality.BANNED: later("Barred"),
    legality.USABLE: later("No target"),
}


@dataclass(frozen=True)
class Offer:
    key: str
    do: str  # the verb of its actions
    stack: str | None  # that it places
    title: str
    cost: str
    refusal: str | None  # why it cannot be used now
    action: dict[str, Any] | None  # if there is nothing to point at
    about: list[Prose]


@dataclass(frozen=True)
class Aim:
    at: Spot  # the hex to point at
    origin: Spot | None  # to strike from; several aims may differ only in this
    action: dict[str, Any]
    whole: bool  # it can be previewed and played as it is
    more: bool  # another pick may follow


@dataclass(frozen=True)
class Aims:
    prompt: str
    aims: list[Aim]
    finish: dict[str, Any] | None  # the action, if the picks so far are enough


def offers(view: View) -> list[Offer]:
    """All that the side to act has, with what cannot be used now."""
    state = view.state
    groups = _grouped(state)
    if state.round == 0:
        stacks = [state.pieces[each[0].actor].id for each in groups.values() if each[0].verb == "place"]
        placing = [Offer(f"place:{id}", "place", id, tr("verb::Place"), "", None, None, []) for id in stacks]
        return [*placing, Offer("skip", "skip", None, tr("End placing"), "", None, {"do": "skip"}, [])]
    stack, hero = state.pieces[state.active], state.hero(state.to_act)
    titles = {USUAL: tr("Move or attack"), CLOSE: tr("Attack in melee")}
    listed = [Offer(key, "attack", None, title, "", None, None, []) for key, title in titles.items() if key in groups]
    slots = [(stack, slot) for slot in stack.kit.slots]
    slots += [(hero, slot) for slot in hero.kit.slots if state.side(state.to_act).has_hero]
    slots += [(hero, slot) for slot in towers.orders(state, state.to_act)]
    listed += [_offer(state, actor, slot, groups.get(_key(slot), [])) for actor, slot in slots]
    for verb in (verb for verb in _PLAIN if verb in groups):
        listed.append(Offer(verb, verb, None, tr(_PLAIN[verb]), "", None, _at_once(state, groups[verb]), []))
    return listed


def _key(slot: Slot) -> str:
    return f"{slot.verb}:{slot.id}"


def _grouped(state: State) -> dict[str, list[Option]]:
    groups: dict[str, list[Option]] = {}
    attacked: set[Spot] = set()
    for option in Options(state).groups:
        key = option.verb if option.slot is None else _key(option.slot)
        if option.verb == "place":
            key = f"place:{state.pieces[option.actor].id}"
        elif option.verb == "move":
            key = USUAL
        elif option.verb == "attack":
            targets = {HEXES[option.picks[0]]} if option.role == GOALS else set(board.hexes(option.cells))
            key = CLOSE if targets <= attacked else USUAL
            attacked |= targets
        groups.setdefault(key, []).append(option)
    return groups


def _offer(state: State, actor: Piece, slot: Slot, options: list[Option]) -> Offer:
    setting, refusal = state.setting, None
    if not options:
        refusal = tr(_HINDRANCES[legality.hindrance(state, actor, slot)], round=actor.ready_in(slot))
    if slot.tier:
        levels = setting.pack.spells[slot.id].levels
        level = next((number for number, each in enumerate(levels, 1) if each == slot.ability), None)
        cost = tr("cost::{mana} mana", mana=pools.mana_cost(state, actor, slot))
        prose = about(setting, ("spells", slot.id), level)
    else:
        focus = 0 if slot.verb == "tower" else pools.CHARGE * actor.cost(slot)
        cost, prose = tr("cost::{focus} Focus", focus=focus) if focus else "", about(setting, ("abilities", slot.id))
    return Offer(_key(slot), slot.verb, None, title_of(slot), cost, refusal, _at_once(state, options), prose)


def title_of(slot: Slot) -> str:
    return in_language(slot.names, language()) or (tr("Tower salvo") if slot.verb == "tower" else slot.id)


def _at_once(state: State, options: list[Option]) -> dict[str, Any] | None:
    ready = (option for option in options if board.is_empty(option.cells))
    return next((_action(state, option.choice(NOWHERE)) for option in ready), None)


def _action(state: State, choice: Choice) -> dict[str, Any]:
    return {key: value for key, value in describe(state, choice).to_json().items() if key != "more"}


def aims(view: View, key: str, picks: Sequence[Spot] = ()) -> Aims:
    """Where an offer can be pointed, after the hexes picked so far."""
    state = view.state.clone()
    options = _grouped(state).get(key)
    for spot in picks:
        cell = board.cell_at(*spot)
        made = (each.choice(cell) for each in options or [] if cell != NOWHERE and board.has(each.cells, cell))
        if (choice := next((each for each in made if each.more), None)) is None:
            raise BadInput(tr("no further pick can follow {hex}", hex=list(spot)))
        step.perform(state, choice)
        options = _grouped(state).get(key)
    if options is None:
        raise BadInput(tr("{key} cannot be used now", key=repr(key[:100])))
    found = [aim for option in options for aim in _aims(state, option)]
    return Aims(_prompt(key, options[0].slot, len(picks)), found, _at_once(state, options))


def _aims(state: State, option: Option) -> Iterator[Aim]:
    slot, strikes = option.slot, option.role == GOALS and option.slot is not None
    for spot in board.hexes(option.cells):
        choice = option.choice(board.cell_at(*spot))
        action, whole = _action(state, choice), _is_whole(choice)
        pointed = [spot]
        if slot is not None and targeting.pick_after(slot, len(choice.picks) - 1).what == "piece":
            piece = selection.found_on(state, choice.picks[len(choice.picks) - 1])
            pointed = pointed if piece is None else board.hexes(piece.footprint())
        yield from (Aim(at, spot if strikes else None, action, whole, choice.more) for at in pointed)


def _prompt(key: str, slot: Slot | None, made: int) -> str:
    if key == USUAL:
        return tr("Pick a hex to move to, or a target to attack")
    if slot is None or not slot.ability.choices:
        return tr("Pick a hex")
    if slot.ability.up_to > 1:
        return tr("Pick up to {most} targets ({made} so far)", most=slot.ability.up_to, made=made)
    return tr("Pick a target" if targeting.pick_after(slot, made).what == "piece" else "Pick a hex")


def whole_actions(state: State) -> Iterator[dict[str, Any]]:
    """All the legal ones, but of those with a free number of targets only the single targets."""
    options = Options(state)
    for choice in map(options.choice, range(options.count)):
        if _is_whole(choice):
            yield _action(state, choice)
        else:
            further = state.clone()
            step.perform(further, choice)
            yield from whole_actions(further)


def _is_whole(choice: Choice) -> bool:
    return not choice.more or choice.slot is None or len(choice.picks) >= len(choice.slot.ability.choices)
