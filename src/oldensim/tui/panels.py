"""Laying out the cards, previews and log that hosting has worded."""

from collections.abc import Iterator
from itertools import zip_longest

from oldensim.analysis.figures import percent
from oldensim.analysis.forecast import Forecast
from oldensim.lab.hosting.cards import Camp, Card, Effect, Stat
from oldensim.lab.hosting.menu import Offer
from oldensim.lab.hosting.prose import Prose
from oldensim.lab.hosting.showing import Sentence, Showing
from oldensim.records.tokens import Token
from oldensim.speech import tr
from oldensim.speech.joining import aside, clauses, headed, statements
from oldensim.tui.sheet import BAD, COLOURS, DIM, GOOD, NOTE, Grid, Line, Part
from oldensim.tui.sitting import Sitting

_SIGNS = {"positive": ("+", GOOD), "negative": ("-", BAD)}
_POOLS = ("focus", "mana")
_BAR = 30


def side_title(side: str) -> str:
    return tr("Left" if side == "left" else "Right")


def prose(lines: list[Prose], indent: int = 0) -> Iterator[Line]:
    return (Line(line.text, DIM if line.depth else "", indent + 2 * line.depth) for line in lines)


def _stats(stats: list[Stat]) -> Grid:
    cells = [f"{stat.label} {stat.value}{'↑' if stat.change > 0 else '↓' * (stat.change < 0)}" for stat in stats]
    return Grid(list(zip_longest(cells[::2], cells[1::2], fillvalue="")))


def _effects(effects: list[Effect], *, whole: bool) -> Iterator[Line]:
    for effect in effects:
        sign, style = _SIGNS.get(effect.sign, ("=", ""))
        yield Line(f"{sign} {aside(effect.name, effect.lasts) if effect.lasts else effect.name}", style)
        yield from prose(effect.about if whole else [], 2)


def card(token: Token, held: Card | None, *, whole: bool = False) -> Iterator[Part]:
    """With no card, as in the middle of an action, it is what the token itself tells."""
    count = (
        tr("{count} of {start}", count=token.count, start=token.start) if token.count != token.start else token.count
    )
    title = f"{token.mark} {token.name} ×{count}" if token.mark else token.name
    yield Line(title, f"bold {COLOURS.get(token.side, '')}")
    if token.kind == "corpse":
        yield Line(tr("Corpse"), DIM)
    elif held is None:
        yield from [Line(f"{tr('Total HP')} {token.hp:,}")] if token.hp else []
        yield from _effects([Effect(badge.name, badge.sign, "", []) for badge in token.statuses], whole=False)
    else:
        yield from [Line(held.turn, DIM)] if held.turn else []
        yield _stats(held.stats)
        yield from _effects(held.statuses, whole=whole)
        yield from [Line(), *prose(held.about)] if whole else prose(_news_first(held.about))


def _news_first(about: list[Prose]) -> list[Prose]:
    """A creature's description opens with its kind and its own stats, which the card has just given."""
    rest = next((at + 1 for at, line in enumerate(about) if line.text.lower().startswith(tr("label::stats"))), 0)
    return about[rest:] + about[:rest]


def camp(held: Camp) -> Iterator[Part]:
    yield Line(
        headed(side_title(held.side), clauses(filter(None, [held.label, held.hero]))), f"bold {COLOURS[held.side]}"
    )
    pools = [Stat(tr("Focus"), f"{held.focus}/{held.focus_cap}")]
    pools += [] if held.mana is None else [Stat(tr("Mana"), str(held.mana))]
    yield _stats([*pools, *held.attributes])
    if held.secret:
        secret = tr("Its skills, spells, artifacts and mana are secret. Its Focus is added up from what you have seen.")
        yield Line(secret, DIM)
    yield from _effects(held.statuses, whole=True)
    yield Line()


def offer(held: Offer) -> Iterator[Part]:
    yield Line(aside(held.title, held.cost) if held.cost else held.title, "bold")
    yield from [Line(held.refusal, BAD)] if held.refusal else []
    yield from prose(held.about)


def title(forecast: Forecast) -> str:
    return forecast.words[:1].upper() + forecast.words[1:]


def _unknown(forecast: Forecast) -> list[Line]:
    return [Line(headed(tr("Unknown"), forecast.unknown), NOTE)] if forecast.unknown else []


def _losses_title(forecast: Forecast) -> str:
    return tr("Creatures (HP) lost so far" if forecast.unknown else "Creatures (HP) lost")


def preview(forecast: Forecast) -> Iterator[Part]:
    """What fits beside the board."""
    yield Line(title(forecast), "bold")
    yield from _unknown(forecast)
    yield from [Line(_losses_title(forecast), DIM)] if forecast.tolls else []
    for toll in sorted(forecast.tolls, key=lambda toll: not toll.friendly_fire):
        lost = f"({toll.hp})" if toll.group == "object" else f"{toll.creatures} ({toll.hp})"
        marks = [tr("Friendly fire")] * toll.friendly_fire
        if toll.dies == len(toll.runs):
            marks.append(tr("destroyed" if toll.group == "object" else "none left"))
        elif toll.dies:
            marks.append(tr("may fall"))
        style = f"bold {BAD}" if toll.friendly_fire else {"enemy": GOOD, "friend": BAD}.get(toll.group, "")
        yield Line(clauses([headed(toll.who, lost), *marks]), style)
    if forecast.odds.caveat:
        yield from [] if forecast.unknown else [Line(forecast.odds.title, NOTE)]
    else:
        yield from (Line(headed(each.label, percent(each.value))) for each in forecast.odds.chances if each.value)
    yield from [Line(statements(forecast.remarks))] if forecast.remarks else []


def whole_preview(forecast: Forecast) -> Iterator[Part]:
    yield from _unknown(forecast)
    rows = [[toll.label + f" {tr('Friendly fire')}" * toll.friendly_fire, *toll.runs] for toll in forecast.tolls]
    if rows := rows + [[total.label, *total.runs] for total in forecast.totals]:
        yield Grid([[_losses_title(forecast), tr("My low rolls"), tr("Middle"), tr("My high rolls")], *rows], True)
        yield Line()
    odds = forecast.odds
    yield Line(odds.title, "bold")
    yield from [Line(odds.caveat, NOTE, 2)] if odds.caveat else []
    yield from (Line(headed(chance.label, chance.text), "", 2) for chance in odds.chances)
    for histogram in odds.histograms:
        yield Line(headed(histogram.title, histogram.summary), "", 2)
        tallest = max((share for _, share in histogram.bars), default=1)
        yield Grid(
            [["", label, percent(share), "#" * round(_BAR * share / tallest)] for label, share in histogram.bars]
        )
    for run in forecast.runs:
        yield from [Line(), Line(run.label, "bold"), *(Line(line, "", 2) for line in run.lines)]
    yield Line()
    yield from (Line(note, DIM) for note in forecast.assumes)


def provenance(showing: Showing) -> str:
    return tr("Rules {rules}, content {content}", rules=showing.rules, content=showing.content)


def log(sitting: Sitting, *, whole: bool = False) -> Iterator[Line]:
    """Up to what the board shows. The short one leaves out Focus and mana, which the screen has above."""
    showing = sitting.showing
    yield from (Line(text, DIM) for text in (provenance(showing), showing.place) if text)
    for entry in showing.log:
        told = entry.sentences if entry.at <= showing.at else []
        if entry.at == showing.at and sitting.beat is not None:
            told = [Sentence(beat.type, beat.side, beat.text) for beat in sitting.beats if beat.text]
        for sentence in told:
            if sentence.type in ("round", "end"):
                yield Line(sentence.text, "bold")
            elif sentence.type not in _POOLS:
                yield Line(sentence.text, COLOURS.get(sentence.side or "", "") if sentence.type == "damage" else "", 2)
            elif whole:
                yield Line(sentence.text, DIM, 4)
