"""`oldensim matchups`"""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from oldensim.cli.options import GameOption, LangOption, ModOption, RulesOption, amount
from oldensim.cli.output import JsonFlag, say, say_json, styled
from oldensim.cli.running import ClusterOption, WorkersOption, conclude, progress_bar, reported
from oldensim.cli.targets import check_targets
from oldensim.speech import tr

if TYPE_CHECKING:
    from oldensim.lab.matchups import Matchups

_MOST_COLUMNS = 24
_MOST_LISTED = 3  # creatures whose pairs get a line each


def matchups(
    creatures: Annotated[list[str] | None, typer.Argument(help="Their names. Default: those of tier 1.")] = None,
    faction: Annotated[list[str] | None, typer.Option(help="Add a faction's creatures. May be repeated.")] = None,
    tier: Annotated[list[int] | None, typer.Option(help="Add those of a tier, or keep a faction to it.")] = None,
    against: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Play these, not each other.")] = None,
    gold: Annotated[int, amount(help="What each side costs.")] = 50_000,
    stacks: Annotated[int, typer.Option(help="How many each side is split into.")] = 1,
    battles: Annotated[int, amount("--battles", "-n", help="For each pair, half on each side.")] = 100,
    agent: Annotated[str | None, typer.Option(help="Who plays both sides. Default: quick.")] = None,
    seed: Annotated[int, typer.Option(help="Of the dice.")] = 0,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a row for each pair.")] = None,
    workers: WorkersOption = None,
    cluster: ClusterOption = None,
    game: GameOption = None,
    mod: ModOption = None,
    lang: LangOption = "en",
    rules: RulesOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Table creature against creature at equal cost."""
    from oldensim.agents.players import QUICK, label
    from oldensim.agents.plugins import files_of
    from oldensim.cli.heading import Heading
    from oldensim.content import languages
    from oldensim.content.catalog import load_content
    from oldensim.lab.matchups import Matchups, choose

    content = load_content(game, mod or [])
    language = languages.choose(lang, content.languages)
    chosen = choose(content.pack, creatures or [], faction or [], tier or [])
    enemies = choose(content.pack, against, [], []) if against else chosen
    result = Matchups(content, chosen, enemies, agent or QUICK, gold, stacks, battles, seed, rules)
    check_targets([csv], [*(mod or []), content.archive_path, *files_of(result.agents)])
    with reported(lambda: len(result.finished)), progress_bar() as show:
        result.run(workers, cluster, lambda share: show(share, tr("of {count:,} pairs", count=len(result.planned))))

    heading = Heading(str(result.rules), content.label, content, result.guesses())
    if as_json:
        say_json(heading.to_json() | result.to_json())
    else:
        say(
            [
                *heading.lines(
                    [tr("seed {seed}", seed=seed), tr("{agent} on both sides", agent=label(result.agents[0]))]
                ),
                *_lines(result, language),
            ]
        )
    if csv is not None and result.finished:  # an old file is worth more than an empty one
        result.write(csv)
    conclude(result.stopped, result.error)


def _lines(result: "Matchups", language: str) -> Iterator[str]:
    from oldensim.cli.layout import paragraph, table
    from oldensim.content.languages import in_language

    if not result.finished:
        yield from ["", styled(tr("No pair finished."), bold=True)]
        return
    data = result.to_json()
    names = {each.id: in_language(each.names, language) or each.id for each in result.creatures + result.enemies}
    if min(len(result.creatures), len(result.enemies)) <= _MOST_LISTED:
        rows = [
            [
                tr("Creature"),
                tr("column::Against"),
                tr("Score"),
                "95%",
                tr("It loses"),
                tr("They lose"),
                tr("Draws"),
                tr("Cut off"),
            ]
        ]
        for pair in data["pairs"]:
            who = [f"{pair['count']} {names[pair['creature']]}", f"{pair['enemy_count']} {names[pair['enemy']]}"]
            score = [f"{pair['score']:.0%}", tr("{low:.0%} to {high:.0%}", low=pair["low"], high=pair["high"])]
            lost = [f"{pair[key]:.0%}" for key in ("lost", "enemy_lost")]
            rows.append([*who, *score, *lost, str(pair["draws"]), str(pair["truncated"])])
        yield from ["", *table(rows, texts=2), ""]
    else:
        yield from ["", *_grid(result, names), ""]
    cut = sum(pair.outcomes["truncated"] for pair in result.finished.values()) // 2
    played = tr(
        "{done:,} of {planned:,} pairs, {battles} battles each",
        done=len(result.finished) // 2,
        planned=len(result.planned),
        battles=result.battles,
    )
    split = tr("{count} stacks", count=result.stacks) if result.stacks > 1 else tr("one stack")
    terms = tr(
        "{played}, with about {gold:,} gold a side in {split} and no heroes. Each attacks in half.",
        played=played,
        gold=result.gold,
        split=split,
    )
    yield from paragraph(
        tr("{terms} A score counts draws, and the {cut:,} battles cut off, as half.", terms=terms, cut=cut), dim=True
    )


def _grid(result: "Matchups", names: dict[str, str]) -> Iterator[str]:
    """The best first. A column is that of the row with its number or, with --against, a name in the legend."""
    from oldensim.cli.layout import paragraph, table

    data = result.to_json()
    scores = {(pair["creature"], pair["enemy"]): f"{100 * pair['score']:.0f}" for pair in data["pairs"]}
    own = result.enemies == result.creatures
    enemies = [each["creature"] for each in data["ranking"]] if own else [each.id for each in result.enemies]
    shown = enemies if len(enemies) <= _MOST_COLUMNS else []
    rows = [["", tr("Score in %"), tr("Mean"), *(str(number) for number, _ in enumerate(shown, 1))]]
    for number, each in enumerate(data["ranking"], 1):
        cells = [scores.get((each["creature"], enemy), "-") for enemy in shown]
        rows.append([f"{number}" * own, names[each["creature"]], f"{100 * each['score']:.0f}", *cells])
    yield from table(rows, texts=2, width=40 + 5 * _MOST_COLUMNS)
    if not shown:
        yield styled(
            tr("Columns are shown for up to {most} creatures; --csv and --json have every pair.", most=_MOST_COLUMNS)
        )
    elif not own:
        yield from paragraph(", ".join(f"{number}: {names[id]}" for number, id in enumerate(shown, 1)))
