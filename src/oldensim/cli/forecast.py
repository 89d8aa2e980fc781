"""Options, and one action in full, as text. It is plain ASCII but for names, so that any console can show it."""

from collections.abc import Iterator

from oldensim.analysis import wording
from oldensim.analysis.options import Exchange, Row, Table
from oldensim.analysis.results import Chances, Change, Preview, Spread
from oldensim.analysis.wording import Teller, totals_of
from oldensim.cli.layout import WIDTH, bars, columns, paragraph
from oldensim.cli.output import styled
from oldensim.engine.state import SIDES

_SUPPLY = "For a number, supply the enemy hero: --known-hero takes the scenario's, and --enemy-hero TEXT a guess."


def options(teller: Teller, table: Table) -> Iterator[str]:
    sides = ["Enemy loses", "You lose"][:: 1 if teller.acts else -1]
    cells = [_cells(teller, row) for row in table.options]
    head, *rows = columns([["#", "Action", "Trade", *sides, "Kill", "Lose", "Focus"], *cells], right=(0, 2, 5, 6, 7))
    yield from (styled(line, bold=True) for line in head)
    last = 0
    for row, lines in zip(table.options, rows, strict=True):
        yield from [styled(" " * head[0].index("Action") + "...", dim=True)] * (row.number > last + 1)
        yield from map(styled, lines)
        if remarks := "; ".join(dict.fromkeys(teller.remarks(row.exchange))):
            yield from paragraph(remarks, head[0].index("Action") + 2, dim=True)
        last = row.number
    yield ""
    more = table.total - len(table.options)
    hint = '--pick N, or --pick "attack R1", shows one action in full.'
    yield from paragraph(f"--all lists {more} more. {hint}" if more else hint)
    exchanges = [row.exchange for row in table.options]
    if not all(each.preview.known and each.odds.known for each in exchanges):
        yield from paragraph(f"A ? marks what is unknown, after any part that is known so far. {_SUPPLY}")
    for note in [_legend(exchanges), *table.notes.values(), *_assumed(exchanges)]:
        yield from paragraph(note, dim=True)


def _cells(teller: Teller, row: Row) -> list[str]:
    exchange, doubt = row.exchange, "" if row.known else "?"
    lost = [wording.losses(side) + doubt or "-" for side in teller.sides(exchange)]
    odds = exchange.odds.chances
    chances = [wording.percent(each.value) if each.value else "-" for each in (odds.kill, odds.lose)] if odds else "??"
    focus = totals_of(exchange.preview.middle).focus[str(teller.view.to_act)]
    trade, gain = (f"{'+' * (number > 0)}{wording.short(number)}" * (number != 0) for number in (row.trade, focus))
    return [str(row.number), teller.option(row), trade + doubt or "0", *lost, *chances, gain + doubt or "-"]


def _legend(exchanges: list[Exchange]) -> str:
    legend = "Losses are creatures (HP), from the least to the most of three runs with no luck; + is a gain. "
    legend += "Kill is the chance that the target dies or, with no target, any stack of that side; "
    legend += "Lose, that the active stack does."
    sampled = [each.odds for each in exchanges if not each.odds.exact]
    errors = [each.error for odds in sampled if odds.chances for each in (odds.chances.kill, odds.chances.lose)]
    if errors:
        legend += f" From {sampled[0].samples} samples with luck, they are good to +/- {max(*errors, 0.001):.1%}."
    return legend


def _assumed(exchanges: list[Exchange]) -> list[str]:
    assumed = {key: text for each in exchanges for key, text in (each.preview.assumes | each.odds.assumes).items()}
    return [f"Assumed: {' '.join(assumed.values())}"] if assumed else []


def action(teller: Teller, exchange: Exchange) -> Iterator[str]:
    shown = exchange.preview
    if shown.action.path:
        yield from paragraph(f"Route: {', '.join(str(list(spot)) for spot in shown.action.path)}", 2)
    yield from _runs(teller, shown)
    yield from _totals(teller, exchange)
    yield from _odds(teller, exchange)
    yield ""
    if not (shown.known and exchange.odds.known):
        yield from paragraph(_SUPPLY)
    for note in [wording.RUNS] * (not exchange.odds.exact) + _assumed([exchange]):
        yield from paragraph(note, dim=True)


def _runs(teller: Teller, shown: Preview) -> Iterator[str]:
    alike = all((run.events, run.unknown) == (shown.middle.events, shown.middle.unknown) for run in shown.runs)
    for run in [shown.middle] if alike else shown.runs:
        yield from ["", styled("All three runs" if alike else run.label.capitalize(), bold=True)]
        lines = teller.run(run) + ([f"Unknown from here: {teller.unknown(run.unknown)}"] if run.unknown else [])
        for line in lines or ["Nothing happens"]:
            yield from paragraph(line, 2)


def _totals(teller: Teller, exchange: Exchange) -> Iterator[str]:
    runs = exchange.preview.runs
    narrator, totals = teller.after(*runs), [totals_of(run) for run in runs]
    groups = {id: change.group for each in totals for id, change in each.stacks.items() if _counts(change)}
    rows = [
        [f"{narrator.who(id)} ({groups[id]})", *(_change(each.stacks.get(id)) for each in totals)]
        for id in sorted(groups, key=groups.__getitem__)
    ]
    if wording.losses(exchange.friendly_fire):
        rows.append(["Of that, friendly fire", *(wording.losses([each]) or "-" for each in exchange.friendly_fire)])
    for side in SIDES:
        if any(each.focus[side] for each in totals):
            rows.append([f"{side.capitalize()} Focus", *(f"{each.focus[side]:+}" for each in totals)])
    if any(mana := [teller.mana(run) for run in runs]):
        rows.append(["Mana", *(f"{each:+}" for each in mana)])
    if rows:
        title = "Creatures (HP) lost" + ("" if exchange.preview.known else " so far")
        head, *lines = columns([[title, "My low rolls", "Middle", "My high rolls"], *rows])
        yield from ["", *(styled(line, bold=True) for line in head), *(styled(line) for row in lines for line in row)]


def _counts(change: Change) -> bool:
    return bool(change.lost.hp or change.lost.creatures or change.dies)


def _change(change: Change | None) -> str:
    if change is None or not _counts(change):
        return "-"
    if change.group == "object":
        return f"({wording.span([change.lost.hp])}), {'destroyed' if change.dies else f'{change.hp} left'}"
    return f"{wording.losses([change.lost])}, {change.count or 'none'} left".removeprefix(", ")


def _odds(teller: Teller, exchange: Exchange) -> Iterator[str]:
    odds = exchange.odds
    chances = odds.chances or odds.so_far
    assert chances is not None
    source = (
        "Odds: no dice are involved" if odds.exact else f"Odds from {odds.samples} samples, with luck (95% margins)"
    )
    if odds.unknown is not None:
        source = f"Odds: unknown in {wording.percent(odds.unknown_share)} of the samples"
    yield from ["", styled(source, bold=True)]
    if odds.unknown is not None:
        yield from paragraph(f"There, {teller.unknown(odds.unknown)}. These count only what comes before that.", 2)
    for row in columns(list(_chances(teller, exchange, chances)), width=WIDTH - 2):
        yield from (styled(f"  {line}") for line in row)
    for title, spread in (("Enemy creatures lost", chances.enemies), ("Your creatures lost", chances.friends)):
        yield from _histogram(title, spread)


def _chances(teller: Teller, exchange: Exchange, chances: Chances) -> Iterator[tuple[str, str]]:
    scene, active, target = teller.narrator.scene, str(teller.view.active), exchange.odds.action.target
    aimed = scene.stacks.get(target) if isinstance(target, str) else scene.standing_on(target or ())
    victim = aimed.id if aimed and aimed.token and aimed.count and aimed.side != teller.view.to_act else None
    yield f"Chance to kill {teller.narrator.who(victim) if victim else 'a stack'}", wording.chance(chances.kill)
    yield (
        f"Chance {'to' if teller.acts else 'that they'} lose {teller.narrator.who(active)}",
        wording.chance(chances.lose),
    )
    for id, estimate in chances.dies.items():
        if id not in (victim, active):
            yield f"Chance that {teller.narrator.who(id)} dies", wording.chance(estimate)


def _histogram(title: str, spread: Spread) -> Iterator[str]:
    if len(spread.chances) == 1:
        yield styled(f"  {title}: {wording.span(list(spread.chances))}")
        return
    yield styled(f"  {title}: {wording.mean(spread.mean)} on average")
    yield from bars(wording.histogram(spread), 4)
