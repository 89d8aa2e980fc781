"""Looking on while a step resolves. Previews and audits use this, so that they need no rules of their own."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64, mypyc_attr

if TYPE_CHECKING:
    from oldensim.content.schema.effects import Damage
    from oldensim.engine.state import Piece, State
    from oldensim.engine.use import Use


@mypyc_attr(allow_interpreted_subclasses=True)
class Watcher:
    """It hears what each packet reads, and has the last word on each result of the dice."""

    def packet(self, state: State, use: Use, effect: Damage, target: Piece) -> None:
        """A packet is about to be worked out. One that comes to nothing gets no roll and no event."""

    def factor(self, name: str, value: float) -> None:
        """That packet reads this number."""

    def roll(self, state: State, low: i64, high: i64, rolled: float) -> float:
        """Its damage, before luck. The event follows at once."""
        return rolled

    def check(self, state: State, what: str, piece: Piece, chance: float, happens: bool) -> bool:
        """`what` is "lucky", "unlucky", "morale", "bad_morale" or "effect"."""
        return happens

    def pick(self, state: State, piece: Piece, cells: list[int], drawn: i64) -> i64:
        """Which of several hexes a chain jumps to from this piece, or the piece is scattered to."""
        return drawn
