"""Running code that may hang, and giving up on it."""

import ctypes
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_GLANCE = 0.05  # seconds; short waits also let Ctrl-C through on Windows


class OutOfTime(BaseException):
    """Not an Exception, so that a bot's own handlers let it pass."""


class Stopwatch:
    """Limits each lap of one task. The task has a thread of its own, as no signal works everywhere."""

    def __init__(self, limit: float) -> None:
        self.limit = limit
        self.last = 0.0  # the seconds of the latest lap
        self._began: float | None = None
        self._given_up = False
        self._lock = threading.Lock()

    @contextmanager
    def lap(self) -> Iterator[None]:
        """A task that has been given up on gets no further than this, so its caller may read what it left."""
        began = self._began = time.perf_counter()
        try:
            yield
        finally:
            with self._lock:
                self._began, self.last = None, time.perf_counter() - began
                if self._given_up or self.last > self.limit:
                    raise OutOfTime

    def run(self, task: Callable[[], object]) -> None:
        """Raises what the task raises, or OutOfTime."""
        errors: list[BaseException] = []

        def guarded() -> None:
            try:
                task()
            except BaseException as error:
                errors.append(error)

        thread = threading.Thread(target=guarded, daemon=True)
        thread.start()
        try:
            while thread.is_alive():
                thread.join(_GLANCE)
                with self._lock:
                    if self._began is not None and time.perf_counter() - self._began > self.limit:
                        self._given_up = True
                        raise OutOfTime
        finally:
            self._given_up = True
            if thread.is_alive():
                # This ends a loop. A thread that is blocked stays so, and costs nothing.
                ctypes.pythonapi.PyThreadState_SetAsyncExc(
                    ctypes.c_ulong(thread.ident or 0), ctypes.py_object(OutOfTime)
                )
        if errors:
            raise errors[0]
