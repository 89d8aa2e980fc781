"""`oldensim advise`"""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from oldensim.cli.options import GameOption, LangOption, ModOption, RulesOption, amount
from oldensim.cli.output import JsonFlag, say, say_json
from oldensim.cli.running import ClusterOption, WorkersOption, conclude, progress_bar, reported

_APART = {"wins": "wins less", "losses": "loses more", None: "too close to tell"}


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
    from oldensim.cli.heading import Heading
    from oldensim.cli.layout import paragraph
    from oldensim.cli.story import picture
    from oldensim.content.languages import choose, languages_of
    from oldensim.content.packs import to_data
    from oldensim.lab.advising.run import Adviser
    from oldensim.records.viewing import open_view

    seen = open_view(scenario, knows_hero=known_hero, enemy_hero=enemy_hero, game=game, mods=mod or [], rules=rules)
    view = seen.view
    spoken = seen.content.languages if seen.content else languages_of(to_data(view.state.setting.pack))
    language, adviser = choose(lang, spoken), Adviser(view, consider or [], battles, seconds, agents, seed, began)
    result = adviser.result
    with reported(lambda: result.battles), progress_bar() as show:
        adviser.run(workers, cluster, lambda so_far: show(so_far.progress, f"{so_far.battles:,} battles"))

    data = result.to_json(language)
    heading = Heading(data["rules"], seen.label, seen.content, seen.guesses)
    if as_json:
        say_json(heading.to_json() | data)
    else:
        narrator = Teller(view, language).narrator
        turn = f"Round {view.round}: {narrator.who(view.active)} is to act" if view.active else "The tactics phase"
        title = paragraph(f"{turn}, as the {view.side} side sees it", bold=True)
        say([*heading.lines([f"seed {result.seed}"]), *picture(narrator), "", *title, *_lines(data)])
    conclude(result.stopped, result.error)


def _lines(data: dict[str, Any]) -> Iterator[str]:
    from oldensim.cli import rivals
    from oldensim.cli.layout import paragraph, table
    from oldensim.lab.wording import INTERVALS, players

    if not data["options"]:
        return
    cut_off = any(option["truncated"] for option in data["options"])
    rows = [["", "Action", "Beside the first", *rivals.heads(cut_off)]]
    for number, option in enumerate(data["options"], 1):
        words = option["words"] + " (yours)" * option["considered"]
        rows.append([str(number), words, _APART[option["told_apart"]] * (number > 1), *rivals.cells(option, cut_off)])
    yield from ["", *table(rows, 3, rivals.WIDE)]
    for number, option in enumerate(data["options"], 1):
        if option["line"]:
            yield from ["", *paragraph(f"{number}. A typical line", bold=True)]
            yield from (line for step in option["line"] for line in paragraph(_step(step, data["side"]), 2))
    played = f"{data['battles']:,} battles{rivals.ENDED.get(data['stopped'], '')}, {players(data['agents'])}."
    if not data["battles"]:
        played = "No battle finished, so this is search's order alone."
    ties = "Losses count from now. Search's order stands where the battles cannot tell."
    yield ""
    for note in (f"{played} {ties}", INTERVALS, *data["notes"].values()):
        yield from paragraph(note, dim=True)


def _step(step: dict[str, Any], own: str) -> str:
    from oldensim.records.telling import OUTCOMES

    lost = [f"{'you lose' if side == own else 'they lose'} {count:,}" for side, count in step["lost"].items() if count]
    words: str = step["words"] + (f" ({', '.join(lost)})" if lost else "")
    return f"{words}. {OUTCOMES[step['outcome']]}" if step["outcome"] else words
