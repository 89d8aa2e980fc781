"""Users' own agents, named `module:name` or `path/to/file.py:name`.

Naming one runs its code. So a name comes only from a command line or a Python call, never from a file or a request.
"""

import hashlib
import os
import sys
import threading
import traceback
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from importlib import import_module, invalidate_caches
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Protocol, cast

from oldensim.engine.actions import Action
from oldensim.errors import BadInput, located, unknown
from oldensim.records.match import View

_PRODUCT = str(Path(__file__).parents[1])
_IMPORTING = threading.RLock()


class Agent(Protocol):
    def act(self, view: View, rng: Random) -> Action: ...


def is_plugin(name: str) -> bool:
    return ":" in name or name.strip().endswith(".py")


def plug_in(name: str) -> Agent:
    # The last colon, as a Windows path has one of its own.
    home, _, attribute = name.strip().rpartition(":")
    with located(f"agent {name!r}"):
        if not home or name.strip().endswith(".py") or not all(map(str.isidentifier, attribute.split("."))):
            raise BadInput("write it as module:name or path/to/file.py:name")
        with _blamed(f"importing {home}"), _IMPORTING:
            found: object = _from_file(Path(home)) if home.endswith(".py") else _from_module(home)
        for part in attribute.split("."):
            if not hasattr(found, part):
                raise BadInput(unknown("name", part, [each for each in dir(found) if not each.startswith("_")]))
            found = getattr(found, part)
        return instance(found, attribute)


def instance(found: object, name: str) -> Agent:
    """A class or factory is called, so each call gives a fresh agent. An object with `act` is used as it is."""
    if callable(found) and (isinstance(found, type) or not hasattr(found, "act")):
        with _blamed(f"calling {name}()"):
            found = found()
    if not callable(getattr(found, "act", None)):
        raise BadInput(f"{name} gives a {type(found).__name__}, which has no act(view, rng)")
    return cast(Agent, found)


def files_of(names: Iterable[str]) -> list[Path]:
    """The source files of those that are users' agents, once they have been plugged in."""
    homes = [name.strip().rpartition(":")[0] for name in names]
    files = [home if home.endswith(".py") else getattr(sys.modules.get(home), "__file__", None) for home in homes]
    return [Path(file) for file in files if file]


def _from_module(home: str) -> ModuleType:
    if home not in sys.modules:
        _make_importable(Path.cwd())
    return import_module(home)


def _from_file(path: Path) -> ModuleType:
    path = path.resolve()
    # Two versions of a bot are often files of one name in two folders.
    key = f"{path.stem}_{hashlib.sha256(os.fsencode(path)).hexdigest()[:8]}"
    if key not in sys.modules:
        spec = spec_from_file_location(key, path)
        if not path.is_file() or spec is None or spec.loader is None:
            raise FileNotFoundError(f"there is no file {path}")
        _make_importable(path.parent)
        module = sys.modules[key] = module_from_spec(spec)
        try:
            spec.loader.exec_module(module)
        except BaseException:
            del sys.modules[key]
            raise
    return sys.modules[key]


def _make_importable(folder: Path) -> None:
    """Last, so that a stray file there cannot stand in for a library that is yet to be imported."""
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
    invalidate_caches()


@contextmanager
def _blamed(doing: str) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        raise BadInput(f"{doing} {mishap(error)}") from error


def mishap(error: BaseException) -> str:
    """What the user's code did, and on which of its lines."""
    what = f"raised {type(error).__name__}{f': {error}' if str(error) else ''}"
    if isinstance(error, SystemExit):
        what = f"called exit({'' if error.code is None else repr(error.code)})"
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if _is_the_users(frame.filename)]
    return f"{what:.200} ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else f"{what:.200}"


def _is_the_users(file: str) -> bool:
    # Compiled modules give relative paths.
    return os.path.isabs(file) and not file.startswith((_PRODUCT + os.sep, os.path.dirname(os.__file__) + os.sep))


class _Diversion:
    """Standard output belongs to the whole process, so threads share one diversion and the last out ends it."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.users = 0
        self.undo = ExitStack()

    def __enter__(self) -> None:
        with self.lock:
            self.users += 1
            if self.users > 1:
                return
            # The descriptor too, for a bot's C libraries and subprocesses. A windowed program has none.
            with suppress(OSError, AttributeError):
                stream = sys.stdout
                stream.flush()
                kept = os.dup(1)
                self.undo.callback(os.close, kept)
                os.dup2(2, 1)
                self.undo.callback(os.dup2, kept, 1)
                self.undo.callback(stream.flush)
            self.undo.enter_context(redirect_stdout(sys.stderr))

    def __exit__(self, *_: object) -> None:
        with self.lock:
            self.users -= 1
            if self.users == 0:
                self.undo.close()


_DIVERSION = _Diversion()


def printing_aside() -> _Diversion:
    """What a bot prints goes to standard error, where it cannot spoil a command's JSON."""
    return _DIVERSION
