"""A line of play told to one viewer, in one language."""

from dataclasses import dataclass

from oldensim.engine.state import Event
from oldensim.lab.hosting.lines import Lines, Node
from oldensim.records.telling import Narrator
from oldensim.records.tokens import Beat, Board, Token, after_beats, beats_of
from oldensim.speech import language

ALL = "all"  # the viewer from whom nothing is secret


@dataclass(frozen=True)
class Page:
    """One step, and the board after it."""

    node: Node
    beats: list[Beat]
    tokens: dict[str, Token]
    round: int
    outcome: str | None


class Chronicle:
    def __init__(self, lines: Lines, viewer: str) -> None:
        self.lines, self.viewer = lines, viewer
        self.narrator = Narrator(lines.frame, language())
        self.pages: list[Page] = []

    def tell(self, line: list[Node]) -> list[Page]:
        """A page for each of these nodes. A narrator cannot go back, so another line is told from its start."""
        shared = min(len(line), len(self.pages))
        if shared and self.pages[shared - 1].node is not line[shared - 1]:
            self.narrator, self.pages = Narrator(self.lines.frame, language()), []
        for node in line[len(self.pages) :]:
            beats = beats_of(self.narrator, self.events(node))
            tokens = after_beats(self.pages[-1].tokens if self.pages else {}, beats)
            self.pages.append(Page(node, beats, tokens, self.narrator.scene.round, self.narrator.scene.outcome))
        return self.pages[: len(line)]

    def board(self, page: Page) -> Board:
        return Board(sorted(self.narrator.scene.obstacles), list(page.tokens.values()))

    def events(self, node: Node) -> list[Event]:
        """Only the engine knows what a side could see, so the step is played again with that side looking on."""
        if self.viewer == ALL:
            events: list[Event] = node.step["events"]
            return events
        assert node.battle is not None
        if node.parent is None:
            return node.battle.events(self.viewer)
        assert node.parent.battle is not None
        assert node.choice is not None
        return node.parent.battle.clone().perform(node.choice, self.viewer)
