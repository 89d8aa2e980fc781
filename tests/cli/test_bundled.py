"""A double click on the stand-alone bundle. `packaging/bundle.py` tries the built one."""

import io
import socket
import sys
import tempfile
import threading
import webbrowser
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from webbed import Site

from oldensim.cli import bundled


class Keyboard(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture(autouse=True)
def opened(monkeypatch):
    """The addresses that the browser is given."""
    addresses = []
    monkeypatch.setattr(webbrowser, "open", lambda address: addresses.append(address) or True)
    return addresses


@pytest.fixture
def stranger():
    """The port of another program."""
    with HTTPServer(("127.0.0.1", 0), BaseHTTPRequestHandler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.server_port
        server.shutdown()


def failure():
    with pytest.raises(SystemExit) as end:
        bundled.double_click()
    return end.value.code


def test_a_second_click_finds_the_running_app_past_another_program(stranger, opened, tmp_path):
    site = Site(tmp_path)
    try:
        bundled.open_or_serve([stranger, site.port])
    finally:
        site.stop()
    assert opened == [f"{site.address}/"]


def test_a_port_that_another_program_has_is_passed_over(stranger, monkeypatch):
    served = []
    monkeypatch.setattr("oldensim.web.serving.run", lambda _, listener: served.append(listener.getsockname()[1]))
    with socket.create_server(("127.0.0.1", 0)) as spare:
        free = spare.getsockname()[1]
    bundled.open_or_serve([stranger, free])
    assert served == [free]


@pytest.mark.parametrize("port", ["80a", "65536", "-1"])
def test_a_failure_waits_for_enter(port, monkeypatch, capsys, opened):
    monkeypatch.setenv("OLDENSIM_PORT", port)
    monkeypatch.setattr(sys, "stdin", Keyboard("\n"))
    assert failure() == 2
    said = capsys.readouterr().err
    assert "OLDENSIM_PORT should be" in said
    assert "Press Enter" in said
    assert (sys.stdin.read(), opened) == ("", [])


def test_with_no_terminal_the_browser_shows_even_a_crash(monkeypatch, opened, tmp_path):
    monkeypatch.setattr(bundled, "open_or_serve", lambda ports: 1 / 0)
    monkeypatch.setattr(sys, "stdin", None)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    assert failure() == 1
    (note,) = tmp_path.iterdir()
    assert opened == [note.as_uri()]
    assert "ZeroDivisionError" in note.read_text(encoding="utf-8")
