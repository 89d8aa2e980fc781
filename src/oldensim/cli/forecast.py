"""Options, and one action in full, as text. It is plain ASCII but for names, so that any console can show it."""

from collections.abc import Iterator

from oldensim.analysis import figures
from oldensim.analysis.forecast import OddsChart, forecast
from oldensim.analysis.options import Exchange, Row, Table
from oldensim.analysis.wording import RUNS, Teller, totals_of
from oldensim.cli.layout import bars, paragraph
from oldensim.cli.output import styled
from oldensim.speech import later, tr
from oldensim.speech.joining import headed, sentences, series, statements
from oldensim.speech.wrapping import WIDTH, columns

_SUPPLY = later(
    "For a number, supply the enemy hero: --known-hero takes the scenario's, and --enemy-hero TEXT a guess."
)


def options(teller: Teller, table: Table) -> Iterator[str]:
    sides = [tr("Enemy loses"), tr("You lose")][:: 1 if teller.acts else -1]
    cells = [_cells(teller, row) for row in table.options]
    head, *rows = columns(
        [["#", tr("column::Action"), tr("Trade"), *sides, tr("column::Kill"), tr("column::Lose"), tr("Focus")], *cells],
        right=(0, 2, 5, 6, 7),
    )
    yield from (styled(line, bold=True) for line in head)
    last = 0
    for row, lines in zip(table.options, rows, strict=True):
        yield from [styled(" " * head[0].index(tr("column::Action")) + "...", dim=True)] * (row.number > last + 1)
        yield from map(styled, lines)
        if remarks := statements(dict.fromkeys(teller.remarks(row.exchange))):
            yield from paragraph(remarks, head[0].index(tr("column::Action")) + 2, dim=True)
        last = row.number
    yield ""
    more = table.total - len(table.options)
    hint = tr('--pick N, or --pick "attack R1", shows one action in full.')
    yield from paragraph(tr("--all lists {more} more. {hint}", more=more, hint=hint) if more else hint)
    exchanges = [row.exchange for row in table.options]
    if not all(each.preview.known and each.odds.known for each in exchanges):
        yield from paragraph(
            tr("A ? marks what is unknown, after any part that is known so far. {supply}", supply=tr(_SUPPLY))
        )
    for note in [_legend(exchanges), *table.notes.values(), *_assumed(exchanges)]:
        yield from paragraph(note, dim=True)


def _cells(teller: Teller, row: Row) -> list[str]:
    exchange, doubt = row.exchange, "" if row.known else "?"
    lost = [figures.losses(side) + doubt or "-" for side in teller.sides(exchange)]
    odds = exchange.odds.chances
    chances = [figures.percent(each.value) if each.value else "-" for each in (odds.kill, odds.lose)] if odds else "??"
    focus = totals_of(exchange.preview.middle).focus[str(teller.view.to_act)]
    trade, gain = (f"{'+' * (number > 0)}{figures.short(number)}" * (number != 0) for number in (row.trade, focus))
    return [str(row.number), teller.option(row), trade + doubt or "0", *lost, *chances, gain + doubt or "-"]


def _legend(exchanges: list[Exchange]) -> str:
    legend = tr("Losses are creatures (HP), from the least to the most of three runs with no luck; + is a gain. ")
    legend += tr("Kill is the chance that the target dies or, with no target, any stack of that side; ")
    legend += tr("Lose, that the active stack does.")
    sampled = [each.odds for each in exchanges if not each.odds.exact]
    errors = [each.error for odds in sampled if odds.chances for each in (odds.chances.kill, odds.chances.lose)]
    if errors:
        legend += tr(
            " From {samples} samples with luck, they are good to +/- {error:.1%}.",
            samples=sampled[0].samples,
            error=max(*errors, 0.001),
        )
    return legend


def _assumed(exchanges: list[Exchange]) -> list[str]:
    assumed = {key: text for each in exchanges for key, text in (each.preview.assumes | each.odds.assumes).items()}
    return [tr("Assumed: {assumptions}", assumptions=sentences(assumed.values()))] if assumed else []


def action(teller: Teller, exchange: Exchange) -> Iterator[str]:
    shown = forecast(teller, exchange)
    if shown.route:
        yield from paragraph(tr("Route: {hexes}", hexes=series(str(list(spot)) for spot in shown.route)), 2)
    for run in shown.runs:
        yield from ["", styled(run.label, bold=True), *(line for told in run.lines for line in paragraph(told, 2))]
    if rows := [[each.label, *each.runs] for each in shown.tolls] + [[each.label, *each.runs] for each in shown.totals]:
        title = tr("Creatures (HP) lost" if exchange.preview.known else "Creatures (HP) lost so far")
        head, *lines = columns([[title, tr("My low rolls"), tr("column::Middle"), tr("My high rolls")], *rows])
        yield from ["", *(styled(line, bold=True) for line in head), *(styled(line) for row in lines for line in row)]
    yield from _odds(shown.odds)
    yield ""
    if not (exchange.preview.known and exchange.odds.known):
        yield from paragraph(tr(_SUPPLY))
    for note in [tr(RUNS)] * (not exchange.odds.exact) + _assumed([exchange]):
        yield from paragraph(note, dim=True)


def _odds(odds: OddsChart) -> Iterator[str]:
    yield from ["", styled(odds.title, bold=True), *(paragraph(odds.caveat, 2) if odds.caveat else [])]
    for row in columns([(chance.label, chance.text) for chance in odds.chances], width=WIDTH - 2):
        yield from (styled(f"  {line}") for line in row)
    for histogram in odds.histograms:
        yield styled("  " + headed(histogram.title, histogram.summary))
        yield from bars(histogram.bars, 4) if histogram.bars else ()
