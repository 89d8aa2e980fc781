"""The ledger, its tests and its page stay in step."""

import re
import subprocess
import sys
from pathlib import Path

from oldensim.content.ledger import EVIDENCE, ledger

TESTS = Path(__file__).parent


def test_each_rule_has_a_test_and_each_mark_names_a_rule():
    sources = "".join(path.read_text(encoding="utf-8") for path in TESTS.rglob("test_*.py"))
    marked = {id for ids in re.findall(r"mark\.rule\(([^)]*)\)", sources) for id in re.findall(r'"(.+?)"', ids)}
    assert sorted(marked) == sorted(rule.id for rule in ledger())


def test_each_rule_has_evidence_and_an_open_one_asks_its_question():
    for rule in ledger():
        assert rule.evidence in EVIDENCE
        assert (rule.evidence == "open") == (rule.question is not None)


def test_the_rules_page_is_made_from_the_ledger():
    page = subprocess.run([sys.executable, "-m", "oldensim", "rules", "--markdown"], capture_output=True, text=True)
    assert page.stdout == (TESTS.parent / "docs/rules.md").read_text(encoding="utf-8")
