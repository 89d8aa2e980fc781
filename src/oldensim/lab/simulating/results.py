"""What a simulation has found so far."""

import math
from typing import Any

from oldensim.analysis.intervals import Z, wilson
from oldensim.content.packs import guesses
from oldensim.engine.rulesets import REVISION
from oldensim.engine.state import SIDES
from oldensim.errors import BadInput
from oldensim.lab.simulating.batches import MAX_BATTLES, Row, first_seed, play_recorded
from oldensim.lab.simulating.cases import Case, opened
from oldensim.lab.simulating.subjects import Subject
from oldensim.lab.simulating.tally import OUTCOME, OUTCOMES, Difference, Series, Sums, Tally, cost
from oldensim.records.battle import Battle
from oldensim.records.match import COMPILED
from oldensim.speech import tr

PERCENTILES = (5, 25, 50, 75, 95)
_BINS = 10


class Findings:
    """Of one case."""

    def __init__(self, case: Case) -> None:
        self.case, self.source = case, opened(case)
        self.tally = Tally(len(self.source.troops))

    def interval(self, side: str) -> tuple[float, float]:
        return wilson(self.tally.times(side), self.tally.battles)

    def to_json(self) -> dict[str, Any]:
        tally = self.tally
        counts = {
            "battles": tally.battles,
            "actions": tally.actions,
            "wins": {side: tally.times(side) for side in SIDES},
            "draws": tally.times("draw"),
            "truncated": tally.times("truncated"),
        }
        if not tally.battles:
            return counts | dict.fromkeys(["chance", "rounds", "gold", "stacks", "worst", "typical"])
        chances = {side: (tally.times(side) / tally.battles, *self.interval(side)) for side in SIDES}
        stacks = [
            {"id": troop.id, "side": SIDES[troop.side], "creature": troop.creature, "price": troop.price}
            | {"start": [start.least, start.most], "lost": _spread(lost), "gold": _spread(lost, troop.price)}
            for troop, start, lost in zip(self.source.troops, tally.starts, tally.losses, strict=True)
        ]
        return counts | {
            "chance": {side: dict(zip(("value", "low", "high"), chances[side], strict=True)) for side in SIDES},
            "rounds": _spread(tally.rounds),
            "gold": {side: _spread(gold) for side, gold in zip(SIDES, tally.gold, strict=True)},
            "stacks": stacks,
            "worst": tally.worst,
            "typical": tally.typical().battle,
        }


class Variant:
    def __init__(self, subject: Subject) -> None:
        self.subject = subject
        self.findings = Findings(subject.case)
        self.strongest = Findings(subject.strongest) if subject.strongest else None
        self.difference = Difference()

    def to_json(self) -> dict[str, Any]:
        subject, source = self.subject, self.findings.source
        about = {"name": subject.name, "rules": source.rules, "content": subject.label, "guesses": guesses(source.pack)}
        worst_case = self.strongest and self.strongest.to_json()
        return about | self.findings.to_json() | {"worst_case": worst_case, "notes": dict(subject.notes)}


class Simulation:
    """The first battles of a run, with none left out. Its figures are those of the first variant."""

    def __init__(self, subjects: list[Subject], agents: tuple[str, str], seed: int) -> None:
        self.variants = [Variant(subject) for subject in subjects]
        self.agents, self.seed = agents, seed
        self.stopped: str | None = None  # why; None while it runs
        self.error: str | None = None
        self.progress = 0.0  # from 0 to 1
        # In the order of a battle's rows.
        self.played = [each.findings for each in self.variants]
        self.played += [each.strongest for each in self.variants if each.strongest]

    @property
    def battles(self) -> int:
        return self.played[0].tally.battles

    @property
    def wins(self) -> dict[str, int]:
        return {side: self.played[0].tally.times(side) for side in SIDES}

    @property
    def chance(self) -> float | None:
        """That the left side wins."""
        return self.wins["left"] / self.battles if self.battles else None

    @property
    def interval(self) -> tuple[float, float]:
        return self.played[0].interval("left") if self.battles else (0.0, 1.0)

    def add(self, battle: int, rows: list[Row]) -> None:
        for findings, row in zip(self.played, rows, strict=True):
            findings.tally.add(battle, row)
        for at in range(1, len(self.variants)):
            self.variants[at].difference.add(rows[0], rows[at])

    def battle(self, number: int) -> Battle:
        """That battle of the first variant, played again to its end."""
        return self._again(number)[0]

    def worst(self) -> Battle:
        tally = self._some()
        battle, row = self._again(tally.worst)
        return _if_same(battle, tally.worst, row == tally.worst_row)

    def typical(self) -> Battle:
        tally = self._some()
        wanted = tally.typical()
        battle, row = self._again(wanted.battle)
        same = (OUTCOMES[row[OUTCOME]], cost(row)) == (tally.commonest(), wanted.value)
        return _if_same(battle, wanted.battle, same)

    def _some(self) -> Tally:
        if not self.battles:
            raise BadInput(tr("no battle has finished"))
        return self.played[0].tally

    def _again(self, number: int) -> tuple[Battle, Row]:
        if type(number) is not int or not 1 <= number <= MAX_BATTLES:
            raise BadInput(
                tr("battles count from 1 to {most}, so there is no {number!r}", most=MAX_BATTLES, number=number)
            )
        return play_recorded(self.played[0].case, self.agents, first_seed(self.seed) + number)

    def to_json(self) -> dict[str, Any]:
        first, *others = self.variants
        compared = [each.to_json() | {"difference": _difference(each.difference)} for each in others]
        about = {"revision": REVISION, "compiled": COMPILED, "seed": self.seed, "agents": list(self.agents)}
        return about | {"stopped": self.stopped, "error": self.error} | first.to_json() | {"variants": compared}


def _if_same(battle: Battle, number: int, same: bool) -> Battle:
    if not same:
        raise BadInput(
            tr(
                "battle {number} went another way when played again: an agent must take its chance from `rng`",
                number=number,
            )
        )
    return battle


def _spread(series: Series, scale: int = 1) -> dict[str, Any]:
    return {
        "mean": series.sums.mean() * scale,
        "error": Z * series.sums.standard_error() * scale,
        "min": series.least * scale,
        **{f"p{percent}": series.percentile(percent).value * scale for percent in PERCENTILES},
        "max": series.most * scale,
        "histogram": [[low * scale, high * scale, times] for low, high, times in _histogram(series)],
    }


def _histogram(series: Series) -> list[tuple[int, int, int]]:
    """Equal ranges of a round width. To lose nothing is much of the answer, so it stands apart."""
    least, most = max(1, series.least), series.most
    widths = (digit * 10**power for power in range(20) for digit in (1, 2, 5))
    width = next(each for each in widths if most // each - least // each < _BINS)
    times = dict.fromkeys([-1] * (series.least == 0) + [*range(least // width, most // width + 1)] * (most > 0), 0)
    for bucket in series.ordered():
        times[bucket.value // width if bucket.value else -1] += bucket.times
    ends = {at: (max(at * width, least), min((at + 1) * width - 1, most)) if at >= 0 else (0, 0) for at in times}
    return [(*ends[at], count) for at, count in times.items()]


def _difference(difference: Difference) -> dict[str, Any] | None:
    wins = difference.wins
    if not wins.count:
        return None
    # Agresti and Min's interval, which has width even where the two never differed.
    size = wins.count + 2
    centre, reach = wins.total / size, Z * math.sqrt(wins.squares + 1 - wins.total**2 / size) / size
    chance = {"value": wins.mean(), "low": max(-1.0, centre - reach), "high": min(1.0, centre + reach)}
    return {"chance": chance, "gold": dict(zip(SIDES, map(_around_mean, difference.gold), strict=True))}


def _around_mean(sums: Sums) -> dict[str, float]:
    reach = Z * sums.standard_error()
    return {"value": sums.mean(), "low": sums.mean() - reach, "high": sums.mean() + reach}
