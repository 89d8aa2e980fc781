"""Odds: the action run many times, with dice of their own."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from oldensim.analysis.intervals import mean_and_error, wilson
from oldensim.analysis.rehearsal import FREE, Rehearsal
from oldensim.analysis.results import Chances, Estimate, Odds, Spread, Unknown
from oldensim.engine import selection, targeting
from oldensim.engine.actions import Action, describe
from oldensim.engine.dice import MAX_SEED, Dice
from oldensim.engine.state import NOBODY, Choice, State
from oldensim.errors import BadInput
from oldensim.records.match import Position
from oldensim.speech import tr

SAMPLES: Final = 2000
LEAST_SAMPLES: Final = 10
MAX_SAMPLES: Final = 1_000_000
_OWN_STREAM: Final = 0x0DD5_0DD5_0DD5  # so that no seed repeats a battle's rolls


def odds(view: Position, action: Action, samples: int = SAMPLES, seed: int = 0) -> Odds:
    """From the real sampler and luck. The same arguments give the same figures."""
    if not LEAST_SAMPLES <= samples <= MAX_SAMPLES:
        raise BadInput(
            tr(
                "odds take {least} to {most:,} samples, not {samples}",
                least=LEAST_SAMPLES,
                most=MAX_SAMPLES,
                samples=samples,
            )
        )
    rehearsal, dice = Rehearsal(view), Dice((seed ^ _OWN_STREAM) & MAX_SEED)
    choice = rehearsal.choice(action)
    tally = _Tally(rehearsal.start, rehearsal.viewer, _aimed_at(rehearsal.start, choice))
    unknown: Unknown | None = None
    unknowns: i64 = 0
    exact = False
    while tally.samples < samples and not exact:
        tally.add(rehearsal.play(choice, FREE, dice, None))
        if rehearsal.unknown is not None:
            unknown, unknowns = unknown or rehearsal.unknown, unknowns + 1
        exact = len(rehearsal.met) == 0 or choice.more
    chances, whole = tally.chances(exact), describe(rehearsal.start, choice)
    assumes = rehearsal.assumptions(["picks"])
    if unknown is None:
        return Odds(whole, tally.samples, exact, chances, None, 0.0, None, assumes)
    return Odds(whole, tally.samples, exact, None, unknown, float(unknowns) / float(tally.samples), chances, assumes)


def _aimed_at(state: State, choice: Choice) -> i64:
    slot = choice.slot
    if slot is not None and len(choice.picks) > 0 and targeting.pick_after(slot, 0).what != "free_hex":
        target = selection.standing_on(state, choice.picks[0])
        if target is not None and target.fights() and target.side != state.to_act:
            return target.index
    return NOBODY


@final
class _Tally:
    def __init__(self, start: State, viewer: i64, target: i64) -> None:
        self.start: Final = start
        self.viewer: Final = viewer
        self.target: Final = target
        self.samples: i64 = 0
        self.kills: i64 = 0
        self.deaths: Final = vec[i64]([0] * len(start.pieces))
        self.enemies: Final[dict[int, int]] = {}  # how often so many creatures were lost
        self.friends: Final[dict[int, int]] = {}

    def add(self, after: State) -> None:
        enemies: i64 = 0
        friends: i64 = 0
        kills = False
        for before in self.start.pieces:
            lost = before.count - after.pieces[before.index].count
            if lost == 0:
                continue
            if before.side == self.viewer:
                friends += lost
            else:
                enemies += lost
            if lost == before.count:
                self.deaths[before.index] += 1
                if before.index == self.target or (self.target == NOBODY and before.side != self.start.to_act):
                    kills = True
        self.samples += 1
        if kills:
            self.kills += 1
        self.enemies[enemies] = self.enemies.get(enemies, 0) + 1
        self.friends[friends] = self.friends.get(friends, 0) + 1

    def chances(self, exact: bool) -> Chances:
        pieces, active = self.start.pieces, self.start.active
        dies = {each.id: self._chance(self.deaths[each.index], exact) for each in pieces if self.deaths[each.index] > 0}
        lose = self._chance(0 if active == NOBODY else int(self.deaths[active]), exact)
        enemies, friends = self._spread(self.enemies, exact), self._spread(self.friends, exact)
        return Chances(self._chance(self.kills, exact), lose, enemies, friends, dies)

    def _chance(self, hits: int, exact: bool) -> Estimate:
        share = float(hits) / float(self.samples)
        low, high = wilson(float(hits), self.samples)
        return Estimate(share, 0.0 if exact else round(max(share - low, high - share), 6))

    def _spread(self, times: dict[int, int], exact: bool) -> Spread:
        mean, error = mean_and_error(times)
        chances = {lost: self._chance(times[lost], exact) for lost in sorted(times)}
        return Spread(Estimate(mean, round(error, 6)), chances)
