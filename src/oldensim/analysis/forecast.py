"""One action's preview and odds, in words and ready to be laid out by a command, a page or a terminal."""

from collections.abc import Iterator
from dataclasses import dataclass

from oldensim.analysis import figures
from oldensim.analysis.options import Exchange
from oldensim.analysis.results import Chances, Change, Preview, Spread
from oldensim.analysis.wording import Teller, totals_of
from oldensim.engine import board, checking, selection
from oldensim.engine.state import SIDES, State
from oldensim.records.scene import Spot
from oldensim.speech import later, tr

_GROUPS = {"enemy": later("group::enemy"), "friend": later("group::friend"), "object": later("group::object")}
_RUNS = later("My low rolls, their high"), later("Middle rolls"), later("My high rolls, their low")


@dataclass(frozen=True)
class Toll:
    """What one stack or object loses."""

    id: str
    who: str
    group: str  # "enemy", "friend" or "object"
    label: str  # who, with its group in words
    friendly_fire: bool
    runs: list[str]  # with my low rolls, the middle ones and my high ones
    creatures: str  # from the least to the most; a gain has a plus
    hp: str
    dies: int  # in so many of the three runs


@dataclass(frozen=True)
class Total:
    label: str
    runs: list[str]


@dataclass(frozen=True)
class Telling:
    """One run, event by event."""

    label: str
    lines: list[str]


@dataclass(frozen=True)
class Chance:
    label: str
    value: float
    text: str  # with its margin


@dataclass(frozen=True)
class Histogram:
    title: str
    summary: str
    bars: list[tuple[str, float]]  # none if there is only one outcome


@dataclass(frozen=True)
class OddsChart:
    title: str
    caveat: str | None
    chances: list[Chance]
    histograms: list[Histogram]


@dataclass(frozen=True)
class Forecast:
    words: str
    route: list[Spot]
    hexes: list[Spot]  # that are hit
    unknown: str | None  # the reason; the figures are then those known so far
    tolls: list[Toll]
    totals: list[Total]
    remarks: list[str]
    runs: list[Telling]  # only one if all three are alike
    odds: OddsChart
    assumes: list[str]


def forecast(teller: Teller, exchange: Exchange) -> Forecast:
    shown, tolls = exchange.preview, list(_tolls(teller, exchange.preview))
    return Forecast(
        teller.action(shown.action),
        list(shown.action.path),
        _hexes(teller, shown),
        teller.unknown(shown.unknown) if shown.unknown else None,
        tolls,
        list(_totals(teller, exchange)),
        list(dict.fromkeys(teller.remarks(exchange))),
        list(_runs(teller, shown)),
        _odds(teller, exchange),
        list((shown.assumes | exchange.odds.assumes).values()),
    )


def _hexes(teller: Teller, shown: Preview) -> list[Spot]:
    """The ability's area, empty hexes too, and wherever else the acting side's packets land."""
    after, side = teller.after(*shown.runs).scene.known, teller.view.to_act
    hit = [after[packet["target"]] for packet in shown.middle.packets if packet["side"] == side]
    spots = {spot for figure in hit for spot in figure.covers or [figure.at]}
    return sorted(spots | set(_area(teller.view.state, shown)))


def _area(state: State, shown: Preview) -> Iterator[Spot]:
    choice = checking.choice_for(state, shown.action)
    if choice.slot is None:
        return
    ability, actor = choice.slot.ability, state.pieces[choice.actor].clone()
    if choice.goal != board.NOWHERE:
        actor.cell = choice.goal
    if ability.area is None:
        yield from (board.HEXES[cell] for cell in choice.picks)
        return
    pattern = state.setting.pack.patterns[ability.area]
    centres = list(choice.picks)[: 1 if len(ability.choices) > 1 else None] or [actor.cell]
    for centre in (cell for cell in centres if cell != board.NOWHERE):
        way = selection.facing(actor, centre)
        cells = (selection.area_cell(pattern, at, way, centre) for at in range(len(pattern.factors)))
        yield from (board.HEXES[cell] for cell in cells if cell != board.NOWHERE)


def _runs(teller: Teller, shown: Preview) -> Iterator[Telling]:
    alike = all((run.events, run.unknown) == (shown.middle.events, shown.middle.unknown) for run in shown.runs)
    labelled = [(tr("All three runs"), shown.middle)] if alike else zip(map(tr, _RUNS), shown.runs, strict=True)
    for label, run in labelled:
        lines = teller.run(run)
        lines += [tr("Unknown from here: {reason}", reason=teller.unknown(run.unknown))] if run.unknown else []
        yield Telling(label, lines or [tr("Nothing happens")])


def _tolls(teller: Teller, shown: Preview) -> Iterator[Toll]:
    narrator, totals, side = teller.after(*shown.runs), [totals_of(run) for run in shown.runs], teller.view.to_act
    groups = {id: change.group for each in totals for id, change in each.stacks.items() if _counts(change)}
    struck = {packet["target"] for run in shown.runs for packet in run.packets if packet["side"] == side}
    for id in sorted(groups, key=groups.__getitem__):
        changes, who = [each.stacks.get(id) for each in totals], narrator.who(id)
        yield Toll(
            id,
            who,
            groups[id],
            tr("{who} ({group})", who=who, group=tr(_GROUPS[groups[id]])),
            id in struck and groups[id] != "object" and narrator.scene.known[id].side == side,
            [_change(change) for change in changes],
            figures.span([change.lost.creatures if change else 0 for change in changes]),
            figures.span([change.lost.hp if change else 0 for change in changes]),
            sum(bool(change and change.dies) for change in changes),
        )


def _counts(change: Change) -> bool:
    return bool(change.lost.hp or change.lost.creatures or change.dies)


def _change(change: Change | None) -> str:
    if change is None or not _counts(change):
        return "-"
    if change.group == "object":
        lost, left = f"({figures.span([change.lost.hp])})", change.hp
    else:
        lost, left = figures.losses([change.lost]), change.count
    rest = tr("{count} left", count=left) if left else tr("destroyed" if change.group == "object" else "none left")
    return tr("{lost}, {rest}", lost=lost, rest=rest) if lost else rest


def _totals(teller: Teller, exchange: Exchange) -> Iterator[Total]:
    runs = exchange.preview.runs
    if figures.losses(exchange.friendly_fire):
        yield Total(tr("Of that, friendly fire"), [figures.losses([each]) or "-" for each in exchange.friendly_fire])
    for side in SIDES:
        if any(focus := [totals_of(run).focus[side] for run in runs]):
            yield Total(tr("Left Focus" if side == "left" else "Right Focus"), [f"{each:+}" for each in focus])
    if any(mana := [teller.mana(run) for run in runs]):
        yield Total(tr("Mana"), [f"{each:+}" for each in mana])


def _odds(teller: Teller, exchange: Exchange) -> OddsChart:
    odds, caveat = exchange.odds, None
    chances = odds.chances or odds.so_far
    assert chances is not None
    title = tr("Odds from {samples} samples, with luck (95% margins)", samples=odds.samples)
    if odds.unknown is not None:
        title = tr("Odds: unknown in {share} of the samples", share=figures.percent(odds.unknown_share))
        caveat = tr("There, {reason}. These count only what comes before that.", reason=teller.unknown(odds.unknown))
    elif odds.exact:
        title = tr("Odds: no dice are involved")
    spreads = {tr("Enemy creatures lost"): chances.enemies, tr("Your creatures lost"): chances.friends}
    histograms = [_histogram(name, spread) for name, spread in spreads.items()]
    return OddsChart(title, caveat, list(_chances(teller, exchange, chances)), histograms)


def _chances(teller: Teller, exchange: Exchange, chances: Chances) -> Iterator[Chance]:
    who, scene = teller.narrator.who, teller.narrator.scene
    active, target = teller.view.active, exchange.odds.action.target
    aimed = scene.stacks.get(target) if isinstance(target, str) else scene.standing_on(target or ())
    victim = aimed.id if aimed and aimed.token and aimed.count and aimed.side != teller.view.to_act else None
    found = [(tr("Chance to kill {who}", who=who(victim)) if victim else tr("Chance to kill a stack"), chances.kill)]
    if active is not None:
        lose = tr("Chance to lose {who}" if teller.acts else "Chance that they lose {who}", who=who(active))
        found.append((lose, chances.lose))
    others = (id for id in chances.dies if id not in (victim, active))
    found += [(tr("Chance that {who} dies", who=who(id)), chances.dies[id]) for id in others]
    return (Chance(label, estimate.value, figures.chance(estimate)) for label, estimate in found)


def _histogram(title: str, spread: Spread) -> Histogram:
    if len(spread.chances) == 1:
        return Histogram(title, figures.span(list(spread.chances)), [])
    return Histogram(title, tr("{mean} on average", mean=figures.mean(spread.mean)), figures.histogram(spread))
