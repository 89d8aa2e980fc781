"""From a stated action to a legal choice, or to the reason that it is refused. Nothing here changes the state."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from oldensim.content.names import find, fold, spoken
from oldensim.content.schema.abilities import JUMP, SHOT
from oldensim.content.schema.selection import HERO, Who
from oldensim.content.schema.stats import SPEED
from oldensim.engine import board, legality, pools, routes, selection, tactics, targeting, towers
from oldensim.engine.actions import VERBS, Action, Target
from oldensim.engine.board import HEXES, NOWHERE, Cells, Hex
from oldensim.engine.kits import Slot
from oldensim.engine.state import NO_CELLS, SIDES, Choice, Piece, State, one_cell
from oldensim.errors import BadInput, IllegalAction, Misstated, OutOfReach, kind_name, unknown
from oldensim.speech import later, tr
from oldensim.speech.joining import hero_of, side_name

_KINDS: Final = {"ability": "ability", "cast": "spell", "hero": "hero ability", "tower": "salvo"}
_WHOSE: Final = {
    "self": later("the user's own {kinds}"),
    "friend": later("another friendly {kinds}"),
    "ally": later("a friendly {kinds}"),
    "enemy": later("an enemy {kinds}"),
    "other": later("another {kinds}"),
    "any": later("any {kinds}"),
}


def choice_for(state: State, action: Action) -> Choice:
    verb = action.do
    if state.outcome is not None:
        raise IllegalAction(tr("the battle is over"))
    if state.round == 0 or verb == "place":
        return _in_tactics(state, action)
    stack = state.pieces[state.active]
    if action.stack is not None and action.stack != stack.id:
        raise IllegalAction(
            tr("it is the turn of {stack}, not of {other}", stack=stack.id, other=_piece(state, action.stack).id)
        )
    if verb == "attack":
        choice = _attack(state, stack, action)
    elif verb == "move":
        choice = _move(state, stack, action)
    elif verb in _KINDS:
        choice = _use(state, stack, action)
    else:
        choice = _plain(state, stack, action)
    _check_sequence(state, choice, action.more)
    return choice


def _takes_only(
    action: Action,
    *,
    name: bool = False,
    target: bool = False,
    origin: bool = False,
    to: bool = False,
    path: bool = False,
) -> None:
    extra = ""
    if action.name is not None and not name:
        extra = "name"
    elif len(action.targets) > 0 and not target:
        extra = "target"
    elif action.origin is not None and not origin:
        extra = "from"
    elif action.to is not None and not to:
        extra = "to"
    elif len(action.path) > 0 and not path:
        extra = "path"
    if extra != "":
        raise Misstated(tr("{action} takes no `{key}`", action=action.name if name else action.do, key=extra))


def _check_sequence(state: State, choice: Choice, more: bool) -> None:
    """Picks come one at a time, or all at once in the whole action."""
    pending, slot = state.picking, choice.slot
    made: i64 = 0
    if pending is not None:
        made = len(pending.picks)
        if slot is not pending.slot or len(choice.picks) < made or choice.picks[:made] != pending.picks:
            raise IllegalAction(tr("the picks already made must be completed first"))
    if more and (slot is None or len(choice.picks) != made + 1 or made + 1 >= targeting.most_picks(slot)):
        raise IllegalAction(tr("no further pick can follow this one"))
    choice.more = more


def _plain(state: State, stack: Piece, action: Action) -> Choice:
    verb, actor = action.do, stack
    if verb not in VERBS:
        raise Misstated(unknown("action", verb, VERBS))
    _takes_only(action)
    if verb == "wait" and stack.waited:
        raise IllegalAction(tr("{stack} has already waited this round", stack=stack.id))
    if verb == "flee" or verb == "surrender":
        actor = state.hero(stack.side)
        if not legality.may_retreat(state, stack.side):
            needs = tr("a hero, `retreat = true`, no ban, and no spell since the enemy acted")
            raise IllegalAction(
                tr(
                    "to flee, a side needs {needs}" if verb == "flee" else "to surrender, a side needs {needs}",
                    needs=needs,
                )
            )
        if verb == "surrender" and not state.side(1 - stack.side).has_hero:
            raise IllegalAction(tr("there is no enemy hero to surrender to"))
    return Choice(verb, actor.index, None, NO_CELLS, NOWHERE)


def _in_tactics(state: State, action: Action) -> Choice:
    verb = action.do
    if state.round != 0:
        raise IllegalAction(
            tr("{verb} belongs to the tactics phase, and this is round {round}", verb=verb, round=state.round)
        )
    if (verb != "place" and verb != "skip") or action.more:
        raise IllegalAction(tr("the tactics phase allows only place, and skip to end it"))
    _takes_only(action, to=verb == "place")
    if verb == "skip":
        if action.stack is not None:
            raise IllegalAction(tr("no stack has a turn in the tactics phase; skip without `stack` ends it"))
        return Choice(verb, state.to_act, None, NO_CELLS, NOWHERE)
    if action.stack is None or action.to is None:
        raise Misstated(tr("place needs `stack` and `to`"))
    stack, cell = _piece(state, action.stack), _cell(action.to)
    if stack.side != state.to_act or not stack.fights():
        raise IllegalAction(
            tr(
                "the {side} side is placing, and {stack} is not one of its stacks",
                side=side_name(SIDES[state.to_act]),
                stack=stack.id,
            )
        )
    zone = tactics.zone(state, stack.side)
    if not board.has(tactics.places(state, stack, zone), cell):
        raise IllegalAction(
            tr("{hex} is taken" if board.has(zone, cell) else "{hex} is outside the tactics zone", hex=_show(cell))
        )
    return Choice(verb, stack.index, None, NO_CELLS, cell)


def _move(state: State, stack: Piece, action: Action) -> Choice:
    _takes_only(action, to=True, path=True)
    path = _path(state, stack, action)
    goal = _goal(action.to, path)
    if goal == NOWHERE:
        raise Misstated(tr("move needs `to` or `path`"))
    if len(path) == 0:
        _check_reach(state, stack, goal)
    choice = Choice("move", stack.index, None, NO_CELLS, goal)
    choice.path = path
    return choice


def _attack(state: State, stack: Piece, action: Action) -> Choice:
    _takes_only(action, target=True, origin=True, path=True)
    if len(action.targets) != 1:
        raise IllegalAction(tr("attack needs one `target`"))
    return _strike(state, stack, stack.kit.attacks, action)


def _strike(state: State, stack: Piece, slots: vec[Slot], action: Action) -> Choice:
    """The first of these attacks that fits. If no hex is given, standing still is tried before moving."""
    path = _path(state, stack, action)
    goal = _goal(action.origin, path)
    if goal != NOWHERE and goal != stack.cell and len(path) == 0:
        _check_reach(state, stack, goal)
    cell = _aim(state, action.targets[0])
    target = selection.standing_on(state, cell)
    if target is None or (isinstance(action.targets[0], str) and action.targets[0] != target.id):
        raise IllegalAction(tr("there is nothing to attack on {hex}", hex=_show(cell)))
    choice = _first_fit(state, stack, slots, target, board.only(stack.cell if goal == NOWHERE else goal))
    if choice is None and goal == NOWHERE:
        choice = _first_fit(state, stack, slots, target, routes.reachable(state, stack))
    if choice is None:
        raise _why_no_strike(state, stack, slots, target, goal)
    choice.path = path
    return choice


def _first_fit(state: State, stack: Piece, slots: vec[Slot], target: Piece, stands: Cells) -> Choice | None:
    for slot in slots:
        origins = board.both(targeting.origins(state, stack, slot, target), stands)
        if not board.is_empty(origins) and board.has(targeting.next_picks(state, stack, slot, NO_CELLS), target.cell):
            return Choice(
                slot.verb, stack.index, slot, one_cell(target.cell), routes.best_origin(state, stack, origins)
            )
    return None


def _why_no_strike(state: State, stack: Piece, slots: vec[Slot], target: Piece, goal: i64) -> IllegalAction:
    if len(slots) == 0:
        return IllegalAction(tr("{stack} has no attack", stack=stack.id))
    last = slots[len(slots) - 1]
    if not board.has(targeting.next_picks(state, stack, last, NO_CELLS), target.cell):
        return _why_not_picked(state, stack, last, 0, target.cell)
    blocked = slots[0].ability.mode == SHOT and not targeting.can_shoot(state, stack)
    text = later("{target} is out of reach of {stack}")
    start = ""
    if goal != NOWHERE:
        text, start = later("{target} is out of reach of {stack} from {hex}"), _show(goal)
    reason = tr(text, target=target.id, stack=stack.id, hex=start)
    return OutOfReach(tr("{reason}, which cannot shoot now", reason=reason) if blocked else reason)


def _use(state: State, stack: Piece, action: Action) -> Choice:
    actor = stack if action.do == "ability" else state.hero(stack.side)
    if action.do == "tower":
        slot = _salvo(state, actor, action)
    else:
        slot = _slot(state, actor, action)
        _check_usable(state, actor, slot)
    ability, name = slot.ability, spoken(slot, slot.id)
    picks = len(ability.choices) > 0
    named = picks or _names_a_recipient(state, actor, slot, action)
    _takes_only(action, name=True, target=named, origin=ability.closes, path=ability.travels or ability.closes)
    if not picks:
        return legality.picking(actor.index, slot, NO_CELLS)
    least, most = len(ability.choices), targeting.most_picks(slot)
    if len(action.targets) > most or len(action.targets) < (1 if action.more else least):
        wanted = (
            tr("{least} to {most} targets", least=least, most=most)
            if most > least
            else tr("{count} targets", count=most)
            if most > 1
            else tr("one target")
        )
        hint = tr(": give `target` and `at`") if least > 1 else ""
        raise IllegalAction(
            tr(
                "{name} takes {wanted}, not {count}{hint}",
                name=name,
                wanted=wanted,
                count=len(action.targets),
                hint=hint,
            )
        )
    if ability.closes:
        return _strike(state, stack, vec[Slot]([slot]), action)
    if ability.mode == SHOT and not targeting.can_shoot(state, stack):
        raise IllegalAction(tr("{stack} cannot shoot now", stack=stack.id))
    choice = legality.picking(actor.index, slot, _picks(state, actor, slot, action))
    if len(action.path) > 0:
        choice.path = one_cell(_cell(action.path[-1])) if ability.mode == JUMP else _path(state, stack, action)
        _goal(HEXES[choice.goal], choice.path)
    return choice


def _names_a_recipient(state: State, actor: Piece, slot: Slot, action: Action) -> bool:
    """An ability that needs no pick may still be told one of those whom it is for."""
    target = action.target
    if len(action.targets) != 1 or not isinstance(target, str):
        return False
    piece = _piece(state, target)
    return piece is actor if slot.ability.aim == "self" else selection.describes(slot.ability.recipients, actor, piece)


def _slot(state: State, actor: Piece, action: Action) -> Slot:
    kind, name = _KINDS[action.do], action.name
    if actor.kind == HERO and not state.side(actor.side).has_hero:
        raise IllegalAction(tr("the {side} side has no hero", side=side_name(actor.id)))
    if name is None:
        raise Misstated(tr("{verb} needs the `name` of the {kind}", verb=action.do, kind=kind_name(kind)))
    return _named(actor, actor.kit.slots, action.do, name)


def _salvo(state: State, hero: Piece, action: Action) -> Slot:
    """With no name, the first that is ready."""
    ready, name = towers.orders(state, hero.side), action.name
    if len(ready) == 0:
        raise IllegalAction(tr("the {side} side has no tower ready to fire", side=side_name(hero.id)))
    return ready[0] if name is None else _named(hero, ready, "tower", name)


def _named(actor: Piece, among: vec[Slot], verb: str, name: str) -> Slot:
    kind = _KINDS[verb]
    for slot in among:
        if slot.id == name and slot.verb == verb:
            return slot
    slots = {slot.id: slot for slot in among if slot.verb == verb}
    # Few enough to go by part of a name: "Awaken" for "Awaken: Earth I".
    partial = [slot for slot in slots.values() if any(fold(name) in fold(each) for each in slot.names.values())]
    if len(partial) == 1 and len(fold(name)) >= 4:
        return partial[0]
    try:
        return slots[find(kind, name, slots)]
    except BadInput as error:
        raise Misstated(
            tr("{who} has no such {kind}: {error}", who=_who(actor), kind=kind_name(kind), error=error)
        ) from None


def _check_usable(state: State, actor: Piece, slot: Slot) -> None:
    hindrance = legality.hindrance(state, actor, slot)
    if hindrance == legality.USABLE:
        return
    side, name = state.side(actor.side), spoken(slot, slot.id)
    reasons = {
        legality.IS_SILENCED: tr("{who} is silenced, and cannot use {name}", who=_who(actor), name=name),
        legality.BANNED: tr("{who} is barred from casting {name}", who=_who(actor), name=name),
        legality.USED_UP: tr("{name} has no uses left in this battle", name=name),
        legality.COOLING: tr("{name} is on cooldown until round {round}", name=name, round=actor.ready_in(slot)),
        legality.LACKS_FOCUS: tr(
            "{name} needs {cost} Focus, and the side has {focus}",
            name=name,
            cost=pools.CHARGE * actor.cost(slot),
            focus=side.focus,
        ),
        legality.HAS_CAST: tr("{who} can cast no more spells this round", who=_who(actor)),
        legality.SAME_SCHOOL: tr(
            "an extra spell must be of a school not yet used this round, and {name} is not", name=name
        ),
        legality.LACKS_MANA: tr(
            "{name} needs {cost} mana, and the hero has {mana}",
            name=name,
            cost=pools.mana_cost(state, actor, slot),
            mana=side.mana,
        ),
    }
    raise IllegalAction(reasons[hindrance])


def _picks(state: State, actor: Piece, slot: Slot, action: Action) -> vec[i64]:
    picks = vec[i64]()
    for target in action.targets:
        cell = _aim(state, target)
        piece = selection.found_on(state, cell)
        if targeting.pick_after(slot, len(picks)).what == "piece":
            if isinstance(target, str) and (piece is None or piece.id != target):
                raise IllegalAction(tr("{target} is dead, and no corpse of it lies free", target=target))
            if piece is not None:
                cell = piece.cell  # an object that covers several hexes is picked by its own
        if cell in picks:
            raise IllegalAction(tr("{hex} is picked twice", hex=_show(cell)))
        if not board.has(targeting.next_picks(state, actor, slot, picks), cell):
            raise _why_not_picked(state, actor, slot, len(picks), cell)
        picks = append(picks, cell)
    return picks


def _why_not_picked(state: State, actor: Piece, slot: Slot, made: i64, cell: i64) -> IllegalAction:
    pick, name = targeting.pick_after(slot, made), spoken(slot, slot.id)
    piece = selection.found_on(state, cell)
    if pick.what != "piece":
        trapped = slot.places and board.has(selection.known_traps(state, actor.side), cell)
        if trapped or not board.has(state.free, cell):
            return IllegalAction(tr("{hex} is taken for {name}", hex=_show(cell), name=name))
        return OutOfReach(tr("{hex} is out of range for {name}", hex=_show(cell), name=name))
    if piece is None:
        return IllegalAction(tr("{name} needs a target, and {hex} is empty", name=name, hex=_show(cell)))
    if not selection.fits(pick.who, actor, piece):
        return IllegalAction(
            tr("{name} cannot target {piece}: it takes {wanted}", name=name, piece=piece.id, wanted=_wanted(pick.who))
        )
    if not targeting.exposed(actor, slot, piece):
        return IllegalAction(
            tr(
                "{piece} is immune to {name}, or cannot be targeted by {who}",
                piece=piece.id,
                name=name,
                who=_who(actor),
            )
        )
    if not board.has(targeting.pieces(state, actor, slot, pick), cell):
        return IllegalAction(tr("{who} is taunted, and cannot target {piece}", who=actor.id, piece=piece.id))
    return OutOfReach(tr("{piece} is out of range for {name}, or has no free hex near it", piece=piece.id, name=name))


def _wanted(who: Who) -> str:
    wanted = tr(_WHOSE[who.side], kinds=tr("between kinds:: or ").join([kind_name(kind) for kind in who.kinds]))
    return (
        tr("{wanted} that meets its condition, which `oldensim game show` gives", wanted=wanted)
        if who.narrow
        else wanted
    )


def _path(state: State, stack: Piece, action: Action) -> vec[i64]:
    """A flier or blinker needs only the last hex; any before it must still make a route."""
    if len(action.path) == 0:
        return NO_CELLS
    walks = routes.walks(stack)
    if len(action.path) > stack.stat(SPEED):
        raise IllegalAction(
            tr(
                "the path has {count} hexes, and {stack} has speed {speed}",
                count=len(action.path),
                stack=stack.id,
                speed=stack.stat(SPEED),
            )
        )
    path = vec[i64](capacity=len(action.path))
    here, entered = stack.cell, board.only(stack.cell)
    for spot in action.path:
        cell = _cell(spot)
        if board.has(entered, cell):
            raise IllegalAction(
                tr(
                    "a path lists the hexes entered, each once; {stack} has been on {hex}",
                    stack=stack.id,
                    hex=_show(cell),
                )
            )
        if board.distance(here, cell) != 1 and (walks or len(action.path) > 1):
            raise IllegalAction(tr("the path jumps from {here} to {hex}", here=_show(here), hex=_show(cell)))
        last = len(path) == len(action.path) - 1
        if walks and not board.has(state.free if last else routes.passable(state, stack), cell):
            raise IllegalAction(tr("{hex} is taken", hex=_show(cell)))
        path = append(path, cell)
        here, entered = cell, board.either(entered, board.only(cell))
    if walks:
        return path
    _check_reach(state, stack, here)
    return one_cell(here)


def _goal(stated: Hex | None, path: vec[i64]) -> i64:
    goal: i64 = NOWHERE
    if stated is not None:
        goal = _cell(stated)
    if len(path) == 0:
        return goal
    end = path[len(path) - 1]
    if goal != NOWHERE and goal != end:
        raise IllegalAction(tr("the path ends on {end}, not on {goal}", end=_show(end), goal=_show(goal)))
    return end


def _check_reach(state: State, stack: Piece, goal: i64) -> None:
    if not board.has(state.free, goal):
        raise IllegalAction(tr("{hex} is taken", hex=_show(goal)))
    if not board.has(routes.reachable(state, stack), goal):
        raise OutOfReach(
            tr(
                "{hex} is out of reach of {stack}, which has speed {speed}",
                hex=_show(goal),
                stack=stack.id,
                speed=stack.stat(SPEED),
            )
        )


def _aim(state: State, target: Target) -> i64:
    return _piece(state, target).cell if isinstance(target, str) else _cell(target)


def _piece(state: State, name: str) -> Piece:
    for piece in state.pieces:
        if piece.kind != HERO and piece.id == name:
            return piece
    things = [thing for thing in state.objects if selection.visible(thing, state.to_act)]
    for thing in things:
        if thing.id == name:
            return thing
    raise Misstated(unknown("stack", name, [piece.id for piece in [*state.pieces[2:], *things]]))


def _cell(spot: Hex) -> i64:
    cell: i64 = NOWHERE
    if len(spot) == 2:
        cell = board.cell_at(spot[0], spot[1])
    if cell == NOWHERE:
        raise IllegalAction(tr("{hex} is off the board", hex=list(spot)))
    return cell


def _show(cell: i64) -> str:
    return str(list(HEXES[cell]))


def _who(actor: Piece) -> str:
    return hero_of(actor.id) if actor.kind == HERO else actor.id
