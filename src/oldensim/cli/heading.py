"""What a command says first: the rules and the content that it used."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from oldensim.cli.output import styled
from oldensim.content.catalog import Content
from oldensim.engine.rulesets import REVISION
from oldensim.records.match import COMPILED


@dataclass(frozen=True)
class Heading:
    rules: str
    label: str
    content: Content | None
    guesses: list[str]

    def to_json(self) -> dict[str, Any]:
        about = {"rules": self.rules, "revision": REVISION, "content": self.label}
        return about | {"guesses": self.guesses, "compiled": COMPILED}

    def sentences(self, details: Sequence[str] = ()) -> list[str]:
        engine = f"{'compiled' if COMPILED else 'uncompiled'} engine"
        first = ", ".join([f"Rules {self.rules} (revision {REVISION})", f"content {self.label}", *details, engine])
        first += f". {self.content.origin}" if self.content and self.content.origin else ""
        rests = f"Rests on these guesses, which `oldensim rules` explains: {', '.join(self.guesses)}"
        return [first, rests] if self.guesses else [first]

    def lines(self, details: Sequence[str] = ()) -> list[str]:
        return [styled(sentence, dim=True) for sentence in self.sentences(details)]
