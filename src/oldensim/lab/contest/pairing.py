"""The battles that the arena plays on. Each seed gives one, which both games of a pair start from."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from oldensim.content.catalog import Content, load_content
from oldensim.errors import BadInput, located, unknown
from oldensim.lab.armies import Recruiter
from oldensim.records.battle import Battle
from oldensim.records.loading import load, read_source, start_scenario
from oldensim.records.replay import is_record
from oldensim.records.scenario import replacements

KINDS = ("mirror", "even", "guarded")


class Battles:
    def __init__(
        self,
        kind: str | None = None,
        scenario: str | Path | Mapping[str, Any] | None = None,
        game: str | Path | None = None,
        mods: str | Path | Sequence[str | Path] = (),
        rules: str | None = None,
    ) -> None:
        if kind is not None and kind not in KINDS:
            raise BadInput(unknown("kind of battles", kind, KINDS))
        if scenario is not None and kind not in (None, "guarded"):
            raise BadInput(f"{kind} battles are drawn, so they take no scenario")
        self.kind = kind or ("mirror" if scenario is None else "scenario")
        self.given = replacements(rules=rules)
        self.data, self.source = read_source({} if scenario is None else scenario)
        self.content: Content | None = None
        self.position: Battle | None = None  # a record's, whose dice no seed changes
        if is_record(self.data):
            self.position = load(self.source or self.data, game=game, mods=mods, rules=rules)
        else:
            self.content = load_content(game, mods)
        self.recruiter = Recruiter(self.content.pack) if self.content and scenario is None else None

    def start(self, seed: int) -> Battle:
        battle = self.position or self._open(seed)
        if battle.outcome is not None:
            raise BadInput(f"{self.source or 'the scenario'}: the battle is over before the agents can play")
        return battle

    def _open(self, seed: int) -> Battle:
        assert self.content is not None
        data = getattr(self.recruiter, self.kind)(seed) if self.recruiter else self.data
        with located(self.source):
            return start_scenario(data, self.content.pack, self.content.label, seed=seed, **self.given)
