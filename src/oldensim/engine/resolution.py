"""Resolving one use: lock the recipients, roll luck, then settle each recipient before the next."""

from typing import Final

from librt.vecs import append
from mypy_extensions import i64

from oldensim.content.schema.selection import CORPSE, Chain
from oldensim.engine import damage, events, selection
from oldensim.engine.effects import dispatch
from oldensim.engine.state import MAX_EFFECTS, Piece, State
from oldensim.engine.use import Use

# Effects that set each other off stop here.
MAX_DEPTH: Final = 12
MAX_USES: Final = 5000  # in one step


def resolve(state: State, use: Use) -> None:
    if state.depth >= MAX_DEPTH or state.uses >= MAX_USES or state.effects >= MAX_EFFECTS:
        return
    state.depth += 1
    state.uses += 1
    ability = use.ability
    if use.target is None:
        use.target = selection.found_on(state, use.picks[0]) if len(use.picks) > 0 else use.actor
    if use.direct:
        events.used(state, use)
    for effect in ability.before:
        dispatch.apply(state, use, effect, use.actor, 1.0)
    _wave(state, use)
    for change in ability.on_field:
        dispatch.apply_to_field(state, use, change)
    for effect in ability.after:
        if use.actor.count > 0:
            dispatch.apply(state, use, effect, use.actor, 1.0)
    state.depth -= 1


def _wave(state: State, use: Use) -> None:
    factors = selection.lock_recipients(state, use)
    if len(factors) == 0:
        return
    if use.ability.luck == "once":
        damage.roll_luck(state, use)
    for at in range(len(factors)):
        _receive(state, use, use.recipients[at], factors[at])
    chain = use.ability.chain
    if chain is not None:
        _jump(state, use, chain)


def _jump(state: State, use: Use, chain: Chain) -> None:
    factor = 1.0
    for _ in range(i64(chain.jumps)):
        last = use.recipients[len(use.recipients) - 1]
        reached = None if last.cell < 0 else selection.next_jump(state, use, chain, last)
        if reached is None:
            return
        factor = min(factor * chain.factor, 1e6)
        use.recipients = append(use.recipients, reached)
        _receive(state, use, reached, factor)


def _receive(state: State, use: Use, piece: Piece, factor: float) -> None:
    ability = use.ability
    if piece.count == 0 and ability.recipients.kind_bits & CORPSE == 0:
        return
    if use.direct:
        if use.actor.count == 0:
            return
        use.read_power()  # reflected damage may have thinned it
    if ability.luck == "each":
        damage.roll_luck(state, use)
    if len(ability.repeats) == 0:
        _take_effects(state, use, piece, factor)
    for share in ability.repeats:
        if state.effects >= MAX_EFFECTS:
            return
        _take_effects(state, use, piece, factor * share)


def _take_effects(state: State, use: Use, piece: Piece, factor: float) -> None:
    for effect in use.ability.wave:
        dispatch.apply(state, use, effect, piece, factor)
