"""Reports of `oldensim audit --report`, as they were written. One that is put in either folder is a case.

`fit/` holds those that the rules must give, and `differ/` the known differences.
"""

import re
from pathlib import Path

import pytest

import oldensim


def reports(folder):
    return pytest.mark.parametrize("path", sorted((Path(__file__).parent / folder).iterdir()), ids=lambda p: p.name)


def comment(path, label):
    return re.search(rf"^# {label}: (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)[1]


def audited(path, request):
    on_starter = comment(path, "Content").startswith("starter")
    return oldensim.audit(path, game="starter" if on_starter else request.getfixturevalue("archive"))


@reports("fit")
def test_it_fits(path, request):
    assert audited(path, request).objection is None


@reports("differ")
def test_it_still_differs_in_the_same_place(path, request):
    objection = audited(path, request).objection
    assert objection, "the rules now give this: move it to fit/"
    assert comment(path, "Objection").startswith(f"{objection.place}: ")
