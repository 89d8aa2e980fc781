"""Reading users' TOML and JSON files, and saying clearly what is wrong with one."""

import json
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from oldensim.errors import BadInput

MAX_BYTES = 64 * 2**20
MAX_TOML_BYTES = 2**20  # TOML is typed by people, and slow to parse
_PLAINER = {"model_type": "should be a table", "dict_type": "should be a table", "tuple_type": "should be a list"}


def read_table(path: Path) -> dict[str, Any]:
    """The file's top-level table. It is JSON if it opens with a brace, which TOML cannot."""
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadInput(f"{path}: cannot be read: {error.strerror}") from None
    if len(raw) > MAX_BYTES:
        raise BadInput(f"{path}: larger than the limit of {MAX_BYTES >> 20} MiB")
    try:
        text = raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise BadInput(f"{path}: not UTF-8 text; save it as UTF-8") from None
    is_json = text.lstrip().startswith("{") or path.suffix.lower() == ".json"
    if not is_json and len(raw) > MAX_TOML_BYTES:
        raise BadInput(f"{path}: larger than the limit of {MAX_TOML_BYTES >> 20} MiB for TOML")
    try:
        table = json.loads(text, object_pairs_hook=_each_key_once) if is_json else tomllib.loads(text)
    except ValueError as error:
        raise BadInput(f"{path}: cut short or not valid {'JSON' if is_json else 'TOML'}: {error}") from None
    except RecursionError:
        raise BadInput(f"{path}: nested too deeply") from None
    if not isinstance(table, dict):
        raise BadInput(f"{path}: must hold one JSON object")
    return table


def _each_key_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise ValueError(f"the key {key!r} is given twice")
        table[key] = value
    return table


def place(steps: Sequence[str | int]) -> str:
    """A path into a file, with list items counted from 1 as people count them."""
    return "".join(f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in steps).lstrip(".")


def explain(error: ValidationError) -> str:
    """The first fault, as one sentence."""
    fault = error.errors(include_url=False)[0]
    if fault["type"] == "missing":
        message = "is missing"
    elif fault["type"] == "value_error":
        message = str(fault["ctx"]["error"])
    else:
        message = _PLAINER.get(fault["type"], fault["msg"].removeprefix("Input "))
        if not isinstance(fault["input"], dict | list | tuple):
            message += f", not {fault['input']!r:.60}"
    return f"{place(fault['loc'])}: {message}" if fault["loc"] else message
