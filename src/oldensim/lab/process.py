"""One worker process, which runs a job at a time and can be ended at any moment.

It is spawned as a fresh interpreter on every system. `multiprocessing` would have it run the caller's script again.
"""

import os
import pickle
import queue
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any

from oldensim.errors import BadInput

POLL = 0.05  # seconds between looks at whether to go on waiting
_GRACE = 1.0  # for a job that is no longer wanted, as waiting is usually cheaper than a new process
_ATTEMPTS = 3
_READY = b"oldensim worker\n"
_BOOT = "import sys; sys.path[:] = sys.argv[1:]; from oldensim.lab.process import serve; serve()"


class JobFailed(BadInput):
    """A job outlasted its timeout, or its process kept dying. `job` lets the caller say how to reproduce it."""

    job: Any = None


def request(function: Callable[[Any], Any], job: object) -> bytes:
    return pickle.dumps((function, job))


def refusal(error: BaseException) -> bytes:
    """A reply that raises this."""
    try:
        reply = pickle.dumps((False, error))
        pickle.loads(reply)
    except Exception:  # its class cannot make the journey
        plain = BadInput(str(error)) if isinstance(error, BadInput) else RuntimeError(repr(error))
        return pickle.dumps((False, plain))
    return reply


def result_of(reply: bytes) -> Any:
    done, value = pickle.loads(reply)
    if not done:
        raise value
    return value


class Process:
    """For one thread at a time, though any may `close` it. It starts when it is needed, and again if it dies."""

    def __init__(self) -> None:
        self.child: subprocess.Popen[bytes] | None = None
        self.replies: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self.closed = False
        self.lock = threading.Lock()

    def call(self, asked: bytes, timeout: float | None, wanted: Callable[[], bool]) -> bytes:
        for _ in range(_ATTEMPTS):
            try:
                if (reply := self._attempt(asked, timeout, wanted)) is not None:
                    return reply
            except JobFailed as error:
                self._end()
                return refusal(error)
            status = self._end()
        return refusal(JobFailed(f"a worker process died {_ATTEMPTS} times on one job, with exit status {status}"))

    def close(self) -> None:
        self.closed = True
        self._end()

    def _attempt(self, asked: bytes, timeout: float | None, wanted: Callable[[], bool]) -> bytes | None:
        child = self.child
        if child is None:
            child = self._start()
            if self._reply(None, wanted) is None:  # the clock starts once it is ready
                return None
        assert child.stdin is not None
        try:
            _send(child.stdin, asked)
        except (OSError, ValueError):
            return None
        return self._reply(timeout, wanted)

    def _reply(self, timeout: float | None, wanted: Callable[[], bool]) -> bytes | None:
        began = last_wanted = time.monotonic()
        while True:
            with suppress(queue.Empty):
                return self.replies.get(timeout=POLL)
            now = time.monotonic()
            last_wanted = now if wanted() else last_wanted
            if timeout is not None and now - began > timeout:
                raise JobFailed(f"a job was stopped, as it gave no result in {timeout:g} s")
            if self.closed or now - last_wanted > _GRACE:
                raise JobFailed("the job is no longer wanted")

    def _start(self) -> "subprocess.Popen[bytes]":
        with self.lock:
            if self.closed:
                raise JobFailed("the workers are closed")
            try:
                # In a group of its own, so that Ctrl-C reaches only the caller. Linux would not heed its
                # priority in another session.
                self.child = subprocess.Popen(
                    [sys.executable, "-c", _BOOT, *map(os.path.abspath, sys.path)],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    process_group=0,
                    creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
                )
            except OSError as error:
                raise JobFailed(f"a worker process cannot be started: {error.strerror}; use fewer workers") from None
            self.replies = queue.SimpleQueue()
            threading.Thread(target=_listen, args=(self.child.stdout, self.replies), daemon=True).start()
            return self.child

    def _end(self) -> int | None:
        with self.lock:
            child, self.child = self.child, None
        if child is None or child.stdin is None:
            return None
        child.kill()
        with suppress(OSError):
            child.stdin.close()
        return child.wait()


def _listen(stream: IO[bytes], replies: "queue.SimpleQueue[bytes | None]") -> None:
    with stream:
        if any(line.endswith(_READY) for line in stream):  # a site's start-up may print first
            replies.put(b"")
            _relay(stream, replies.put)
    replies.put(None)


def _send(stream: IO[bytes], message: bytes) -> None:
    stream.write(len(message).to_bytes(8) + message)
    stream.flush()


def _relay(stream: IO[bytes], deliver: Callable[[bytes], None]) -> None:
    while (size := int.from_bytes(stream.read(8))) and len(message := stream.read(size)) == size:
        deliver(message)


def serve() -> None:
    """The worker's side. What a job prints goes to standard error, and it reads no input."""
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(2 if sys.stderr else nowhere, 1)
    sys.stdout = sys.stderr
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def listen() -> None:
        _relay(incoming, requests.put)
        os._exit(0)  # the caller has gone, perhaps in the middle of a job

    threading.Thread(target=listen, daemon=True).start()
    with suppress(OSError):
        outgoing.write(_READY)
        outgoing.flush()
        while True:
            _send(outgoing, _answer(requests.get()))
    os._exit(0)


def _answer(asked: bytes) -> bytes:
    try:
        function, job = pickle.loads(asked)
        return pickle.dumps((True, function(job)))
    except Exception as error:
        if not isinstance(error, BadInput):
            error.add_note(f"In the worker:\n{traceback.format_exc()}")
        return refusal(error)
