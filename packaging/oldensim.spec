# PyInstaller's recipe for the oldensim that is installed. bundle.py runs it.
import sys
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

sys.path.insert(0, SPECPATH)
from notices import notices

# Screens, tests and installers; and readline and dbm, whose libraries are under the GPL.
UNWANTED = """antigravity this idlelib tkinter _tkinter turtle turtledemo test lib2to3 distutils ensurepip venv pydoc_data
curses _curses _curses_panel readline dbm _dbm _gdbm nis crypt _crypt""".split()
# The extras, and what is installed only to build.
UNWANTED += "oldensim.env dask distributed numpy mypy setuptools pkg_resources _distutils_hack pip".split()

hidden = collect_submodules("oldensim", lambda name: not name.startswith("oldensim.env"))
hidden += collect_submodules("librt") + ["oldensim__mypyc"] * bool(find_spec("oldensim__mypyc"))
hidden += collect_submodules("textual") + collect_submodules("rich")  # they import by name
hidden += [name for name in sys.stdlib_module_names - {*UNWANTED} if name[0] != "_" and find_spec(name)]  # for bots

# With the sources: the schema is read from its own, and the game's cache is keyed by the importer's.
datas = collect_data_files("oldensim", include_py_files=True, excludes=["**/*.so", "**/*.pyd"])
datas += collect_data_files("fastapi_offline", includes=["**/swagger-ui*"]) + collect_data_files("textual")
datas += copy_metadata("oldensim")

found = Analysis([str(Path(SPECPATH, "launch.py"))], datas=datas, hiddenimports=hidden, excludes=UNWANTED)
found.datas = [entry for entry in found.datas if not entry[0].endswith("direct_url.json")]  # the builder's path

# A folder, as one file would be unpacked again at each start. In UTF-8 mode, no name depends on the locale.
options = [] if sys.platform == "win32" else [("X utf8", None, "OPTION")]
program = EXE(PYZ(found.pure), found.scripts, options, exclude_binaries=True, name="oldensim", upx=False)
COLLECT(program, found.binaries, found.datas, name="oldensim", upx=False)

sources = [source for _, source, _ in [*found.pure, *found.binaries, *found.datas] if source]
Path(DISTPATH, "oldensim", "THIRD-PARTY.txt").write_text(notices(sources), encoding="utf-8")
