"""The side of the process that has a job. One thread does the work, and the other answers the server."""

import os
import queue
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import cast

from oldensim.errors import BadInput
from oldensim.lab.stopping import Unfinished
from oldensim.speech import LANGUAGES, speaking, tr
from oldensim.web.jobs.orders import Work
from oldensim.web.jobs.reports import Ended, Report, Result

_PAUSE = 0.2  # seconds between reports
_WORK_A_REPORT = 10  # times what the report took
_NICENESS = 5  # more would starve a job beside the running game
_BELOW_NORMAL = 0x4000

_reports: queue.SimpleQueue[Report] = queue.SimpleQueue()
_cancelled = threading.Event()
_begun = threading.Event()


def begin(job: tuple[Callable[[], Work], str]) -> None:
    _give_way()
    _cancelled.clear()
    _begun.set()
    threading.Thread(target=_work, args=job, daemon=True).start()


def hear(cancel: bool) -> Report | None:
    """The latest report, unless no new one comes soon."""
    if not _begun.is_set():  # this process stands in for one that died
        return Report(0.0, {}, "failed", "")
    if cancel:
        _cancelled.set()
    with suppress(queue.Empty):
        report = _reports.get(timeout=_PAUSE)
        while not _reports.empty():
            report = _reports.get()
        return report
    return None


@cache
def _give_way() -> None:
    """The workers that this process starts inherit it."""
    if sys.platform == "win32":
        from ctypes import c_void_p, windll

        windll.kernel32.SetPriorityClass(c_void_p(-1), _BELOW_NORMAL)  # -1 is this process
    else:
        os.nice(_NICENESS)


def _work(prepare: Callable[[], Work], code: str) -> None:
    with speaking(code):
        try:
            _reports.put(_finished(prepare()))
        except BadInput as error:
            _reports.put(Report(0.0, {}, "failed", str(error)))
        except BaseException as error:
            traceback.print_exc()
            _reports.put(Report(0.0, {}, "failed", tr("the job failed: {error}", error=repr(error))))


def _finished(work: Work) -> Report:
    due, standing = 0.0, work.standing

    def progress(_: object) -> None:
        nonlocal due
        if (began := time.monotonic()) >= due:
            _reports.put(Report(standing.progress, _results(work)))
            due = began + max(_PAUSE, _WORK_A_REPORT * (time.monotonic() - began))

    try:
        work.run(progress, _cancelled.is_set)
    except Unfinished as error:
        return Report(standing.progress, _results(work), "failed", str(error))
    ended = cast(Ended, standing.stopped or "done")
    return Report(standing.progress if ended == "cancelled" else 1.0, _results(work), ended)


def _results(work: Work) -> dict[str, Result]:
    results = {}
    for code in LANGUAGES:
        with speaking(code):
            results[code] = work.result()
    return results
