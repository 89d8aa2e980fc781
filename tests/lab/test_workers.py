import itertools
import os
import subprocess
import sys

import jobs
import pytest

from oldensim.content.packs import starter
from oldensim.errors import BadInput, IllegalAction
from oldensim.lab.parcels import unwrap, wrap
from oldensim.lab.workers import JobFailed, Workers


@pytest.fixture(scope="module")
def pool():
    with Workers(2) as workers:
        yield workers


def test_results_come_in_the_order_of_the_jobs(pool):
    assert list(pool.map(jobs.nap, [0.3, 0.0, 0.1, 0.0], apart=True)) == [0.3, 0.0, 0.1, 0.0]


def test_jobs_are_taken_only_as_they_are_needed(pool):
    endless = itertools.count()
    assert list(itertools.islice(pool.map(jobs.square, endless, apart=True), 4)) == [0, 1, 4, 9]
    assert next(endless) <= 4 + 3 * 2


def test_one_worker_and_short_work_stay_in_this_process():
    for count in (1, 2):
        with Workers(count) as workers:
            assert list(workers.map(jobs.pid, [0])) == [os.getpid()]


def test_longer_work_moves_to_other_processes():
    with Workers(2) as workers:
        assert list(workers.map(jobs.nap, [0.31])) == [0.31]
        assert os.getpid() not in workers.map(jobs.pid, range(4))


def test_an_error_comes_in_its_turn_with_its_class_and_message(pool):
    results = pool.map(jobs.picky, range(9), apart=True)
    assert [next(results) for _ in range(3)] == [1 / 5, 1 / 4, 1 / 3]
    with pytest.raises(IllegalAction, match=r"^three is refused$"):
        next(results)
    with pytest.raises(ZeroDivisionError) as caught:
        list(pool.map(jobs.picky, [5], apart=True))
    assert "in picky" in caught.value.__notes__[0]


def test_a_job_may_print(pool):
    assert list(pool.map(jobs.chatter, [1, 2], apart=True)) == [1, 2]


def test_a_lost_process_loses_nothing(pool, tmp_path):
    assert list(pool.map(jobs.die_once, [str(tmp_path / "died")], apart=True)) == ["second try"]


def test_a_job_that_kills_every_process_is_given_up(pool):
    with pytest.raises(JobFailed, match="died 3 times") as caught:
        list(pool.map(jobs.die, [7], apart=True))
    assert caught.value.job == 7


def test_a_timeout_names_the_job_and_leaves_the_workers_usable():
    with Workers(1) as workers:
        with pytest.raises(JobFailed, match=r"no result in 0\.2 s") as caught:
            list(workers.map(jobs.nap, [600], timeout=0.2))
        assert caught.value.job == 600
        assert list(workers.map(jobs.square, [3], apart=True)) == [9]


def test_a_job_that_never_returns_blocks_neither_the_next_map_nor_the_exit(tmp_path):
    first, second = tmp_path / "first", tmp_path / "second"
    with Workers(1) as workers:
        assert list(workers.map(jobs.hang, [str(first)], stop=first.exists, apart=True)) == []
        assert list(workers.map(jobs.hang, [str(second)], stop=second.exists, apart=True)) == []


def test_a_script_needs_no_main_guard(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "from oldensim.lab.workers import Workers\nprint('ran')\n"
        "with Workers(2) as workers:\n    print(list(workers.map(abs, [-1, -2], apart=True)))\n"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True)
    assert (done.stdout, done.stderr) == ("ran\n[1, 2]\n", "")


@pytest.mark.parametrize("given", [(0,), (257,), (1.5,), (2, "tcp://127.0.0.1:1")])
def test_bad_workers_are_refused(given):
    with pytest.raises(BadInput, match="workers"):
        Workers(*given)


def test_a_parcel_holds_the_rows_asked_for_and_is_parsed_once():
    key = next(iter(starter().creatures))
    parcel = wrap(starter(), [("creatures", key)])
    assert unwrap(parcel).creatures[key] == starter().creatures[key]
    assert len(unwrap(parcel).creatures) < len(starter().creatures)
    assert unwrap(parcel) is unwrap(parcel.encode().decode())
