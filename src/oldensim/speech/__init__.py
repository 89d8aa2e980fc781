"""Our own sentences in the user's language. The English text is the key, and a folder of TOML has each other language.

A text may begin with a word and `::` that only tells translators which sense is meant, as in "verb::Attack".
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

LANGUAGES = ("en", "zh")
_SENSE = "::"
_language = ContextVar("language", default="en")


def language() -> str:
    """The code being spoken. The game has names in more languages than we have sentences."""
    return _language.get()


@contextmanager
def speaking(code: str) -> Iterator[None]:
    token = _language.set(code)
    try:
        yield
    finally:
        _language.reset(token)


def tr(text: str, /, **values: object) -> str:
    """The text, translated, with its `{fields}` filled in. Give it a literal, or one marked with `later`."""
    code = _language.get()
    said = catalogue(code).get(text) if code != "en" and code in LANGUAGES else None
    if said is None:
        said = text.rpartition(_SENSE)[2]
    return said.format(**values) if values else said


def later(text: str) -> str:
    """Marks a constant that `tr` is given when it is said."""
    return text


@cache
def catalogue(code: str) -> dict[str, str]:
    import tomllib
    from importlib.resources import files

    pages = [page for page in files(__name__).joinpath(code).iterdir() if page.name.endswith(".toml")]
    return {text: said for page in pages for text, said in tomllib.loads(page.read_text("utf-8")).items()}
