"""What the words depend on, besides the definition."""

from dataclasses import dataclass, field

from oldensim.content.describing.book import Book
from oldensim.content.describing.words.phrases import CREATURE
from oldensim.speech import later, tr

STACK_POWER = CREATURE
HERO_POWER = later("unit::Spell Power")
TOWN_POWER = later("unit::building")
# Where it is not known whose: a stack's count, or a hero's Spell Power.
ANY_POWER = later("unit::power")

TARGET = later("whom::the target")
EACH_TARGET = later("whom::each target")
ITSELF = later("whom::itself")


@dataclass(frozen=True)
class Voice:
    """Make it in the language being spoken."""

    book: Book
    power: str  # a unit, marked with `later`
    target: str = field(default_factory=lambda: tr(TARGET))  # the recipient of an effect
    event: str = field(default_factory=lambda: tr("event::the damage"))  # what fired the trigger

    def aims_at(self, *targets: str) -> bool:
        return self.target in map(tr, targets)
