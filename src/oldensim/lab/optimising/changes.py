"""Plans to begin from, and plans near a given one. Each can be carried out, and uses no creature that is not there."""

from collections.abc import Callable, Iterator
from random import Random

from oldensim.engine import board
from oldensim.engine.board import Hex
from oldensim.lab.optimising.plans import Ground, Plan, Slot
from oldensim.records.drawing import evenly
from oldensim.records.forms import MAX_ARMY

Slots = list[Slot]


class Tinkerer:
    def __init__(self, ground: Ground, rng: Random) -> None:
        self.ground, self.rng = ground, rng
        self.changes: list[Callable[[Slots], None]] = [self._swap, self._swap, self._reorder, self._peel, self._divide]
        self.changes += [self._merge, self._rebalance, self._recut]
        if ground.zone:
            self.changes += [self._step, self._step, self._jump, self._jump, self._advance]

    def as_given(self) -> Plan:
        """The player's own, as near as it can be carried out."""
        return self._settled(list(self.ground.own))

    def fresh(self) -> Plan:
        """The usual tricks, in any order: single creatures in the spare slots, even splits, and a huddle."""
        rng, slots = self.rng, list(self.ground.own)
        if rng.random() < 0.7:
            slots = [Slot(kind, _total(slots, kind)) for kind in range(len(self.ground.kinds))]
        tricks = rng.choice([[self._peel], [self._peel], [self._recut], [self._peel, self._divide]])
        for _ in range(rng.choice([MAX_ARMY, rng.randrange(MAX_ARMY)])):
            rng.choice(tricks)(slots)
        rng.shuffle(slots)
        slots = list(self._settled([slot._replace(at=None) for slot in slots]))
        if self.ground.zone and rng.random() < 0.5:
            anchor = rng.choice(self.ground.zone)
            slots = list(self._settled([slot._replace(at=anchor) for slot in slots]))
        for _ in range(rng.randrange(2 * MAX_ARMY) if self.ground.zone else 0):
            self._advance(slots)
        return self._settled(slots)

    def near(self, plan: Plan) -> Plan:
        slots = list(plan)
        for _ in range(self.rng.choice([1, 1, 1, 2, 2, 3])):
            self.rng.choice(self.changes)(slots)
            slots = list(self._settled(slots))
        return tuple(slots)

    def within(self, plan: Plan, gold: float) -> Plan | None:
        """Cut down to this worth: all alike, or one kind after another. None if nothing would be left."""
        rng, ground, slots = self.rng, self.ground, list(plan)
        kinds = sorted({slot.kind for slot in slots})
        rng.shuffle(kinds)
        for group in [kinds] * (rng.random() < 0.35) + [[kind] for kind in kinds]:
            if (excess := ground.gold(tuple(slots)) - gold) > 0:
                worth = ground.gold(tuple(slot for slot in slots if slot.kind in group))
                kept = max(0.0, 1 - excess / max(1, worth))
                slots = list(_scaled(slots, group, kept))
        return self._settled(slots) if slots and ground.gold(tuple(slots)) <= gold else None

    def _settled(self, slots: Slots) -> Plan:
        """Each on the free hex of the zone nearest to its own, or with no hexes at all where none may be chosen."""
        free = list(self.ground.zone)
        if not free:
            return tuple(slot._replace(at=None) for slot in slots)
        spawns, spots = self.ground.spawns(len(slots)), dict[int, Hex]()
        for at in sorted(range(len(slots)), key=lambda at: slots[at].at is None):
            spots[at] = _nearest(free, slots[at].at or spawns[at])
            free.remove(spots[at])
        return tuple(slot._replace(at=spots[at]) for at, slot in enumerate(slots))

    def _any(self, slots: Slots) -> int:
        return self.rng.randrange(len(slots))

    def _swap(self, slots: Slots) -> None:
        one, other = self._any(slots), self._any(slots)
        slots[one], slots[other] = slots[other]._replace(at=slots[one].at), slots[one]._replace(at=slots[other].at)

    def _reorder(self, slots: Slots) -> None:
        """With hexes, the order still settles ties of initiative."""
        slots.insert(self._any(slots), slots.pop(self._any(slots)))

    def _peel(self, slots: Slots) -> None:
        self._split(slots, lambda size: 1, [1 / self.ground.prices[slot.kind] for slot in slots])

    def _divide(self, slots: Slots) -> None:
        self._split(slots, lambda size: max(1, size // self.rng.choice([2, 2, 3, 5, 10])), [1.0] * len(slots))

    def _split(self, slots: Slots, part_of: Callable[[int], int], weights: list[float]) -> None:
        weights = [weight * (slot.size > 1) for weight, slot in zip(weights, slots, strict=True)]
        if len(slots) < MAX_ARMY and any(weights):
            (at,) = self.rng.choices(range(len(slots)), weights)
            slot, part = slots[at], part_of(slots[at].size)
            slots[at] = slot._replace(size=slot.size - part)
            slots.insert(self.rng.randint(0, len(slots)), Slot(slot.kind, part))

    def _pair(self, slots: Slots) -> tuple[int, int] | None:
        places = range(len(slots))
        pairs = [(a, b) for a in places for b in places if a != b and slots[a].kind == slots[b].kind]
        return self.rng.choice(pairs) if pairs else None

    def _merge(self, slots: Slots) -> None:
        """Half the time the slot that comes free is used again."""
        if pair := self._pair(slots):
            slots[pair[0]] = slots[pair[0]]._replace(size=slots[pair[0]].size + slots[pair[1]].size)
            del slots[pair[1]]
            if self.rng.random() < 0.5:
                self.rng.choice([self._peel, self._divide])(slots)

    def _rebalance(self, slots: Slots) -> None:
        if pair := self._pair(slots):
            total = sum(slots[at].size for at in pair)
            part = self.rng.choice([1, total // 2, self.rng.randint(1, total - 1)])
            for at, size in zip(pair, (part, total - part), strict=True):
                slots[at] = slots[at]._replace(size=size)

    def _recut(self, slots: Slots) -> None:
        """One kind in equal stacks, and perhaps in one more than before."""
        kind = slots[self._any(slots)].kind
        total, places = _total(slots, kind), [at for at, slot in enumerate(slots) if slot.kind == kind]
        if len(slots) < MAX_ARMY and len(places) < total and self.rng.random() < 0.7:
            places.append(len(slots))
            slots.append(Slot(kind, 0))
        for at, size in zip(places, evenly(total, len(places)), strict=True):
            slots[at] = slots[at]._replace(size=size)

    def _step(self, slots: Slots) -> None:
        """To a hex beside a friend, or beside its own."""
        friend = slots[self._any(slots)].at
        self._put(slots, self._any(slots), lambda spot: friend is not None and _distance(spot, friend) == 1)

    def _jump(self, slots: Slots) -> None:
        self._put(slots, self._any(slots), lambda spot: True)

    def _advance(self, slots: Slots) -> None:
        """To the front of its row."""
        at = self._any(slots)
        if (own := slots[at].at) is not None:
            row = [spot for spot in self.ground.zone if spot[1] == own[1]]
            self._put(slots, at, lambda spot: spot == (min(row) if self.ground.side else max(row)))

    def _put(self, slots: Slots, at: int, fits: Callable[[Hex], bool]) -> None:
        taken = {slot.at for slot in slots}
        if spots := [spot for spot in self.ground.zone if spot not in taken and fits(spot)]:
            slots[at] = slots[at]._replace(at=self.rng.choice(spots))


def _total(slots: Slots, kind: int) -> int:
    return sum(slot.size for slot in slots if slot.kind == kind)


def _scaled(slots: Slots, kinds: list[int], share: float) -> Iterator[Slot]:
    """Single creatures are cheap and have a job, so they stay for as long as the larger stacks can pay."""
    for kind in kinds:
        cut = _total(slots, kind) - int(_total(slots, kind) * share)
        own = sorted((at for at, slot in enumerate(slots) if slot.kind == kind), key=lambda at: slots[at].size)
        rest = _total(slots, kind)
        for at in own:
            size = slots[at].size
            part = max(cut * size // rest, cut - (rest - size))
            slots[at], cut, rest = slots[at]._replace(size=size - part), cut - part, rest - size
    return (slot for slot in slots if slot.size)


def _distance(one: Hex, other: Hex) -> int:
    return board.distance(board.cell_at(*one), board.cell_at(*other))


def _nearest(spots: list[Hex], to: Hex) -> Hex:
    return to if to in spots else min(spots, key=lambda spot: _distance(spot, to))
