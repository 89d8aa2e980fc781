"""A tiny archive in the game's layout, and an importer for it, to test what lies around the real one.

Its rows are already in a pack's words. A key that starts with "new" is unknown, and "broken" is a fatal fault.
"""

import json
import zipfile
from pathlib import Path

from oldensim.content.game.imported import Fault, Imported
from oldensim.content.packs import starter, to_data, used_by

UNITS = "DB/units/units_logics/units.json"
FILES = {
    "creatures": UNITS,
    "passives": "DB/passives.json",
    "statuses": "DB/buffs/buffs.json",
    "artifacts": "DB/items.json",
    "artifact_sets": "DB/item_sets.json",
}
INSTALLED = "HeroesOldenEra_Data/StreamingAssets/Core.zip"
_BASICS = [("creatures", "plain"), ("passives", "hero"), ("arenas", "open")]


def table(*rows):
    return {"array": list(rows)}


def texts(**by_sid):
    return {"tokens": [{"sid": sid, "text": text} for sid, text in by_sid.items()]}


def beast(id, hp=10, **keys):
    stats = {"hp": hp, "min_damage": 1, "max_damage": 1, "speed": 3}
    return {"id": id, "stats": stats, "attacks": ["melee"]} | keys


def files(**changes):
    """The wolf howls, which makes it bold; the hare needs nothing. `changes` gives more keys for a row, by its id."""
    howl = {"on": ["turn_start"], "then": {"effects": [{"do": "give", "status": "bold", "rounds": 1}]}}
    bonus = {"pieces": 2, "passive": {"modifiers": [{"add": {"attack": 1}}]}}
    rows = {
        "creatures": [beast("wolf", passives=["howl"], aliases=["doggo"]), beast("hare")],
        "passives": [{"id": "howl", "triggers": [howl]}],
        "statuses": [{"id": "bold", "tags": ["war_cry"], "modifiers": [{"add": {"attack": 2}}]}],
        "artifacts": [{"id": id, "levels": [{}]} for id in ("fang", "pelt", "carrot")],
        "artifact_sets": [{"id": "trophies", "artifacts": ["fang", "pelt"], "bonuses": [bonus]}],
    }
    return {FILES[name]: table(*(row | changes.get(row["id"], {}) for row in rows[name])) for name in rows} | {
        "Lang/english/texts/names.json": texts(wolf="Grey Wolf", hare="Hare", bold="Bold"),
        "Lang/german/texts/names.json": texts(wolf="Grauwolf", bold="Kühn"),
        "Lang/zhCN/texts/names.json": texts(wolf="灰狼", hare="野兔"),
    }


def _raw(content):
    return content if isinstance(content, bytes) else json.dumps(content).encode("utf-8-sig")


def zipped(path, content=None, method=zipfile.ZIP_DEFLATED):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, each in (files() if content is None else content).items():
            archive.writestr(zipfile.ZipInfo(name), _raw(each), method)
    return path


def unzipped(path, content):
    for name, each in content.items():
        Path(path, name).parent.mkdir(parents=True, exist_ok=True)
        Path(path, name).write_bytes(_raw(each))
    return Path(path)


def duel(creature="Grey Wolf", **left):
    """Against a hare."""
    stacks = [{"id": "ours", "creature": creature, "count": 3}]
    hare = {"id": "theirs", "creature": "Hare", "count": 1}
    return {"seed": 1, "left": {"stacks": stacks} | left, "right": {"stacks": [hare]}}


class Importer:
    def __init__(self):
        self.runs = 0

    def translate(self, archive):
        self.runs += 1
        tables, faults = to_data(used_by(starter(), _BASICS)), {}
        for name, file in FILES.items():
            for id, entry in archive.rows(file.replace(".json", "*")).items():
                unknown = [key for key in entry.data if key.startswith("new")]
                row = {key: value for key, value in entry.data.items() if key not in ("id", "broken", *unknown)}
                own = [Fault(entry.file, f"unknown key {key!r}", key) for key in unknown]
                if "broken" in entry.data:
                    own.append(Fault(entry.file, entry.data["broken"]))
                    row = {key: row[key] for key in row if key == "artifacts"}
                tables.setdefault(name, {})[id] = row | {"names": archive.names(id)}
                faults.setdefault(name, {})[id] = own
        return Imported(tables, faults, {"creatures": {"wolf": "abc"}})
