"""Reading and writing users' files, and saying clearly what is wrong with one."""

import io
import json
import os
import re
import secrets
import shutil
import time
import tomllib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path, PurePath
from typing import IO, Any

from pydantic import ValidationError

from oldensim.errors import BadInput
from oldensim.speech import later, tr
from oldensim.speech.joining import headed

MAX_BYTES = 64 * 2**20
MAX_TOML_BYTES = 2**20  # TOML is typed by people, and slow to parse
MAX_DEPTH = 40
MAX_BRACKETS = 4_000_000  # tables and lists, which take twenty times their size in memory
_PAUSES = (0, 0.02, 0.1, 0.3, 0.6)  # seconds before each try at a file that is in use
# tomllib takes quadratic time over a dotted key, so one that is too deep must not reach it.
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:\\.|[^"\\\n])*+"|'[^'\n]*+')[ \t]*+"""
_DEEP_KEY = re.compile(rf"(?:^|[\[{{,])(?:{_KEY_PART}\.){{{MAX_DEPTH}}}", re.MULTILINE)
_HALF_WIDTH = str.maketrans("０１２３４５６７８９．＋－−", "0123456789.+--")
_PLAINER = {
    "model_type": later("should be a table"),
    "dict_type": later("should be a table"),
    "list_type": later("should be a list"),
    "tuple_type": later("should be a list"),
    "string_type": later("should be text in quotes"),
    **dict.fromkeys(["bool_type", "bool_parsing"], later("should be true or false")),
    **dict.fromkeys(["int_type", "int_parsing", "int_from_float"], later("should be a whole number")),
    **dict.fromkeys(["float_type", "float_parsing", "finite_number"], later("should be a number")),
}

# These two are worded as pydantic and the system word them.
_LIMITS = (
    later("should be greater than or equal to {limit}"),
    later("should be less than or equal to {limit}"),
    later("should be greater than {limit}"),
    later("should be less than {limit}"),
    later("should have at most {limit} items"),
    later("should have at most {limit} items, not {count}"),
    later("should have at least 1 item, not 0"),
    later("should have at most {limit} characters"),
    later("should have at least 1 character"),
)
_OS_FAULTS = (
    later("No such file or directory"),
    later("Permission denied"),
    later("Is a directory"),
    later("No space left on device"),
)


def os_fault(error: OSError) -> str:
    why = str(error.strerror)
    return tr(why) if why in _OS_FAULTS else why


def unwritable(path: Path, why: str) -> BadInput:
    return BadInput(tr("{path}: cannot be written: {why}", path=path, why=why))


def read_table(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadInput(tr("{path}: cannot be read: {why}", path=path, why=os_fault(error))) from None
    return table_in(raw, path)


def table_in(raw: bytes, path: PurePath) -> dict[str, Any]:
    """A file's top-level table. It is JSON if it opens with a brace, which TOML cannot."""
    if len(raw) > MAX_BYTES:
        raise BadInput(tr("{path}: larger than the limit of {most} MiB", path=path, most=MAX_BYTES >> 20))
    if has_too_many_brackets(raw):
        raise BadInput(tr("{path}: holds more than {most:,} tables and lists", path=path, most=MAX_BRACKETS))
    try:
        text = io.TextIOWrapper(io.BytesIO(raw), encoding="utf-8-sig").read()
    except UnicodeDecodeError:
        raise BadInput(tr("{path}: not UTF-8 text; save it as UTF-8", path=path)) from None
    if not text.strip():
        raise BadInput(tr("{path}: the file is empty", path=path))
    is_json = text.lstrip().startswith("{") or path.suffix.lower() == ".json"
    if not is_json and len(raw) > MAX_TOML_BYTES:
        raise BadInput(tr("{path}: larger than the limit of {most} MiB for TOML", path=path, most=MAX_TOML_BYTES >> 20))
    too_deep = BadInput(tr("{path}: nested more than {most} deep", path=path, most=MAX_DEPTH))
    if not is_json and _DEEP_KEY.search(text):
        raise too_deep
    try:
        table = json.loads(text, object_pairs_hook=_each_key_once) if is_json else tomllib.loads(text)
    except ValueError as error:
        said = later("{path}: cut short or not valid {form}: {error}")
        raise BadInput(tr(said, path=path, form="JSON" if is_json else "TOML", error=_cause(error, text))) from None
    except RecursionError:
        raise too_deep from None
    if not isinstance(table, dict):
        raise BadInput(tr("{path}: must hold one JSON object", path=path))
    if _depth(table) > MAX_DEPTH:
        raise too_deep
    return table


def has_too_many_brackets(raw: bytes) -> bool:
    return raw.count(b"[") + raw.count(b"{") > MAX_BRACKETS


def _cause(error: ValueError, text: str) -> str:
    """The parsers give only a place, where an editor may show nothing amiss."""
    if "integer string conversion" in str(error):
        return tr("a number has thousands of digits")
    if not (at := re.search(r"line (\d+),? column (\d+)", str(error))):
        return str(error)
    rest = text.split("\n", int(at[1]))[int(at[1]) - 1][int(at[2]) - 1 :][:30].rstrip(" ")
    if rest and not rest[0].isascii():
        said = later(
            "line {line} has {found!r} (U+{code:04X}) outside quotes: type signs, digits and spaces in plain "
            "half-width form, and put other text in straight quotes"
        )
        return tr(said, line=at[1], found=rest[0], code=ord(rest[0]))
    return tr("{error}, at {rest!r}", error=error, rest=rest) if rest else str(error)


def _depth(table: dict[str, Any]) -> int:
    depth = 0
    level: list[Any] = [table]
    while level:
        inside = chain.from_iterable(each.values() if type(each) is dict else each for each in level)
        depth, level = depth + 1, [item for item in inside if type(item) is dict or type(item) is list]
    return depth


def _each_key_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table = dict(pairs)
    if len(table) < len(pairs):
        key = next(key for key, count in Counter(key for key, _ in pairs).items() if count > 1)
        raise ValueError(tr("the key {key!r} is given twice", key=key))
    return table


def write_whole(path: Path, raw: bytes) -> None:
    with replacing(path) as file:
        file.write(raw)


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """The old file stays whole until the new one is."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{secrets.token_hex(8)}.tmp"
    try:
        # Renaming would replace these too.
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise unwritable(path, tr("it is read-only" if target.is_file() else "it is not a file"))
        with draft.open("xb") as file:
            with suppress(OSError):
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        if not _put_in_place(draft, target):
            raise unwritable(path, tr("another program may have it open"))
    except OSError as error:
        raise unwritable(path, os_fault(error)) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def _put_in_place(draft: Path, target: Path) -> bool:
    """Windows refuses while either is open, if only for a moment in a virus scanner."""
    for pause in _PAUSES:
        time.sleep(pause)
        with suppress(PermissionError):
            draft.replace(target)
            return True
    return False


def a_number(value: object) -> object:
    """Refuse what pydantic would take for a number that the writer may not have meant."""
    if isinstance(value, bool):
        raise ValueError(tr("should be a number, not {value}", value=str(value).lower()))
    if not isinstance(value, str):
        return value
    if re.fullmatch(r"[1-9]\d{0,2}\.000", plain := value.translate(_HALF_WIDTH).strip()):
        raise ValueError(tr("{value!r} could be read in two ways; write it without the point", value=value))
    return plain


def place(steps: Sequence[str | int]) -> str:
    """A path into a file, with list items counted from 1 as people count them."""
    steps = [step for step in steps if not str(step).startswith("[")]  # pydantic's own steps are in brackets
    return "".join(f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in steps).lstrip(".")


def explain(error: ValidationError) -> str:
    """The first fault, as one sentence."""
    fault = error.errors(include_url=False)[0]
    if fault["type"] == "missing":
        message = tr("is missing")
    elif fault["type"] == "value_error":
        message = str(fault["ctx"]["error"])
    else:
        message = _expected(fault)
        if not isinstance(fault["input"], dict | list | tuple):
            message = tr("{expected}, not {given!r:.60}", expected=message, given=fault["input"])
    return headed(place(fault["loc"]), message) if fault["loc"] else message


def _expected(fault: Mapping[str, Any]) -> str:
    if fault["type"] in _PLAINER:
        return tr(_PLAINER[fault["type"]])
    if fault["type"] == "shape":  # one of ours
        return tr(fault["msg"])
    message = re.sub(r"^\w+ (?=should)", "", fault["msg"]).replace(" after validation", "").removesuffix(", not more")
    limit, count, *_ = *re.findall(r"-?\d[\d.]*", message), "", ""
    said = (tr(text, limit=limit, count=count) for text in _LIMITS if text.format(limit=limit, count=count) == message)
    return next(said, message)
