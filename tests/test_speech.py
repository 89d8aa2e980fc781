"""Every sentence that the code marks has its Chinese, with the same fields."""

import ast
import re
import string
import tomllib
from collections import defaultdict
from functools import cache
from pathlib import Path

from oldensim.speech import catalogue, later, speaking, tr

SOURCE = Path(__file__).parent.parent / "src/oldensim"
IN_SCRIPTS = re.compile(r"""\b(?:tr|later)\(\s*("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')""")


@cache
def marked():
    """The files that say each text."""
    found = defaultdict(list)
    for path in SOURCE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("tr", "later"):
                text = node.args[0]
                assert not isinstance(text, ast.JoinedStr | ast.BinOp), f"{path}:{node.lineno} builds its key"
                for choice in (text.body, text.orelse) if isinstance(text, ast.IfExp) else (text,):
                    if isinstance(choice, ast.Constant):
                        found[choice.value].append(path.name)
    for path in SOURCE.rglob("*.js"):
        for literal in IN_SCRIPTS.findall(path.read_text("utf-8")):
            found[ast.literal_eval(literal)].append(path.name)
    return found


def fields(text):
    return {name for _, name, _, _ in string.Formatter().parse(text) if name is not None}


def test_a_text_is_said_in_the_language_being_spoken():
    assert tr(later("Focus")) == "Focus"
    with speaking("zh"):
        assert tr("Focus") == "专注"
        assert tr("sense::{count} have no translation", count=3) == "3 have no translation"
    with speaking("de"):
        assert tr("Focus") == "Focus"


def test_each_marked_text_has_its_chinese():
    assert {text: files for text, files in marked().items() if text not in catalogue("zh")} == {}


def test_no_translation_is_unused():
    assert catalogue("zh").keys() - marked().keys() == set()


def test_a_translation_keeps_the_fields():
    assert [text for text, said in catalogue("zh").items() if fields(text) != fields(said)] == []


def test_a_text_is_translated_once():
    homes = defaultdict(list)
    for path in (SOURCE / "speech/zh").iterdir():
        for text in tomllib.loads(path.read_text("utf-8")):
            homes[text].append(path.name)
    assert {text: names for text, names in homes.items() if len(names) > 1} == {}
