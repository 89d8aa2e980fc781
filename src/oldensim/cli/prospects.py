"""A simulation as text."""

from collections.abc import Iterator, Sequence
from typing import Any

from oldensim.analysis.figures import percent
from oldensim.cli.heading import Heading
from oldensim.cli.layout import bars, paragraph, table
from oldensim.cli.output import styled
from oldensim.cli.rivals import WIDE, ended, interval, so_many
from oldensim.content.languages import choose, in_language
from oldensim.engine.state import SIDES
from oldensim.lab.simulating.results import Simulation, Variant
from oldensim.lab.wording import INTERVALS, players
from oldensim.speech import later, tr
from oldensim.speech.joining import side_name

_WHY = {
    "tight": later("{battles}, enough for +/- 1%"),
    "time": later("{battles}, as many as there was time for"),
}
_FIGURES = ("p5", "p50", "p95", "max")


def language_of(result: Simulation, typed: str) -> str:
    first = result.variants[0]
    named = {code for row in first.findings.source.pack.creatures.values() for code in row.names}
    return choose(typed, first.subject.content.languages if first.subject.content else named)


def prospects(result: Simulation, language: str) -> Iterator[str]:
    data, first = result.to_json(), result.variants[0]
    heading = Heading(data["rules"], data["content"], first.subject.content, data["guesses"])
    yield from heading.lines([tr("seed {seed}", seed=result.seed), players(result.agents)])
    yield ""
    if not result.battles:
        late = later("No battle finished in the time. Give more with --seconds, or use faster agents.")
        yield styled(tr(late if result.stopped == "time" else "No battle finished."), bold=True)
        return
    yield styled(tr("Left wins {chance}", chance=_chance(data, "left")), bold=True)
    yield from paragraph(
        tr(
            "Right wins {chance}. Draws {draws}, cut off {truncated}.",
            chance=_chance(data, "right"),
            draws=data["draws"],
            truncated=data["truncated"],
        )
    )
    rounds = data["rounds"]
    played = so_many(result.battles) if result.battles > 1 else tr("1 battle")
    played = tr(_WHY[result.stopped], battles=played) if result.stopped in _WHY else ended(played, result.stopped)
    yield from paragraph(
        tr(
            "{played}. Rounds: {mean:.1f} on average, {span}.",
            played=played,
            mean=rounds["mean"],
            span=_span(rounds["min"], rounds["max"]),
        )
    )
    yield from _losses(data, first, language)
    for side in SIDES:
        yield from _histogram(tr("Gold that the {side} side loses", side=side_name(side)), data["gold"][side])
    yield from _histogram(tr("Rounds"), rounds)
    if data["worst_case"]:
        yield from ["", styled(tr("Worst case: the right side's counts at the top of their ranges"), bold=True)]
        yield styled(tr("Left wins {chance}", chance=_chance(data["worst_case"], "left")))
        yield from _losses(data["worst_case"], first, language, SIDES[:1])
    if data["variants"]:
        yield from _comparison(data)
    yield ""
    notes = dict.fromkeys(note for each in [data, *data["variants"]] for note in each["notes"].values())
    for note in [tr(INTERVALS), *notes]:
        yield from paragraph(note, dim=True)


def _chance(data: dict[str, Any], side: str) -> str:
    chance = data["chance"][side]
    return interval(chance, ".1%", percent(chance["value"], 1))


def _span(least: int, most: int) -> str:
    return f"{least:,}" if least == most else f"{least:,}-{most:,}"


def _losses(data: dict[str, Any], variant: Variant, language: str, sides: Sequence[str] = SIDES) -> Iterator[str]:
    creatures = variant.findings.source.pack.creatures
    for side in sides:
        rows = [
            [
                tr("{side} loses", side=side_name(side).capitalize()),
                tr("losses::Of"),
                tr("Mean"),
                "5%",
                tr("Median"),
                "95%",
                tr("losses::Most"),
                tr("Gold"),
                "95%",
            ]
        ]
        for stack in (each for each in data["stacks"] if each["side"] == side):
            name, lost, gold = in_language(creatures[stack["creature"]].names, language), stack["lost"], stack["gold"]
            who = name or stack["id"] if stack["id"] == stack["creature"] else f"{name} ({stack['id']})".strip()
            figures = [f"{lost['mean']:,.1f}", *(f"{lost[key]:,}" for key in _FIGURES)]
            rows.append([who, _span(*stack["start"]), *figures, f"{gold['mean']:,.0f}", f"{gold['p95']:,}"])
        gold = data["gold"][side]
        rows.append([tr("In gold"), "", f"{gold['mean']:,.0f}", *(f"{gold[key]:,}" for key in _FIGURES), "", ""])
        yield from ["", *table(rows)]


def _histogram(title: str, spread: dict[str, Any]) -> Iterator[str]:
    if spread["min"] < spread["max"]:
        total = sum(times for *_, times in spread["histogram"])
        yield from ["", styled(title, bold=True)]
        yield from bars([(_span(low, high), times / total) for low, high, times in spread["histogram"]], 2)


def _comparison(data: dict[str, Any]) -> Iterator[str]:
    everyone = [data, *data["variants"]]
    ranged = any(each["worst_case"] for each in everyone)
    rows = [
        [
            tr("On the same seeds"),
            tr("Left wins"),
            tr("Difference"),
            tr("Left loses"),
            tr("Difference"),
            *[tr("Worst case")] * ranged,
        ]
    ]
    for each in everyone:
        chance = gold = ""
        if difference := each.get("difference"):
            chance, gold = interval(difference["chance"], "+.1%"), interval(difference["gold"]["left"], "+,.0f")
        wins = [percent(own["chance"]["left"]["value"], 1) for own in (each, each["worst_case"] or each)]
        rows.append([each["name"], wins[0], chance, f"{each['gold']['left']['mean']:,.0f}", gold, *wins[1:] * ranged])
    yield from ["", *table(rows, width=WIDE)]
    for each in data["variants"]:
        if (each["rules"], each["content"]) != (data["rules"], data["content"]):
            yield from paragraph(
                tr(
                    "{name}: rules {rules}, content {content}",
                    name=each["name"],
                    rules=each["rules"],
                    content=each["content"],
                ),
                dim=True,
            )
