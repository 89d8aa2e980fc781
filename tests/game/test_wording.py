"""Nothing in the vocabulary is left out of a description."""

import ast
import dataclasses
import tomllib
import typing
from functools import partial
from pathlib import Path

import pytest

from oldensim.content import schema
from oldensim.content.catalog import load_content, with_pack
from oldensim.content.describing.book import Book
from oldensim.content.describing.words import amounts, modifiers, stats
from oldensim.content.describing.words.rows import describe
from oldensim.content.packs import TABLES
from oldensim.content.schema.effects import Basis
from oldensim.content.schema.modifiers import MOMENTS
from oldensim.content.schema.stats import FLAGS, STATS
from oldensim.content.shapes import shapes

# These find a row or vouch for it, and say nothing of what it does.
UNTOLD = {"id", "names", "aliases", "variant", "guesses", "do"}
# For the fields that neither the game nor the starter pack uses.
SAMPLES = """
objects.sample.covers = [[0, 0], [1, 0]]
heroes.sample = {}
abilities.sample.effects = [{ do = "damage", amount = 1, high = 2 }, { do = "copy", how = "steal", tag = "negative" }]
"""


class Altered(Book):
    def __init__(self, book, key, row):
        self.__dict__ = book.__dict__ | {"_rows": book._rows | {key: row}}


def name_of(kind, field):
    """A field is known by the class that brings it."""
    owners = [each for each in kind.__mro__ if field in getattr(each, "__dataclass_fields__", ())]
    return f"{owners[-1].__name__}.{field}"


def fields_in(value, rebuild):
    """Each field inside a definition: its name, its value, and a function that gives the row with another value."""
    if isinstance(value, tuple):
        for at, item in enumerate(value):
            yield from fields_in(item, lambda new, at=at: rebuild((*value[:at], new, *value[at + 1 :])))
    elif dataclasses.is_dataclass(value):
        for field in (field.name for field in dataclasses.fields(value) if field.init and field.name not in UNTOLD):
            put = partial(lambda field, new: rebuild(dataclasses.replace(value, **{field: new})), field)
            yield name_of(type(value), field), getattr(value, field), put
            yield from fields_in(getattr(value, field), put)


def choices():
    """The words that a field may hold. A compiled class has lost them, so they come from its source."""
    for path in Path(schema.__file__).parent.glob("*.py"):
        for kind in ast.walk(ast.parse(path.read_bytes())):
            for line in kind.body if isinstance(kind, ast.ClassDef) else ():
                if isinstance(line, ast.AnnAssign) and ast.unparse(line.annotation).startswith("Literal["):
                    yield f"{kind.name}.{line.target.id}", ast.literal_eval(line.annotation.slice)


FIELDS = sorted(
    {
        name_of(kind, field.name)
        for kind in shapes()
        for field in dataclasses.fields(kind)
        if field.init and field.name not in UNTOLD and kind.__name__ != "Pack"
    }
)
CHOICES = {name: words for name, words in choices() if name in FIELDS}


@pytest.fixture(scope="module")
def uses(game):
    """By field and value, some of the places that have it."""
    found = {}
    for content in (with_pack(load_content("starter"), tomllib.loads(SAMPLES), Path("samples.toml")), game):
        book = Book(content)
        assert book.heeded_tags  # worked out once, for all the altered copies
        for key in ((table, id) for table in TABLES for id in book.data[table]):
            for name, value, put in fields_in(book.row(key), lambda row: row):
                plain = value if isinstance(value, str | float | int) else bool(value)
                found.setdefault(name, {}).setdefault(repr(plain), []).append((book, key, value, put))
    return {name: [use for alike in by_value.values() for use in alike[:30]] for name, by_value in found.items()}


def told(use, value):
    """None if the schema does not allow that value there."""
    book, key, _, put = use
    try:
        row = put(value)
    except ValueError:
        return None
    return tuple(line.whole() for line in describe(Altered(book, key, row), key))


def others(name, value, places):
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int | float):
        return [value + 1]
    odd = ["odd"] if isinstance(value, str) else []
    return [*CHOICES.get(name, ())] or [place[2] for place in places if place[2] != value][:3] or odd


def test_every_field_changes_the_words(uses):
    def matters(name, places):
        return any(
            told(use, new) not in (None, told(use, use[2])) for use in places for new in others(name, use[2], places)
        )

    untold = [name for name in FIELDS if not matters(name, uses.get(name, []))]
    assert not untold, f"word {untold} in content/describing/words; if no row uses one yet, add it to SAMPLES too"


def test_every_choice_has_words_of_its_own(uses):
    def tells_apart(name, first, second):
        return any(len({told(use, first), told(use, second)} - {None}) == 2 for use in uses[name])

    pairs = [
        (name, word, other) for name, words in CHOICES.items() for word in words for other in words if word < other
    ]
    assert len(pairs) > 100
    assert not [pair for pair in pairs if not tells_apart(*pair)]


def test_every_stat_flag_moment_and_basis_has_words():
    assert stats.STATS.keys() == STATS.keys()
    assert stats.FLAGS.keys() == FLAGS.keys()
    assert modifiers.MOMENTS.keys() == MOMENTS.keys()
    assert (amounts.SHARES_OF | amounts.TIMES).keys() == set(typing.get_args(Basis))
