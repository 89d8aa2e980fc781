"""Firing triggers.

The subject's own come first, then those of the heroes, the stacks and the objects, each in the order they came.
On one piece, passives come before statuses, and statuses go from oldest to newest.
"""

from librt.vecs import append
from mypy_extensions import i64

from oldensim.content.schema.modifiers import Trigger
from oldensim.content.schema.selection import STACK
from oldensim.engine import resolution, selection, statuses
from oldensim.engine.state import Held, Piece, State
from oldensim.engine.use import Moment, Use, power_of


def fire(
    state: State, when: i64, subject: Piece, use: Use | None = None, amount: i64 = 0, gained: Held | None = None
) -> None:
    if (subject.listens | state.overheard) & when != 0:
        _tell_all(state, when, Moment(subject, use, amount, gained))


def _tell_all(state: State, when: i64, moment: Moment) -> None:
    subject = moment.subject
    _fire_on(state, subject, when, moment)  # even if it has just died
    if state.overheard & when != 0:
        for piece in state.pieces:
            if piece.listens & when != 0 and piece.count > 0 and piece is not subject:
                _fire_on(state, piece, when, moment)
        for thing in state.objects:
            if thing.listens & when != 0 and thing.count > 0 and thing is not subject:
                _fire_on(state, thing, when, moment)


def fire_for_all(state: State, when: i64) -> None:
    for piece in state.pieces:
        if piece.count > 0:
            fire(state, when, piece)
    for thing in state.objects:
        if thing.count > 0:
            fire(state, when, thing)


def fire_status(state: State, when: i64, holder: Piece, held: Held | None) -> None:
    """Tell one status alone, even one that has just ended or, with none, an object whose time is up."""
    moment = Moment(holder, None, 0, None)
    if held is None:
        _fire_passives(state, holder, when, moment)
    else:
        for trigger in held.status.triggers:
            _run(state, holder, held.status.id, held, trigger, when, moment)


def _fire_on(state: State, holder: Piece, when: i64, moment: Moment) -> None:
    if holder.listens & when == 0:
        return
    _fire_passives(state, holder, when, moment)
    for earlier in holder.statuses:
        for trigger in earlier.status.triggers:
            if trigger.moments & when != 0:
                held = statuses.current(holder, earlier)  # a trigger before this one may have changed or ended it
                if held is not None:
                    _run(state, holder, held.status.id, held, trigger, when, moment)


def _fire_passives(state: State, holder: Piece, when: i64, moment: Moment) -> None:
    for at in range(len(holder.kit.triggers)):
        _run(state, holder, holder.kit.trigger_names[at], None, holder.kit.triggers[at], when, moment)


def _run(
    state: State, holder: Piece, name: str, held: Held | None, trigger: Trigger, when: i64, moment: Moment
) -> None:
    if trigger.moments & when == 0 or not _holds(state, holder, trigger, moment):
        return
    if trigger.once_a_round:
        for spent in holder.spent:
            if spent is trigger:
                return
        holder.spent = append(holder.spent[:], trigger)
    cause = moment.use
    if held is not None:
        if cause is not None and cause.gave is held.status:
            return
        use = Use(trigger.then, name, trigger.cause, holder, state.pieces[held.source], held.power)
        use.boost = held.boost
    else:
        caster = holder if holder.kind == STACK else state.hero(holder.side)
        use = Use(trigger.then, name, trigger.cause, holder, caster, power_of(holder))
        use.boost = holder.boost
    use.held, use.moment = held, moment
    if trigger.then.aim == "subject":
        use.target = moment.subject
    elif trigger.then.aim == "other":
        if cause is None:
            return
        use.target = cause.dealer()
    resolution.resolve(state, use)


def _holds(state: State, holder: Piece, trigger: Trigger, moment: Moment) -> bool:
    if not selection.describes(trigger.subject, holder, moment.subject):
        return False
    if trigger.own_turn and state.active != holder.index:
        return False
    if trigger.radius > 0 and not selection.near(holder, moment.subject, trigger.radius):
        return False
    use, other, gained = moment.use, trigger.other, moment.gained
    if other is not None and (use is None or not selection.describes(other, holder, use.dealer())):
        return False
    if len(trigger.tags) == 0:
        return True
    if gained is not None:
        return trigger.tag_set.meets(gained.status.tag_set)
    return use is not None and (trigger.tag_set.meets(use.ability.tag_set) or use.name in trigger.tag_set.names)
