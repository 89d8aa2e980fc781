"""Carrying out a choice that is known to be legal."""

from librt.vecs import vec
from mypy_extensions import i64

from oldensim.content.schema.abilities import JUMP
from oldensim.content.schema.modifiers import (
    ACTED,
    CASTING,
    HAS_CAST,
    ONLY_MOVED,
    SKIPPED,
    SPENT_CHARGE,
    SPENT_FOCUS,
    WAITED,
)
from oldensim.content.schema.stats import RANSOM
from oldensim.engine import (
    events,
    movement,
    pools,
    resolution,
    rounding,
    routes,
    selection,
    strikes,
    tactics,
    towers,
    triggers,
    turns,
)
from oldensim.engine.board import NOWHERE
from oldensim.engine.kits import Slot
from oldensim.engine.state import DONE, NO_CELLS, SIDES, SUMMONED, WAITING, Choice, Piece, State, one_cell
from oldensim.engine.use import Use, direct_use


def path_of(state: State, choice: Choice) -> vec[i64]:
    """The hexes that the actor enters first."""
    actor, slot = state.pieces[choice.actor], choice.slot
    if len(choice.path) > 0:
        return choice.path
    if choice.goal == NOWHERE or choice.goal == actor.cell or choice.verb == "place":
        return NO_CELLS
    if slot is not None and slot.ability.mode == JUMP:
        return one_cell(choice.goal)
    return routes.route(state, actor, choice.goal)


def perform(state: State, choice: Choice) -> None:
    if choice.more:
        state.picking = choice
    elif state.round == 0:
        act(state, choice)
        tactics.proceed(state)
    else:
        act(state, choice)
        turns.after_action(state)


def act(state: State, choice: Choice) -> None:
    """The action alone, without the morale and the turns that follow it."""
    if state.meter is not None:
        state.meter.count()
    state.picking = None
    state.uses = state.effects = 0
    actor, slot, verb = state.pieces[choice.actor], choice.slot, choice.verb
    if state.round == 0:
        if verb == "place":
            tactics.place(state, actor, choice.goal)
        else:
            tactics.ready(state)
        return
    state.side(1 - actor.side).just_cast = False
    if slot is not None and verb == "tower":
        towers.fire(state, actor.side, slot, choice.picks)
    elif slot is not None:
        _use(state, actor, slot, choice)
    elif verb == "move":
        actor.actions -= 1
        path = path_of(state, choice) if movement.route_matters(state, actor) else one_cell(choice.goal)
        movement.travel(state, actor, path, movement.manner(actor))
        if actor.count > 0:
            triggers.fire(state, ONLY_MOVED, actor)
    elif verb == "wait":
        actor.phase, actor.waited = WAITING, True
        events.did(state, "wait", actor)
        triggers.fire(state, WAITED, actor)
    elif verb == "skip":
        actor.phase, actor.actions = DONE, 0
        events.did(state, "skip", actor)
        triggers.fire(state, SKIPPED, actor)
    else:
        _retreat(state, actor, verb)


def _use(state: State, actor: Piece, slot: Slot, choice: Choice) -> None:
    ability, path = slot.ability, path_of(state, choice)
    cause = "strike" if ability.strikes else "spell" if slot.tier > 0 else "ability"
    use = direct_use(actor, slot, cause, choice.picks)
    if not actor.keeps_turn(slot):
        actor.actions -= 1
    mana: i64 = 0
    if slot.tier > 0:
        mana = pools.mana_cost(state, actor, slot)
    if slot.index >= 0:
        _pay(state, use, slot, mana)
    if ability.strikes:
        strikes.attack(state, use, slot, path)
        return
    if len(path) > 0:
        use.target = selection.corpse_on(state, choice.goal) if ability.choices[0].what == "piece" else actor
        if not movement.travel(state, actor, path, "jump" if ability.mode == JUMP else movement.manner(actor)):
            return
    resolution.resolve(state, use)
    if actor.count > 0:
        triggers.fire(state, ACTED, actor, use)
    if slot.tier > 0:
        triggers.fire(state, HAS_CAST, actor, use, mana)


def _pay(state: State, use: Use, slot: Slot, mana: i64) -> None:
    """Start the cooldown and pay the costs."""
    actor = use.actor
    side, hero = state.side(actor.side), state.hero(actor.side)
    cooldown = actor.cooldown(slot)
    if actor.keeps_turn(slot):
        cooldown = max(cooldown, i64(1))  # what leaves the turn open is never used twice in a round
    actor.set_clock(slot, state.round + cooldown, actor.times_used(slot) + 1)
    if slot.tier > 0:
        pools.change_mana(state, actor.side, -mana)
        if pools.casts_extra(state, actor):
            side.extra_casts += 1
        else:
            side.casts += 1
        side.schools += (slot.school,)
        side.just_cast = True
        triggers.fire(state, CASTING, actor, use, mana)
    use.focus_spent = side.focus // pools.CHARGE if slot.ability.spends_all_focus else actor.cost(slot)
    if use.focus_spent > 0:
        pools.change_focus(state, actor.side, -pools.CHARGE * use.focus_spent)
        triggers.fire(state, SPENT_FOCUS, hero, use, use.focus_spent)
        for _ in range(use.focus_spent):
            triggers.fire(state, SPENT_CHARGE, hero, use)
    use.read_power()


def _retreat(state: State, hero: Piece, verb: str) -> None:
    if verb == "flee":
        events.did(state, "flee", hero)
    else:
        gold: i64 = 0
        for stack in state.pieces:
            if stack.side == hero.side and stack.fights() and stack.origin != SUMMONED:
                gold += (stack.count - stack.temporary) * stack.kit.gold
        events.surrendered(state, hero, rounding.nearest(float(gold) * max(0.0, 1.0 + hero.share(RANSOM))))
    turns.finish(state, SIDES[1 - hero.side])
