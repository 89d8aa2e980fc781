"""Stored battles pin the rule revision. They carry their own definitions, so only the engine can break them."""

import json
from pathlib import Path

import pytest

import oldensim
from oldensim.engine.rulesets import REVISION, RULE_SETS

STORED = sorted(Path(__file__).parent.glob("*.json"))


@pytest.mark.rule("record.identity")
@pytest.mark.parametrize("path", STORED, ids=lambda path: path.stem)
def test_no_outcome_or_use_of_dice_changes_without_a_new_revision(path):
    """On a Mismatch, undo the change, or raise REVISION and run write.py beside this file."""
    record = json.loads(path.read_bytes())
    assert record["rules"]["revision"] == REVISION
    battle = oldensim.load(path)
    assert (battle.draws, battle.outcome) == (record["steps"][-1]["draws"], record["end"]["outcome"])


def test_the_transcripts_cover_every_rule_set_and_every_kind_of_blow():
    records = [json.loads(path.read_bytes()) for path in STORED]
    packets = [event for one in records for step in one["steps"] for event in step["events"] if "amount" in event]
    assert {record["rules"]["set"] for record in records} == set(RULE_SETS)
    blows = {"strike", "preemptive", "counter", "assist", "extra", "overwatch", "trap", "spell", "reflect", "berserk"}
    assert {packet.get("cause") for packet in packets} >= blows
