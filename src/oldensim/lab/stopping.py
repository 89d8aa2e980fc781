"""Ending a long run between two results, so that what has finished is whole and can be reported."""

import math
import signal
import threading
import time
from collections.abc import Callable
from typing import Any, Self

from oldensim.errors import BadInput


class Interrupted(KeyboardInterrupt):
    """Ctrl-C. `result` has what had finished."""

    def __init__(self, result: Any) -> None:
        super().__init__()
        self.result = result


class Unfinished(BadInput):
    """An agent, a worker or the cluster failed. `result` has what had finished."""

    result: Any = None


class Stop:
    """A context manager, and the `stop` of `Workers.map`. The first Ctrl-C in it only asks; a second raises."""

    def __init__(self, seconds: float | None = None, cancel: Callable[[], bool] | None = None) -> None:
        self.seconds, self.cancel = seconds or math.inf, cancel
        self.reason: str | None = None  # "time", "cancelled" or "interrupted"
        self._began = time.monotonic()
        self._listening = False

    def __enter__(self) -> Self:
        in_main = threading.current_thread() is threading.main_thread()
        if in_main and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            signal.signal(signal.SIGINT, self._hear)
            self._listening = True
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> bool:
        if self._listening:
            signal.signal(signal.SIGINT, signal.default_int_handler)
        if kind is KeyboardInterrupt:
            self.reason = "interrupted"
        return kind is KeyboardInterrupt

    def __call__(self) -> bool:
        if self.reason is None and self.share() >= 1:
            self.reason = "time"
        if self.reason is None and self.cancel is not None and self.cancel():
            self.reason = "cancelled"
        return self.reason is not None

    def share(self) -> float:
        """Of the time that has passed."""
        return (time.monotonic() - self._began) / self.seconds

    def _hear(self, *_: object) -> None:
        self.reason = "interrupted"
        signal.signal(signal.SIGINT, signal.default_int_handler)

    def conclude(self, result: Any, error: str | None) -> None:
        """Raises unless the run ended as it was asked to."""
        if self.reason == "interrupted":
            raise Interrupted(result)
        if error is not None:
            unfinished = Unfinished(error)
            unfinished.result = result
            raise unfinished
