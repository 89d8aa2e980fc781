"""Workers on a Dask cluster.

Each Dask thread hands its jobs to a process of its own. So threads use all cores, and a job can be stopped.
"""

import asyncio
import logging
import threading
import time
import uuid
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from functools import cache
from importlib import import_module, metadata
from typing import Any

from oldensim.engine.rulesets import REVISION
from oldensim.errors import BadInput
from oldensim.lab.process import Process, refusal

PATIENCE = 5.0  # seconds for the scheduler to answer
_WORKERLESS = 15.0  # seconds for a cluster with no worker to gain one
_LOOK_EVERY = 1.0
_THREAD = threading.local()


@cache
def identity() -> str:
    """What must be the same on every machine for the results to be."""
    return f"oldensim {metadata.version('oldensim')} with rule revision {REVISION}"


class Cluster:
    def __init__(self, address: str) -> None:
        try:
            distributed = import_module("distributed")
        except ImportError:
            raise BadInput("a cluster needs Dask: pip install 'oldensim[cluster]'") from None
        if not _is_address(address):  # a client that fails on it takes 10 s to go, and leaves a traceback
            raise BadInput(f"give the cluster's address, such as tcp://127.0.0.1:8786, not {address!r:.80}")
        self.name = f"the cluster at {address}"
        self.session = uuid.uuid4().hex
        self.size, self.looked, self.manned = 1, 0.0, time.monotonic()
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)  # our messages say it once
        self.client = self._ask(lambda: distributed.Client(address, timeout=PATIENCE, set_as_default=False))
        try:
            self._compare_versions()
            self.check()
        except BaseException:
            self.close()
            raise

    def submit(self, asked: bytes, timeout: float | None) -> "Future[bytes]":
        """Dask's own executor would wait on the scheduler to cancel a job. Nothing here waits."""
        reply: Future[bytes] = Future()

        async def deliver() -> None:
            try:
                result = await task
            except (Exception, asyncio.CancelledError) as error:
                result = refusal(self._lost(error))
            if reply.set_running_or_notify_cancel():
                reply.set_result(result)

        try:
            task = self.client.submit(relay, identity(), self.session, asked, timeout, pure=False)
            self.client.loop.add_callback(deliver)
        except Exception as error:
            raise self._lost(error) from None
        reply.add_done_callback(lambda _: task.release())
        return reply

    def check(self) -> None:
        """Raises if waiting is of no use. Workers may come and go."""
        if time.monotonic() - self.looked < _LOOK_EVERY:
            return
        threads = sum(self._ask(self.client.nthreads).values())
        self.size, self.looked = max(1, threads), time.monotonic()
        if threads:
            self.manned = self.looked
        elif self.looked - self.manned > _WORKERLESS:
            raise BadInput(f"{self.name} has had no worker for {_WORKERLESS:g} s; start one with `dask worker`")

    def _lost(self, error: BaseException) -> BadInput:
        why = "the connection was lost" if isinstance(error, CancelledError) else str(error) or type(error).__name__
        return BadInput(f"{self.name} does not answer: {why:.200}")

    def close(self) -> None:
        with suppress(BadInput):
            self._ask(lambda: self.client.close(timeout=1), 2.0)

    def _compare_versions(self) -> None:
        def on_scheduler() -> object:
            try:
                return self.client.run_on_scheduler(identity)
            except (ImportError, AttributeError) as error:
                return error

        # Importing oldensim may take a busy machine a while.
        found = {"its scheduler": self._ask(on_scheduler, 4 * PATIENCE)}
        workers = self._ask(lambda: self.client.run(identity, on_error="return"), 4 * PATIENCE)
        for who, theirs in (found | {f"its worker {address}": each for address, each in workers.items()}).items():
            # A worker that has just been lost is no fault.
            if theirs != identity() and not isinstance(theirs, OSError):
                runs = theirs if isinstance(theirs, str) else "no oldensim, or one without clusters"
                raise BadInput(f"{self.name}: {_differs(who, runs, identity())}")

    def _ask(self, question: Callable[[], Any], seconds: float | None = None) -> Any:
        """In a thread that can be left behind, as Dask waits for ever on a scheduler that has fallen silent."""
        answer: Future[Any] = Future()

        def ask() -> None:
            try:
                answer.set_result(question())
            except BaseException as error:
                answer.set_exception(error)

        threading.Thread(target=ask, daemon=True).start()
        try:
            return answer.result(seconds or PATIENCE + 1)
        except Exception as error:
            raise self._lost(error) from None


def _is_address(address: str) -> bool:
    try:
        host, port = import_module("distributed.comm").get_address_host_port(address)
    except (ValueError, NotImplementedError):
        return False
    return bool(host) and 0 < port < 2**16


def _differs(who: str, theirs: str, ours: str) -> str:
    return f"{who} runs {theirs}, and this is {ours}; install the same on every machine"


def relay(expected: str, session: str, asked: bytes, timeout: float | None) -> bytes:
    """Runs on a Dask worker, which may have joined since the versions were compared."""
    worker = import_module("distributed").get_worker()
    if identity() != expected:
        return refusal(BadInput(_differs(f"the cluster's worker {worker.address}", identity(), expected)))
    # A fresh process for each caller, who may have edited an agent since the last.
    if getattr(_THREAD, "session", None) != session:
        if hasattr(_THREAD, "process"):
            _THREAD.process.close()
        _THREAD.session, _THREAD.process = session, Process()
    task = worker.state.tasks.get(worker.get_current_task())
    process: Process = _THREAD.process
    return process.call(asked, timeout, lambda: task is not None and task.state != "cancelled")
