"""The server's side: a thread for each job, which waits for its process and keeps the latest report."""

import secrets
import threading
import time
from collections.abc import Callable
from contextvars import copy_context
from dataclasses import replace
from typing import Any

from oldensim.errors import BadInput
from oldensim.lab.hosting.shelf import Full, Missing
from oldensim.lab.process import Process, request, result_of
from oldensim.speech import language, tr
from oldensim.web.jobs import foreman
from oldensim.web.jobs.orders import Work
from oldensim.web.jobs.reports import Report

MAX_RUNNING = 4
MAX_FINISHED = 32
MAX_SECONDS = 600
UNWATCHED_SECONDS = 90  # a browser wakes a hidden page once a minute
_OVERTIME = 30  # seconds, for loading and the last report
_GRACE = 2.0  # seconds for a cancelled job to wind up, before its process is ended
_SPARE = 2  # processes that wait for the next job, which then starts at once


class Task:
    def __init__(self, process: Process) -> None:
        self.id, self.process = secrets.token_hex(8), process
        self.report = Report(0.0, {})
        self.began = self.watched = time.monotonic()
        self.cancelled: float | None = None  # when
        self.over = threading.Event()

    def cancel(self) -> None:
        self.cancelled = self.cancelled or time.monotonic()

    def _may_go_on(self) -> bool:
        now = time.monotonic()
        if now - self.watched > UNWATCHED_SECONDS or now - self.began > MAX_SECONDS + _OVERTIME:
            self.cancel()
        return self.cancelled is None or now - self.cancelled < _GRACE

    def _call(self, function: Callable[[Any], Report | None], job: object) -> Report | None:
        heard: Report | None = result_of(self.process.call(request(function, job), None, self._may_go_on))
        return heard

    def follow(self, prepare: Callable[[], Work]) -> Report:
        """To the last report. If the process gives none, it is ended, and the latest results stand."""
        error = tr("the job's process died")
        try:
            self._call(foreman.begin, (prepare, language()))
            while self._may_go_on():
                heard = self._call(foreman.hear, self.cancelled is not None) or self.report
                if heard.ended is None:
                    self.report = heard
                elif heard.results:
                    return heard
                else:
                    return replace(self.report, ended=heard.ended, error=heard.error or error)
        except BadInput as failure:
            error = str(failure)
        self.process.close()
        if self.cancelled is None:
            return replace(self.report, ended="failed", error=error)
        return replace(self.report, ended="cancelled")


class Office:
    def __init__(self) -> None:
        self._tasks: dict[str, Task] = {}  # the one that was asked about last is the last
        self._spare: list[Process] = []
        self._lock = threading.Lock()

    def start(self, prepare: Callable[[], Work]) -> Task:
        with self._lock:
            if sum(not task.over.is_set() for task in self._tasks.values()) >= MAX_RUNNING:
                raise Full(tr("{most} jobs are running already; cancel one, or wait", most=MAX_RUNNING))
            task = Task(self._spare.pop() if self._spare else Process())
            self._tasks[task.id] = task
        threading.Thread(target=copy_context().run, args=(self._run, task, prepare), daemon=True).start()
        return task

    def _run(self, task: Task, prepare: Callable[[], Work]) -> None:
        report = task.follow(prepare)
        with self._lock:
            if not task.process.closed and len(self._spare) < _SPARE:
                self._spare.append(task.process)
            else:
                task.process.close()
            task.report = report
            task.over.set()
            for id in [id for id, each in self._tasks.items() if each.over.is_set()][:-MAX_FINISHED]:
                del self._tasks[id]

    def watch(self, id: str) -> Task:
        with self._lock:
            if id not in self._tasks:
                raise Missing(tr("there is no such job; a restart of oldensim forgets them"))
            self._tasks[id] = task = self._tasks.pop(id)
        task.watched = time.monotonic()
        return task

    def close(self) -> None:
        with self._lock:
            for task in self._tasks.values():
                task.cancel()
            for process in [*self._spare, *(task.process for task in self._tasks.values())]:
                process.close()
