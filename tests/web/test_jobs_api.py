"""Long jobs: what they find, what they may be told, and how they end."""

import os
import signal
import sys
import time
from pathlib import Path

import pytest
from webbed import Site

import oldensim
from oldensim.content.packs import starter
from oldensim.web.jobs import office

CLOSE = {
    "left": {"stacks": [{"count": 10, "at": [5, 5], "stats": {"hp": 6, "damage": [1, 9], "initiative": 20}}]},
    "right": {"stacks": [{"creature": "Skeleton", "count": [8, 16], "at": [6, 5]}]},
}
# One blow kills the other stack, so whoever strikes first wins.
FIRST_BLOW = {
    "left": {"stacks": [{"id": "ours", "count": 1, "at": [5, 5], "stats": {"damage": 9, "initiative": 2}}]},
    "right": {"stacks": [{"id": "theirs", "count": 1, "at": [6, 5], "stats": {"damage": 9}}]},
}
ENDLESS = {"scenario": CLOSE, "battles": 10**7}


def until(look):
    deadline = time.monotonic() + 100
    while not (found := look()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def start(api, kind, body):
    reply = api.post(f"/jobs/{kind}", json=body)
    assert reply.status_code == 202, reply.text
    return f"/jobs/{reply.json()['id']}"


def finish(api, kind, body):
    path = start(api, kind, body)
    until(lambda: api.get(path).json()["ended"])
    return api.get(path).json()


def under_way(api, body=ENDLESS):
    path = start(api, "simulate", body)
    until(lambda: api.get(path).json()["result"])
    return path


def test_a_simulation_finds_what_the_library_finds_and_says_it_in_either_language(api):
    job = finish(api, "simulate", {"scenario": CLOSE, "battles": 40, "agents": {"left": "quick"}})
    expected = oldensim.simulate(CLOSE, n=40, agents="quick,guards", workers=1, game="starter")
    (found,) = job["result"]["variants"]
    assert (job["ended"], job["progress"], found["battles"], found["wins"]) == ("done", 1, 40, expected.wins)
    assert 0 < found["wins"]["left"] < 40
    assert found["worst_case"]["stacks"][1]["start"] == [16, 16]
    assert found["stacks"][1]["name"] == "Skeleton"
    chinese = api.get(f"/jobs/{job['id']}", params={"lang": "zh"}).json()["result"]
    assert chinese["variants"][0]["stacks"][1]["name"] == starter().creatures["skeleton"].names["zh"]
    assert not set(chinese["notes"]) & set(job["result"]["notes"])

    asked = {"scenario": CLOSE, "agents": {"left": "quick"}, "number": found["worst"]}
    record = finish(api, "play", asked)["result"]["record"]
    opened = api.post("/files", content=record, headers={"Content-Type": "application/octet-stream"}).json()
    battle = api.get(f"/battles/{opened['battle']}").json()
    assert (battle["fault"], battle["last"]) == (None, len(expected.worst().choices()))
    assert api.post(f"/battles/{battle['id']}/steps/{battle['last']}").json()["outcome"] == "right"


def test_variants_are_compared_on_the_same_seeds(api):
    slow = FIRST_BLOW | {"left": {"stacks": [{"count": 1, "at": [5, 5], "stats": {"damage": 9, "initiative": 0}}]}}
    variants = [{"name": "slow", "scenario": slow}, {"name": "old", "scenario": FIRST_BLOW | {"rules": "0.81"}}]
    first, *others = finish(api, "simulate", {"scenario": FIRST_BLOW, "variants": variants, "battles": 9})["result"][
        "variants"
    ]
    assert first["difference"] is None
    assert [(each["rules"], each["difference"]["chance"]["value"]) for each in others] == [("0.82", -1), ("0.81", 0)]


def test_advice_gives_an_action_that_can_be_played(api):
    battle = api.post("/battles", json={"scenario": FIRST_BLOW}).json()["id"]
    best, *others = finish(api, "advise", {"battle": battle, "battles": 16})["result"]["options"]
    assert (best["chance"]["value"], best["gold"]["mean"], best["line"][-1]["outcome"]) == (1, 0, "left")
    assert {each["told_apart"] for each in others if each["action"]["do"] == "skip"} == {"wins"}
    assert api.post(f"/battles/{battle}/actions", json=best["action"]).json()["outcome"] == "left"


@pytest.mark.parametrize("kind", ["advise", "simulate"])
def test_a_job_on_a_battle_reads_no_secret(api, kind):
    def found(spells):
        hero = {"spell_power": 9, "knowledge": 9, "spells": spells}
        scenario = CLOSE | {"seed": 1, "right": CLOSE["right"] | {"hero": hero}}
        battle = api.post("/battles", json={"scenario": scenario}).json()["id"]
        assert api.post(f"/jobs/{kind}", json={"battle": battle, "side": "right"}).status_code == 403
        return finish(api, kind, {"battle": battle, "battles": 8})["result"]

    armed, unarmed = found(["Lightning Bolt"]), found([])
    assert armed | {"trend": None} == unarmed | {"trend": None}
    assert any("secret" in note for note in armed["notes"])


def test_the_smallest_army_is_given_as_a_side_of_the_scenario(api):
    many = FIRST_BLOW | {"left": {"stacks": [{"count": 40, "stats": {"hp": 9, "speed": 20, "initiative": 2}}]}}
    asked = {"scenario": many, "chance": 0.5, "battles": 600, "agents": {"left": "quick"}}
    result = finish(api, "optimise", asked)["result"]
    assert result["verdict"] == "enough"
    kept = [stack["count"] for stack in result["army"]["stacks"]]
    assert sum(kept) < 40
    counts = [[t["count"] for t in result[key]["board"]["tokens"] if t["side"] == "left"] for key in ("own", "found")]
    assert counts == [[40], kept]
    assert result["found"]["gold"] * 40 == result["own"]["gold"] * sum(kept)


def test_a_cancelled_job_keeps_what_has_finished_and_play_goes_on_meanwhile(api):
    path = under_way(api)
    assert api.post("/battles", json={"scenario": FIRST_BLOW}).status_code == 201
    before = api.get(path).json()
    after = api.delete(path).json()
    assert (before["ended"], after["ended"]) == (None, "cancelled")
    assert 0 < before["result"]["variants"][0]["battles"] <= after["result"]["variants"][0]["battles"]
    assert api.get(path).json() == after
    assert finish(api, "simulate", {"scenario": CLOSE, "battles": 3})["ended"] == "done"


def test_jobs_are_limited_in_number(api, monkeypatch):
    monkeypatch.setattr(office, "MAX_RUNNING", 1)
    monkeypatch.setattr(office, "MAX_FINISHED", 1)
    path = under_way(api)
    assert api.post("/jobs/simulate", json=ENDLESS).status_code == 429
    api.delete(path)
    finish(api, "simulate", {"scenario": CLOSE, "battles": 1})
    assert api.get(path).status_code == 404


def test_a_job_that_nobody_watches_is_cancelled(api, monkeypatch):
    path = under_way(api)
    task = api.app.state.office.watch(path.rpartition("/")[2])
    monkeypatch.setattr(office, "UNWATCHED_SECONDS", 0.1)
    assert task.over.wait(100)
    assert api.get(path).json()["ended"] == "cancelled"


def test_a_job_whose_process_dies_says_so(api):
    path = under_way(api)
    api.app.state.office.watch(path.rpartition("/")[2]).process.child.kill()
    assert until(lambda: api.get(path).json()["ended"]) == "failed"
    job = api.get(path).json()
    assert "died" in job["error"]
    assert job["result"]["variants"][0]["battles"] > 0


def test_what_only_the_lab_refuses_fails_the_job_with_its_reason(api):
    job = finish(api, "optimise", {"scenario": CLOSE, "side": "right"})
    assert (job["ended"], job["result"]) == ("failed", None)
    assert "no ranges" in job["error"]


@pytest.mark.parametrize(
    ("body", "status", "named"),
    [
        ({"scenario": CLOSE, "agents": {"right": "os:getcwd"}}, 400, "unknown agent"),
        ({"scenario": CLOSE, "agents": {"left": "search@9999999"}}, 400, "unknown agent"),
        ({"scenario": "examples/full-battle.toml"}, 422, "scenario"),
        ({"scenario": CLOSE, "variants": ["mod=pack.toml"]}, 422, "variants"),
        ({"scenario": CLOSE, "variants": [{"name": "mine", "scenario": CLOSE | {"mod": "a.toml"}}]}, 400, "mine: "),
        ({"scenario": CLOSE, "variants": [{"name": "", "scenario": CLOSE}] * 12}, 422, "at most 11"),
        ({"scenario": CLOSE | {"left": {"stacks": [{"creature": "Griffon", "count": 1}]}}}, 400, "Griffin"),
        ({"scenario": CLOSE, "seconds": 601}, 422, "seconds"),
        ({"scenario": CLOSE, "battles": 10**7 + 1}, 422, "battles"),
        ({"scenario": CLOSE, "battle": "a"}, 400, "or else"),
        ({}, 400, "or else"),
        ({"battle": "a"}, 404, "no such battle"),
    ],
)
def test_a_bad_request_starts_nothing(api, body, status, named):
    reply = api.post("/jobs/simulate", json=body)
    assert (reply.status_code, named in reply.json()["detail"]) == (status, True), reply.text


def descendants(pid):
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    children = [int(child) for each in lists for child in each.read_text().split()]
    return children + [each for child in children for each in descendants(child)]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_workers_give_way_to_the_server_and_end_with_it(tmp_path, how):
    site = Site(tmp_path)
    try:
        under_way(site.api, ENDLESS | {"agents": {"left": "greedy"}})
        workers = descendants(site.process.pid)
        assert len(workers) >= 2  # the job's own process, and those that it hands battles to
        niceness = os.getpriority(os.PRIO_PROCESS, site.process.pid)
        assert all(os.getpriority(os.PRIO_PROCESS, pid) > min(niceness, 18) for pid in workers)
        site.process.send_signal(getattr(signal, how))
        until(lambda: not any(map(is_running, workers)))
    finally:
        site.stop()


def test_a_side_that_asks_for_advice_or_a_plan_is_never_played_as_guards(api):
    mirrored = {"left": FIRST_BLOW["right"], "right": FIRST_BLOW["left"]}
    battle = api.post("/battles", json={"scenario": mirrored, "seats": {"left": "quick", "right": "player"}}).json()
    lineup = {"agents": {"left": "quick"}}
    advised = finish(api, "advise", {"battle": battle["id"], "battles": 1} | lineup)
    planned = finish(api, "optimise", {"scenario": mirrored, "side": "right", "battles": 100} | lineup)
    assert [advised["result"]["players"], *planned["result"]["players"]] == ["quick against hasty"] * 2
