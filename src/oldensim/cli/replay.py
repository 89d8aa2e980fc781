"""`oldensim replay`"""

from pathlib import Path
from typing import Annotated, Any

import typer

from oldensim.cli.options import LangOption
from oldensim.cli.output import CHECK_FAILED, JsonFlag, complain, say, say_json, styled
from oldensim.errors import BadInput, Mismatch, located
from oldensim.speech import tr


def replay(
    file: Annotated[Path, typer.Argument(help="A record, as `run --save` writes it.")],
    watch: Annotated[
        bool, typer.Option("--watch", help="Tell the battle from its stored events, without playing it again.")
    ] = False,
    lang: LangOption = "en",
    as_json: JsonFlag = False,
) -> None:
    """Play a record again and compare every step."""
    from oldensim.content.files import read_table

    data = read_table(file)
    try:
        with located(str(file)):
            (_watch if watch else _verify)(data, lang, as_json)
    except Mismatch as error:
        complain(str(error))
        if as_json:
            say_json({"verified": False, "difference": str(error)})
        raise typer.Exit(CHECK_FAILED) from None


def _about(data: dict[str, Any]) -> dict[str, Any]:
    rules, end = data["rules"], data["end"]
    about = {"rules": rules["set"], "revision": rules["revision"], "content": data["content"]}
    return about | {"steps": end["steps"], "outcome": end["outcome"]}


def _heading(about: dict[str, Any]) -> str:
    return tr("{steps} steps under rules {rules} (revision {revision}), content {content}", **about)


def _verify(data: dict[str, Any], lang: str, as_json: bool) -> None:
    from oldensim.content.languages import choose, languages_of
    from oldensim.records.replay import replay
    from oldensim.records.telling import OUTCOMES

    battle = replay(data)
    choose(lang, languages_of(data["definitions"]))  # no name is shown, but a wrong one is refused
    if as_json:
        say_json({"verified": True} | _about(data))
    else:
        ending = tr(OUTCOMES[battle.outcome]) if battle.outcome else tr("The battle is not over")
        say([styled(tr("Verified {about}. {ending}.", about=_heading(_about(data)), ending=ending))])


def _watch(data: dict[str, Any], lang: str, as_json: bool) -> None:
    from oldensim.cli.story import story
    from oldensim.content.languages import choose, languages_of
    from oldensim.records.replay import check_seals

    record = check_seals(data)
    rest = [event for step in record.steps for event in step.events]
    if as_json:
        say_json({"verified": None} | _about(data) | {"events": record.opening.events + rest})
        return
    try:
        lines = story(data, record.opening.events, rest, choose(lang, languages_of(data["definitions"])))
    except BadInput:
        raise
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        # Events are checked by telling them: another revision's have no schema here.
        raise BadInput(
            tr("the record is damaged: its events do not tell a battle ({error!r:.100})", error=error)
        ) from None
    say([styled(tr("Not verified: {about}", about=_heading(_about(data))), dim=True), *lines])
