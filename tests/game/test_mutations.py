"""However a patch mangles a row, the result is a refusal and never a traceback."""

import random

import pytest
from patching import Patch

from oldensim.content.catalog import load_content
from oldensim.content.describing.book import Book
from oldensim.content.describing.coverage import Coverage
from oldensim.content.describing.showing import Entry

ODD = [None, True, "", "odd", "1e999", [], [[]], [{}], ["odd"], {}, {"odd": 1}, 0, 0.5, -1, -(10**9), 10**9, 10**400]


def places(value):
    """Each holder of a value inside it, with the value's key."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def mutate(row, rng):
    holder, key = rng.choice([place for place in places(row) if place[0] is not row or place[1] not in ("id", "sid")])
    if rng.random() < 0.25:
        del holder[key]
    else:
        holder[key] = rng.choice(ODD)


@pytest.mark.parametrize("seed", range(3))
def test_mangled_rows_are_refused(archive, tmp_path, seed):
    patch, rng = Patch(archive), random.Random(seed)
    rows = [row for name, data in patch.files.items() if name.startswith("DB/") for row in data.get("array", [data])]
    for row in rows:
        if len(row) > 1 and rng.random() < 0.5:
            mutate(row, rng)
    book = Book(load_content(patch.write(tmp_path / "Core.zip")))

    coverage = Coverage(book)
    assert 0 < coverage.to_json()["creatures"]["supported"] < len(book.data["creatures"]) - 1
    assert coverage.lines()
    for key in book.subjects():
        lines = Entry(book, key, []).description()
        assert ".json: " in book.refusal(key) if book.culprit(key) else lines
