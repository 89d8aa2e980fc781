"""Worker processes on this machine."""

import queue
from concurrent.futures import Future, ThreadPoolExecutor

from oldensim.lab.process import Process


class Pool:
    def __init__(self, size: int) -> None:
        self.size = size
        self.processes = [Process() for _ in range(size)]
        self.idle: queue.LifoQueue[Process] = queue.LifoQueue()  # the last used has started already
        for process in self.processes:
            self.idle.put(process)
        self.threads = ThreadPoolExecutor(size, "oldensim-pool")

    def submit(self, asked: bytes, timeout: float | None) -> "Future[bytes]":
        """The future stays pending while its job runs, so that it can still be cancelled."""
        future: Future[bytes] = Future()
        self.threads.submit(self._run, future, asked, timeout)
        return future

    def _run(self, future: "Future[bytes]", asked: bytes, timeout: float | None) -> None:
        if future.cancelled():
            return
        process = self.idle.get()
        try:
            reply = process.call(asked, timeout, lambda: not future.cancelled())
            if future.set_running_or_notify_cancel():
                future.set_result(reply)
        except Exception as error:
            future.set_exception(error)
        finally:
            self.idle.put(process)

    def check(self) -> None:
        """A process that dies is started again, so there is nothing to watch."""

    def close(self) -> None:
        for process in self.processes:
            process.close()
        self.threads.shutdown(cancel_futures=True)
