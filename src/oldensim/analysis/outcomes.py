"""Every whole action of the side to act, tried on a view and gathered by what comes of it."""

from typing import Final, final

from librt.vecs import append
from mypy_extensions import i64

from oldensim.analysis import prices
from oldensim.analysis.previews import HIGH, LOW, MIDDLE, STILL
from oldensim.analysis.rehearsal import Rehearsal
from oldensim.engine import board, legality, step, targeting
from oldensim.engine.board import NOWHERE
from oldensim.engine.kits import Slot
from oldensim.engine.state import Choice, Piece, State

Marks = tuple[object, ...]


@final
class Outcome:
    """Choices that differ only in a hex, and do the same in all three runs."""

    def __init__(self, choice: Choice, trade: float, known: bool) -> None:
        self.choices: Final = [choice]
        self.trade: Final = trade  # in the middle run, or as far as that is known
        self.known: Final = known


def outcomes(rehearsal: Rehearsal) -> list[Outcome]:
    search, options = _Search(rehearsal), legality.Options(rehearsal.start)
    for group in options.groups:
        choices = [
            group.choice(NOWHERE if board.is_empty(group.cells) else board.nth(group.cells, index))
            for index in range(group.count)
        ]
        slot = group.slot
        if slot is not None and slot.ability.up_to > 1:
            search.extend(slot, choices)
            continue
        for choice in choices:
            for whole in search.sequels(slot, choice) if slot is not None and choice.more else [choice]:
                search.keep(whole)
    return list(search.found.values())


def free_hex(choice: Choice) -> i64:
    """The hex in which the choices of an outcome differ, or NOWHERE."""
    slot, picks = choice.slot, choice.picks
    if slot is not None and len(picks) > 0 and targeting.pick_after(slot, len(picks) - 1).what != "piece":
        return picks[len(picks) - 1]
    return choice.goal


@final
class _Search:
    def __init__(self, rehearsal: Rehearsal) -> None:
        self.rehearsal: Final = rehearsal
        self.start: Final = rehearsal.start
        self.found: Final[dict[Marks, Outcome]] = {}

    def sequels(self, slot: Slot, choice: Choice) -> list[Choice]:
        """With one more pick."""
        cells = targeting.next_picks(self.start, self.start.pieces[choice.actor], slot, choice.picks)
        return [
            legality.picking(choice.actor, slot, append(choice.picks[:], board.nth(cells, index)))
            for index in range(board.size(cells))
        ]

    def extend(self, slot: Slot, singles: list[Choice]) -> None:
        """There are too many sets of picks to try. So: each single, and the best with the best next pick, and so on."""
        for choice in singles:
            choice.more = False
            self.keep(choice)
        best, after = self._best(singles)
        while len(best.picks) < targeting.most_picks(slot) and len(longer := self.sequels(slot, best)) > 0:
            trade, marks = prices.trade(self.start, after), self._marks(best, after)
            best, after = self._best(longer)
            if prices.trade(self.start, after) < trade or self._marks(best, after) == marks:
                return  # the pick does harm, or is as good as any other
            self.keep(best)

    def _best(self, choices: list[Choice]) -> tuple[Choice, State]:
        trades = [prices.trade(self.start, self._play(choice, MIDDLE)) for choice in choices]
        best = choices[trades.index(max(trades))]
        return best, self._play(best, MIDDLE)

    def _play(self, choice: Choice, position: float) -> State:
        return self.rehearsal.play(choice, position, STILL.clone(), None)

    def keep(self, choice: Choice) -> None:
        rehearsal = self.rehearsal
        choice.path = step.path_of(self.start, choice)
        rehearsal.met.clear()
        middle = self._play(choice, MIDDLE)
        marks, known = [_aim(choice), self._marks(choice, middle)], rehearsal.unknown is None
        if "roll" in rehearsal.met:
            for position in (LOW, HIGH):
                marks.append(self._marks(choice, self._play(choice, position)))
                known = known and rehearsal.unknown is None
        key = tuple(marks)
        if key in self.found:
            self.found[key].choices.append(choice)
        else:
            self.found[key] = Outcome(choice, prices.trade(self.start, middle), known)

    def _marks(self, choice: Choice, after: State) -> Marks:
        """All that has changed, but for where things now stand."""
        start, unknown = self.start, self.rehearsal.unknown
        marks: list[object] = [after.left.focus, after.right.focus, None if unknown is None else unknown.reason]
        for piece in after.pieces:
            if piece.index >= len(start.pieces):
                marks.append((piece.kit.row.id, piece.count, piece.wound))
                continue
            before = start.pieces[piece.index]
            moved = piece.cell != before.cell and (piece.index != choice.actor or choice.goal == NOWHERE)
            if moved or _differs(before, piece):
                marks.append(_condition(piece))
        if len(after.objects) > 0:
            things = {thing.id: thing for thing in start.objects}
            made: set[str] = set()
            for thing in after.objects:
                if thing.id not in things:
                    made.add(thing.kit.row.id)
                elif _differs(things.pop(thing.id), thing):
                    marks.append(_condition(thing))
            marks += [frozenset(made), frozenset(things)]
        return tuple(marks)


def _aim(choice: Choice) -> Marks:
    """What is used, and on whom."""
    slot = choice.slot
    if slot is None:
        return (choice.verb,)
    whom = [choice.picks[at] for at in range(len(choice.picks)) if targeting.pick_after(slot, at).what == "piece"]
    return choice.verb, "" if choice.verb == "attack" else slot.id, len(choice.picks), frozenset(whom)


def _differs(before: Piece, after: Piece) -> bool:
    if before.count != after.count or before.wound != after.wound or before.sprung != after.sprung:
        return True
    if before.counters != after.counters or before.overwatch != after.overwatch:
        return True
    if len(before.statuses) != len(after.statuses):
        return True
    for at in range(len(before.statuses)):
        if before.statuses[at] is not after.statuses[at]:
            return True
    return False


def _condition(piece: Piece) -> Marks:
    statuses = tuple([(held.status.id, held.until, held.layers, held.stored) for held in piece.statuses])
    return piece.id, piece.count, piece.wound, piece.sprung, piece.counters, piece.overwatch, statuses
