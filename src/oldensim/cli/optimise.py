"""`oldensim optimise`"""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from oldensim.cli.options import GameOption, LangOption, ModOption, RulesOption, amount
from oldensim.cli.output import JsonFlag, say, say_json, styled
from oldensim.cli.running import ClusterOption, WorkersOption, conclude, progress_bar, reported
from oldensim.cli.targets import check_targets
from oldensim.speech import tr
from oldensim.speech.joining import listed, series

if TYPE_CHECKING:
    from oldensim.lab.optimising.results import Optimisation


def optimise(
    scenario: Annotated[Path, typer.Argument(help="A scenario with no script. Its army is your own plan.")],
    side: Annotated[str, typer.Option(help="Whose army: left or right.")] = "left",
    smallest: Annotated[bool, typer.Option("--smallest", help="Find the smallest army that wins.")] = False,
    chance: Annotated[str | None, typer.Option(metavar="P", help="That it must win at. Default: 95%.")] = None,
    place: Annotated[bool, typer.Option("--place", help="Choose hexes even with no tactics phase.")] = False,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the plan as a scenario.")] = None,
    battles: Annotated[int | None, amount("--battles", "-n", help="The most to play in all.")] = None,
    seconds: Annotated[float | None, typer.Option(help="How long to search. Default: an answer within 20.")] = None,
    agents: Annotated[str | None, typer.Option(metavar="A,B", help="Default: quick, then greedy too.")] = None,
    seed: Annotated[int | None, typer.Option(help="Of the search. Default: the scenario's, or 0.")] = None,
    workers: WorkersOption = None,
    cluster: ClusterOption = None,
    game: GameOption = None,
    mod: ModOption = None,
    lang: LangOption = "en",
    rules: RulesOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Find the split and placement that lose least, or the smallest army that wins."""
    from oldensim.agents.players import pair
    from oldensim.agents.plugins import files_of
    from oldensim.content.languages import choose
    from oldensim.lab.optimising.run import Optimiser

    mods = mod or []
    optimiser = Optimiser(scenario, side, smallest, chance, place, battles, seconds, agents, seed, game, mods, rules)
    result, content = optimiser.result, optimiser.result.subject.content
    assert content is not None
    language = choose(lang, content.languages)
    check_targets([save], [scenario, *mods, content.archive_path, *files_of(pair(agents) if agents else [])])
    with reported(lambda: result.battles), progress_bar() as show:
        optimiser.run(workers, cluster, lambda so_far: show(so_far.progress, tr("{plans:,} plans", plans=so_far.plans)))

    if as_json:
        say_json(result.to_json())
    else:
        say(list(_lines(result, language)))
    if save is not None:
        checked = result.verdict != "unchecked"
        if checked:
            result.save(save)
        if not as_json:
            say(
                [
                    styled(
                        tr("Saved {paths}", paths=save)
                        if checked
                        else tr("{path} was not written, as no plan was checked", path=save)
                    )
                ]
            )
    conclude(result.stopped, result.error)


def _lines(result: "Optimisation", language: str) -> Iterator[str]:
    from oldensim.cli import rivals
    from oldensim.cli.heading import Heading
    from oldensim.cli.layout import paragraph
    from oldensim.cli.story import picture
    from oldensim.lab import wording

    data = result.to_json()
    yield from Heading(data["rules"], data["content"], result.subject.content, data["guesses"]).lines(
        [tr("seed {seed}", seed=result.seed)]
    )
    verdict = wording.verdict(data["verdict"], result.chance, data["plan"]["gold"], data["own"]["gold"])
    yield from ["", *paragraph(verdict, bold=True)]
    if fragile := data["notes"].pop("fragile", None):
        yield from paragraph(fragile, bold=True)
    plan = result.found if data["verdict"] == "unchecked" else result.plan
    narrator, slots = result.shown(plan, language)
    yield from paragraph(tr("Slots in order: {slots}", slots=series(slots)))
    yield from picture(narrator)
    for check in data["checks"]:
        yield from _check(check)
    played = tr(
        "{battles}, of {plans:,} plans. Searched with {agents}.",
        battles=rivals.ended(rivals.so_many(data["battles"]), data["stopped"]),
        plans=data["plans"],
        agents=listed(map(wording.players, data["agents"])) if data["agents"] else "",
    )
    shown = [tr(wording.ONE_DRAW)] * ("drawn" in data["notes"])
    yield ""
    for note in (played, tr(wording.INTERVALS), *data["notes"].values(), *shown):
        yield from paragraph(note, dim=True)


def _check(check: dict[str, Any]) -> Iterator[str]:
    from oldensim.cli import rivals
    from oldensim.cli.layout import paragraph, table
    from oldensim.lab.wording import players

    if (difference := check["difference"]) is None:
        return
    cut_off = bool(check["own"]["truncated"] or check["found"]["truncated"])
    rows = [[tr("Fresh seeds, {agents}", agents=players(check["agents"])), *rivals.heads(cut_off)]]
    rows += [
        [name, *rivals.cells(check[key], cut_off)]
        for key, name in (("own", tr("plan::Yours")), ("found", tr("plan::Found")))
    ]
    chance = rivals.interval(difference["chance"], "+.1%")
    gold = rivals.interval(difference["gold"], "+,.0f")
    yield from [
        "",
        *table(rows, width=rivals.WIDE),
        *paragraph(tr("Difference: wins {chance}, gold lost {gold}", chance=chance, gold=gold)),
    ]
