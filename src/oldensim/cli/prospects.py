"""A simulation as text."""

from collections.abc import Iterator, Sequence
from typing import Any

from oldensim.analysis.wording import percent
from oldensim.cli.heading import Heading
from oldensim.cli.layout import bars, paragraph, table
from oldensim.cli.output import styled
from oldensim.content.languages import choose, in_language
from oldensim.engine.state import SIDES
from oldensim.lab.simulating.results import Simulation, Variant
from oldensim.lab.wording import INTERVALS, players

_WHY = {
    "tight": ", enough for +/- 1%",
    "time": ", as many as there was time for",
    "interrupted": " had finished at Ctrl-C",
    "failed": " had finished before the failure",
}
_FIGURES = ("p5", "p50", "p95", "max")
_WIDE = 130  # so that no interval is broken over two lines


def language_of(result: Simulation, typed: str) -> str:
    first = result.variants[0]
    named = {code for row in first.findings.source.pack.creatures.values() for code in row.names}
    return choose(typed, first.subject.content.languages if first.subject.content else named)


def prospects(result: Simulation, language: str) -> Iterator[str]:
    data, first = result.to_json(), result.variants[0]
    heading = Heading(data["rules"], data["content"], first.subject.content, data["guesses"])
    yield from heading.lines([f"seed {result.seed}", players(result.agents)])
    yield ""
    if not result.battles:
        advice = " in the time. Give more with --seconds, or use faster agents" * (result.stopped == "time")
        yield styled(f"No battle finished{advice}.", bold=True)
        return
    yield styled(f"Left wins {_chance(data, 'left')}", bold=True)
    yield from paragraph(f"Right wins {_chance(data, 'right')}. Draws {data['draws']}, cut off {data['truncated']}.")
    rounds = data["rounds"]
    played = f"{result.battles:,} battle{'s' * (result.battles > 1)}{_WHY.get(str(result.stopped), '')}"
    yield from paragraph(f"{played}. Rounds: {rounds['mean']:.1f} on average, {_span(rounds['min'], rounds['max'])}.")
    yield from _losses(data, first, language)
    for side in SIDES:
        yield from _histogram(f"Gold that the {side} side loses", data["gold"][side])
    yield from _histogram("Rounds", rounds)
    if data["worst_case"]:
        yield from ["", styled("Worst case: the right side's counts at the top of their ranges", bold=True)]
        yield styled(f"Left wins {_chance(data['worst_case'], 'left')}")
        yield from _losses(data["worst_case"], first, language, SIDES[:1])
    if data["variants"]:
        yield from _comparison(data)
    yield ""
    notes = dict.fromkeys(note for each in [data, *data["variants"]] for note in each["notes"].values())
    for note in [INTERVALS, *notes]:
        yield from paragraph(note, dim=True)


def _chance(data: dict[str, Any], side: str) -> str:
    chance = data["chance"][side]
    return f"{percent(chance['value'], 1)} ({chance['low']:.1%} to {chance['high']:.1%})"


def _span(least: int, most: int) -> str:
    return f"{least:,}" if least == most else f"{least:,}-{most:,}"


def _losses(data: dict[str, Any], variant: Variant, language: str, sides: Sequence[str] = SIDES) -> Iterator[str]:
    creatures = variant.findings.source.pack.creatures
    for side in sides:
        rows = [[f"{side.capitalize()} loses", "Of", "Mean", "5%", "Median", "95%", "Most", "Gold", "95%"]]
        for stack in (each for each in data["stacks"] if each["side"] == side):
            name, lost, gold = in_language(creatures[stack["creature"]].names, language), stack["lost"], stack["gold"]
            who = name or stack["id"] if stack["id"] == stack["creature"] else f"{name} ({stack['id']})".strip()
            figures = [f"{lost['mean']:,.1f}", *(f"{lost[key]:,}" for key in _FIGURES)]
            rows.append([who, _span(*stack["start"]), *figures, f"{gold['mean']:,.0f}", f"{gold['p95']:,}"])
        gold = data["gold"][side]
        rows.append(["In gold", "", f"{gold['mean']:,.0f}", *(f"{gold[key]:,}" for key in _FIGURES), "", ""])
        yield from ["", *table(rows)]


def _histogram(title: str, spread: dict[str, Any]) -> Iterator[str]:
    if spread["min"] < spread["max"]:
        total = sum(times for *_, times in spread["histogram"])
        yield from ["", styled(title, bold=True)]
        yield from bars([(_span(low, high), times / total) for low, high, times in spread["histogram"]], 2)


def _comparison(data: dict[str, Any]) -> Iterator[str]:
    everyone = [data, *data["variants"]]
    ranged = any(each["worst_case"] for each in everyone)
    rows = [["On the same seeds", "Left wins", "Difference", "Left loses", "Difference", *["Worst case"] * ranged]]
    for each in everyone:
        chance = gold = ""
        if difference := each.get("difference"):
            chance, gold = _change(difference["chance"], "+.1%"), _change(difference["gold"]["left"], "+,.0f")
        wins = [percent(own["chance"]["left"]["value"], 1) for own in (each, each["worst_case"] or each)]
        rows.append([each["name"], wins[0], chance, f"{each['gold']['left']['mean']:,.0f}", gold, *wins[1:] * ranged])
    yield from ["", *table(rows, width=_WIDE)]
    for each in data["variants"]:
        if (each["rules"], each["content"]) != (data["rules"], data["content"]):
            yield from paragraph(f"{each['name']}: rules {each['rules']}, content {each['content']}", dim=True)


def _change(difference: dict[str, float], form: str) -> str:
    return f"{difference['value']:{form}} ({difference['low']:{form}} to {difference['high']:{form}})"
