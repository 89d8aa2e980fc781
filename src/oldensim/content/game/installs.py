"""Where Steam and Game Pass put the game, and how its folder is laid out."""

import glob
import hashlib
import os
import re
import string
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from oldensim.errors import BadInput
from oldensim.speech import tr

_IN_INSTALL = "*_Data/StreamingAssets/Core.zip"
_LEVELS = (
    "Core.zip",
    "StreamingAssets/Core.zip",
    "HeroesOldenEra_Data/StreamingAssets/Core.zip",  # before the demo's, if both are there
    _IN_INSTALL,
    f"Content/{_IN_INSTALL}",
)
_STEAM_GAME = "steamapps/common/Heroes of Might and Magic Olden Era"
_GAME_PASS_GAME = "XboxGames/Heroes of Might and Magic- Olden Era"
_STEAM_HOMES = (
    "~/.steam/steam",
    "~/.local/share/Steam",
    "~/.var/app/com.valvesoftware.Steam/.local/share/Steam",
    "~/snap/steam/common/.local/share/Steam",
    "~/Library/Application Support/Steam",
)
_LIBRARY = re.compile(r'"path"\s+"((?:\\.|[^"\\])*)"')


def core_in(folder: Path) -> Path | None:
    """The archive, given the game's folder at any level."""
    return next((core for level in _LEVELS for core in _matches(folder, level)), None)


def installed() -> Iterator[tuple[str, Path]]:
    """Each store that has the game here, with its archive."""
    folders = [("Steam", library / _STEAM_GAME) for home in steam_homes() for library in _libraries(home)]
    folders += [("Game Pass", drive / _GAME_PASS_GAME) for drive in drives()]
    return ((store, core) for store, folder in folders if (core := core_in(folder)))


def steam_homes() -> list[Path]:
    homes = [Path(os.path.expanduser(home)) for home in _STEAM_HOMES]
    if sys.platform == "win32":
        import winreg

        homes = [Path(os.environ.get("PROGRAMFILES(X86)", "C:/Program Files (x86)"), "Steam")]
        with suppress(OSError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, r"Software\Valve\Steam") as key:
            homes.insert(0, Path(winreg.QueryValueEx(key, "SteamPath")[0]))
    return homes


def drives() -> list[Path]:
    return [Path(f"{letter}:/") for letter in string.ascii_uppercase[2:]] if os.name == "nt" else []


def _libraries(home: Path) -> Iterator[Path]:
    yield home
    for listing in _matches(home, "steamapps/libraryfolders.vdf") + _matches(home, "config/libraryfolders.vdf"):
        with suppress(OSError):
            text = listing.read_text(encoding="utf-8", errors="replace")
            yield from (Path(re.sub(r"\\(.)", r"\1", path)) for path in _LIBRARY.findall(text) if "\0" not in path)


def program_print(core: Path) -> str | None:
    """A short hash of the game's program, or None if the archive is not in an install or the program is locked."""
    data = core.resolve().parent.parent
    if not data.name.endswith("_Data"):
        return None
    # The .exe of a Unity game only starts it, so the files that hold its rules come first.
    programs = ["GameAssembly.dll", f"{data.name}/Managed/Assembly-CSharp.dll", data.name[: -len("_Data")] + ".exe"]
    for program in programs:
        with suppress(OSError), (data.parent / program).open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()[:16]
    return None


def check_outside_game(path: Path) -> None:
    """Nothing is written into a copy of the game, whichever content is in use."""
    for folder in Path(os.path.realpath(path)).parents:
        if _matches(folder, _IN_INSTALL) or (folder.name == "StreamingAssets" and _matches(folder, "Core.zip")):
            raise BadInput(
                tr(
                    "{path}: not written: it is in the game's folder, {folder}; choose another place",
                    path=path,
                    folder=folder,
                )
            )


def _matches(folder: Path, pattern: str) -> list[Path]:
    return [folder / name for name in sorted(glob.glob(pattern, root_dir=folder))]
