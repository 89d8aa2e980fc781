"""The battle's screen: drawing it, and letting agents and playback move it on."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING, cast

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.screen import Screen

from oldensim.analysis.forecast import Forecast
from oldensim.engine.state import Choice
from oldensim.errors import BadInput
from oldensim.lab.hosting.menu import USUAL
from oldensim.speech import speaking, tr
from oldensim.tui import bars, panels
from oldensim.tui.bars import Bar
from oldensim.tui.dialogs import Cover
from oldensim.tui.hexes import Hexes, Picture
from oldensim.tui.pointer import Pointer
from oldensim.tui.sheet import BAD, Line, Part, Sheet
from oldensim.tui.sitting import Sitting
from oldensim.tui.thinking import Thinker

if TYPE_CHECKING:
    from oldensim.tui.app import Terminal

PACE = 0.7  # seconds for which a step is shown before the next comes by itself


class Stage(Screen[None]):
    def __init__(self, sitting: Sitting, thinker: Thinker, notices: list[Line]) -> None:
        super().__init__()
        self.sitting, self.pointer, self.thinker = sitting, Pointer(sitting), thinker
        self.notices = notices  # until the next key
        self.forecast: Forecast | None = None
        self.hexes, self.order, self.camps, self.hints = Hexes(), Bar("order"), Bar("camps"), Bar("hints")
        self.ahead, self.card, self.story = Sheet(id="ahead"), Sheet(id="card"), Sheet(id="log", tail=True)
        self._changes = 0
        self._thinking = asyncio.Lock()  # an agent is not asked again until it has answered

    @property
    def terminal(self) -> "Terminal":
        return cast("Terminal", self.app)

    def compose(self) -> ComposeResult:
        yield from (self.order, self.camps)
        yield Horizontal(self.hexes, Vertical(self.ahead, self.card, id="side"), id="field")
        yield from (self.story, self.hints)

    def on_mount(self) -> None:
        self.terminal.attempt(self.changed)

    def on_unmount(self) -> None:
        self.thinker.process.close()

    def on_resize(self, event: events.Resize) -> None:
        self.hexes.fit(event.size)
        self.query_one("#field").styles.height = self.hexes.styles.height

    def on_screen_resume(self) -> None:
        self._run_on()

    def complain(self, message: str) -> None:
        self.notices.append(Line(message, f"bold {BAD}"))
        self.draw()

    def changed(self) -> None:
        """After anything that moves the battle, or changes who sees it."""
        try:
            self.sitting.keep()
        except BadInput as error:
            self.notices.append(Line(tr("This step is not kept: {error}", error=error), BAD))
        self.pointer.reset()
        self.pointed()
        self._run_on()

    def pointed(self) -> None:
        self.forecast = None
        self.forecast = self.pointer.forecast()
        self.draw()

    def draw(self) -> None:
        sitting, pointer = self.sitting, self.pointer
        self.order.show(*bars.order(sitting))
        self.camps.show(*bars.camps(sitting))
        self.hints.show(*bars.keys(sitting, pointer))
        self.hexes.show(self._picture())
        ahead: list[Part] = [*self.notices, *bars.prompt(sitting, pointer, previewed=self.forecast is not None)]
        if self.forecast:
            ahead += panels.preview(self.forecast)
        elif pointer.offer and pointer.offer.key != USUAL:
            ahead += panels.prose(pointer.offer.about)
        self.ahead.show(ahead, tr("p: the whole preview") if self.forecast else "")
        self.card.border_title = Content(tr("cursor {hex}", hex=list(pointer.at)))
        self.card.show(self.cards(), tr("i: the whole card"))
        self.story.show(panels.log(sitting))

    def cards(self, *, whole: bool = False) -> Iterator[Part]:
        turn = self.sitting.showing.turn
        for token in self.pointer.tokens:
            yield from panels.card(
                token, turn.cards.get(token.id) if turn and self.sitting.beat is None else None, whole=whole
            )

    def _picture(self) -> Picture:
        sitting, pointer, turn = self.sitting, self.pointer, self.sitting.showing.turn
        picture = Picture(sitting.board, pointer.at, turn.active if turn and sitting.beat is None else None)
        if not sitting.acts:  # what has just happened
            struck = {beat.target for beat in sitting.beats if beat.type == "damage"}
            known = [*sitting.showing.before.tokens, *picture.board.tokens]
            picture.hit = {
                spot
                for token in {each.id: each for each in known}.values()
                if token.id in struck
                for spot in token.covers
            }
            picture.route = [spot for beat in sitting.beats for spot in beat.path]
            return picture
        picture.aimed = {aim.at for aim in pointer.aims.aims} if pointer.aims else set(pointer.placing)
        picture.picks, picture.origin = pointer.picks, pointer.aim.origin if pointer.aim else None
        picture.active = (pointer.offer and pointer.offer.stack) or picture.active
        if self.forecast:
            picture.route, picture.hit = self.forecast.route, set(self.forecast.hexes)
        return picture

    def _run_on(self) -> None:
        self._changes += 1
        if self.sitting.runs or self.sitting.waits_for:
            self.run_worker(self._next(self._changes))

    async def _next(self, change: int) -> None:
        """It does nothing if the battle has changed meanwhile, or while a dialog is open."""

        def wanted() -> bool:
            return change == self._changes and self.is_active

        sitting, pause = self.sitting, asyncio.create_task(asyncio.sleep(PACE))
        step: Callable[[], None] = self._hand_over if sitting.waits_for else sitting.play_back
        async with self._thinking:
            if wanted() and sitting.mode == "live" and sitting.runs:
                with speaking(self.terminal.language):
                    thought = self.thinker.think(sitting.bout, lambda: change == self._changes)
                await asyncio.wait([asyncio.wrap_future(thought)])
                step = partial(self._take, thought)
        await pause
        if wanted():
            self.terminal.attempt(step)
        if wanted():
            self.terminal.attempt(self.changed)

    def _take(self, thought: "Future[Choice | BadInput]") -> None:
        self.sitting.mode = "still"  # if it fails
        if isinstance(choice := thought.result(), BadInput):
            raise BadInput(tr("{error}. Enter tries again, and c changes who plays.", error=choice))
        self.sitting.take(choice)

    def _hand_over(self) -> None:
        """The view changes under the cover, so that lifting it shows nothing of the last player's."""
        side = str(self.sitting.waits_for)
        if self.sitting.has_secrets:
            self.terminal.ask(Cover(tr("{side} is to act", side=panels.side_title(side))))
        self.sitting.see_as(side)
        self.changed()
