"""A simulation's battles as the rows of a CSV file."""

from collections.abc import Callable, Iterable

from oldensim.lab.sheets import as_text
from oldensim.lab.simulating.batches import Row, first_seed
from oldensim.lab.simulating.results import Simulation
from oldensim.lab.simulating.tally import OUTCOME, OUTCOMES, TROOPS

_HEAD = ["battle", "seed", "variant", "outcome", "rounds", "actions", "left_gold_lost", "right_gold_lost"]


class Table:
    def __init__(self, result: Simulation, write: Callable[[Iterable[object]], object]) -> None:
        self.write, self.base = write, first_seed(result.seed)
        self.names = [as_text(each.subject.name) for each in result.variants]
        ids = [[troop.id for troop in each.findings.source.troops] for each in result.variants]
        # A stated id may be that of a creature among the guards.
        keys = [[(id, own[:at].count(id)) for at, id in enumerate(own)] for own in ids]
        columns = list(dict.fromkeys(key for own in keys for key in own))
        self.places = [[TROOPS + 2 * own.index(key) if key in own else 0 for key in columns] for own in keys]
        write([*_HEAD, *(f"{what}:{id}{'+' * again}" for id, again in columns for what in ("start", "lost"))])

    def add(self, battle: int, rows: list[Row]) -> None:
        for name, places, row in zip(self.names, self.places, rows, strict=False):  # worst cases have no rows
            cells: list[object] = [battle, self.base + battle, name, OUTCOMES[row[OUTCOME]], *row[1:TROOPS]]
            for at in places:
                cells += row[at : at + 2] if at else ("", "")
            self.write(cells)
