"""The number of each step in the action space: the hexes, the plain verbs, then the slots."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from oldensim.engine import board, towers
from oldensim.engine.board import NOWHERE
from oldensim.engine.kits import Slot
from oldensim.engine.state import NOBODY, Piece, State
from oldensim.errors import BadInput

COLUMNS: Final = 13
SPOTS: Final = board.ROWS * COLUMNS  # the last of each even row is off the board

PLAIN: Final = ("move", "place", "wait", "skip", "flee", "surrender", "stop")
ROOM: Final = {"attack": 1, "ability": 8, "hero": 24, "tower": 8, "cast": 128}  # slots for each verb
STEPS: Final = (
    *[f"hex {spot % COLUMNS},{spot // COLUMNS}" for spot in range(SPOTS)],
    *PLAIN,
    *[verb if room == 1 else f"{verb} {at}" for verb, room in ROOM.items() for at in range(room)],
)
COUNT: Final[i64] = len(STEPS)
FIRST: Final = {verb: [step.split()[0] for step in STEPS].index(verb) for verb in (*PLAIN, *ROOM)}
MOVE: Final[i64] = FIRST["move"]
SKIP: Final[i64] = FIRST["skip"]
STOP: Final[i64] = FIRST["stop"]
ATTACK: Final[i64] = FIRST["attack"]  # the first slot


def _cells(side: int) -> vec[i64]:
    """The right side sees the board in a mirror, so that each starts from column 0."""
    cells: list[i64] = []
    for row in range(board.ROWS):
        width = COLUMNS - 1 + row % 2
        cells += [board.cell_at(width - 1 - column if side else column, row) for column in range(COLUMNS)]
    return vec[i64](cells)


def _spots(cells: vec[i64]) -> vec[i64]:
    spots = vec[i64]([NOWHERE] * board.CELLS)
    for spot in range(len(cells)):
        if cells[spot] != NOWHERE:
            spots[cells[spot]] = spot
    return spots


CELL_OF: Final = vec[vec[i64]]([_cells(side) for side in range(2)])  # by side, then by spot
SPOT_OF: Final = vec[vec[i64]]([_spots(cells) for cells in CELL_OF])  # by side, then by cell


@final
class Seated:
    """An attack, ability, spell or salvo, with its number."""

    def __init__(self, number: i64, user: Piece, slot: Slot) -> None:
        self.number: Final = number
        self.user: Final = user
        self.slot: Final = slot


def slots_of(state: State, side: i64) -> vec[Seated]:
    """Those of the side's hero, of its active stack, and of its towers that are ready."""
    seated = _seat_all(vec[Seated](capacity=16), state.hero(side))
    if state.active != NOBODY and state.to_act == side:
        stack = state.pieces[state.active]
        if len(stack.kit.attacks) > 0:
            seated = append(seated, Seated(ATTACK, stack, stack.kit.attacks[0]))
        seated = _seat_all(seated, stack)
    if not board.is_empty(state.side(side).walls):
        for order in towers.orders(state, side):
            seated = _seat(seated, _tower_with(state, side, order), order)
    return seated


def _tower_with(state: State, side: i64, order: Slot) -> Piece:
    """The first, as towers of one kind share their slots."""
    for tower in state.objects:
        for slot in tower.kit.slots:
            if slot is order and tower.side == side:
                return tower
    raise AssertionError("a salvo has no tower")


def _seat_all(seated: vec[Seated], user: Piece) -> vec[Seated]:
    for slot in user.kit.slots:
        seated = _seat(seated, user, slot)
    return seated


def _seat(seated: vec[Seated], user: Piece, slot: Slot) -> vec[Seated]:
    first: i64 = FIRST[slot.verb]
    number = first
    for at in range(len(seated) - 1, -1, -1):
        if seated[at].slot.verb == slot.verb:
            number = seated[at].number + 1
            break
    if number - first >= ROOM[slot.verb]:
        raise BadInput(f"{user.id} needs more than the {ROOM[slot.verb]} `{slot.verb}` slots of the encoding")
    return append(seated, Seated(number, user, slot))


def check_room(state: State) -> None:
    """Refuse at the start what would otherwise be refused on some stack's turn."""
    for piece in state.pieces:
        _seat_all(vec[Seated](), piece)
