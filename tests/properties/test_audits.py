"""`audit` accepts what a simulated battle showed, and catches one number moved out of its range."""

import tomllib

import pytest
from armies import seeds
from sightings import NUMBERS, move_one, written_down

from oldensim.analysis.auditing.audit import audit_scenario
from oldensim.content.catalog import load_content
from oldensim.records.loading import start_scenario
from oldensim.records.replay import replay

ACTIONS = 80


@pytest.fixture(params=["starter", "game"])
def content(request):
    return request.getfixturevalue("game") if request.param == "game" else load_content("starter")


def battle_of(seed, content, keys=NUMBERS):
    """Armies that never meet leave nothing to see, so another seed then stands in."""
    scenario, packets = written_down(seed, content if content.version else None, keys, ACTIONS)
    return (scenario, packets) if sum(map(len, packets)) > 5 else battle_of(seed + 10**6, content, keys)


@pytest.mark.parametrize("seed", seeds(12))
def test_the_numbers_of_a_simulated_battle_fit(content, seed):
    assert audit_scenario(battle_of(seed, content)[0], content).objection is None


@pytest.mark.parametrize("seed", seeds(12))
def test_under_another_seed_a_scenario_goes_on_from_them_and_its_record_verifies(content, seed):
    scenario, packets = battle_of(seed, content, (*NUMBERS, "target"))
    battle = start_scenario(scenario | {"seed": seed + 1000}, content.pack, content.label)
    assert [event["amount"] for event in battle.events() if event["type"] == "damage"] == [
        event["amount"] for events in packets for event in events
    ]
    assert replay(battle.record()).to_json() == battle.to_json()


@pytest.mark.parametrize("seed", seeds(8))
def test_one_number_out_of_its_range_is_named_and_so_it_is_in_the_report(content, seed):
    scenario, packets = battle_of(seed, content)
    action, entry, moved = move_one(scenario, packets, seed)
    result = audit_scenario(scenario, content)
    again = audit_scenario(tomllib.loads(result.report()), content)
    for objection in (result.objection, again.objection):
        assert (objection.action, objection.entry, objection.what, objection.seen) == (action, entry, "damage", moved)
