"""Listening on loopback."""

import gc
import socket

import uvicorn

from oldensim.errors import BadInput
from oldensim.web.app import make_app
from oldensim.web.served import Served


class PortTaken(BadInput):
    """Or reserved by the system."""


def listen(port: int) -> socket.socket:
    """Before anything slow, so that a port that is taken is told at once."""
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        advice = f"If oldensim is running already, open http://127.0.0.1:{port}/; otherwise give another --port"
        raise PortTaken(f"cannot listen on port {port}: {error.strerror}. {advice}") from None
    # Connections inherit this. Without it, a reply in two pieces waits 40 ms for the first to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def run(served: Served, listener: socket.socket) -> None:
    config = uvicorn.Config(make_app(served), log_level="warning", ws="none", timeout_graceful_shutdown=2)
    gc.freeze()  # or each full collection walks the whole game, and a preview waits for it
    uvicorn.Server(config).run([listener])
