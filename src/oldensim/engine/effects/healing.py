"""Healing and revival."""

from mypy_extensions import i64

from oldensim.content.schema.effects import Heal
from oldensim.content.schema.selection import STACK
from oldensim.content.schema.stats import HEALING, HP, VAMPIRISM
from oldensim.engine import amounts, board, events, field, rounding, stats, statuses
from oldensim.engine.state import MAX_COUNT, Piece, State
from oldensim.engine.use import Use


def heal(state: State, use: Use, effect: Heal, stack: Piece) -> None:
    dead = stack.count == 0
    if stack.kind != STACK or (dead and not (effect.revives and stack.corpse and board.has(state.free, stack.cell))):
        return
    boost = 1.0 + use.caster.share(HEALING)
    if effect.amount.of == "dealt":
        boost *= 1.0 + use.caster.share(VAMPIRISM)
    amount = rounding.down(amounts.value(state, effect.amount, use, stack) * boost)
    fallen: i64 = 0
    if effect.revives:
        fallen = max(i64(0), stack.start - (stack.count - stack.temporary))
    most = min(stack.count + fallen, i64(MAX_COUNT))
    if effect.overflows:
        most = MAX_COUNT
        if effect.most_temporary > 0.0:
            permanent = stack.count - stack.temporary + fallen
            most = min(most, max(stack.count, rounding.down(float(permanent) * (1.0 + effect.most_temporary))))

    each, before = stack.stat(HP), stack.hp()
    after = min(before + amount, most * each)
    if after <= before:
        return
    raised = (after + each - 1) // each - stack.count
    stack.count += raised
    stack.wound = stack.count * each - after
    stack.temporary += max(i64(0), raised - fallen)
    events.restored(state, use, stack, after - before, raised)
    if dead:
        stack.corpse = False
        statuses.on_revival(state, stack)
        stats.refresh(state, stack)
        field.occupy(state, stack)
