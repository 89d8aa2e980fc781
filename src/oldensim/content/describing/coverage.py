"""How much of the content can be played, and why the rest cannot."""

from dataclasses import dataclass
from functools import cached_property

from oldensim.content.describing import refusals
from oldensim.content.describing.book import PLAIN, SUBJECTS, Book, kind_of
from oldensim.content.describing.words.lines import Line
from oldensim.content.describing.words.phrases import counted, plural
from oldensim.content.game.reading import listed
from oldensim.content.game.tables.additions import ADDITIONS
from oldensim.content.packs import Key, guesses
from oldensim.content.schema.passives import NO_SCHOOL


@dataclass(frozen=True)
class Coverage:
    book: Book

    @cached_property
    def refused(self) -> list[Key]:
        return list(filter(self.book.culprit, self.book.subjects()))

    @cached_property
    def guesses(self) -> list[str]:
        return guesses(self.book.content.pack)

    def lines(self) -> list[Line]:
        counts = []
        for table in filter(self._rows, SUBJECTS):
            groups: dict[str, list[Key]] = {}
            for key in self._rows(table):
                groups.setdefault(self._group(key), []).append(key)
            parts = ", ".join(f"{name} {self._share(keys)}" for name, keys in sorted(groups.items(), key=_largest))
            text = self._share(self._rows(table)) + ("" if "" in groups else f" ({parts})")
            counts.append(Line(text, label=plural(kind_of(table))))
        lines = [Line("", tuple(counts), "supported")]
        if self.refused:
            lines.append(Line("", tuple(refusals.by_cause(self.book, self.refused)), "refused"))
        rests = f"the content rests on {counted(len(self.guesses), 'guess')}; `oldensim game show` gives each row's"
        return lines + ([Line(rests)] if self.guesses else [])

    def to_json(self) -> dict[str, object]:
        counts = {table: self._count(self._rows(table)) for table in SUBJECTS}
        return {**counts, "refused": refusals.to_json(self.book, self.refused), "guesses": self.guesses}

    def _rows(self, table: str) -> list[Key]:
        return [(table, id) for id in self.book.data[table] if (table, id) != PLAIN]

    def _count(self, keys: list[Key]) -> dict[str, int]:
        return {"total": len(keys), "supported": sum(self.book.culprit(key) is None for key in keys)}

    def _share(self, keys: list[Key]) -> str:
        return "{supported} of {total}".format_map(self._count(keys))

    def _group(self, key: Key) -> str:
        row = self.book.data[key[0]][key[1]]
        if key[0] not in ("creatures", "spells"):
            return ""
        if self.book.row(key) is None:
            return "unreadable"
        if key[0] == "creatures":
            hired = row.get("faction", "neutral") != "neutral" and not listed(key[1], ADDITIONS.never_hired)
            return "playable" if hired else "other"
        if listed(key[1], ADDITIONS.masterful):
            return "masterful"
        return "bonus" if row["school"] == NO_SCHOOL else "school"


def _largest(group: tuple[str, list[Key]]) -> int:
    return -len(group[1])
