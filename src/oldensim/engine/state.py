"""The state of a battle. Definitions, sheets and vectors are replaced, never changed, so a clone shares them."""

from typing import Any, Final, final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from oldensim.content.schema.definitions import Creature, FieldObject, Pack, Status
from oldensim.content.schema.modifiers import Modifier, Trigger
from oldensim.content.schema.selection import STACK, STRUCTURE
from oldensim.content.schema.stats import (
    ABILITY_COOLDOWN,
    ABILITY_COST,
    FREE_ABILITIES,
    HP,
    ONE,
    OPENS_GATES,
    SPELL_COOLDOWN,
)
from oldensim.engine import board
from oldensim.engine.board import NOWHERE, Cells
from oldensim.engine.dice import Dice
from oldensim.engine.kits import Kit, Slot, shared_kit
from oldensim.engine.recipes import Recipe
from oldensim.engine.rulesets import RuleSet
from oldensim.engine.sheet import Sheet
from oldensim.engine.watcher import Watcher

Event = dict[str, Any]

LEFT: Final = 0
RIGHT: Final = 1
SIDES: Final = ["left", "right"]
NOBODY: Final = -1
FOREVER: Final = 1_000_000_000
MAX_COUNT: Final = 1_000_000
MAX_PIECES: Final = 2 + 200  # the heroes and the stacks, the dead included; a summon past this fails
MAX_EFFECTS: Final = 50_000  # in one step; a pack could otherwise fill the memory with the events of one

# Where a stack is in the round.
READY: Final = 0
WAITING: Final = 1
ACTING: Final = 2
DONE: Final = 3

# Where a stack came from.
ARMY: Final = "army"
SUMMONED: Final = "summoned"
PERMANENT: Final = "permanent"
REBORN: Final = "reborn"


@final
class Held:
    """A status on a piece."""

    def __init__(
        self, status: Status, source: i64, power: i64, until: i64, layers: i64, stored: i64, boost: i64 = 0
    ) -> None:
        self.status: Final = status
        self.source: Final = source  # the index of the stack or hero that gave it
        self.power: Final = power
        self.until: Final = until  # its last round
        self.layers: Final = layers
        self.stored: Final = stored  # a barrier's charges, deferred damage, or the count that a floor is of
        self.boost: Final = boost  # the part of its power that a hero's secret bonus gave

    def lasting(self, until: i64) -> "Held":
        return Held(self.status, self.source, self.power, until, self.layers, self.stored, self.boost)

    def storing(self, stored: i64) -> "Held":
        return Held(self.status, self.source, self.power, self.until, self.layers, stored, self.boost)

    def boosted(self, boost: i64) -> "Held":
        power = max(i64(0), self.power - self.boost + boost)
        return Held(self.status, self.source, power, self.until, self.layers, self.stored, boost)


NO_STATUSES: Final = vec[Held]()
NO_TRIGGERS: Final = vec[Trigger]()
NO_CELLS: Final = vec[i64]()


@final
class Piece:
    """A stack, object, trap or hero. A side without a hero still has the piece, to hold the side's statuses."""

    def __init__(self, id: str, index: i64, kind: i64, side: i64, kit: Kit) -> None:
        self.id: Final = id
        self.index: Final = index  # in State.pieces; an object or trap has its hero's
        self.kind: Final = kind
        self.side: Final = side
        self.kit = kit
        self.origin: str = ARMY
        self.cell: i64 = NOWHERE
        self.home: i64 = NOWHERE  # where it was deployed

        self.count: i64 = 1
        self.start: i64 = 1
        self.temporary: i64 = 0  # of the count; these die first
        self.wound: i64 = 0  # HP that the top creature lacks
        self.corpse = False
        self.native = False  # on its native terrain

        self.sheet: Sheet = kit.sheet
        self.statuses: vec[Held] = NO_STATUSES
        self.auras: vec[Modifier] = kit.auras
        self.listens: i64 = 0  # the moments that its triggers wait for
        self.senses: i64 = 0  # the radius in which its own modifiers count stacks
        self.radiates: i64 = 0  # the widest radius of its auras
        self.unexplained: Sheet | None = None  # in a view, what secrets add to its sheet

        self.phase: i64 = READY
        self.actions: i64 = 0
        self.extra_actions: i64 = 0  # gained this round
        self.waited = False
        self.morale_checked = False
        self.counters: i64 = 0
        self.overwatch: i64 = 0
        self.last_stands: i64 = 0  # used
        self.spent: vec[Trigger] = NO_TRIGGERS  # those that fire once a round, and have
        self.clocks: vec[i64] = NO_CELLS  # for each slot, the round in which it is ready and the times it was used

        # Objects and traps alone use these.
        self.until: i64 = FOREVER
        self.power: i64 = 0
        self.boost: i64 = 0  # as a status's
        self.maker: i64 = NOBODY
        self.sprung: i64 = 0

    def clone(self) -> "Piece":
        twin = Piece(self.id, self.index, self.kind, self.side, self.kit)
        twin.origin, twin.cell, twin.home = self.origin, self.cell, self.home
        twin.count, twin.start, twin.temporary = self.count, self.start, self.temporary
        twin.wound, twin.corpse, twin.native = self.wound, self.corpse, self.native
        twin.sheet, twin.statuses, twin.auras = self.sheet, self.statuses, self.auras
        twin.listens, twin.senses, twin.unexplained = self.listens, self.senses, self.unexplained
        twin.phase, twin.actions, twin.extra_actions = self.phase, self.actions, self.extra_actions
        twin.waited, twin.morale_checked = self.waited, self.morale_checked
        twin.counters, twin.overwatch = self.counters, self.overwatch
        twin.last_stands, twin.clocks, twin.spent = self.last_stands, self.clocks, self.spent
        twin.until, twin.power, twin.maker, twin.sprung = self.until, self.power, self.maker, self.sprung
        twin.boost, twin.radiates = self.boost, self.radiates
        return twin

    def stat(self, index: i64) -> i64:
        return self.sheet.values[index]

    def share(self, index: i64) -> float:
        millionths = self.sheet.values[index]
        return 0.0 if millionths == 0 else float(millionths) / float(ONE)

    def has(self, flags: i64) -> bool:
        return self.sheet.flags & flags != 0

    def fights(self) -> bool:
        """A living stack."""
        return self.count > 0 and self.kind == STACK

    def came_with_army(self) -> bool:
        return self.origin in (ARMY, REBORN)

    def hp(self) -> i64:
        """The total. A wound is kept whole while a creature's HP is lowered, but does not kill."""
        if self.count == 0:
            return 0
        each = self.stat(HP)
        return self.count * each - min(self.wound, each - 1)

    def start_hp(self) -> i64:
        return self.start * self.stat(HP)

    def reset_clocks(self) -> None:
        self.clocks = vec[i64]([0] * (2 * len(self.kit.slots)))

    def ready_in(self, slot: Slot) -> i64:
        """The first round in which it can be used."""
        return self.clocks[2 * slot.index]

    def times_used(self, slot: Slot) -> i64:
        return self.clocks[2 * slot.index + 1]

    def set_clock(self, slot: Slot, ready_in: i64, times_used: i64) -> None:
        self.clocks = self.clocks[:]
        self.clocks[2 * slot.index] = ready_in
        self.clocks[2 * slot.index + 1] = times_used

    def cooldown(self, slot: Slot) -> i64:
        if slot.tier > 0:
            return slot.cooldown + self.stat(SPELL_COOLDOWN)
        if slot.basic:
            return slot.cooldown
        return slot.cooldown + self.stat(ABILITY_COOLDOWN)

    def cost(self, slot: Slot) -> i64:
        """In Focus charges."""
        charges: i64 = slot.ability.focus
        if charges > 0:
            charges = max(i64(0), charges + self.stat(ABILITY_COST))
        return charges

    def keeps_turn(self, slot: Slot) -> bool:
        return self.kind != STACK or slot.ability.free or (self.has(FREE_ABILITIES) and not slot.basic)

    def footprint(self) -> Cells:
        cells = board.only(self.cell)
        return cells if len(self.kit.covers) == 0 else self._with(cells, self.kit.covers)

    def doorway(self) -> Cells:
        return self._with(board.nothing(), self.kit.doors)

    def _with(self, cells: Cells, offsets: vec[i64]) -> Cells:
        for at in range(0, len(offsets), 2):
            cell = board.shifted(self.cell, 0, offsets[at], offsets[at + 1])
            if cell != NOWHERE:
                cells = board.either(cells, board.only(cell))
        return cells


@final
class Side:
    def __init__(self, has_hero: bool, may_retreat: bool) -> None:
        self.has_hero: Final = has_hero
        self.may_retreat: Final = may_retreat
        self.cells: Cells = board.nothing()  # of its living stacks
        self.walls: Cells = board.nothing()  # of its structures
        self.doors: Cells = board.nothing()  # taken, but its stacks walk through
        self.harmony: i64 = 0  # morale from the mix of factions
        self.focus: i64 = 0
        self.earned: i64 = 0  # Focus waiting for the action to end
        self.mana: i64 = 0
        self.focus_seen: i64 = 0  # these two are what the enemy can add up from the log
        self.mana_seen: i64 = 0
        self.casts: i64 = 0  # this round
        self.extra_casts: i64 = 0
        self.schools: tuple[str, ...] = ()  # cast this round
        self.just_cast = False  # and the enemy has not acted since
        self.placements: i64 = 0  # left in the tactics phase

    def clone(self) -> "Side":
        twin = Side(self.has_hero, self.may_retreat)
        twin.harmony, twin.focus, twin.earned, twin.mana = self.harmony, self.focus, self.earned, self.mana
        twin.focus_seen, twin.mana_seen = self.focus_seen, self.mana_seen
        twin.casts, twin.schools, twin.just_cast = self.casts, self.schools, self.just_cast
        twin.extra_casts, twin.placements, twin.cells = self.extra_casts, self.placements, self.cells
        twin.walls, twin.doors = self.walls, self.doors
        return twin


@final
class Setting:
    """What stays the same through a battle and all its clones."""

    def __init__(self, pack: Pack, rules: RuleSet, round_limit: i64, obstacles: Cells, bare_hero: Kit) -> None:
        self.pack: Final = pack
        self.rules: Final = rules
        self.round_limit: Final = round_limit
        self.obstacles: Final = obstacles
        self.bare_hero: Final = bare_hero  # what any hero is known to have
        self.zones: list[Cells | None] = [None, None]  # an arena's own, for the tactics phase
        self.town: Cells = board.nothing()  # behind the walls
        self.terrain = ""
        self.nameless: Final[dict[str, Status]] = {}  # hidden statuses as views hold them, by id
        self.narrowed: Final[dict[object, Setting]] = {}  # its twins for views
        self._kits: Final[dict[tuple[bool, str], Kit]] = {}

    def with_pack(self, pack: Pack) -> "Setting":
        twin = Setting(pack, self.rules, self.round_limit, self.obstacles, self.bare_hero)
        twin.zones, twin.town, twin.terrain = self.zones, self.town, self.terrain
        return twin

    def kit(self, row: Creature | FieldObject) -> Kit:
        key = (isinstance(row, Creature), row.id)
        if key not in self._kits:
            self._kits[key] = shared_kit(self.pack, row)
        return self._kits[key]


@final
@mypyc_attr(free_list_len=1)
class Choice:
    """A legal action, or the picks made so far for one, in the engine's terms."""

    def __init__(self, verb: str, actor: i64, slot: Slot | None, picks: vec[i64], goal: i64) -> None:
        self.verb: Final = verb
        self.actor: Final = actor
        self.slot: Final = slot
        self.picks: Final = picks  # cells
        self.goal: Final = goal  # where the actor goes first, or NOWHERE
        self.path: vec[i64] = NO_CELLS  # empty: the engine finds the route
        self.more = False  # another pick follows


class OverBudget(Exception):
    pass


@final
class Meter:
    """Counts the actions played on a state and on all its clones, and stops the first that is one too many."""

    def __init__(self, limit: i64) -> None:
        self.limit: Final = limit
        self.actions: i64 = 0

    def count(self) -> None:
        self.actions += 1
        if self.actions > self.limit:
            raise OverBudget(f"more than {self.limit} simulated actions")


@final
class State:
    def __init__(self, setting: Setting, dice: Dice, left: Side, right: Side) -> None:
        self.setting = setting
        self.dice = dice
        self.left: Final = left
        self.right: Final = right
        self.pieces = vec[Piece]()  # the two heroes, then every stack that there has been
        self.objects = vec[Piece]()  # objects and traps still on the field
        self.free: Cells = board.without(board.everything(), setting.obstacles)

        self.round: i64 = 0  # 0 in the tactics phase
        self.to_act: i64 = LEFT
        self.active: i64 = NOBODY
        self.last_side: i64 = RIGHT  # of the latest turn, for ties
        self.picking: Choice | None = None
        self.outcome: str | None = None
        self.steps: i64 = 0  # whole actions this round

        # Hints that only ever grow. They let a battle skip the searches that nothing in it could need.
        self.overheard: i64 = 0  # moments that some piece has waited for on another
        self.span: i64 = 0  # the widest radius of an aura, or in which a modifier counts stacks
        self.wards: i64 = 0  # the bits of every immunity to abilities
        self.shielded = False  # some stack has limited who may pick it
        self.taunted = False  # some stack has taunted
        self.spell_immunity: i64 = 0
        self.watchful = False  # some stack has been on overwatch
        self.assisted = False  # some stack has been able to assist

        self.armies: Recipe | None = None  # the stacks that came with them, from when it is asked until they change

        self.depth: i64 = 0
        self.uses: i64 = 0  # abilities and triggers resolved in this step
        self.effects: i64 = 0  # likewise, one for each recipient
        self.log: list[Event] | None = None
        self.witness: i64 = NOBODY  # the log has only what this side sees
        self.watcher: Watcher | None = None
        self.meter: Meter | None = None  # the arena puts one on each view

    def clone(self) -> "State":
        twin = State(self.setting, self.dice.clone(), self.left.clone(), self.right.clone())
        twin.pieces, twin.objects, twin.free = _cloned(self.pieces), _cloned(self.objects), self.free
        twin.round, twin.to_act, twin.active, twin.last_side = self.round, self.to_act, self.active, self.last_side
        twin.picking, twin.outcome, twin.steps = self.picking, self.outcome, self.steps
        twin.overheard, twin.span, twin.wards = self.overheard, self.span, self.wards
        twin.shielded, twin.spell_immunity, twin.watchful = self.shielded, self.spell_immunity, self.watchful
        twin.assisted, twin.taunted, twin.armies, twin.meter = self.assisted, self.taunted, self.armies, self.meter
        return twin

    def forget_hints(self) -> None:
        """Every piece must then be gathered and given a sheet afresh."""
        self.overheard = self.span = self.wards = self.spell_immunity = 0
        self.shielded = self.taunted = self.watchful = self.assisted = False
        self.armies = None  # it names the heroes' kits

    def side(self, side: i64) -> Side:
        return self.left if side == LEFT else self.right

    def mark(self, piece: Piece, taken: bool) -> None:
        """Note that a stack or object has taken its hexes, or left them."""
        cells, side = piece.footprint(), self.side(piece.side)
        self.free = _marked(self.free, cells, not taken)
        if piece.kind == STACK:
            side.cells = _marked(side.cells, cells, taken)
        elif piece.kind == STRUCTURE:
            side.walls = _marked(side.walls, cells, taken)
            side.doors = _marked(side.doors, piece.doorway(), taken)
            if piece.kit.gate and self.hero(1 - piece.side).has(OPENS_GATES):
                enemy = self.side(1 - piece.side)
                enemy.doors = _marked(enemy.doors, piece.doorway(), taken)

    def last_round(self, rounds: i64) -> i64:
        """Of something that comes now and lasts so many, this one included."""
        if rounds >= FOREVER:
            return FOREVER
        return max(self.round, i64(1)) + rounds - 1

    def hero(self, side: i64) -> Piece:
        return self.pieces[side]


def _marked(cells: Cells, these: Cells, present: bool) -> Cells:
    return board.either(cells, these) if present else board.without(cells, these)


def _cloned(pieces: vec[Piece]) -> vec[Piece]:
    twins = vec[Piece](capacity=len(pieces))
    for piece in pieces:
        twins = append(twins, piece.clone())
    return twins


_SINGLES: Final = vec[vec[i64]]([vec[i64]([cell]) for cell in range(board.CELLS)])


def one_cell(cell: i64) -> vec[i64]:
    """Shared, so never appended to."""
    return _SINGLES[cell]
