"""Writing a view, and the steps taken in it, as the observation's entries."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from oldensim.analysis.prices import price
from oldensim.content.schema.abilities import REACH, SHOT
from oldensim.content.schema.selection import SCENERY, STACK, STRUCTURE, TRAP
from oldensim.content.schema.stats import HP, ONE
from oldensim.engine import board, targeting
from oldensim.engine.board import NOWHERE, Cells
from oldensim.engine.sheet import Sheet
from oldensim.engine.state import FOREVER, LEFT, READY, WAITING, Piece, State
from oldensim.env import layout
from oldensim.env.entries import MAX_REMEMBERED, Entries
from oldensim.env.layout import BATTLE_AT, HEX_WIDTH, Feature, Reading
from oldensim.env.numbering import ATTACK, CELL_OF, MOVE, SPOT_OF, SPOTS, STEPS
from oldensim.env.slots import write_slots
from oldensim.env.steps import UNCHOSEN, Steps

_OFF_BOARD: Final = vec[i64]([spot for spot in range(SPOTS) if CELL_OF[LEFT][spot] == NOWHERE])
_CHOSE: Final = [layout.CHOSE.get(step.split()[0]) for step in STEPS]
_MANY: Final = 3  # counters or overwatch strikes, so that unlimited ones keep the scale
_BY_SHEET: Final[dict[Sheet, Entries]] = {}


def position(steps: Steps) -> Entries:
    """All that no step changes."""
    out, state, side = Entries(768), steps.state, steps.side
    _ground(out, steps)
    for thing in state.objects:
        _thing(out, state, side, thing)
    for piece in state.pieces:
        if piece.fights():
            _stack(out, state, side, piece)
        elif piece.corpse and piece.kind == STACK:
            out.flag(_row(side, piece.cell), layout.OWN_CORPSE if piece.side == side else layout.ENEMY_CORPSE)
    write_slots(out, steps)
    _side(out, layout.SIDES_AT, state, side)
    _side(out, layout.SIDES_AT + layout.SIDE_WIDTH, state, 1 - side)
    _battle(out, state, side)
    return out


def progress(steps: Steps) -> list[int]:
    """The places that the steps so far set to 1."""
    places: list[int] = []
    if steps.verb == UNCHOSEN:
        return places
    chose = _CHOSE[steps.verb]
    if chose is not None:
        places.append(BATTLE_AT + chose.offset)
    if steps.verb >= ATTACK:
        places.append(layout.slot_row(steps.verb) + layout.CHOSEN.offset)
    for cell in steps.picked:
        places.append(_row(steps.side, cell) + layout.PICKED.offset)
    if len(steps.picked) > 0:
        places.append(_row(steps.side, steps.picked[-1]) + layout.LAST_PICKED.offset)
    return places


def _row(side: i64, cell: i64) -> i64:
    return SPOT_OF[side][cell] * HEX_WIDTH


def _spread(out: Entries, side: i64, cells: Cells, feature: Feature, value: float = 1.0) -> None:
    for _hex in range(board.size(cells)):
        cell = board.first(cells)
        cells = board.without(cells, board.only(cell))
        out.put(_row(side, cell), feature, value)


def _ground(out: Entries, steps: Steps) -> None:
    side, setting = steps.side, steps.state.setting
    for spot in _OFF_BOARD:
        out.flag(spot * HEX_WIDTH, layout.BLOCKED)
    _spread(out, side, setting.obstacles, layout.BLOCKED)
    _spread(out, side, setting.town, layout.TOWN)
    for at in range(len(steps.opening)):
        if steps.verbs[at] == MOVE:
            _spread(out, side, steps.opening[at].cells, layout.REACHABLE)
        elif steps.verbs[at] == ATTACK:
            _spread(out, side, steps.firsts(steps.opening[at]), layout.ATTACKABLE)


def _thing(out: Entries, state: State, side: i64, thing: Piece) -> None:
    cells, own = thing.footprint(), thing.side == side
    if thing.until < FOREVER:
        _spread(out, side, cells, layout.LASTS, float(thing.until - state.round + 1))
    if thing.kind == TRAP:
        _spread(out, side, cells, layout.OWN_TRAP if own else layout.ENEMY_TRAP)
    elif thing.kind == SCENERY:
        _spread(out, side, cells, layout.BLOCKED)
    else:
        _spread(out, side, cells, layout.OWN_OBJECT if own else layout.ENEMY_OBJECT)
        _spread(out, side, thing.doorway(), layout.DOOR)
        # A stack in a doorway has the hex's HP.
        bare = board.without(cells, board.either(state.left.cells, state.right.cells))
        _spread(out, side, bare, layout.TOTAL_HP, float(thing.hp()))
        if thing.kind == STRUCTURE:
            _spread(out, side, cells, layout.STRUCTURE)


def _stack(out: Entries, state: State, side: i64, stack: Piece) -> None:
    row, hp, each = _row(side, stack.cell), stack.hp(), stack.stat(HP)
    out.flag(row, layout.OWN_STACK if stack.side == side else layout.ENEMY_STACK)
    out.flag(row, layout.ACTIVE, stack.index == state.active)
    out.count(row, layout.COUNT, stack.count)
    out.count(row, layout.TOTAL_HP, hp)
    out.put(row, layout.GOLD, price(stack) * float(stack.count))
    if stack.start > 0:
        out.put(row, layout.SURVIVING, float(stack.count) / float(stack.start))
    out.put(row, layout.WOUND, float(stack.count * each - hp) / float(each))
    out.flag(row, layout.SUMMONED, not stack.came_with_army())
    out.count(row, layout.TIER, stack.kit.tier)
    _turn(out, row, stack)
    _arms(out, row, state, stack)
    _statuses(out, row, stack)
    out.copy(row, _of_sheet(stack))


def _of_sheet(stack: Piece) -> Entries:
    known = _BY_SHEET.get(stack.sheet)
    if known is None:
        if len(_BY_SHEET) >= MAX_REMEMBERED:
            _BY_SHEET.clear()
        known = Entries(16)
        _sheet(known, 0, stack)
        _BY_SHEET[stack.sheet] = known
    return known


def _sheet(out: Entries, row: i64, stack: Piece) -> None:
    _stats(out, row, stack, layout.STACK_STATS)
    if len(stack.sheet.taken) > 0:
        for tag, feature in layout.TAKEN_BY_TAG.items():
            out.put(row, feature, float(stack.sheet.taken.get(tag, 0)) / float(ONE))
    if stack.sheet.flags != 0:
        for reading in layout.STACK_FLAGS:
            out.flag(row, reading.feature, stack.has(reading.key))


def _turn(out: Entries, row: i64, stack: Piece) -> None:
    out.flag(row, layout.READY, stack.phase == READY)
    out.flag(row, layout.WAITING, stack.phase == WAITING)
    out.flag(row, layout.WAITED, stack.waited)
    out.count(row, layout.ACTIONS, stack.actions)
    out.count(row, layout.COUNTERS, min(stack.counters, i64(_MANY)))
    out.count(row, layout.OVERWATCH, min(stack.overwatch, i64(_MANY)))


def _arms(out: Entries, row: i64, state: State, stack: Piece) -> None:
    for attack in stack.kit.attacks:
        ability = attack.ability
        if ability.mode == SHOT:
            out.flag(row, layout.SHOOTS)
            out.flag(row, layout.CAN_SHOOT, targeting.can_shoot(state, stack))
        out.flag(row, layout.REACHES, ability.mode == REACH)
        out.flag(row, layout.SWEEPS, ability.area is not None or ability.chain is not None)
    ready: i64 = 0
    for slot in stack.kit.slots:
        if stack.ready_in(slot) <= state.round:
            ready += 1
    out.count(row, layout.ABILITIES, ready)


def _statuses(out: Entries, row: i64, stack: Piece) -> None:
    positive: i64 = 0
    negative: i64 = 0
    for held in stack.statuses:
        if held.status.sign == "positive":
            positive += 1
        elif held.status.sign == "negative":
            negative += 1
    out.count(row, layout.POSITIVE, positive)
    out.count(row, layout.NEGATIVE, negative)


def _stats(out: Entries, row: i64, piece: Piece, readings: vec[Reading]) -> None:
    for reading in readings:
        out.put(row, reading.feature, float(piece.stat(reading.key)) * reading.worth)


def _side(out: Entries, row: i64, state: State, index: i64) -> None:
    side = state.side(index)
    out.count(row, layout.FOCUS, side.focus)
    if side.has_hero:
        out.flag(row, layout.HAS_HERO)
        out.count(row, layout.MANA, side.mana)
        out.count(row, layout.CASTS, len(side.schools))
        _stats(out, row, state.hero(index), layout.HERO_STATS)


def _battle(out: Entries, state: State, side: i64) -> None:
    out.flag(BATTLE_AT, layout.TO_ACT, state.outcome is None and state.to_act == side)
    out.flag(BATTLE_AT, layout.ATTACKER, side == LEFT)
    out.flag(BATTLE_AT, layout.TACTICS, state.round == 0)
    out.count(BATTLE_AT, layout.ROUND, state.round)
    out.count(BATTLE_AT, layout.ROUNDS_LEFT, state.setting.round_limit - state.round)
    out.count(BATTLE_AT, layout.PLACEMENTS, state.side(side).placements)
