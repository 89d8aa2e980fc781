"""`oldensim audit`"""

from pathlib import Path
from typing import Annotated

import typer

from oldensim.cli.options import GameOption, LangOption, ModOption, RulesOption
from oldensim.cli.output import CHECK_FAILED, JsonFlag, say, say_json, styled
from oldensim.cli.targets import check_targets
from oldensim.errors import BadInput
from oldensim.speech import tr
from oldensim.speech.joining import headed


def audit(
    scenario: Annotated[Path, typer.Argument(help="A scenario whose actions say what the game showed, in `seen`.")],
    report: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a report that you can send in.")] = None,
    game: GameOption = None,
    mod: ModOption = None,
    lang: LangOption = "en",
    rules: RulesOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Compare the numbers that the real game showed with the rules."""
    from oldensim.analysis.auditing import audit as auditing
    from oldensim.cli.heading import Heading

    result = auditing.audit(scenario, game=game, mods=mod or [], rules=rules, lang=lang)
    content = result.content
    if report is not None:
        check_targets([report], [scenario, *(mod or []), content.archive_path])
        _write(result.report(), report)
    if as_json:
        say_json(result.to_json())
    else:
        lines = [*Heading(result.scenario.rules, content.label, content, []).lines(), ""]
        place = result.followed.script.place
        accepted = [
            styled("  " + headed(place(each["action"], each["entry"]), each["text"])) for each in result.accepted()
        ]
        verdict, *rest = result.findings()
        lines += [*accepted, ""] if accepted else []
        lines += [styled(verdict, "green" if result.fits else "red", bold=True), *map(styled, rest)]
        if report is not None:
            lines += ["", styled(tr("The report is in {path}", path=report))]
        elif not result.fits:
            lines += [
                "",
                tr("If the scenario is as the game had it, add --report FILE for a report that you can send in."),
            ]
        say(lines)
    if not result.fits:
        raise typer.Exit(CHECK_FAILED)


def _write(text: str, path: Path) -> None:
    from oldensim.content.files import MAX_TOML_BYTES, write_whole

    if path.suffix.lower() == ".json":
        raise BadInput(tr("{path}: a report is TOML, so name it .toml; --json prints the findings as JSON", path=path))
    if len(raw := text.encode()) > MAX_TOML_BYTES:
        raise BadInput(
            tr(
                "{path}: not written: a report holds at most {most} MiB; shorten the script",
                path=path,
                most=MAX_TOML_BYTES >> 20,
            )
        )
    write_whole(path, raw)
