import tomllib

import pytest
from brawls import brawl, strike

import oldensim
from oldensim.web.api import audits

ANSWER = {"stack": "theirs", "do": "attack", "target": "ours"}


@pytest.fixture
def audit(api):
    return lambda scenario, lang="en": api.post("/audits", json={"scenario": scenario}, params={"lang": lang}).json()


def standings(step):
    return [(row["kind"], row["standing"]) for row in step["rows"]]


def test_an_action_lists_its_packets_with_no_numbers(audit):
    audited = audit(brawl(strike()))
    step = audited["steps"][1]
    assert (audited["entries"], audited["objection"], step["hinted"]) == (0, None, True)
    assert [row["words"] for row in step["rows"]] == ["ours L1 strikes theirs R1", "theirs R1 counters ours L1"]
    assert [(row["entry"], row["standing"]) for row in step["rows"]] == [({}, None)] * 2
    assert step["rows"][1]["picks_out"] == {"cause": "counter", "source": "theirs", "target": "ours"}


def test_the_board_goes_on_from_what_was_seen(api, audit):
    scenario = brawl(strike({"damage": 41}, {"morale": "good"}))
    audited = audit(scenario)
    assert {token["id"]: token["count"] for token in audited["board"]["tokens"]} == {"ours": 7, "theirs": 16}
    assert (audited["active"], audited["offers"][0]["key"]) == ("ours", "usual")
    aims = api.post("/audits/aims", json={"scenario": scenario, "key": "usual"}).json()["aims"]
    assert {aim["action"].get("target") for aim in aims} == {None, "theirs"}


def test_entries_fit_up_to_the_objection(api, audit):
    scenario = brawl(strike({"range": [40, 60]}, 52, 31, {"morale": False}), ANSWER)
    audited = audit(scenario)
    first, second = audited["steps"][1:]
    assert standings(first) == [("packet", "fits"), ("packet", "differs"), ("hint", "fits"), ("morale", "unchecked")]
    assert (second["standing"], second["words"]) == ("unchecked", "theirs R1: attack ours L1")
    objection = audited["objection"]
    assert objection["message"] == "the counter of theirs R1 on ours L1 dealt 31 in the game; the rules give 30"
    assert ["count", "15"] in objection["factors"]
    assert (audited["other_rules"], audited["offers"]) == ({"0.81": False}, [])
    assert "objection" in api.post("/audits/aims", json={"scenario": scenario, "key": "usual"}).json()["detail"]


def test_an_entry_with_no_packet_has_a_row_of_its_own(audit):
    step = audit(brawl(strike({}, {}, 7)))["steps"][1]
    assert standings(step) == [("packet", None), ("packet", None), ("packet", "differs")]
    assert step["rows"][2]["picks_out"] == {}


def test_an_action_that_the_rules_refuse_is_an_objection(audit):
    audited = audit(brawl(strike(), at=[0, 5]))
    assert (audited["objection"]["refused"], audited["steps"][1]["standing"]) == (True, "differs")


def test_what_was_supposed_or_drawn_is_told(audit):
    assert audit(brawl(strike(), strike()))["inferred"] == ["Action 1: ours L1 had good morale"]
    assert audit(brawl(count=[5, 9]))["drawn"] == ["the number of creatures"]
    assert audit(brawl(strike(), strike()), "zh")["inferred"] == ["动作 1：ours L1 士气高涨"]


def test_the_search_stops_at_its_time_and_says_so(audit, monkeypatch):
    monkeypatch.setattr(audits, "SECONDS", 0)
    assert "reached its limit" in " ".join(audit(brawl(strike(), strike()))["objection"]["doubts"])


def test_the_report_is_english_and_runs_as_it_is(api):
    text = api.post("/audits/report?lang=zh", json={"scenario": brawl(strike(52, 31))}).text
    assert "# Objection: action 1 (attack), entry 2" in text
    assert oldensim.audit(tomllib.loads(text), game="starter").objection.possible == [30, 30]
    assert api.post("/audits/report", json={"scenario": brawl(strike())}).status_code == 400


@pytest.mark.parametrize(
    ("scenario", "cause"),
    [
        (brawl(*[{"do": "skip"}] * 151), "up to 150 actions"),
        (brawl(*[strike(*[1] * 700)] * 3), "2000 entries"),
        (brawl(strike(), id="others"), "'ours'"),
        (brawl(strike(-1)), "damage"),
    ],
)
def test_bad_input_names_its_cause(audit, scenario, cause):
    assert cause in audit(scenario)["detail"]
