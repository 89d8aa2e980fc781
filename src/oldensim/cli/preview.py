"""`oldensim preview`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from oldensim.cli.options import GameOption, LangOption, ModOption, OddsSeedOption, RulesOption, SamplesOption
from oldensim.cli.output import JsonFlag, say, say_json
from oldensim.errors import BadInput, located
from oldensim.speech import tr
from oldensim.speech.joining import headed, side_name

if TYPE_CHECKING:
    from oldensim.analysis.wording import Teller


def preview(
    scenario: Annotated[Path, typer.Argument(help="A scenario, a record, or a view's JSON.")],
    side: Annotated[str | None, typer.Option(help="Whose view: left or right. Default: the side to act.")] = None,
    pick: Annotated[
        str | None, typer.Option(metavar="N|ACTION", help='Show one action in full: a row, or "attack liches".')
    ] = None,
    every: Annotated[bool, typer.Option("--all", help="List every option, not only the best.")] = False,
    known_hero: Annotated[bool, typer.Option("--known-hero", help="Use the scenario's enemy hero.")] = False,
    enemy_hero: Annotated[
        str | None, typer.Option(metavar="TEXT", help='A guess at the enemy hero: "Sorcery 3, All for One".')
    ] = None,
    samples: SamplesOption = None,
    seed: OddsSeedOption = 0,
    game: GameOption = None,
    mod: ModOption = None,
    lang: LangOption = "en",
    rules: RulesOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Show what each action of the active stack would do, after the script."""
    from oldensim.analysis import options
    from oldensim.analysis.odds import SAMPLES
    from oldensim.analysis.wording import Teller
    from oldensim.cli import forecast
    from oldensim.cli.heading import Heading
    from oldensim.cli.layout import paragraph
    from oldensim.cli.story import picture
    from oldensim.content.languages import choose
    from oldensim.records.viewing import open_view

    if every and pick is not None:
        raise BadInput(tr("--all lists every option and --pick shows one; give either"))
    seen = open_view(
        scenario, side, knows_hero=known_hero, enemy_hero=enemy_hero, game=game, mods=mod or [], rules=rules
    )
    view, setting = seen.view, seen.view.state.setting
    language = choose(lang, seen.languages)
    heading = Heading(setting.rules.name, seen.label, seen.content, seen.guesses)
    if pick is None:
        table = options.table(
            view, None if every else options.BEST, options.ROW_SAMPLES if samples is None else samples, seed
        )
    else:
        with located("--pick"):
            action = options.picked(view, pick)
        exchange = options.exchange(view, action, SAMPLES if samples is None else samples, seed)
    if as_json:
        position = {key: getattr(view, key) for key in ("side", "enemy_hero", "round", "to_act", "active", "outcome")}
        say_json(heading.to_json() | position | (table if pick is None else exchange).to_json())
        return

    teller = Teller(view, language)
    lines = [line for sentence in heading.sentences() for line in paragraph(sentence, dim=True)]
    if reason := options.why_none(view):
        lines += ["", *paragraph(reason)]
    elif pick is None:
        lines += [*picture(teller.narrator), "", *_title(teller), "", *forecast.options(teller, table)]
    else:
        lines += [
            "",
            *_title(teller, teller.action(exchange.preview.action)),
            *forecast.action(teller, exchange),
        ]
    say(lines)


def _title(teller: "Teller", action: str = "") -> list[str]:
    from oldensim.cli.layout import paragraph

    view = teller.view
    who = teller.narrator.who(str(view.active))
    turn = headed(who, action) if action else tr("{who} is to act", who=who)
    title = tr(
        "Round {round}, as the {side} side sees it. {turn}", round=view.round, side=side_name(view.side), turn=turn
    )
    rests = (
        paragraph(tr("These numbers rest on the enemy hero that you supplied."))
        if view.enemy_hero == "supplied"
        else []
    )
    return paragraph(title, bold=True) + rests
