"""A copy of the game's archive with changes, made when a test runs."""

import json
import zipfile
from functools import cache

from oldensim.content.game.archive import Archive
from oldensim.content.game.importer import translate


class Patch:
    """It keeps the tables that battles read and the English texts, so it imports quickly."""

    def __init__(self, archive):
        self.files = {name: json.loads(raw.decode("utf-8-sig")) for name, raw in _files_read(archive).items()}

    def table_of(self, folder, id):
        tables = (data["array"] for name, data in self.files.items() if name.startswith(f"DB/{folder}"))
        return next(rows for rows in tables if any(row.get("id") == id for row in rows))

    def row(self, folder, id):
        return next(row for row in self.table_of(folder, id) if row["id"] == id)

    def write(self, path):
        with zipfile.ZipFile(path, "w") as archive:
            for name, data in self.files.items():
                archive.writestr(name, json.dumps(data))
        return path


@cache
def _files_read(archive):
    opened, files = Archive(archive), {}
    read = opened.roots[0].read
    opened.roots[0].read = lambda name: files.setdefault(name, read(name))
    translate(opened)
    return {name: raw for name, raw in files.items() if name.startswith(("DB/", "Lang/english/"))}
