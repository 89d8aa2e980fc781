"""What the words depend on, besides the definition."""

from dataclasses import dataclass

from oldensim.content.describing.book import Book

STACK_POWER = "creature"
HERO_POWER = "Spell Power"
TOWN_POWER = "building"
ANY_POWER = "power"  # where it is not known whose: a stack's count, or a hero's Spell Power


@dataclass(frozen=True)
class Voice:
    book: Book
    power: str
    target: str = "the target"  # the recipient of an effect
    event: str = "the damage"  # what fired the trigger
