"""The licences of all that a bundle holds. A part whose licence cannot be found stops the build."""

import re
import shutil
import subprocess
import sys
import sysconfig
from importlib.metadata import distributions
from pathlib import Path

_LICENCE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_HEAD = """This bundle holds the software below, each part under its own licence.

Swagger UI (copyright SmartBear Software Inc.), which shows the API's page, and OpenSSL (copyright The OpenSSL Project
Authors) are under the Apache License 2.0, whose text is in PyInstaller's section. SQLite is in the public domain."""


def notices(sources):
    """From the paths of the bundled files."""
    paths = {Path(source).resolve() for source in sources}
    sections = dict([_python(), *_packages(paths), *_system_libraries(paths)])
    return "\n\n".join([_HEAD, *(f"{'=' * 79}\n{name}\n{'=' * 79}\n\n{text}" for name, text in sections.items())])


def _read(path):
    return Path(path).read_text(encoding="utf-8", errors="replace")


def _python():
    """On Windows, the file also covers the libraries that come with Python."""
    places = [Path(sys.base_prefix), Path(sysconfig.get_path("stdlib"))]
    files = [file for place in places for file in sorted(place.glob("LICENSE*.txt"))]
    return f"Python {sys.version.split()[0]}", _read(files[0])


def _packages(paths):
    for package in sorted(distributions(), key=lambda package: package.name.lower()):
        files = package.files or []
        used = package.name.lower() == "pyinstaller" or any(file.locate().resolve() in paths for file in files)
        if used and package.name != "oldensim":
            texts = [_read(file.locate()) for file in files if _LICENCE.search(str(file)) and ".py" not in file.suffix]
            if not texts:
                raise SystemExit(f"{package.name} is bundled, but has no licence file")
            yield f"{package.name} {package.version}", "\n".join(texts)


def _system_libraries(paths):
    """Only on Linux are libraries taken from the system."""
    own = Path(sys.prefix).resolve(), Path(sys.base_prefix).resolve()
    borrowed = [path for path in paths if ".so." in path.name and not any(map(path.is_relative_to, own))]
    if borrowed and not shutil.which("dpkg-query"):
        raise SystemExit("build the bundle on Debian or Ubuntu, where the libraries' licences can be found")
    cited = set()
    for path in sorted(borrowed):
        owner = subprocess.check_output(["dpkg-query", "--search", f"*/{path.name}"], text=True).partition(":")[0]
        yield owner, (text := _read(f"/usr/share/doc/{owner}/copyright"))
        cited.update(re.findall(r"/usr/share/common-licenses/[\w.-]*\w", text))
    yield from ((path, _read(path)) for path in sorted(cited) if Path(path).exists())
