"""What one run of the server holds."""

import threading
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

from fastapi import Depends, Request

from oldensim.content.catalog import load_content
from oldensim.engine.rulesets import DEFAULT_RULES
from oldensim.lab.hosting.bout import Bout
from oldensim.lab.hosting.seats import Roster
from oldensim.lab.hosting.shelf import Shelf
from oldensim.records.scenario import replacements

_IN_MEMORY = 8  # battles; the others are read from the shelf when they are wanted


@dataclass
class _Held:
    lock: threading.Lock = field(default_factory=threading.Lock)
    bout: Bout | None = None
    changed: float = 0.0


class Served:
    def __init__(
        self, game: str | None = None, mods: Sequence[Path] = (), rules: str | None = None, agents: Sequence[str] = ()
    ) -> None:
        self.game, self.mods = game, list(mods)
        self.rules: str = replacements(rules=rules).get("rules", DEFAULT_RULES)  # of a scenario that states none
        self.roster = Roster(agents)
        self.content = load_content(game, mods)
        self.shelf = Shelf()
        self._held: OrderedDict[str, _Held] = OrderedDict()
        self._lock = threading.Lock()

    def add(self, bout: Bout) -> None:
        held = self._hold(bout.id)
        held.bout, held.changed = bout, self.shelf.keep(bout)

    @contextmanager
    def reading(self, id: str) -> Iterator[Bout]:
        """For one request at a time. Another process may have changed it on the shelf."""
        self.shelf.changed(id)  # so that an unknown id pushes nothing out
        held = self._hold(id)
        with held.lock:
            changed = self.shelf.changed(id)
            if held.bout is None or held.changed != changed:
                held.bout, held.changed = self.shelf.bout(id), changed
            yield held.bout

    @contextmanager
    def changing(self, id: str) -> Iterator[Bout]:
        """What is answered is on the shelf. If it cannot be written, the change is forgotten."""
        with self.reading(id) as bout:
            held = self._hold(id)
            try:
                yield bout
            finally:
                held.bout = None
                held.bout, held.changed = bout, self.shelf.keep(bout)

    def _hold(self, id: str) -> _Held:
        with self._lock:
            self._held[id] = held = self._held.pop(id, None) or _Held()
            idle = [key for key, each in self._held.items() if not each.lock.locked()]
            for key in idle[:-_IN_MEMORY]:
                del self._held[key]
            return held


async def _served(request: Request) -> Served:
    served: Served = request.app.state.served
    return served


Server = Annotated[Served, Depends(_served)]
