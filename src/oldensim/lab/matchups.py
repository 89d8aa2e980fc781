"""`matchups`: creature against creature at equal cost, with the sides swapped."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from typing import Any

from oldensim.analysis.intervals import wilson
from oldensim.content.catalog import Content
from oldensim.content.describing.words.terms import FACTIONS, faction
from oldensim.content.names import Words, find, fold
from oldensim.content.packs import guesses
from oldensim.content.schema.definitions import Creature, Pack
from oldensim.engine.rulesets import DEFAULT_RULES
from oldensim.engine.state import MAX_COUNT
from oldensim.errors import BadInput
from oldensim.lab.armies import Recruiter
from oldensim.lab.limits import check_whole
from oldensim.lab.parcels import unwrap, wrap
from oldensim.lab.sheets import as_text, sheet
from oldensim.lab.simulating import lineup
from oldensim.lab.simulating.batches import Batch, Played, play_batch
from oldensim.lab.simulating.cases import Case
from oldensim.lab.simulating.subjects import case_of
from oldensim.lab.simulating.tally import ACTIONS, GOLD, OUTCOME, OUTCOMES
from oldensim.lab.stopping import Stop
from oldensim.records.forms import MAX_ARMY
from oldensim.records.heroes import EVERY_HERO
from oldensim.records.scenario import parse_scenario, replacements
from oldensim.speech import speaking, tr

USUAL_TIER = 1
MAX_BATTLES = 10_000  # of a pair
MAX_GOLD = 10_000_000
_ARENA = "open"
_COLUMNS = ["battles", "wins", "losses", "draws", "truncated", "score", "low", "high", "lost", "enemy_lost"]


def choose(pack: Pack, names: Sequence[str], factions: Sequence[str], tiers: Sequence[int]) -> list[Creature]:
    """Those named, and those that can be hired and fit the factions and the tiers."""
    chosen = [pack.creatures[find("creature", name, pack.creatures)] for name in names]
    if free := next((each for each in chosen if not each.gold), None):
        raise BadInput(tr("{name} has no price, so there is no equal cost for it", name=free.id))
    if factions or tiers or not names:
        hired = sorted(Recruiter(pack).creatures, key=lambda each: (each.tier, each.faction))
        wanted = {_faction(name, hired, pack) for name in factions}
        tiers = tiers or ([] if factions else [USUAL_TIER])
        fitting = [each for each in hired if each.faction in wanted or not wanted]
        if missing := set(tiers) - {each.tier for each in fitting}:
            raise BadInput(
                tr(
                    "no creature of that faction can be hired at tier {tier}"
                    if wanted
                    else "no creature can be hired at tier {tier}",
                    tier=min(missing),
                )
            )
        chosen += [each for each in fitting if each.tier in tiers or not tiers]
    return list({each.id: each for each in chosen}.values())


def _faction(name: str, hired: list[Creature], pack: Pack) -> str:
    """By its id, or by its town's name in English, in the language being spoken, or in any of the content's."""
    with speaking("en"):
        towns = {faction(id): id for id in FACTIONS}
    towns |= {faction(id): id for id in FACTIONS}
    known = {town: id for town, id in towns.items() if fold(town) != id}
    known |= {alias: land.faction for land in pack.terrains.values() for alias in land.aliases}
    known |= {each.faction: each.faction for each in hired if each.faction}
    return known[Words("faction", {fold(word): word for word in known}.values()).require(name)]


@dataclass
class Pair:
    """From the side of `creature`."""

    creature: Creature
    enemy: Creature
    counts: tuple[int, int]
    outcomes: dict[str, int] = field(default_factory=lambda: dict.fromkeys(_COLUMNS[1:5], 0))
    gold: list[int] = field(default_factory=lambda: [0, 0])  # lost in all the battles
    actions: int = 0

    def add(self, played: Played) -> None:
        for rows in played.rows:
            for side, row in enumerate(rows):
                by_side = "wins" if row[OUTCOME] == side else "losses"
                self.outcomes[{"draw": "draws", "truncated": "truncated"}.get(OUTCOMES[row[OUTCOME]], by_side)] += 1
                self.actions += row[ACTIONS]
                self.gold[0] += row[GOLD + side]
                self.gold[1] += row[GOLD + 1 - side]

    def swapped(self) -> "Pair":
        outcomes = self.outcomes | {"wins": self.outcomes["losses"], "losses": self.outcomes["wins"]}
        return Pair(self.enemy, self.creature, self.counts[::-1], outcomes, self.gold[::-1], self.actions)

    def to_json(self) -> dict[str, Any]:
        battles = sum(self.outcomes.values())
        points = (battles + self.outcomes["wins"] - self.outcomes["losses"]) / 2
        both = zip(self.gold, self.counts, (self.creature, self.enemy), strict=True)
        shares = [lost / (battles * count * creature.gold) for lost, count, creature in both]
        figures = [battles, *self.outcomes.values(), points / battles, *wilson(points, battles), *shares]
        who = {"creature": self.creature.id, "enemy": self.enemy.id, "count": self.counts[0]}
        return who | {"enemy_count": self.counts[1]} | dict(zip(_COLUMNS, figures, strict=True))


@dataclass
class Matchups:
    content: Content
    creatures: list[Creature]
    enemies: list[Creature]
    agent: str
    gold: int
    stacks: int
    battles: int  # of each pair
    seed: int
    rules: str | None

    def __post_init__(self) -> None:
        check_whole("gold", self.gold, MAX_GOLD)
        check_whole("stacks", self.stacks, MAX_ARMY)
        check_whole("n", self.battles, MAX_BATTLES)
        if self.battles % 2:
            raise BadInput(
                tr(
                    "n: should be even, as each creature attacks in half the battles, not {battles}",
                    battles=self.battles,
                )
            )
        self.rules = replacements(self.seed, self.rules).get("rules", DEFAULT_RULES)
        self.agents = lineup.named([self.agent])
        self.planned: dict[frozenset[str], Pair] = {}
        for one, other in product(self.creatures, self.enemies):
            if one.id != other.id:
                self.planned.setdefault(frozenset([one.id, other.id]), Pair(one, other, self._counts(one, other)))
        if not self.planned:
            raise BadInput(tr("a matchup takes two creatures: name another, or give a faction or a tier"))
        rows = [("creatures", each.id) for each in self.creatures + self.enemies]
        self.parcel = wrap(self.content.pack, [("passives", EVERY_HERO), ("arenas", _ARENA), *rows])
        self.finished: dict[tuple[str, str], Pair] = {}  # both ways round
        self.actions = 0
        self.stopped: str | None = None
        self.error: str | None = None

    def _counts(self, one: Creature, other: Creature) -> tuple[int, int]:
        cost = common_cost(self.gold, one.gold, other.gold)
        if round(cost / min(one.gold, other.gold)) > MAX_COUNT:
            raise BadInput(
                tr("gold: {cost} buys more than the {most} creatures that a stack can hold", cost=cost, most=MAX_COUNT)
            )
        return round(cost / one.gold), round(cost / other.gold)

    def run(self, workers: int | None, cluster: str | None, progress: Callable[[float], object] | None = None) -> None:
        """Raises as `simulate` does."""
        pairs, seeds = list(self.planned.values()), self.battles // 2
        # Short jobs let slow agents share the cores, and a hung one time out soon.
        size = 1 if lineup.is_slow(self.agents) else seeds
        jobs = (job for pair in pairs for job in self._jobs(pair, size))
        care = lineup.precautions(self.agents, None, 2 * size)
        with lineup.crew(self.agents, workers, cluster) as crew, Stop() as stop:
            try:
                for done, played in enumerate(crew.map(play_batch, jobs, stop=stop, **care), 1):
                    if played.failure is not None:
                        raise BadInput(played.failure)
                    self._take(pairs[len(self.finished) // 2], played)
                    if progress is not None:
                        progress(done * size / seeds / len(pairs))
            except BadInput as error:
                pair = pairs[len(self.finished) // 2]
                self.error = tr(
                    "{creature} against {enemy}, with --seed {seed}: {error}",
                    creature=pair.creature.id,
                    enemy=pair.enemy.id,
                    seed=self.seed,
                    error=error,
                )
        self.stopped = stop.reason or ("failed" if self.error else "done")
        stop.conclude(self, self.error)

    def _take(self, pair: Pair, played: Played) -> None:
        pair.add(played)
        if sum(pair.outcomes.values()) == self.battles:
            self.actions += pair.actions
            self.finished |= {(each.creature.id, each.enemy.id): each for each in (pair, pair.swapped())}

    def _jobs(self, pair: Pair, size: int) -> Iterator[Batch]:
        cases = self._case(pair), self._case(pair.swapped())
        return (Batch(cases, self.agents, self.seed, first, size) for first in range(1, self.battles // 2 + 1, size))

    def _case(self, pair: Pair) -> Case:
        left, right = (
            {"stacks": [{"creature": creature.id, "count": count, "split": self.stacks}]}
            for creature, count in zip((pair.creature, pair.enemy), pair.counts, strict=True)
        )
        scenario = parse_scenario({"rules": self.rules, "left": left, "right": right})
        return case_of(scenario, self.parcel, self.content.label)

    def pairs(self) -> Iterator[dict[str, Any]]:
        keys = product((each.id for each in self.creatures), (each.id for each in self.enemies))
        return (self.finished[key].to_json() for key in keys if key in self.finished)

    def guesses(self) -> list[str]:
        return guesses(unwrap(self.parcel))

    def to_json(self) -> dict[str, Any]:
        pairs, scores = list(self.pairs()), dict[str, list[float]]()
        for pair in pairs:
            scores.setdefault(pair["creature"], []).append(pair["score"])
        ranking = sorted(((sum(own) / len(own), id) for id, own in scores.items()), key=lambda each: -each[0])
        return {
            "seed": self.seed,
            "agent": self.agents[0],
            "gold": self.gold,
            "stacks": self.stacks,
            "battles": self.battles * len(self.finished) // 2,
            "actions": self.actions,
            "stopped": self.stopped,
            "error": self.error,
            "ranking": [{"creature": id, "score": score} for score, id in ranking],
            "pairs": pairs,
        }

    def write(self, path: Path) -> None:
        with sheet(path) as write:
            write(["creature", "enemy", "count", "enemy_count", *_COLUMNS])
            for pair in self.pairs():
                write(as_text(cell) if isinstance(cell, str) else cell for cell in pair.values())


def common_cost(gold: int, *prices: int) -> int:
    """The dearest comes nearest to the gold, and the others are to come nearest to what it then costs."""
    return max(prices) * max(1, round(gold / max(prices)))
