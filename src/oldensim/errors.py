"""The errors that callers are meant to catch."""

import difflib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class BadInput(ValueError):
    """A file, name or option cannot be used. The message names the cause."""


class IllegalAction(BadInput):
    """The rules refuse an action. The battle and its dice are as they were."""


class Misstated(IllegalAction):
    """The action lacks a key, has one too many, or names something unknown: the fault is not in the position."""


class Mismatch(BadInput):
    """A record differs from its own replay, or from its checksums."""


def unknown(kind: str, name: str, known: Iterable[str], usual: Iterable[str] = ()) -> str:
    """Say that there is no such thing, and offer the nearest names or, if the `usual` ones are few, all of those."""
    by_case = {choice.casefold(): choice for choice in known}
    wanted = name.casefold()[:100]
    near = difflib.get_close_matches(wanted, by_case, n=3)
    near += [choice for choice in by_case if wanted and wanted in choice and choice not in near]
    if near:
        return f"unknown {kind} {name[:100]!r}; nearest: {', '.join(by_case[choice] for choice in near[:3])}"
    choices = list(dict.fromkeys(usual) or by_case.values())
    if 0 < len(choices) <= 16:
        return f"unknown {kind} {name[:100]!r}; choose from: {', '.join(choices)}"
    return f"unknown {kind} {name[:100]!r}"


@contextmanager
def located(where: str) -> Iterator[None]:
    """Say where in the input a fault lies."""
    try:
        yield
    except BadInput as error:
        error.args = (f"{where}: {error}",)
        raise
