"""What is passed along while an ability resolves. None of it outlives the step."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from oldensim.content.schema.abilities import Ability
from oldensim.content.schema.definitions import Status
from oldensim.content.schema.selection import STACK
from oldensim.content.schema.stats import SPELL_POWER
from oldensim.engine.kits import Slot
from oldensim.engine.state import NO_CELLS, Held, Piece


@final
@mypyc_attr(free_list_len=1)
class Use:
    """One use of an attack, ability, spell, trap or trigger."""

    def __init__(self, ability: Ability, name: str, cause: str, actor: Piece, caster: Piece, power: i64) -> None:
        self.ability: Final = ability
        self.name: Final = name  # the id that events give
        self.cause: Final = cause
        self.actor: Final = actor  # where it happens, and whose friends and enemies count
        self.caster: Final = caster  # whose stats it reads: the actor, or whoever gave the status or laid the trap
        self.power = power
        self.direct = False  # the actor is doing it now, rather than a trigger or trap
        self.verb = ""  # of a direct use
        self.tier: i64 = 0  # of a spell
        self.boost: i64 = 0  # Spell Power for this spell alone
        self.picks: vec[i64] = NO_CELLS
        self.target: Piece | None = None  # the first pick, or what it was aimed at
        self.forced = False  # hits its target even if that is a friend
        self.steps: i64 = 0  # hexes moved before the strike
        self.focus_spent: i64 = 0
        self.held: Held | None = None  # the status whose trigger this is
        self.moment: Moment | None = None

        self.luck: i64 = 0  # 1 lucky, -1 unlucky
        self.chance = 0.0  # that it had of either; negative for bad luck
        self.dealt: i64 = 0
        self.harm: i64 = 0
        self.gave: Status | None = None  # the latest that ignores its giver
        self.recipients = vec[Piece]()
        self.area_start: i64 = 0  # where the recipients of the latest pick begin
        self.mimics = vec[Piece]()  # have already copied a status from this use

    def read_power(self) -> None:
        self.power = max(i64(0), power_of(self.actor) + self.boost)

    def dealer(self) -> Piece:
        """Who gets the credit for its damage and kills."""
        return self.actor if self.cause == "reflect" else self.caster


@final
@mypyc_attr(free_list_len=1)
class Moment:
    """What a trigger is told."""

    def __init__(self, subject: Piece, use: Use | None, amount: i64, gained: Held | None) -> None:
        self.subject: Final = subject
        self.use: Final = use
        self.amount: Final = amount
        self.gained: Final = gained


def power_of(piece: Piece) -> i64:
    if piece.kind != STACK:
        return piece.stat(SPELL_POWER) + piece.power
    return piece.count if piece.count > 0 else piece.start


def direct_use(actor: Piece, slot: Slot, cause: str, picks: vec[i64]) -> Use:
    use = Use(slot.ability, slot.id, cause, actor, actor, 0)
    use.direct, use.verb, use.tier, use.picks = True, slot.verb, slot.tier, picks
    use.boost = slot.power
    use.read_power()
    return use
