"""`oldensim arena`"""

import os
import shlex
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from oldensim.cli.options import GameOption, LangOption, ModOption, RulesOption, amount
from oldensim.cli.output import CHECK_FAILED, JsonFlag, complain, say, say_json, styled
from oldensim.cli.running import ClusterOption, WorkersOption, conclude, progress_bar

if TYPE_CHECKING:
    from oldensim.lab.contest.standings import Standings


def arena(
    a: Annotated[str, typer.Argument(help="The agent to score: a built-in one, module:name or file.py:name.")],
    b: Annotated[str | None, typer.Argument(help="Its opponent. Default: the standard one.")] = None,
    games: Annotated[int, amount("--games", "-n", help="Two for each battle.")] = 64,
    scenario: Annotated[Path | None, typer.Option(metavar="FILE", help="Play this, not drawn battles.")] = None,
    battles: Annotated[str | None, typer.Option(metavar="KIND", help="mirror (default), even or guarded.")] = None,
    seed: Annotated[int, typer.Option(help="Of the first pair. The others count on from it.")] = 0,
    budget: Annotated[int | None, amount(help="Simulated actions a decision. Default: a million.")] = None,
    time_limit: Annotated[float | None, typer.Option(help="Seconds a decision. Default: 30.")] = None,
    save: Annotated[Path | None, typer.Option(metavar="FOLDER", help="Keep each game's record.")] = None,
    workers: WorkersOption = None,
    cluster: ClusterOption = None,
    game: GameOption = None,
    mod: ModOption = None,
    lang: LangOption = "en",
    rules: RulesOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Compare two agents on pairs of games with the sides swapped."""
    from oldensim.agents.players import DEFAULT_OPPONENT
    from oldensim.cli.heading import Heading
    from oldensim.content.languages import choose
    from oldensim.content.packs import guesses
    from oldensim.lab.contest.arena import BUDGET, TIME_LIMIT, Contest
    from oldensim.lab.contest.pairing import Battles

    source = Battles(battles, scenario, game, mod or [], rules)
    if source.content is not None:
        choose(lang, source.content.languages)
    limits = BUDGET if budget is None else budget, TIME_LIMIT if time_limit is None else time_limit
    contest = Contest(a, DEFAULT_OPPONENT if b is None else b, source, games, seed, *limits, save)
    with progress_bar() as show:
        standings = contest.run(workers, cluster, lambda done: show(done / games, f"{done} of {games} games"))

    terms = {"scenario": scenario, "battles": battles, "budget": budget, "time-limit": time_limit}
    options = [*(terms | {"game": game, "rules": rules}).items(), *(("mod", each) for each in mod or [])]
    start = contest.first.start
    heading = Heading(start.scenario.rules, start.content, source.content, guesses(start.used()) if scenario else [])
    report = standings.to_json()
    for row in report["results"]:
        row["command"] = _command(standings, row, options) if row["fault"] or row["difference"] else None
    if as_json:
        say_json(heading.to_json() | report | ({} if scenario else {"guesses": None}))
    else:
        say([*heading.lines(), "", *_lines(standings, report), *([styled(f"Saved to {save}")] if save else [])])
    _conclude(standings, report["results"])


def _command(standings: "Standings", row: dict[str, Any], options: Sequence[tuple[str, object]]) -> str:
    """It plays the game's pair again."""
    words = ["oldensim", "arena", *standings.agents, "--games", "2", "--seed", str(row["seed"])]
    words += [word for name, value in options if value is not None for word in (f"--{name}", str(value))]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _lines(standings: "Standings", report: dict[str, Any]) -> list[str]:
    from oldensim.agents.players import GUARDS, label
    from oldensim.cli.layout import paragraph
    from oldensim.speech.wrapping import columns

    a, b = map(label, standings.agents)
    if standings.score is None:
        return [styled("No game has been scored.")]
    low, high = standings.interval
    lines = paragraph(f"{a} scores {standings.score:.1%} against {b} (95%: {low:.1%} to {high:.1%})", bold=True)
    where = "the scenario" if standings.battles == "scenario" else f"{standings.battles} battles"
    how = "with the sides swapped"
    if standings.battles == "guarded":
        how = f"each leading the same army against {label(GUARDS)}; the smaller loss takes the pair"
    seeds = " to ".join(map(str, dict.fromkeys([standings.seed, standings.played[-1].seed])))
    lines += paragraph(f"{standings.games} of {standings.planned} games on {where} (seed {seeds}), {how}.")
    rows = [["Agent", "Wins", "Forfeits", "Gold lost", "A decision", "Slowest", "Simulated"]]
    for name, own in (a, report["a"]), (b, report["b"]):
        lost = "-" if own["lost"] is None else f"{own['lost']:.1%}"
        times = [f"{1000 * seconds:,.2f} ms" for seconds in own["seconds"].values()]
        rows.append([name, str(own["wins"]), str(own["forfeits"]), lost, *times, f"{own['simulated']:,.0f}"])
    head, *body = columns(rows, right=range(1, 7))
    lines += ["", *(styled(line, dim=True) for line in head), *(line for row in body for line in row), ""]
    counts = f"Cut off {standings.truncated}, over budget {standings.over_budget}, crashed {standings.crashed}."
    lines += paragraph(f"{counts} Replayed {standings.replayed} of {standings.games}.")
    over = next((row for row in report["results"] if row["outcome"] == "over_budget"), None)
    if over is not None:
        lines += [*paragraph(f"Game {over['game']}: {over['fault']}"), styled(f"To repeat it: {over['command']}")]
    return lines


def _conclude(standings: "Standings", rows: list[dict[str, Any]]) -> None:
    """One message, of the gravest thing that went wrong."""
    differs = next((row for row in rows if row["difference"]), None)
    crash = next((row for row in rows if row["outcome"] == "crashed"), None)
    if differs is not None:
        complain(f"game {differs['game']} does not replay: {differs['difference']}. To repeat it: {differs['command']}")
        raise typer.Exit(CHECK_FAILED)
    causes = [f"stopped after {standings.games} games: {standings.stopped}"] if standings.stopped else []
    causes += [f"game {crash['game']} crashed: {crash['fault']}. To repeat it: {crash['command']}"] if crash else []
    conclude("interrupted" if standings.interrupted else None, "; ".join(causes) or None)
