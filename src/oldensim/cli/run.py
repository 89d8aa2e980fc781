"""`oldensim run`"""

from pathlib import Path
from typing import Annotated

import typer

from oldensim.cli.options import GameOption, LangOption, ModOption, RulesOption
from oldensim.cli.output import JsonFlag, say, say_json, styled
from oldensim.cli.targets import check_targets
from oldensim.speech import tr
from oldensim.speech.joining import side_name


def run(
    scenario: Annotated[Path, typer.Argument(help="A scenario in TOML or JSON, or a record to continue.")],
    seed: Annotated[int | None, typer.Option(help="Replaces the scenario's seed.")] = None,
    script_only: Annotated[bool, typer.Option("--script-only", help="Stop after the scripted actions.")] = False,
    agents: Annotated[str | None, typer.Option(metavar="A,B", help="Who plays each side; module:name too.")] = None,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the battle's record.")] = None,
    game: GameOption = None,
    mod: ModOption = None,
    lang: LangOption = "en",
    rules: RulesOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Play a scenario's scripted actions, then let agents finish the battle."""
    from oldensim.agents.players import GUARDS, pair, play
    from oldensim.agents.plugins import files_of
    from oldensim.cli.heading import Heading
    from oldensim.cli.story import story
    from oldensim.content.languages import choose, languages_of
    from oldensim.content.packs import guesses
    from oldensim.lab.wording import players
    from oldensim.records.loading import load_with_content
    from oldensim.records.naming import battlefield

    battle, content = load_with_content(scenario, seed=seed, game=game, mods=mod or [], rules=rules)
    start, head = battle.start, battle.start.head()
    usual = f"quick,{GUARDS}" if start.scenario.right.guards else "quick"
    names = pair(usual if agents is None else agents)
    language = choose(lang, content.languages if content else languages_of(head["definitions"]))
    # A record may be saved over itself, as it only grows.
    check_targets([save], [*files_of(names), *([scenario, *(mod or []), content.archive_path] if content else [])])
    events = battle.events()[len(start.events) :]
    played = None if script_only or battle.outcome is not None else names
    if played:
        events += play(battle, names[0], names[1], start.scenario.seed or 0)
    if save is not None:
        battle.save(save)

    heading = Heading(start.scenario.rules, start.content, content, guesses(start.used()))
    if as_json:
        about = {"seed": start.scenario.seed, "agents": played, "battlefield": battlefield(head["start"])}
        about |= {"approximate": GUARDS in (played or ())}
        say_json(battle.to_json() | heading.to_json() | about | {"events": start.events + events})
        return
    lines = heading.lines([tr("seed {seed}", seed=start.scenario.seed), *([players(played)] if played else [])])
    lines += story(head, start.events, events, language)
    if battle.outcome is None:
        who = battle.active or tr("the {side} side places its stacks", side=side_name(str(battle.to_act)))
        lines += ["", styled(tr("Next: {who}", who=who), bold=True)]
    if save is not None:
        lines += ["", styled(tr("Saved to {path}", path=save))]
    say(lines)
