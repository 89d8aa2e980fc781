"""Running the commands in this process, as a user does."""

import json
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from oldensim.cli import main


@dataclass
class Result:
    status: int
    out: str
    err: str


class User:
    def __init__(self, folder, monkeypatch, capsys):
        self.folder, self.monkeypatch, self.capsys = folder, monkeypatch, capsys

    def write(self, content, name="battle.json"):
        """Bytes and text as they are, and anything else as JSON."""
        text = content if isinstance(content, str | bytes) else json.dumps(content)
        Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return name

    def read(self, name):
        return json.loads(Path(name).read_bytes())

    def types(self, *arguments):
        self.monkeypatch.setattr(sys, "argv", ["oldensim", *map(str, arguments)])
        with pytest.raises(SystemExit) as exit:
            main()
        return Result(exit.value.code, *self.capsys.readouterr())

    def sees(self, *arguments):
        result = self.types(*arguments)
        assert (result.status, result.err) == (0, "")
        return result.out

    def gets(self, *arguments):
        return json.loads(self.sees(*arguments, "--json"))

    def position(self, scenario, *options):
        """After the script."""
        return self.gets("run", self.write(scenario), "--script-only", *options)

    def is_refused(self, *arguments, status=2):
        """The message, which must be one line and all that happens."""
        before = self._files()
        result = self.types(*arguments)
        assert (result.status, result.out) == (status, "")
        assert result.err.startswith("oldensim: ")
        assert result.err.removesuffix("\n").isprintable()
        assert self._files() == before
        return result.err

    def _files(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}
