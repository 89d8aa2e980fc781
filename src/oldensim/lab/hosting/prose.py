"""What a definition does, in lines that an app can indent."""

from dataclasses import dataclass
from functools import lru_cache

from oldensim.content.catalog import Content
from oldensim.content.describing.book import Book
from oldensim.content.describing.showing import Entry
from oldensim.content.describing.words.lines import laid_out
from oldensim.content.packs import Key
from oldensim.engine.state import Setting
from oldensim.speech import language


@dataclass(frozen=True)
class Prose:
    depth: int
    text: str


def described(book: Book, key: Key, level: int | None = None) -> list[Prose]:
    return [Prose(depth, text) for depth, text in laid_out(Entry(book, key, [], level).description())]


def about(setting: Setting, key: Key, level: int | None = None) -> list[Prose]:
    """From a view's own definitions, so that the words cannot depend on a secret."""
    return _about(setting, key, level, language())


@lru_cache(maxsize=2048)
def _about(setting: Setting, key: Key, level: int | None, code: str) -> list[Prose]:
    book = _book(setting, code)
    return described(book, key, level) if key in book else []


@lru_cache(maxsize=32)
def _book(setting: Setting, code: str) -> Book:
    return Book(Content(setting.pack, ""), code)
