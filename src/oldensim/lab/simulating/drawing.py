"""Opening a scenario many times, with what it leaves open drawn afresh and all else worked out once."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from oldensim.analysis.prices import price
from oldensim.content.schema.definitions import Pack
from oldensim.engine import board
from oldensim.engine.dice import Dice
from oldensim.engine.state import LEFT, RIGHT, SIDES, Piece, Setting, State
from oldensim.lab.simulating.tally import Troop
from oldensim.records.battle import Battle
from oldensim.records.drawing import by_weight, evenly
from oldensim.records.opening import Opening
from oldensim.records.pinning import left_to_chance, pin
from oldensim.records.places import cells_of
from oldensim.records.record import begin
from oldensim.records.scenario import Scenario
from oldensim.records.script import stage
from oldensim.records.siege import pin_siege, works

_OWN_STREAM = 0x2C1B3C6D_297A2D39  # these draws must not repeat the battle's
_KEPT = 1024  # of each kind of thing that is worked out; they fill early, so memory stays flat

Roster = tuple[int, tuple[str, ...], tuple[int, ...]]  # the guards' variant, the town's upgrades, each stack's parts


class Drawn:
    """A scenario with no script. Each battle is the one that its pinned start would open."""

    def __init__(self, scenario: Scenario, pack: Pack, content: str) -> None:
        self.scenario, self.pack, self.content = scenario, pack, content
        self.rules = scenario.rules
        self.has_heroes = [army.hero is not None for army in (scenario.left, scenario.right)]
        pinned = pin(scenario, pack, 0)
        self.drawn = left_to_chance(scenario, pinned, pack)
        self.arena = pack.arenas[str(pinned.arena)]
        self.layouts = self.arena.layouts if scenario.obstacles is None else ()
        self.obstacles = [cells_of(each.obstacles) for each in self.layouts] or [cells_of(scenario.obstacles or [])]
        self.weights = list(accumulate(each.weight for each in self.layouts))
        self.bare = self.with_layout(None)
        self.stated = scenario.left.stacks + scenario.right.stacks
        ranges = [(at, *stack.count, *stack.split) for at, stack in enumerate(self.stated)]
        self.ranges = [each for each in ranges if each[1] < each[2] or each[3] < each[4]]
        self.counts = [stack.count[1] for stack in self.stated]
        self.parts = [min(stack.split[1], stack.count[1]) for stack in self.stated]
        self.garrisons = pack.sites[str(pinned.right.guards)].variants if not scenario.right.stacks else ()
        self.usual: Roster = (pinned.right.variant or 0, (), tuple(self.parts))
        self.shapes: dict[Roster, _Shape] = {}
        self.fields: dict[tuple[Roster, int], _Field] = {}
        self.troops: list[Troop] = []
        # The largest armies come first: they show any fault at once, and give every process the same troops.
        for variant in range(1, len(self.garrisons) + 1) if "right.stacks" in self.drawn else self.usual[:1]:
            self._shape((variant, (), self.usual[2]))

    def open(self, seed: int) -> tuple[State, list[int]]:
        """The state, and the troop of each of its pieces."""
        roster, layout, counts = self._draw(seed)
        field = self.fields.get((roster, layout)) or self._field(roster, layout)
        opening = field.opening
        if field.mustered is not None:
            state = field.mustered.clone()
            state.setting, state.free = field.setting, board.without(state.free, field.setting.obstacles)
            state.dice.reseed(seed)
        else:
            state = opening.empty_field(field.setting, seed)
            opening.muster(state, field.shape.counts(counts))
            if "count" not in self.drawn and state.dice.draws == 0:
                field.mustered = state.clone()
        opening.begin(state)
        return state, field.shape.members

    def battle(self, seed: int) -> Battle:
        """The same, opened in the ordinary way so that it can be saved."""
        roster, layout, counts = self._draw(seed)
        pinned, pack = stage(self.stating(roster, counts), self.with_layout(layout), seed)
        return begin(pinned, pack, self.content)

    def _draw(self, seed: int) -> tuple[Roster, int, list[int]]:
        """The field comes first and the left army last, so that variants of that army meet the same enemy."""
        if not self.drawn:
            return self.usual, 0, self.counts
        dice = Dice(seed ^ _OWN_STREAM)
        layout = bisect(self.weights, dice.below(self.weights[-1] if self.weights else 1))
        variant, upgrades, _ = self.usual
        if "right.stacks" in self.drawn:
            variant = 1 + by_weight([each.weight for each in self.garrisons], dice)
        if "siege.upgrades" in self.drawn and (siege := pin_siege(self.scenario, self.bare, dice).siege):
            upgrades = tuple(siege.upgrades)
        counts, parts = self.counts[:], self.parts[:]
        for at, least, most, fewest, most_parts in reversed(self.ranges):
            counts[at] = least + dice.below(most - least + 1)
            parts[at] = min(counts[at], fewest + dice.below(most_parts - fewest + 1))
        return (variant, upgrades, tuple(parts)), layout, counts

    def stating(self, roster: Roster, counts: Sequence[int]) -> Scenario:
        """The scenario with these draws stated."""
        variant, upgrades, parts = roster
        stacks = [
            stack.model_copy(update={"count": (count, count), "split": (split, split)})
            for stack, count, split in zip(self.stated, counts, parts, strict=True)
        ]
        left, right, siege = self.scenario.left, self.scenario.right, self.scenario.siege
        update = {
            "left": left.model_copy(update={"stacks": stacks[: len(left.stacks)]}),
            "right": right.model_copy(update={"stacks": stacks[len(left.stacks) :], "variant": variant or None}),
            "siege": siege.model_copy(update={"upgrades": list(upgrades)}) if siege and upgrades else siege,
        }
        return self.scenario.model_copy(update=update)

    def with_layout(self, layout: int | None) -> Pack:
        """The pack in which the arena has only this layout, or none."""
        layouts = () if layout is None else self.layouts[layout : layout + 1]
        return replace(self.pack, arenas=self.pack.arenas | {self.arena.id: replace(self.arena, layouts=layouts)})

    def _shape(self, roster: Roster) -> "_Shape":
        shape = self.shapes.get(roster) or _Shape(self, roster)
        if len(self.shapes) < _KEPT:
            self.shapes[roster] = shape
        return shape

    def _field(self, roster: Roster, layout: int) -> "_Field":
        shape, obstacles = self._shape(roster), self.obstacles[layout]
        opening = shape.opening
        if self.layouts and not board.is_empty(board.both(obstacles, shape.taken)):
            # Obstacles give way to what is stated, and other stacks to obstacles.
            pinned = pin(self.stating(roster, self.counts), self.with_layout(layout), 0)
            opening, obstacles = opening.moved(pinned), cells_of(pinned.obstacles or [])
        field = _Field(shape, opening, opening.setting(obstacles))
        if opening is shape.opening and "count" not in self.drawn:
            field.mustered = shape.mustered
        if len(self.fields) < _KEPT:
            self.fields[roster, layout] = field
        return field


class _Shape:
    """Which stacks there are, and where they stand if no obstacle is in the way."""

    def __init__(self, drawn: Drawn, roster: Roster) -> None:
        pinned = pin(drawn.stating(roster, drawn.counts), drawn.bare, 0)
        self.opening = Opening(pinned, drawn.bare)
        self.parts = roster[2]
        self.whole = [stated.count[0] for _, stated, _ in self.opening.stacks]
        spots = [stated.at for _, stated, _ in self.opening.stacks if stated.at]
        spots += [placed.at for army in self.opening.armies for placed in army.traps + army.objects]
        self.taken = cells_of(spots + [spot for work in works(pinned, drawn.bare) for spot in work.covers])
        state = self.opening.empty_field(self.opening.setting(cells_of(pinned.obstacles or [])), 0)
        self.opening.muster(state, self.whole)
        # If it took no dice and no hexes but the stacks' own, it serves under any obstacles that leave those free.
        in_place = [piece.cell for piece in state.pieces[2:] if piece.fights()] == self.opening.cells
        plain = in_place and len(state.objects) == 0 and state.dice.draws == 0 and pinned.siege is None
        self.mustered = state if plain and len(state.pieces) == 2 + len(self.whole) else None
        stacks = [state.pieces[2 + at] for at in range(len(self.whole))]
        self.members = [-1, -1]
        for stack, id in zip(stacks, self._troop_ids(drawn, stacks), strict=True):
            self.members.append(enlist(drawn.troops, id, stack))

    def counts(self, stated: list[int]) -> list[int]:
        """Those of the stated stacks, split; then any guards and militia."""
        split = [size for count, parts in zip(stated, self.parts, strict=True) for size in evenly(count, parts)]
        return split + self.whole[len(split) :]

    def _troop_ids(self, drawn: Drawn, stacks: list[Piece]) -> Iterator[str]:
        """On a side whose stacks are not the same in every battle, the parts of a split count as one."""
        pieces, parts = iter(stacks), iter(self.parts)
        for side, army in (LEFT, drawn.scenario.left), (RIGHT, drawn.scenario.right):
            steady = all(each.split[0] == each.split[1] <= each.count[0] for each in army.stacks)
            for number, stated in enumerate(army.stacks, 1):
                for _ in range(next(parts)):
                    own = next(pieces).id
                    yield own if steady else stated.id or f"{SIDES[side]}_{number}"
        yield from (stack.kit.row.id if "right.stacks" in drawn.drawn else stack.id for stack in pieces)


class _Field:
    def __init__(self, shape: _Shape, opening: Opening, setting: Setting) -> None:
        self.shape, self.opening, self.setting = shape, opening, setting
        self.mustered: State | None = None  # if that takes no dice


def enlist(troops: list[Troop], id: str, stack: Piece) -> int:
    """The index of the stack's troop, which is added if it is new. A summon has none."""
    if not stack.came_with_army():
        return -1
    for index, troop in enumerate(troops):
        if (troop.id, troop.side, troop.creature) == (id, stack.side, stack.kit.row.id):
            return index
    troops.append(Troop(id, stack.side, stack.kit.row.id, max(1, round(price(stack)))))
    return len(troops) - 1
