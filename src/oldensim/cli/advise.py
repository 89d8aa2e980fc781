"""`oldensim advise`"""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from oldensim.cli.options import GameOption, LangOption, ModOption, RulesOption, amount
from oldensim.cli.output import JsonFlag, say, say_json
from oldensim.cli.running import ClusterOption, WorkersOption, conclude, progress_bar, reported
from oldensim.speech import later, tr
from oldensim.speech.joining import aside, clauses, sentences, side_name, stopped

_APART = {"wins": later("wins less"), "losses": later("loses more"), None: later("too close to tell")}


def advise(
    scenario: Annotated[Path, typer.Argument(help="A scenario, a record, or a view's JSON.")],
    consider: Annotated[
        list[str] | None, typer.Option(metavar="ACTION", help='Judge this too: "attack liches". May be repeated.')
    ] = None,
    known_hero: Annotated[bool, typer.Option("--known-hero", help="Use the scenario's enemy hero.")] = False,
    enemy_hero: Annotated[str | None, typer.Option(metavar="TEXT", help="A guess at the enemy hero.")] = None,
    battles: Annotated[int | None, amount("--battles", "-n", help="The most to play for each action.")] = None,
    seconds: Annotated[float | None, typer.Option(help="How long to play. Default: an answer within 5.")] = None,
    agents: Annotated[str | None, typer.Option(metavar="A,B", help="Default: the best that time allows.")] = None,
    seed: Annotated[int, typer.Option(help="Of the advice's own dice, not of the battle.")] = 0,
    workers: WorkersOption = None,
    cluster: ClusterOption = None,
    game: GameOption = None,
    mod: ModOption = None,
    lang: LangOption = "en",
    rules: RulesOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Rank the best actions of the side to act, by playing each to the end many times."""
    began = time.monotonic()
    from oldensim.analysis.wording import Teller
    from oldensim.cli import rivals
    from oldensim.cli.heading import Heading
    from oldensim.cli.layout import paragraph
    from oldensim.cli.story import picture
    from oldensim.content.languages import choose
    from oldensim.lab.advising.run import Adviser
    from oldensim.records.viewing import open_view

    seen = open_view(scenario, knows_hero=known_hero, enemy_hero=enemy_hero, game=game, mods=mod or [], rules=rules)
    view = seen.view
    language, adviser = (
        choose(lang, seen.languages),
        Adviser(view, consider or [], battles, seconds, agents, seed, began),
    )
    result = adviser.result
    with reported(lambda: result.battles), progress_bar() as show:
        adviser.run(workers, cluster, lambda so_far: show(so_far.progress, rivals.so_many(so_far.battles)))

    data = result.to_json(language)
    heading = Heading(data["rules"], seen.label, seen.content, seen.guesses)
    if as_json:
        say_json(heading.to_json() | data)
    else:
        narrator = Teller(view, language).narrator
        turn = (
            tr("Round {round}: {who} is to act", round=view.round, who=narrator.who(view.active))
            if view.active
            else tr("The tactics phase")
        )
        title = paragraph(tr("{turn}, as the {side} side sees it", turn=turn, side=side_name(view.side)), bold=True)
        say([*heading.lines([tr("seed {seed}", seed=result.seed)]), *picture(narrator), "", *title, *_lines(data)])
    conclude(result.stopped, result.error)


def _lines(data: dict[str, Any]) -> Iterator[str]:
    from oldensim.cli import rivals
    from oldensim.cli.layout import paragraph, table
    from oldensim.lab.wording import INTERVALS, players

    if not data["options"]:
        return
    cut_off = any(option["truncated"] for option in data["options"])
    rows = [["", tr("column::Action"), tr("Beside the first"), *rivals.heads(cut_off)]]
    for number, option in enumerate(data["options"], 1):
        words = aside(option["words"], tr("option::yours")) if option["considered"] else option["words"]
        rows.append(
            [str(number), words, tr(_APART[option["told_apart"]]) * (number > 1), *rivals.cells(option, cut_off)]
        )
    yield from ["", *table(rows, 3, rivals.WIDE)]
    for number, option in enumerate(data["options"], 1):
        if option["line"]:
            yield from ["", *paragraph(tr("{number}. A typical line", number=number), bold=True)]
            yield from (line for step in option["line"] for line in paragraph(_step(step, data["side"]), 2))
    played = stopped(clauses([rivals.ended(rivals.so_many(data["battles"]), data["stopped"]), players(data["agents"])]))
    if not data["battles"]:
        played = tr("No battle finished, so this is search's order alone.")
    ties = tr("Losses count from now. Search's order stands where the battles cannot tell.")
    yield ""
    for note in (sentences([played, ties]), tr(INTERVALS), *data["notes"].values()):
        yield from paragraph(note, dim=True)


def _step(step: dict[str, Any], own: str) -> str:
    from oldensim.records.telling import OUTCOMES

    lost = [
        tr("you lose {count:,}" if side == own else "they lose {count:,}", count=count)
        for side, count in step["lost"].items()
        if count
    ]
    words: str = aside(step["words"], clauses(lost)) if lost else step["words"]
    return sentences([stopped(words), tr(OUTCOMES[step["outcome"]])]) if step["outcome"] else words
