"""What the command line asked for, and the battles that can be begun from it."""

import secrets
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from oldensim.agents.players import GUARDS, pair
from oldensim.agents.plugins import files_of
from oldensim.content.catalog import Content, load_content
from oldensim.content.files import read_table
from oldensim.content.game.finding import find_game
from oldensim.content.languages import choose, languages_of
from oldensim.engine.state import SIDES
from oldensim.errors import located
from oldensim.lab.armies import Recruiter
from oldensim.lab.hosting.bout import Bout
from oldensim.lab.hosting.seats import PLAYER, USUAL_OPPONENT, Roster
from oldensim.lab.hosting.shelf import Shelf
from oldensim.records.loading import load_with_content, start_scenario
from oldensim.records.replay import is_record
from oldensim.records.scenario import replacements
from oldensim.speech import LANGUAGES


class Lobby:
    """Making one finds all bad input, so that the screen need not open."""

    def __init__(
        self,
        file: Path | None,
        agents: str | None,
        seed: int | None,
        game: str | None,
        mods: Sequence[Path],
        rules: str | None,
    ) -> None:
        self.file, self.game, self.mods = file, game, list(mods)
        self.given = replacements(seed, rules)
        self.names = None if agents is None else pair(agents, [PLAYER])
        self.roster = Roster(name for name in self.names or () if name != PLAYER)
        self.is_record = False
        self.first = None if file is None else self._open(file)
        self.shelf = Shelf()

    @cached_property
    def content(self) -> Content:
        """A record needs none."""
        return load_content(self.game, self.mods)

    def _open(self, file: Path) -> Bout:
        data, given = read_table(file), self.given
        self.is_record = is_record(data)
        if not self.is_record:
            content = self.content
            with located(str(file)):
                battle = start_scenario(data, content.pack, content.label, **given)
            return Bout.of_battle(battle, self._seats(guarded=battle.start.scenario.right.guards is not None))
        if self.game is not None:
            find_game(self.game)
        with located(str(file)):
            if given or self.mods:
                load_with_content(data, mods=self.mods, **given)  # which refuses what differs from the record's own
            return Bout.of_record(data, self._seats(guarded=False))

    def _seats(self, *, guarded: bool) -> dict[str, str]:
        return dict(zip(SIDES, self.names or (PLAYER, GUARDS if guarded else USUAL_OPPONENT), strict=True))

    def random_fight(self, *, guarded: bool) -> Bout:
        content, seed = self.content, self.given.get("seed", secrets.randbelow(10**9))
        recruiter = Recruiter(content.pack)
        scenario = recruiter.guarded(seed) if guarded else recruiter.even(seed)
        battle = start_scenario(scenario, content.pack, content.label, **self.given)
        return Bout.of_battle(battle, self._seats(guarded=guarded))

    def language(self, typed: str) -> str:
        if self.first is not None and self.is_record:
            return choose(typed, {*LANGUAGES, *languages_of(self.first.lines.frame["definitions"])})
        return choose(typed, {*LANGUAGES, *self.content.languages})

    def inputs(self) -> list[Path | None]:
        """What a saved record may not replace. That includes an opened record, as another line may have been played."""
        archive = None if self.is_record else self.content.archive_path
        return [self.file, *self.mods, archive, *files_of(self.names or ())]
