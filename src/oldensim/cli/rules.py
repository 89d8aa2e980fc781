"""`oldensim rules`"""

import shutil
import textwrap
from collections.abc import Iterator
from dataclasses import asdict
from itertools import groupby
from typing import Annotated

import typer

from oldensim.cli.output import JsonFlag, say, say_json, styled
from oldensim.content.ledger import EVIDENCE, SOURCES, Rule, ledger
from oldensim.errors import BadInput, unknown


def rules(
    topic: Annotated[str, typer.Argument(help="Show only the rules that mention this.")] = "",
    only_open: Annotated[bool, typer.Option("--open", help="Show only the open questions.")] = False,
    markdown: Annotated[bool, typer.Option("--markdown", help="Print the ledger as a page of the docs.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Show each rule with its evidence, and the open questions with the default taken."""
    from oldensim.engine.rulesets import DEFAULT_RULES, REVISION, RULE_SETS

    every = [rule for rule in ledger() if rule.question or not only_open]
    wanted = " ".join(topic.casefold().split())
    found = [rule for rule in every if wanted in f"{rule.id} {rule.text} {rule.question or ''}".casefold()]
    if not found:
        raise BadInput(unknown("topic", topic, [rule.id.partition(".")[0] for rule in every]))
    identity = f"Rule sets {' and '.join(RULE_SETS)} (default {DEFAULT_RULES}), revision {REVISION}."
    if as_json:
        sets = {"rule_sets": list(RULE_SETS), "default": DEFAULT_RULES, "revision": REVISION}
        say_json(sets | {"evidence": EVIDENCE, "rules": [asdict(rule) for rule in found]})
    else:
        say(list((_page if markdown else _listing)(identity, found)))


def _listing(identity: str, found: list[Rule]) -> Iterator[str]:
    width = min(shutil.get_terminal_size().columns, 110)
    yield identity
    for section, rows in groupby(found, key=lambda rule: rule.section):
        yield ""
        yield styled(section, bold=True)
        for rule in rows:
            yield f"  {rule.id}  " + styled(f"[{rule.evidence}]", "yellow" if rule.question else "green")
            for text in [f"Open: {rule.question}", f"Default: {rule.text}"] if rule.question else [rule.text]:
                yield from textwrap.wrap(text, max(width, 40), initial_indent=" " * 6, subsequent_indent=" " * 6)
    yield ""
    yield from (styled(f"{label}: {meaning}", dim=True) for label, meaning in EVIDENCE.items())


def _page(identity: str, found: list[Rule]) -> Iterator[str]:
    yield from ["# Rules and evidence", "", f"{identity} `oldensim rules --markdown` writes this page.", ""]
    yield from ["| Evidence | Meaning | Rules |", "|---|---|--:|"]
    for label, meaning in EVIDENCE.items():
        yield f"| {label} | {meaning} | {sum(rule.evidence == label for rule in found)} |"
    yield from ["", SOURCES]
    for section, rows in groupby(found, key=lambda rule: rule.section):
        yield from ["", f"## {section}", "", "| Id | Rule | Evidence |", "|---|---|---|"]
        for rule in rows:
            text = f"**{rule.question}** Default: {rule.text}" if rule.question else rule.text
            yield f"| `{rule.id}` | {text} | {rule.evidence} |"
