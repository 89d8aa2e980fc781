"""`oldensim game`"""

import os
import shutil
import sys
import textwrap
from typing import TYPE_CHECKING, Annotated

import typer

from oldensim.cli.options import GameOption, LangOption, ModOption
from oldensim.cli.output import CHECK_FAILED, JsonFlag, say, say_json, styled
from oldensim.errors import BadInput
from oldensim.speech import speaking, tr
from oldensim.speech.plain import printable

if TYPE_CHECKING:
    from oldensim.content.catalog import Content
    from oldensim.content.describing.book import Book
    from oldensim.content.describing.words.lines import Line

RulesOption = Annotated[str | None, typer.Option(help="The rule set: 0.81 or 0.82. Both read the same content.")]
_EDITION = "A Core.zip, the game's folder, a kept version's id, or starter."

app = typer.Typer(help="The game's own data, and its patches.", no_args_is_help=True, rich_markup_mode=None)


@app.command()
def use(
    game: Annotated[str, typer.Argument(help="A Core.zip, the game's folder, a kept version's id, starter or auto.")],
    as_json: JsonFlag = False,
) -> None:
    """Save which game to play when --game is not given. With auto, it is looked for."""
    from oldensim.content.catalog import load_content
    from oldensim.content.game.finding import VARIABLE, save_choice

    choice = None if game.lower() == "auto" else game
    label = None if choice is None else load_content(choice).label  # so that one that cannot be played is not saved
    save_choice(choice)
    overridden = bool(os.environ.get(VARIABLE))
    if as_json:
        say_json({"content": label, "overridden": overridden})
        return
    lines = [f"Saved: content {label}" if label else "Saved: the game will be looked for in Steam and Game Pass"]
    lines += [f"{VARIABLE} is set, and wins over this until you unset it"] if overridden else []
    say([styled(line) for line in lines])


@app.command()
def versions(as_json: JsonFlag = False) -> None:
    """List the versions of the game that have been imported and kept, the oldest first."""
    from oldensim.content.game.versions import versions

    kept = versions()
    if as_json:
        rows = [{"id": each.id, "first_seen": each.first_seen.isoformat(), "path": str(each.path)} for each in kept]
        say_json({"versions": rows})
        return
    lines = [f"{each.id}  first seen {each.first_seen.astimezone():%Y-%m-%d %H:%M}  {each.path}" for each in kept]
    say([styled(line) for line in lines or ["No version is kept yet: each is kept when it is first imported"]])


@app.command()
def show(
    name: Annotated[str, typer.Argument(help="A name in any language, an alias, an id, or table.id.")],
    kind: Annotated[str | None, typer.Option(help="Look only among these: creature, spell, hero, status...")] = None,
    level: Annotated[int | None, typer.Option(help="Show one level of a spell, skill, artifact or law.")] = None,
    toml: Annotated[bool, typer.Option("--toml", help="Print it as a pack to edit and give to --mod.")] = False,
    game: GameOption = None,
    mod: ModOption = None,
    lang: LangOption = "en",
    rules: RulesOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Say what a creature, spell, hero, artifact or any other definition does."""
    from oldensim.content.catalog import load_content
    from oldensim.content.describing.finding import meanings
    from oldensim.content.describing.showing import Entry

    if toml and level is not None:
        raise BadInput(tr("--toml prints every level, as a pack replaces a row whole; leave out --level"))
    about, book = _rules(rules), _book(load_content(game, mod or []), lang)
    key, *others = meanings(book, name, kind)
    entry, pack = Entry(book, key, others, level), None
    if toml:
        from oldensim.content.describing.exporting import as_pack

        pack = as_pack(book, key, f"{book.called(key)}, from content {book.content.label}")
    if as_json:
        say_json(about | {"content": book.content.label} | entry.to_json() | {"toml": pack})
    elif pack:
        typer.echo(pack.encode(), nl=False)  # a pack is UTF-8, whatever the console's encoding
    else:
        _tell(about, tr("game::content {label}", label=book.content.label), book.content, entry.lines())


@app.command()
def diff(
    old: Annotated[str | None, typer.Argument(help=f"{_EDITION} Default: the last other kept version.")] = None,
    new: Annotated[str | None, typer.Argument(help="Likewise. Default: the game in use.")] = None,
    game: GameOption = None,
    mod: ModOption = None,
    lang: LangOption = "en",
    rules: RulesOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Say what a patch changed or, with --mod, what a mod changes."""
    from oldensim.content.describing.book import Book
    from oldensim.content.describing.comparing import compare
    from oldensim.content.describing.editions import editions

    about = _rules(rules)
    before, after = editions(old, new, game, mod or [])
    book = _book(after, lang)
    comparison = compare(Book(before, book.language), book)
    with speaking("en"):  # a patch is told in English, with the names of --lang
        if as_json:
            say_json(about | {"old": before.label, "new": after.label} | comparison.to_json())
        else:
            _tell(about, f"from content {before.label} to {after.label}", None, comparison.lines())


@app.command()
def check(
    game: GameOption = None,
    mod: ModOption = None,
    lang: LangOption = "en",
    rules: RulesOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Say how much can be played, and whether the game has changed since the rules were checked."""
    from oldensim.content.catalog import load_content
    from oldensim.content.describing.coverage import Coverage
    from oldensim.content.describing.drift import drift
    from oldensim.content.describing.program import STATES, check_program
    from oldensim.content.describing.words.lines import Line

    about, book = _rules(rules), _book(load_content(game, mod or []), lang)
    coverage, drifted, program = Coverage(book), drift(book), check_program(book.content.archive_path)
    passed = not (coverage.refused or (drifted and drifted.any()) or program == "changed")
    with speaking("en"):
        if as_json:
            state = {"drift": drifted and drifted.to_json(), "program": program, "passed": passed}
            say_json(about | {"content": book.content.label} | coverage.to_json() | state)
        else:
            lines = (
                drifted.lines() if drifted else [Line("not measured, as this is not the game's data", label="drift")]
            )
            lines = [*coverage.lines(), *lines, Line(STATES[program], label="the game's program")]
            _tell(about, f"content {book.content.label}", book.content, lines)
    if not passed:
        raise typer.Exit(CHECK_FAILED)


def _rules(name: str | None) -> dict[str, object]:
    from oldensim.content.names import Words
    from oldensim.engine.rulesets import DEFAULT_RULES, REVISION, RULE_SETS

    return {"rules": Words("rule set", RULE_SETS).require(name or DEFAULT_RULES), "revision": REVISION}


def _book(content: "Content", lang: str) -> "Book":
    from oldensim.content.describing.book import Book
    from oldensim.content.languages import choose

    return Book(content, choose(lang, content.languages))


def _tell(about: dict[str, object], used: str, content: "Content | None", lines: "list[Line]") -> None:
    from oldensim.content.describing.words.lines import laid_out

    heading = tr("game::Rules {rules} (revision {revision}), {content}", content=used, **about)
    if content and content.origin:
        heading = tr("game::{heading}. {origin}", heading=heading, origin=content.origin)
    told = [styled(heading, dim=True)]
    width = max(shutil.get_terminal_size().columns, 40) if sys.stdout.isatty() else sys.maxsize
    for depth, text in laid_out(lines):
        told += [""] * (depth == 0) + [styled(each, bold=depth == 0) for each in _hung(text, "  " * depth, width)]
    say(told)


def _hung(text: str, indent: str, width: int) -> list[str]:
    from rich.cells import cell_len

    from oldensim.speech.wrapping import wrapped

    hang = indent + "    "
    if cell_len(text) <= len(text):
        return textwrap.wrap(printable(text), width, initial_indent=indent, subsequent_indent=hang)
    first, *rest = wrapped(text, max(width - len(hang), 2))  # textwrap takes every character as one column wide
    return [indent + first, *(hang + each for each in rest)]
