import json
import sqlite3
import sys
from random import Random

import pytest
from bots import BOTS
from fastapi.testclient import TestClient
from fights import begin, duel_of_mages, fight, skirmish
from table import army, stack

import oldensim
from oldensim.engine.rulesets import REVISION
from oldensim.lab.hosting import shelf
from oldensim.web.app import make_app
from oldensim.web.served import Served

STRIKE = {"do": "attack", "target": "wolves", "from": [5, 5]}
FILE = {"content-type": "application/octet-stream"}


def counts(showing):
    return {token["id"]: token["count"] for token in showing["board"]["tokens"]}


def refusal(reply, status=400):
    assert reply.status_code == status, reply.text
    return reply.json()["detail"]


def started(*options):
    return TestClient(make_app(Served(*options)), base_url="http://127.0.0.1/api")


def test_an_attack_is_told_packet_by_packet(api):
    path = f"/battles/{begin(api, skirmish())['id']}"
    showing = api.post(f"{path}/actions", json=STRIKE).json()
    packets = [(each["target"], each["amount"], each["killed"]) for each in showing["beats"] if each["amount"]]
    assert packets == [("wolves", 50, 5), ("knights", 12, 1)]
    assert counts(showing) == {"knights": 9, "wolves": 3}


def test_a_preview_gives_each_stacks_loss_and_changes_nothing(api):
    showing = begin(api, skirmish())
    forecast = api.post(f"/battles/{showing['id']}/preview", json=STRIKE).json()
    assert [(toll["id"], toll["creatures"], toll["hp"]) for toll in forecast["tolls"]] == [
        ("wolves", "5", "50"),
        ("knights", "1", "12"),
    ]
    assert (forecast["route"], forecast["hexes"]) == ([[4, 5], [5, 5]], [[6, 5]])
    assert api.get(f"/battles/{showing['id']}").json() == showing


def test_a_sweep_shows_its_empty_hexes_and_marks_friendly_fire(api):
    left = army(stack("phoenixes", (5, 3), 2, "Phoenix"), stack("friend", (5, 2), 20, hp=40))
    showing = begin(api, fight(left, army(stack("front", (6, 3), 20, hp=40))))
    forecast = api.post(f"/battles/{showing['id']}/preview", json={"do": "attack", "target": "front"}).json()
    assert forecast["hexes"] == [[5, 2], [5, 4], [6, 3]]
    assert {toll["id"] for toll in forecast["tolls"] if toll["friendly_fire"]} == {"friend"}


def test_a_bot_plays_a_battle_to_its_end_from_views_alone(api):
    path, rng = f"/battles/{begin(api, skirmish(), 'bot', 'quick')['id']}", Random(1)
    while (legal := api.get(f"{path}/legal").json())["outcome"] is None:
        action = oldensim.agent("quick").act(oldensim.View.from_json(api.get(f"{path}/view").json()), rng).to_json()
        assert action in legal["actions"]
        assert api.post(f"{path}/actions", json=action).status_code == 200
    assert oldensim.load(api.get(f"{path}/record").json()).outcome == legal["outcome"] == "left"


def test_a_player_is_sent_none_of_the_other_sides_secrets(api):
    showing = begin(api, duel_of_mages() | {"seed": 987654321}, right="quick")
    path = f"/battles/{showing['id']}"
    sent = json.dumps(showing) + "".join(api.get(each).text for each in ("/battles", f"{path}/view", f"{path}/legal"))
    assert [word for word in ("snare", "chain", "skill_sorcery", "987654321") if word in sent.lower()] == []
    for asked in ("?side=right", "?side=all", "/view?side=right", "/legal?side=all", "/record"):
        assert "secret" in refusal(api.get(path + asked), 403)


@pytest.mark.parametrize("way", ["reveal", "take over", "finish"])
def test_secrets_open_for_good_and_the_battle_says_so(api, way):
    path = f"/battles/{begin(api, duel_of_mages(), right='quick')['id']}"
    if way == "reveal":
        api.post(f"{path}/reveal")
    elif way == "take over":
        api.put(f"{path}/seats", json={"left": "player", "right": "player"})
        api.put(f"{path}/seats", json={"left": "player", "right": "quick"})
    else:
        while api.post(f"{path}/actions", json={"do": "skip"}).json()["outcome"] is None:
            pass
        api.post(f"{path}/steps/0")
    assert api.get(path).json()["shows_all"]
    assert "Spatial Snare" in [token["name"] for token in api.get(f"{path}?side=all").json()["board"]["tokens"]]


def test_at_one_screen_the_view_is_that_of_the_side_to_act(api):
    path = f"/battles/{begin(api, duel_of_mages())['id']}"
    after = api.post(f"{path}/actions", json={"do": "skip"}).json()
    assert (after["viewer"], after["turn"]["offers"]) == ("left", [])
    assert api.get(path).json()["viewer"] == "right"
    assert "turn" in refusal(api.post(f"{path}/actions?side=left", json={"do": "skip"}))


def test_another_move_after_an_undo_keeps_the_first_line(api):
    path = f"/battles/{begin(api, skirmish(), right='quick')['id']}"
    first = api.post(f"{path}/actions?reply=false", json=STRIKE).json()
    assert counts(api.post(f"{path}/undo").json()) == {"knights": 10, "wolves": 8}
    second = api.post(f"{path}/actions?reply=false", json={"do": "wait"}).json()
    assert second["log"][-1]["others"] == [first["position"]]
    assert counts(api.post(f"{path}/positions/{first['position']}").json()) == {"knights": 9, "wolves": 3}


def test_a_restart_keeps_every_line_and_the_place_in_it(api):
    path = f"/battles/{begin(api, skirmish(), right='quick')['id']}"
    api.post(f"{path}/actions", json=STRIKE)
    api.post(f"{path}/undo")
    api.post(f"{path}/actions", json={"do": "wait"})
    before = api.post(f"{path}/steps/1").json()
    assert started().get(path).json() == before


def test_two_servers_on_one_shelf_see_each_others_moves(api):
    path, other = f"/battles/{begin(api, skirmish())['id']}", started()
    other.post(f"{path}/actions", json=STRIKE)
    assert "moved on" in refusal(api.post(f"{path}/actions?position=0", json={"do": "wait"}))
    assert counts(api.get(path).json()) == {"knights": 9, "wolves": 3}


def test_a_move_that_cannot_be_written_is_not_made(api, tmp_path):
    showing = begin(api, skirmish())
    with sqlite3.connect(tmp_path / "data/shelf.sqlite") as db:
        db.execute("create trigger full before insert on steps begin select raise(fail, 'disk is full'); end")
    db.close()
    assert "disk is full" in refusal(api.post(f"/battles/{showing['id']}/actions", json=STRIKE))
    assert api.get(f"/battles/{showing['id']}").json() == showing


def recorded():
    battle = oldensim.load(skirmish(actions=[STRIKE, {"do": "skip"}]))
    return battle.record()


def opened(api, record):
    reply = api.post("/files", content=json.dumps(record), headers=FILE)
    assert reply.status_code == 200, reply.text
    return f"/battles/{reply.json()['battle']}"


def test_a_record_opens_at_its_start_and_is_saved_as_it_was(api):
    path = opened(api, recorded())
    showing = api.get(path).json()
    assert (showing["at"], showing["last"], showing["fault"]) == (0, 2, None)
    assert api.get(f"{path}/record").json() == recorded()


@pytest.mark.parametrize("fault", ["amount", "revision"])
def test_a_record_that_does_not_verify_says_why_and_can_only_be_watched(api, fault):
    record = recorded()
    if fault == "amount":
        next(event for event in record["steps"][0]["events"] if event["type"] == "damage")["amount"] += 1
    else:
        record["rules"]["revision"] = REVISION + 1
    path = opened(api, record)
    showing = api.post(f"{path}/steps/1").json()
    assert fault in showing["fault"]
    assert (counts(showing), showing["turn"]) == ({"knights": 9, "wolves": 3}, None)
    assert "watched" in refusal(api.post(f"{path}/actions", json={"do": "skip"}))
    assert started().get(f"{path}/record").json() == record


@pytest.mark.parametrize("value", ["x", [["x"]]])
@pytest.mark.parametrize("key", ["target", "amount", "count"])
def test_a_record_whose_events_tell_no_battle_is_refused(api, key, value):
    record = recorded()
    next(event for event in record["steps"][0]["events"] if event["type"] == "damage")[key] = value
    assert "watched" in refusal(api.post("/files", content=json.dumps(record), headers=FILE))
    assert api.get("/battles").json() == []


def test_no_request_makes_the_server_import_an_agent(api, tmp_path, monkeypatch):
    (tmp_path / "stowaway.py").write_text("bot = None")
    monkeypatch.syspath_prepend(tmp_path)
    seats = {"left": "stowaway:bot", "right": "quick"}
    assert "unknown agent" in refusal(api.post("/battles", json={"scenario": skirmish(), "seats": seats}))
    assert "unknown agent" in refusal(api.put(f"/battles/{begin(api, skirmish())['id']}/seats", json=seats))
    assert "stowaway" not in sys.modules


def test_a_users_agent_plays_only_while_the_command_line_names_it(api):
    own = started(None, [], None, [f"{BOTS}:Idler"])
    path = f"/battles/{begin(own, skirmish(), right=f'{BOTS}:Idler')['id']}"
    assert own.post(f"{path}/actions", json={"do": "skip"}).json()["round"] == 2
    assert "unknown agent" in refusal(api.post(f"{path}/actions", json={"do": "skip"}))


def test_past_the_limit_of_battles_none_is_dropped_for_a_new_one(api, monkeypatch):
    monkeypatch.setattr(shelf, "MAX_BOUTS", 2)
    first, second = (begin(api, skirmish())["id"] for _ in range(2))
    assert "delete some" in refusal(api.post("/battles", json={"scenario": skirmish()}), 429)
    assert api.delete(f"/battles/{first}").status_code == 204
    assert "no such battle" in refusal(api.get(f"/battles/{first}"), 404)
    third = begin(api, skirmish())["id"]
    assert [each["id"] for each in api.get("/battles").json()] == [third, second]


@pytest.mark.parametrize(
    ("route", "body", "reason"),
    [
        ("actions", {"do": "move", "to": [12, 5]}, "out of reach"),
        ("actions", {"do": "dance"}, "unknown action"),
        ("aims", {"key": "cast:nothing"}, "cannot be used"),
        ("aims", {"key": "usual", "picks": [[99, 99]]}, "no further pick"),
        ("steps/7", None, "0 to 0"),
        ("positions/-1", None, "no position"),
        ("undo", None, "take back"),
        ("answer", None, "no agent"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(api, route, body, reason):
    showing = begin(api, skirmish())
    assert reason in refusal(api.post(f"/battles/{showing['id']}/{route}", json=body))
    assert api.get(f"/battles/{showing['id']}").json() == showing
