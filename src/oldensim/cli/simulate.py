"""`oldensim simulate`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from oldensim.cli.options import GameOption, LangOption, ModOption, RulesOption, amount
from oldensim.cli.output import JsonFlag, say, say_json, styled
from oldensim.cli.running import ClusterOption, WorkersOption, conclude, progress_bar, reported
from oldensim.cli.targets import check_targets
from oldensim.errors import BadInput
from oldensim.speech import tr

if TYPE_CHECKING:
    from oldensim.lab.simulating.results import Simulation


def simulate(
    scenarios: Annotated[list[Path], typer.Argument(help="A scenario, record or view. Any others are compared to it.")],
    battles: Annotated[int | None, amount("--battles", "-n", help="How many to play.")] = None,
    seconds: Annotated[float | None, typer.Option(help="How long to play. Default: an answer within 5.")] = None,
    agents: Annotated[str | None, typer.Option(metavar="A,B", help="Default: hasty, and guards with no hero.")] = None,
    vary: Annotated[
        list[str] | None, typer.Option(metavar="KEY=VALUE", help="Compare with this changed. May be repeated.")
    ] = None,
    seed: Annotated[int | None, typer.Option(help="Of the run. Default: the scenario's, or 0.")] = None,
    battle: Annotated[int | None, amount(help="Play only this battle of the run.")] = None,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a row for each battle.")] = None,
    save_worst: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the left's worst battle.")] = None,
    save_typical: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a typical battle.")] = None,
    timeout: Annotated[float | None, typer.Option(help="Seconds a battle. Default: 120 for your own agent.")] = None,
    workers: WorkersOption = None,
    cluster: ClusterOption = None,
    game: GameOption = None,
    mod: ModOption = None,
    lang: LangOption = "en",
    rules: RulesOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Play a battle many times, for the chance to win and what it will cost."""
    from oldensim.agents.plugins import files_of
    from oldensim.cli.prospects import language_of, prospects
    from oldensim.lab.simulating.run import Plan

    plan = Plan(scenarios, vary or [], battles, seconds, agents, seed, battle, timeout, game, mod or [], rules)
    result = plan.result
    language = language_of(result, lang)
    archives = [each.subject.content.archive_path for each in result.variants if each.subject.content]
    check_targets([csv, save_worst, save_typical], [*scenarios, *(mod or []), *archives, *files_of(result.agents)])
    if (save_worst or save_typical) and result.variants[0].subject.scenario is None:
        raise BadInput(tr("a view has no history, so its battles cannot be saved as records"))
    with reported(lambda: result.battles), progress_bar() as show:
        plan.run(workers, cluster, csv, lambda so_far: show(so_far.progress, _so_far(so_far)))

    if as_json:
        say_json(result.to_json())
    else:
        say(list(prospects(result, language)))
    saved = [csv] if csv and result.battles else []
    for path, again in (save_worst, result.worst), (save_typical, result.typical):
        if path is not None and result.battles:
            again().save(path)
            saved.append(path)
    if saved and not as_json:
        say([styled(tr("Saved {paths}", paths=", ".join(map(str, saved))))])
    conclude(result.stopped, result.error)


def _so_far(result: "Simulation") -> str:
    return tr("{battles:,} battles, left wins {chance:.1%}", battles=result.battles, chance=result.chance or 0)
