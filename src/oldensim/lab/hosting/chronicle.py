"""A line of play told to one viewer, in one language."""

from dataclasses import dataclass

from oldensim.engine.state import Event
from oldensim.lab.hosting.lines import Lines, Node
from oldensim.records.battle import Battle
from oldensim.records.telling import Narrator
from oldensim.records.tokens import Beat, Board, Token, after_beats, beats_of, board_of
from oldensim.speech import language

ALL = "all"  # the viewer from whom nothing is secret
_BOOKMARKED = 128  # one step in so many


@dataclass(frozen=True)
class Page:
    """One step, and the board after it."""

    node: Node
    beats: list[Beat]
    tokens: dict[str, Token]
    round: int
    outcome: str | None


@dataclass
class _Reader:
    """One who has followed a line as far as `node`, and cannot go back."""

    viewer: str
    narrator: Narrator
    node: Node | None = None
    battle: Battle | None = None

    def copy(self) -> "_Reader":
        return _Reader(self.viewer, self.narrator.copy(), self.node, self.battle and self.battle.clone())

    def enter(self, node: Node) -> list[Event]:
        """Only the engine knows what a side could see, so the step is played again with that side looking on."""
        self.node = node
        if self.viewer == ALL:
            events: list[Event] = node.step["events"]
            return events
        if self.battle is None:
            self.battle = node.battle.clone()
            return self.battle.events(self.viewer)
        assert node.choice is not None
        return self.battle.perform(node.choice, self.viewer)


class Chronicle:
    """Only the steps that are asked for are put into words, so a jump in a long battle costs little."""

    def __init__(self, lines: Lines, viewer: str) -> None:
        self.narrator = Narrator(lines.frame, language())  # it stays before the opening
        self._pages: dict[Node | None, Page] = {}
        self._bookmarks: dict[Node | None, _Reader] = {None: _Reader(viewer, self.narrator)}
        self._reader = self._bookmarks[None].copy()

    def page(self, node: Node) -> Page:
        if node not in self._pages:
            self._seek(node.parent)
            narrator, earlier = self._reader.narrator, self._pages.get(node.parent)
            tokens = earlier.tokens if earlier else {token.id: token for token in board_of(narrator).tokens}
            beats = beats_of(narrator, self._enter(node))
            scene = narrator.scene
            self._pages[node] = Page(node, beats, after_beats(tokens, beats), scene.round, scene.outcome)
        return self._pages[node]

    def board(self, page: Page) -> Board:
        return Board(sorted(self.narrator.scene.obstacles), list(page.tokens.values()))

    def _seek(self, node: Node | None) -> None:
        way = []
        while node and node is not self._reader.node and node not in self._bookmarks:
            way.append(node)
            node = node.parent
        if node is not self._reader.node:
            self._reader = self._bookmarks[node].copy()
        for passed in reversed(way):
            for event in self._enter(passed):
                self._reader.narrator.pass_over(event)

    def _enter(self, node: Node) -> list[Event]:
        if node.at % _BOOKMARKED == 0 and node.parent not in self._bookmarks:
            self._bookmarks[node.parent] = self._reader.copy()
        return self._reader.enter(node)
