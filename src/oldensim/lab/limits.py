"""Checking the numbers that a run is given."""

from oldensim.errors import BadInput
from oldensim.speech import tr

MAX_SECONDS = 7 * 24 * 3600


def check_whole(name: str, given: object, most: int, least: int = 1) -> None:
    if not (type(given) is int and least <= given <= most):
        raise BadInput(
            tr("{name}: should be {least} to {most}, not {given!r}", name=name, least=least, most=most, given=given)
        )


def check_seconds(name: str, seconds: object) -> None:
    if seconds is not None and not (isinstance(seconds, int | float) and 0 < seconds <= MAX_SECONDS):
        raise BadInput(
            tr(
                "{name}: should be more than 0 and at most {most}, not {given!r}",
                name=name,
                most=MAX_SECONDS,
                given=seconds,
            )
        )
