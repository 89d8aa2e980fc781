"""The stand-alone bundle's entry: the web app on a double click, and otherwise the ordinary command."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress

from oldensim.errors import BadInput
from oldensim.speech import LANGUAGES, later, speaking, tr

PORT_VARIABLE = "OLDENSIM_PORT"
_PATIENCE = 30  # seconds for an answer, as the first double click may still be reading the game


def main() -> None:
    _leave_no_trace()
    if sys.argv[1:2] == ["-c"]:  # as a worker is started, with this program for its Python
        code = sys.argv[2]
        sys.argv[:3] = ["-c"]
        exec(code, {"__name__": "__main__"})
    elif sys.argv[1:]:
        _command()
    else:
        double_click()


def _leave_no_trace() -> None:
    """A browser that inherited the bundle's libraries could fail to start. Each worker finds them afresh."""
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
    if sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original


def _command() -> None:
    from oldensim import cli

    try:
        cli.main()
    except SystemExit as end:
        if end.code and _owns_the_window():  # a file was dropped on the program, or a shortcut is wrong
            _hold_the_window()
        raise


def double_click() -> None:
    import traceback

    from oldensim.cli.output import BAD_INPUT, complain, tolerate_any_console

    tolerate_any_console()
    try:
        open_or_serve(_ports())
    except KeyboardInterrupt:
        pass
    except BadInput as error:
        complain(str(error))
        _keep_readable(str(error))
        sys.exit(BAD_INPUT)
    except Exception:
        traceback.print_exc()
        _keep_readable(traceback.format_exc())
        sys.exit(1)


def _ports() -> Iterable[int]:
    from oldensim.cli.serve import USUAL_PORT

    given = os.environ.get(PORT_VARIABLE, "").strip()
    if not given:
        return range(USUAL_PORT, 65536, 10_000)  # far apart, as Windows reserves ports by the hundred
    if not (given.isdecimal() and len(given) <= 5 and int(given) <= 65535):
        raise BadInput(_in_each_language(later("{name} should be 0 to 65535."), name=PORT_VARIABLE))
    return [int(given)]


def open_or_serve(ports: Iterable[int]) -> None:
    """At the first port that is free or has oldensim on it."""
    import webbrowser

    from oldensim.cli.serve import serve
    from oldensim.web.serving import PortTaken

    taken = []
    for port in ports:
        try:
            return serve(port)
        except PortTaken:
            taken.append(str(port))
        if _is_oldensim(address := f"http://127.0.0.1:{port}/"):
            if not webbrowser.open(address):
                advice = later("oldensim is running already. Open {address} in a browser.")
                raise BadInput(_in_each_language(advice, address=address))
            return None
    advice = later("Port {ports} cannot be used. Set {name} to a free one.")
    raise BadInput(_in_each_language(advice, ports=", ".join(taken), name=PORT_VARIABLE))


def _is_oldensim(address: str) -> bool:
    from http.client import HTTPConnection, HTTPException
    from urllib.parse import urlsplit

    connection = HTTPConnection(urlsplit(address).netloc, timeout=_PATIENCE)  # unlike urlopen, it heeds no proxy
    try:
        connection.request("GET", "/")
        return b"<title>oldensim</title>" in connection.getresponse().read(4096)
    except (OSError, HTTPException):
        return False
    finally:
        connection.close()


def _keep_readable(message: str) -> None:
    """A Linux file manager gives a program no terminal, so there the browser shows the message."""
    import tempfile
    import webbrowser
    from pathlib import Path

    if _has_a_terminal():
        _hold_the_window()
        return
    with suppress(OSError):
        with tempfile.NamedTemporaryFile(prefix="oldensim-", suffix=".txt", delete=False) as file:
            file.write(f"oldensim: {message}\n".encode("utf-8-sig", "backslashreplace"))
        webbrowser.open(Path(file.name).as_uri())


def _in_each_language(text: str, **values: object) -> str:
    """A double click names no language."""
    said = []
    for code in LANGUAGES:
        with speaking(code):
            said.append(tr(text, **values))
    return " ".join(said)


def _hold_the_window() -> None:
    print(_in_each_language(later("Press Enter to close.")), file=sys.stderr)
    with suppress(EOFError, KeyboardInterrupt):
        input()


def _owns_the_window() -> bool:
    """Windows closes a console with the last program in it."""
    alone = False
    if sys.platform == "win32":
        from ctypes import c_ulong, windll

        alone = windll.kernel32.GetConsoleProcessList((c_ulong * 2)(), 2) == 1
    return alone and _has_a_terminal()


def _has_a_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()
