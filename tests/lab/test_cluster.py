import socket
import sys
from pathlib import Path

import jobs
import pytest
from loopback import HOST, Loopback, wait_until

import oldensim
from oldensim.errors import BadInput, IllegalAction
from oldensim.lab import cluster as clusters
from oldensim.lab.workers import JobFailed, Workers

GUARDS = Path(__file__).parents[2] / "examples" / "unknown-guards.toml"


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    started = Loopback(tmp_path_factory.mktemp("cluster"))
    try:
        started.add_worker()
        started.add_worker()
        with Workers(cluster=started.address) as workers:
            wait_until(lambda: list(workers.map(abs, [])) == [] and workers.count == 2)
        yield started
    finally:
        started.close()


@pytest.fixture
def another_revision(monkeypatch):
    """Calling it gives this process the rule revision 99."""

    def change():
        monkeypatch.setattr(clusters, "REVISION", 99)
        clusters.identity.cache_clear()

    yield change
    clusters.identity.cache_clear()


def test_a_cluster_gives_the_same_advice_and_plan(cluster):
    duel = {side: {"stacks": [{"creature": "Crossbowman", "count": 9}]} for side in ("left", "right")}
    for ask, given, n in (oldensim.advise, oldensim.load(duel, seed=1).view("left"), 2), (oldensim.optimise, duel, 100):
        here = ask(given, n=n, agents="quick", workers=1).to_json()
        assert ask(given, n=n, agents="quick", cluster=cluster.address).to_json() == here


def test_a_cluster_gives_the_results_of_one_process(cluster):
    there = oldensim.simulate(GUARDS, n=12, cluster=cluster.address)
    assert there.to_json() == oldensim.simulate(GUARDS, n=12, workers=1).to_json()


def test_errors_and_timeouts_come_back_from_a_cluster(cluster):
    with Workers(cluster=cluster.address) as workers:
        with pytest.raises(IllegalAction, match=r"^three is refused$"):
            list(workers.map(jobs.picky, range(4)))
        with pytest.raises(JobFailed, match=r"no result in 0\.1 s"):
            list(workers.map(jobs.nap, [600], timeout=0.1))


def test_jobs_that_are_left_behind_do_not_keep_the_cluster(cluster, tmp_path):
    markers = [tmp_path / "first", tmp_path / "second"]
    with Workers(cluster=cluster.address) as workers:
        assert not list(workers.map(jobs.hang, map(str, markers), stop=lambda: all(map(Path.exists, markers))))
    with Workers(cluster=cluster.address) as workers:
        assert list(workers.map(jobs.square, [3])) == [9]


def test_another_revision_is_refused_at_once_and_in_each_job(cluster, another_revision):
    with Workers(cluster=cluster.address) as workers:
        another_revision()
        with pytest.raises(BadInput, match=r"worker tcp://127.* runs oldensim .* and this is .* revision 99"):
            list(workers.map(jobs.square, [3]))
    with pytest.raises(BadInput, match=r"its scheduler runs oldensim .* and this is .* revision 99"):
        oldensim.simulate(GUARDS, n=1, cluster=cluster.address)


def test_a_worker_killed_in_mid_job_loses_nothing(cluster, tmp_path):
    marker, killed = tmp_path / "held", []

    def kill_the_holder():
        if not killed and marker.exists() and (text := marker.read_text()):
            killed.extend(each for each in cluster.processes if each.pid == int(text))
            killed[0].kill()

    work = [(number, str(marker) if number == 4 else None) for number in range(12)]
    with Workers(cluster=cluster.address) as workers:
        assert list(workers.map(jobs.held, work, stop=kill_the_holder)) == [number**2 for number in range(12)]
    assert len(killed) == 1


def test_finished_battles_outlive_the_whole_cluster(cluster, monkeypatch):
    """The last to use the cluster."""
    monkeypatch.setattr(clusters, "PATIENCE", 1.0)
    with pytest.raises(BadInput, match="does not answer") as caught:
        oldensim.simulate(GUARDS, n=10**6, cluster=cluster.address, progress=lambda _: cluster.close())
    kept = caught.value.result
    assert kept.stopped == "failed"
    assert kept.to_json()["stacks"] == oldensim.simulate(GUARDS, n=kept.battles, workers=1).to_json()["stacks"]


def test_a_cluster_with_no_worker_is_not_waited_on_for_ever(tmp_path, monkeypatch):
    monkeypatch.setattr(clusters, "_WORKERLESS", 0.1)
    empty = Loopback(tmp_path)
    try:
        with pytest.raises(BadInput, match="start one with `dask worker`"):
            oldensim.simulate(GUARDS, cluster=empty.address, n=1)
    finally:
        empty.close()


@pytest.mark.parametrize("listens", [False, True])
def test_an_address_that_does_not_answer_is_refused(user, monkeypatch, listens):
    monkeypatch.setattr(clusters, "PATIENCE", 0.2)
    with socket.socket() as silent:
        silent.bind((HOST, 0))
        if listens:
            silent.listen()
        address = f"tcp://{HOST}:{silent.getsockname()[1]}"
        assert f"the cluster at {address} does not answer" in user.is_refused("simulate", GUARDS, "--cluster", address)


def test_without_dask_the_extra_is_named(user, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "oldensim[cluster]" in user.is_refused("simulate", GUARDS, "--cluster", f"tcp://{HOST}:1")


@pytest.mark.parametrize("address", ["", "127.0.0.1", "127.0.0.1:x", "127.0.0.1:99999", "http://127.0.0.1:8787"])
def test_what_is_no_address_is_refused(user, address):
    assert "give the cluster's address" in user.is_refused("simulate", GUARDS, "--cluster", address)
