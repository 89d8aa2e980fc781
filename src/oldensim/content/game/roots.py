"""The files of one zip or folder in the game's layout, read within limits."""

import os
import zipfile
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

from oldensim.content.files import os_fault
from oldensim.errors import BadInput
from oldensim.speech import tr
from oldensim.speech.joining import aside, headed

MAX_FILES = 50_000
MAX_UNPACKED = 512 * 2**20
MAX_FILE = 32 * 2**20
_ENCRYPTED = 0x1
# The other methods cannot be stopped part-way, so a false size would get past the limits.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


class Zip:
    """It is held in memory, so a patch that arrives meanwhile cannot mix two versions."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with _reading(path):
            if not path.is_file():
                raise BadInput(
                    tr("{path}: not a file" if path.exists() else "{path}: no such file or folder", path=path)
                )
            if path.stat().st_size > MAX_UNPACKED:
                raise BadInput(tr("{path}: larger than the limit of {most} MiB", path=path, most=MAX_UNPACKED >> 20))
            self._raw = path.read_bytes()
        self._zip: zipfile.ZipFile | None = None
        self._members: dict[str, zipfile.ZipInfo] = {}

    def chunks(self) -> Iterator[bytes]:
        """Everything that its content depends on, for a hash."""
        yield self._raw

    def names(self) -> list[str]:
        self._open()
        return sorted(self._members)

    def read(self, name: str) -> bytes:
        opened, member = self._open(), self._members[name]
        with _reading(f"{self.path}: {name}"), opened.open(member) as file:
            return file.read(member.file_size + 1)  # with no size, it would unpack all before checking

    def _open(self) -> zipfile.ZipFile:
        if self._zip is None:
            with _reading(self.path, tr("not a zip, or cut short")):
                opened = zipfile.ZipFile(BytesIO(self._raw))
            _check_limits(self.path, [(member.filename, member.file_size) for member in opened.infolist()])
            for member in opened.infolist():
                name = member.filename.replace("\\", "/")  # as some zip tools on Windows write it
                if member.flag_bits & _ENCRYPTED:
                    raise BadInput(tr("{path}: {name} is encrypted", path=self.path, name=name))
                if member.compress_type not in _METHODS:
                    raise BadInput(
                        tr("{path}: {name} is packed in an unusual way; zip it with Deflate", path=self.path, name=name)
                    )
                if _is_data(name):
                    self._members[name] = member
            self._zip = opened
        return self._zip


class Folder:
    """Each file is read once, so what is imported is what was hashed."""

    def __init__(self, path: Path) -> None:
        self.path = path
        sizes: list[tuple[str, int]] = []
        with _reading(path):
            for file in _files_under(path):
                sizes.append((file.relative_to(path).as_posix(), file.stat().st_size))
                if len(sizes) > MAX_FILES:
                    break
        _check_limits(path, sizes)
        self._files: dict[str, bytes] = {}
        for name in sorted(name for name, _ in sizes if _is_data(name)):
            with _reading(path / name):
                self._files[name] = (path / name).read_bytes()

    def chunks(self) -> Iterator[bytes]:
        return named_chunks(self)

    def names(self) -> list[str]:
        return list(self._files)

    def read(self, name: str) -> bytes:
        return self._files[name]


Root = Zip | Folder


def open_root(path: Path) -> Root:
    return Folder(path) if os.path.isdir(path) else Zip(path)


def named_chunks(root: Root) -> Iterator[bytes]:
    """Its files with their names, however they were packed."""
    for name in root.names():
        raw = root.read(name)
        yield f"{name!a} {len(raw)}\n".encode()
        yield raw


def _is_data(name: str) -> bool:
    """macOS puts a `._` file of attributes beside each file that it copies to a foreign disk."""
    return name.startswith(("DB/", "Lang/")) and name.endswith(".json") and "/._" not in name


def _files_under(path: Path) -> Iterator[Path]:
    def fail(error: OSError) -> None:
        raise error

    for top in sorted({"DB", "Lang"}.intersection(os.listdir(path))):
        for folder, _, names in os.walk(path / top, onerror=fail, followlinks=True):
            yield from (file for name in names if (file := Path(folder, name)).is_file())


def _check_limits(path: Path, sizes: Collection[tuple[str, int]]) -> None:
    if len(sizes) > MAX_FILES:
        raise BadInput(tr("{path}: holds more than the limit of {most:,} files", path=path, most=MAX_FILES))
    if sum(size for _, size in sizes) > MAX_UNPACKED:
        raise BadInput(tr("{path}: unpacks to more than the limit of {most} MiB", path=path, most=MAX_UNPACKED >> 20))
    for name, size in sizes:
        if size > MAX_FILE and name.endswith(".json"):
            raise BadInput(
                tr(
                    "{path}: {name} unpacks to more than the limit of {most} MiB for one file",
                    path=path,
                    name=name,
                    most=MAX_FILE >> 20,
                )
            )


@contextmanager
def _reading(where: object, fault: str = "damaged") -> Iterator[None]:
    try:
        yield
    except BadInput:
        raise
    except OSError as error:
        raise BadInput(tr("{path}: cannot be read: {why}", path=where, why=os_fault(error))) from None
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OverflowError, ValueError) as error:
        raise BadInput(headed(where, aside(fault, error))) from None
