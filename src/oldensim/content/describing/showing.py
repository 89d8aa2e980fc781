"""One row, as `game show` tells it."""

from dataclasses import dataclass
from typing import Any

from oldensim.content.describing.book import PARTS, Book, kind_name
from oldensim.content.describing.words.levels import together
from oldensim.content.describing.words.lines import Line
from oldensim.content.describing.words.passives import at_level
from oldensim.content.describing.words.phrases import (
    some,
)
from oldensim.content.describing.words.rows import describe
from oldensim.content.ledger import ledger
from oldensim.content.packs import Key, guesses
from oldensim.content.schema.definitions import Pack
from oldensim.errors import BadInput
from oldensim.speech import later, tr


@dataclass(frozen=True)
class Entry:
    book: Book
    key: Key
    others: list[Key]  # of the same name
    level: int | None = None

    def description(self) -> list[Line]:
        lines = describe(self.book, self.key)
        if self.level is not None and lines:
            lines = self._at_level(lines, self.level)
        sets = [
            Line(self.book.name(*key), tuple(describe(self.book, key)), tr("label::set"))
            for key in self.book.sets_of(self.key)
        ]
        return together(lines) + sets

    def guesses(self) -> dict[str, str]:
        """The ledger's text, by id. A pack may name a rule that the ledger lacks."""
        tables: dict[str, Any] = {}
        for subject in (self.key, *self.book.sets_of(self.key)):
            for key in filter(self.book.row, self.book.with_parts(subject)):
                tables.setdefault(key[0], {})[key[1]] = self.book.row(key)
        texts = {rule.id: " ".join(filter(None, [rule.text, rule.question])) for rule in ledger()}
        return {id: texts.get(id, tr("This is not in the ledger.")) for id in guesses(Pack(**tables))}

    def lines(self) -> list[Line]:
        book = self.book
        body = self.description()
        if refusal := book.refusal(self.key):
            body.insert(0, Line(refusal))
        if owners := self._owners():
            body.append(Line(some([book.name(*key) for key in owners]), label=tr("label::used by")))
        name = book.called(self.key)
        lines = [Line(name if self.level is None else at_level(name, self.level), tuple(body))]
        if rules := self.guesses():
            lines.append(
                Line(tr("rests on these guesses"), tuple(Line(f"[{id}] {text}") for id, text in rules.items()))
            )
        if self.others:
            lines.append(Line(some([".".join(key) for key in self.others]), label=tr("also of this name")))
        return lines

    def to_json(self) -> dict[str, object]:
        book = self.book
        return book.brief(self.key) | {
            "level": self.level,
            "refused": book.refusal(self.key),
            "description": [line.to_json() for line in self.description()],
            "definition": book.data[self.key[0]][self.key[1]],
            "guesses": [{"id": id, "text": text} for id, text in self.guesses().items()],
            "used_by": list(map(book.brief, self._owners())),
            "others": list(map(book.brief, self.others)),
        }

    def _owners(self) -> list[Key]:
        return self.book.owners(self.key) if self.key[0] in PARTS else []

    def _at_level(self, lines: list[Line], level: int) -> list[Line]:
        listed = max(line.level for line in lines)
        top = max(listed, getattr(self.book.row(self.key), "top_level", 0))
        name = self.book.name(*self.key)
        if not listed:
            flat = later("--level: the {kind} {name} has no levels to pick")
            raise BadInput(tr(flat, kind=kind_name(self.key[0]), name=name))
        if not 1 <= level <= top:
            raise BadInput(tr("--level: {name} has levels 1 to {top}, not {level}", name=name, top=top, level=level))
        return [line for line in lines if line.level in (0, min(level, listed))]
