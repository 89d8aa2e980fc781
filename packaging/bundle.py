"""Make the stand-alone bundle of the oldensim that is installed, unpack it elsewhere, and try it.

python packaging/bundle.py [FOLDER]
"""

import platform
import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from oldensim import COMPILED

HERE = Path(__file__).resolve().parent
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)


def build(work, out):
    places = "--distpath", work / "dist", "--workpath", work / "build"
    subprocess.run(
        [sys.executable, "-m", "PyInstaller", "--log-level=WARN", *places, HERE / "oldensim.spec"], check=True
    )
    folder = work / "dist/oldensim"
    shutil.copy(HERE.parent / "LICENSE", folder / "LICENSE.txt")
    shutil.copy(HERE / "README.txt", folder)
    shutil.copytree(HERE.parent / "examples", folder / "examples")
    name = f"oldensim-{version('oldensim')}-{SYSTEM}-{platform.machine().lower()}"
    # A zip would lose links, and the right to run.
    return shutil.make_archive(str(out / name), "zip" if SYSTEM == "windows" else "gztar", folder.parent, folder.name)


def try_out(archive, folder):
    shutil.unpack_archive(archive, folder)
    program = folder / "oldensim" / ("oldensim.exe" if SYSTEM == "windows" else "oldensim")
    compiled = "yes" if COMPILED else "no"
    subprocess.run([sys.executable, HERE / "smoke.py", "--bundle", "--compiled", compiled, program], check=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as work:
        archive = build(Path(work), Path(*sys.argv[1:2] or ["dist"]).resolve())
        try_out(archive, Path(work, "Zoë 的下载"))
    print(Path(archive).name)
