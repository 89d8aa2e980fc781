"""Running jobs in this process, on many cores or on a cluster, with the results in the same order."""

import os
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, wait
from itertools import islice
from typing import TYPE_CHECKING, Any, Self, TypeVar

from oldensim.errors import BadInput
from oldensim.lab.limits import check_whole
from oldensim.lab.pool import Pool
from oldensim.lab.process import POLL, request, result_of
from oldensim.lab.process import JobFailed as JobFailed
from oldensim.speech import tr

if TYPE_CHECKING:
    from oldensim.lab.cluster import Cluster

MAX_WORKERS = 256
_SHORT = 0.3  # seconds of work that are done here, as starting processes takes about as long
_AHEAD = 3  # jobs in flight for each worker, so that a slow one does not leave the others idle

Job = TypeVar("Job")
Result = TypeVar("Result")


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, MAX_WORKERS)


class Workers:
    """A context manager. By default there is a worker for each core. Leaving it ends every job at once."""

    def __init__(self, workers: int | None = None, cluster: str | None = None) -> None:
        if workers is not None and cluster is not None:
            raise BadInput(tr("a cluster has its own workers: give workers or a cluster, not both"))
        if workers is not None:
            check_whole("workers", workers, MAX_WORKERS)
        self._size, self._address = workers or cores(), cluster
        self._remote: Pool | Cluster | None = None
        self._spent_here = 0.0

    def __enter__(self) -> Self:
        if self._address is not None:
            self._reach()
        return self

    def __exit__(self, *_: object) -> None:
        remote, self._remote = self._remote, None
        if remote is not None:
            remote.close()

    @property
    def count(self) -> int:
        """How many jobs can run at once."""
        return self._size if self._remote is None else self._remote.size

    def map(
        self,
        function: Callable[[Job], Result],
        jobs: Iterable[Job],
        *,
        timeout: float | None = None,
        stop: Callable[[], bool] | None = None,
        apart: bool = False,
    ) -> Generator[Result, None, None]:
        """The results in the order of the jobs. What a job raises is raised in its turn, and ends the map.

        `function` is at the top level of a module other than `__main__`, and may be run twice on a job.
        `timeout` is for each job, in seconds from its start; it raises JobFailed.
        `stop` is asked between results and while waiting for one; once it is true, the map ends.
        One worker, and the first moments of any work, use this process, where a job cannot be stopped. `apart` or a
        timeout rules that out: use it for jobs that are long or run a user's code.
        """
        waiting, stopped = iter(jobs), stop or (lambda: False)
        while not (apart or timeout is not None) and self._works_here():
            if stopped() or not (taken := list(islice(waiting, 1))):
                return
            began = time.monotonic()
            result = function(taken[0])
            self._spent_here += time.monotonic() - began
            yield result
        yield from self._farm_out(function, waiting, timeout, stopped)

    def _works_here(self) -> bool:
        return self._address is None and (self._size == 1 or (self._remote is None and self._spent_here < _SHORT))

    def _reach(self) -> "Pool | Cluster":
        if self._remote is not None:
            return self._remote
        if self._address is None:
            self._remote = Pool(self._size)
        else:
            from oldensim.lab.cluster import Cluster

            self._remote = Cluster(self._address)
        return self._remote

    def _farm_out(
        self, function: Callable[[Job], Any], waiting: Iterator[Job], timeout: float | None, stopped: Callable[[], bool]
    ) -> Iterator[Any]:
        remote = self._reach()
        flying: deque[tuple[Job, Future[bytes]]] = deque()
        try:
            while not stopped():
                remote.check()
                for job in islice(waiting, max(0, _AHEAD * remote.size - len(flying))):
                    flying.append((job, remote.submit(request(function, job), timeout)))
                if not flying:
                    return
                if wait([flying[0][1]], POLL).done:
                    job, future = flying.popleft()
                    yield _opened(future.result(), job)
        finally:
            for _, future in flying:
                future.cancel()


def _opened(reply: bytes, job: object) -> Any:
    try:
        return result_of(reply)
    except JobFailed as error:
        error.job = job
        raise
