"""The errors that callers are meant to catch."""

import difflib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from oldensim.speech import later, tr
from oldensim.speech.joining import headed, series

# What a player may name. Any other kind is a word of a pack or a program, and stays as it is.
_KINDS = (
    later("named::ability"),
    later("named::ability or spell"),
    later("named::action"),
    later("named::agent"),
    later("named::arena"),
    later("named::artifact"),
    later("named::attribute, hero, skill, artifact, spell or law"),
    later("named::bonus"),
    later("named::cause"),
    later("named::corpse"),
    later("named::creature"),
    later("named::damage tag"),
    later("named::difficulty"),
    later("named::faction"),
    later("named::guarded object"),
    later("named::hero"),
    later("named::hero ability"),
    later("named::key"),
    later("named::law"),
    later("named::morale event"),
    later("named::name"),
    later("named::object"),
    later("named::result"),
    later("named::roll"),
    later("named::rule set"),
    later("named::salvo"),
    later("named::set"),
    later("named::side"),
    later("named::skill"),
    later("named::spell"),
    later("named::spell or status"),
    later("named::stack"),
    later("named::stack or key"),
    later("named::stat"),
    later("named::status"),
    later("named::structure"),
    later("named::sub-class"),
    later("named::sub-skill"),
    later("named::terrain"),
    later("named::town"),
    later("named::trap"),
    later("named::turn"),
    later("named::upgrade"),
    later("named::week or month"),
)


class BadInput(ValueError):
    """A file, name or option cannot be used. The message names the cause."""


class IllegalAction(BadInput):
    """The rules refuse an action. The battle and its dice are as they were."""


class Misstated(IllegalAction):
    """The action lacks a key, has one too many, or names something unknown: the fault is not in the position."""


class OutOfReach(IllegalAction):
    """The target or the hex is too far away."""


class Mismatch(BadInput):
    """A record differs from its own replay, or from its checksums."""


def kind_name(kind: str) -> str:
    text = f"named::{kind}"
    return tr(text) if text in _KINDS else kind


def unknown(kind: str, name: str, known: Iterable[str], usual: Iterable[str] = ()) -> str:
    """Say that there is no such thing, and offer the nearest names or, if the `usual` ones are few, all of those."""
    by_case = {choice.casefold(): choice for choice in known}
    wanted = name.casefold()[:100]
    near = difflib.get_close_matches(wanted, by_case, n=3)
    near += [choice for choice in by_case if wanted and wanted in choice and choice not in near]
    said = tr("unknown {kind} {name!r}", kind=kind_name(kind), name=name[:100])
    if near:
        return tr("{unknown}; nearest: {names}", unknown=said, names=series(by_case[choice] for choice in near[:3]))
    choices = list(dict.fromkeys(usual) or by_case.values())
    if 0 < len(choices) <= 16:
        return tr("{unknown}; choose from: {names}", unknown=said, names=series(choices))
    return said


@contextmanager
def located(where: str | None) -> Iterator[None]:
    """Say where in the input a fault lies. Input that came from no file may have no place."""
    try:
        yield
    except BadInput as error:
        if where is not None:
            error.args = (headed(where, error),)
        raise
