"""The observation's row for each attack, ability, spell and salvo."""

from typing import Final, final

from oldensim.content.schema.definitions import Pack
from oldensim.content.schema.effects import Amount, Damage, Heal
from oldensim.engine import amounts, pools
from oldensim.engine.kits import Slot
from oldensim.engine.state import NO_CELLS, State
from oldensim.engine.use import direct_use
from oldensim.env import layout
from oldensim.env.entries import MAX_REMEMBERED, Entries
from oldensim.env.numbering import Seated
from oldensim.env.steps import Steps
from oldensim.env.traits import effects_of, traits


@final
class _Lasting:
    """What a slot keeps through its battle."""

    def __init__(self, pack: Pack, slot: Slot) -> None:
        self.entries: Final = Entries(16)
        self.entries.flag(0, layout.FILLED)
        for name, value in traits(pack, slot).items():
            self.entries.put(0, layout.SLOT.features[name], value)
        self.damage: Amount | None = None
        self.healing: Amount | None = None
        for effect in effects_of(slot.ability):
            if isinstance(effect, Damage) and self.damage is None:
                self.damage = effect.amount
            elif isinstance(effect, Heal) and self.healing is None:
                self.healing = effect.amount


_LASTING: Final[dict[Slot, _Lasting]] = {}


def write_slots(out: Entries, steps: Steps) -> None:
    state = steps.state
    for each in steps.seated:
        row, user, slot = layout.slot_row(each.number), each.user, each.slot
        lasting = _lasting(state, slot)
        out.copy(row, lasting.entries)
        out.flag(row, layout.USABLE, each.number in steps.verbs)
        out.flag(row, layout.KEEPS_TURN, user.keeps_turn(slot))
        out.put(row, layout.DAMAGE, _stated(state, each, lasting.damage))
        out.put(row, layout.HEALING, _stated(state, each, lasting.healing))
        if slot.index >= 0:
            if user.ready_in(slot) > state.round and slot.verb != "tower":  # a salvo is listed only when ready
                out.count(row, layout.READY_IN, user.ready_in(slot) - state.round)
            out.count(row, layout.COOLDOWN, user.cooldown(slot))
            out.count(row, layout.FOCUS_COST, user.cost(slot))
        if slot.tier > 0:
            out.count(row, layout.MANA_COST, pools.mana_cost(state, user, slot))


def _lasting(state: State, slot: Slot) -> _Lasting:
    known = _LASTING.get(slot)
    if known is None:
        if len(_LASTING) >= MAX_REMEMBERED:
            _LASTING.clear()
        known = _LASTING[slot] = _Lasting(state.setting.pack, slot)
    return known


def _stated(state: State, each: Seated, amount: Amount | None) -> float:
    """At the user's power. An amount that depends on its target has no one value."""
    if amount is None or amount.of != "one":
        return 0.0
    return amounts.value(state, amount, direct_use(each.user, each.slot, "", NO_CELLS), each.user)
