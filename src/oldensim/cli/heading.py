"""What a command says first: the rules and the content that it used."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from oldensim.cli.output import styled
from oldensim.content.catalog import Content
from oldensim.engine.rulesets import REVISION
from oldensim.records.match import COMPILED
from oldensim.speech import tr
from oldensim.speech.joining import clauses, sentences, series, stopped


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
        engine = tr("compiled engine" if COMPILED else "uncompiled engine")
        first = clauses(
            [
                tr("Rules {rules} (revision {revision})", rules=self.rules, revision=REVISION),
                tr("content {label}", label=self.label),
                *details,
                engine,
            ]
        )
        if self.content and self.content.origin:
            first = sentences([stopped(first), self.content.origin])
        rests = tr("Rests on these guesses, which `oldensim rules` explains: {guesses}", guesses=series(self.guesses))
        return [first, rests] if self.guesses else [first]

    def lines(self, details: Sequence[str] = ()) -> list[str]:
        return [styled(sentence, dim=True) for sentence in self.sentences(details)]
