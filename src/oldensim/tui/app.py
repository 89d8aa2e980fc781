"""The app: its screens, its language, and where refusals are shown."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual.actions import ActionParseResult
from textual.app import App
from textual.binding import Binding, BindingType
from textual.dom import DOMNode

from oldensim.errors import BadInput
from oldensim.lab.hosting.bout import Bout
from oldensim.speech import speaking, tr
from oldensim.speech.plain import printable
from oldensim.tui.battle import BattleScreen
from oldensim.tui.dialogs import Dialog, Question
from oldensim.tui.lobby import Lobby
from oldensim.tui.panels import provenance
from oldensim.tui.sheet import DIM, GOOD, NOTE, Line
from oldensim.tui.sitting import Sitting
from oldensim.tui.start import DELETE, EVEN, GUARDED, LANGUAGE, Start
from oldensim.tui.thinking import Thinker

_CHINESE = "zh"
_LEAST = 100, 30


class Terminal(App[None]):
    """Each of Textual's tasks has a context of its own, so whatever words anything runs through `attempt` or a key."""

    CSS_PATH = "terminal.tcss"
    TITLE = "oldensim"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(self, lobby: Lobby, language: str, check_target: Callable[[Path], None]) -> None:
        super().__init__()
        self.lobby, self.language, self.check_target = lobby, language, check_target
        self._other = "en" if language == _CHINESE else _CHINESE
        self.battle: BattleScreen | None = None

    def on_mount(self) -> None:
        first = self.lobby.first
        self.attempt(partial(self._begin, first, is_record=self.lobby.is_record) if first else self.action_start)

    def switch_language(self) -> None:
        self.language, self._other = self._other, self.language

    def attempt(self, work: Callable[[], object]) -> None:
        with speaking(self.language):
            try:
                work()
            except BadInput as error:
                self._complain(error)

    async def run_action(
        self,
        action: "str | ActionParseResult",
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        if self.battle and self.battle.is_active:
            self.battle.notices.clear()
        with speaking(self.language):
            try:
                return await super().run_action(action, default_namespace, namespaces)
            except BadInput as error:
                self._complain(error)
                return True

    def _complain(self, error: BadInput) -> None:
        if self.battle:
            self.battle.complain(str(error))
        else:
            self.exit(return_code=2, message=Text(f"oldensim: {printable(str(error))}"))

    def ask(
        self, dialog: Dialog, then: Callable[[str], object] | None = None, otherwise: Callable[[], object] | None = None
    ) -> None:
        def answered(answer: str | None) -> None:
            if work := otherwise if answer is None else then and partial(then, answer):
                self.attempt(work)

        self.push_screen(dialog, answered)

    def action_start(self, trouble: str = "") -> None:
        """Leaving it goes back to the battle, if there is one."""
        self.ask(Start(self.lobby, trouble), self._started, None if self.battle else self.exit)

    def _started(self, key: str) -> None:
        try:
            if key == LANGUAGE:
                self.switch_language()
                self.attempt(self.action_start)
            elif key.startswith(DELETE):
                delete = partial(self._delete, key.removeprefix(DELETE))
                self.ask(Question(tr("Delete this battle for good?")), delete, self.action_start)
            elif key in (EVEN, GUARDED):
                self._begin(self.lobby.random_fight(guarded=key == GUARDED))
            else:
                self._begin(self.lobby.shelf.bout(key))
        except BadInput as error:
            self.action_start(str(error))

    def _delete(self, id: str, _: str) -> None:
        try:
            self.lobby.shelf.delete(id)
        except BadInput as error:
            return self.action_start(str(error))
        return self.action_start()

    def _begin(self, bout: Bout, *, is_record: bool = False) -> None:
        sitting = Sitting(bout, self.lobby.shelf, still=is_record)
        notices = [Line(provenance(sitting.showing), DIM)]
        notices += [Line(tr("The record verifies, step by step."), GOOD)] if is_record and bout.playable else []
        if self.size.width < _LEAST[0] or self.size.height < _LEAST[1]:
            notices += [Line(tr("Make the terminal 100 by 30 to see everything."), NOTE)]
        old, self.battle = self.battle, BattleScreen(sitting, Thinker(self.lobby.roster), notices)
        if old:
            self.switch_screen(self.battle)
        else:
            self.push_screen(self.battle)
