"""The game's rows with their faults, and which of them are refused."""

import json
from collections import deque
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from oldensim.content.game.imported import Fault
from oldensim.content.packs import TABLES, Key, outline, parse_row, to_data
from oldensim.content.rows import Outline, Rows
from oldensim.content.schema.definitions import Pack
from oldensim.speech import tr


@dataclass(frozen=True)
class Stock:
    """Each part is by table and id, and has every table."""

    tables: dict[str, dict[str, dict[str, Any]]]
    faults: dict[str, dict[str, list[Fault]]]
    outlines: dict[str, dict[str, Outline]]  # of the rows that can be read

    @staticmethod
    def of(pack: Pack) -> "Stock":
        empty: dict[str, Any] = {table: {} for table in TABLES}
        return Stock(empty, empty, empty).under(pack, ())

    @cached_property
    def pack(self) -> Pack:
        tables: dict[str, Any] = {
            table: Rows(rows, self.outlines[table], partial(self._read, table), partial(self.refusal, table))
            for table, rows in self.tables.items()
        }
        return Pack(**tables)

    @cached_property
    def unknown_keys(self) -> set[str]:
        return {fault.key for rows in self.faults.values() for faults in rows.values() for fault in faults if fault.key}

    @cached_property
    def culprits(self) -> dict[Key, Key]:
        """For each refused row, the nearest row with a fault that it leads to, which may be itself."""
        culprits = {(table, key): (table, key) for table in TABLES for key, own in self.faults[table].items() if own}
        users = self.users() if culprits else {}
        pending = deque(culprits)
        while pending:
            row = pending.popleft()
            for user in users.get(row, ()):
                if user not in culprits:
                    culprits[user] = culprits[row]
                    pending.append(user)
        return culprits

    def users(self) -> dict[Key, list[Key]]:
        """For each row, those that link to it."""
        users: dict[Key, list[Key]] = {}
        for table, outlines in self.outlines.items():
            for key, each in outlines.items():
                for link in each.links:
                    users.setdefault(link, []).append((table, key))
        return users

    def refusal(self, table: str, key: str) -> str | None:
        culprit = self.culprits.get((table, key))
        if culprit is None:
            return None
        faults = self.faults[culprit[0]][culprit[1]]
        fault = next((fault for fault in faults if fault.key is None), faults[0])
        through = "" if culprit == (table, key) else tr(", because it uses {culprit}", culprit=self._called(*culprit))
        advice = tr("Leave it out, or give --mod a pack that replaces {culprit}", culprit=".".join(culprit))
        if fault.key is not None:
            keys = json.dumps(list(dict.fromkeys(fault.key for fault in faults)), ensure_ascii=False)
            advice += tr(" or, if battles are the same without it, says harmless = {keys}", keys=keys)
        return tr(
            "{row} is refused{through}: {file}: {reason}. {advice}",
            row=self._called(table, key),
            through=through,
            file=fault.file,
            reason=fault.reason,
            advice=advice,
        )

    def under(self, added: Pack, harmless: Collection[str]) -> "Stock":
        """With a user's rows over these, and no fault for the keys that the user takes as harmless."""
        stock = Stock({}, {}, {})
        for table in TABLES:
            rows = getattr(added, table)
            stock.tables[table] = self.tables[table] | to_data(rows)
            stock.outlines[table] = self.outlines[table] | {key: outline(row) for key, row in rows.items()}
            stock.faults[table] = {
                key: [fault for fault in faults if fault.key not in harmless]
                for key, faults in self.faults[table].items()
                if key not in rows
            }
        return stock

    def _read(self, table: str, key: str) -> Any:
        return parse_row(table, key, self.tables[table][key])

    def _called(self, table: str, key: str) -> str:
        name = self.tables[table][key].get("names", {}).get("en")
        return f"{name} ({table}.{key})" if name else f"{table}.{key}"
