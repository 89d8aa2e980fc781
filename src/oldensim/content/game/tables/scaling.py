"""The values of a hero's bonus, one of which may grow with a level."""

from dataclasses import dataclass

from oldensim.content.game.reading import Node


@dataclass
class Values:
    node: Node
    more: float = 0  # added to the value that grows
    with_base: bool = True  # or else they stand for that growth alone
    grew: bool = False  # whether the bonus has such a value

    def extra(self, at: int) -> float:
        """What to add to the value that the game states."""
        self.grew = True
        return self.more - (0 if self.with_base else self.node.number(at))

    def growing(self, at: int) -> float:
        return round(self.node.number(at) + self.extra(at), 9)

    def fixed(self, at: int) -> float:
        return self.node.number(at) * self.with_base
