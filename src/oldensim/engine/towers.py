"""A town's towers. Their side orders a salvo during any of its turns, and every tower that has it fires."""

from librt.vecs import append, vec
from mypy_extensions import i64

from oldensim.engine import resolution, selection
from oldensim.engine.kits import Slot
from oldensim.engine.state import State
from oldensim.engine.use import direct_use


def orders(state: State, side: i64) -> vec[Slot]:
    """The salvos that are ready, each once. A tower with several fires them in turn."""
    ready = vec[Slot]()
    seen: set[str] = set()
    for tower in state.objects:
        for slot in tower.kit.slots:
            if tower.side == side and slot.verb == "tower" and tower.ready_in(slot) <= state.round:
                if slot.id not in seen:
                    ready = append(ready, slot)
                seen.add(slot.id)
                break
    return ready


def fire(state: State, side: i64, order: Slot, picks: vec[i64]) -> None:
    """Once the target is dead, the towers that have not fired keep their shot."""
    target = selection.standing_on(state, picks[0]) if len(picks) > 0 else None
    for tower in state.objects:
        if target is not None and target.count == 0:
            return
        for slot in tower.kit.slots:
            if tower.side == side and tower.count > 0 and slot.id == order.id and tower.ready_in(slot) <= state.round:
                tower.set_clock(slot, state.round + max(slot.cooldown, i64(1)), tower.times_used(slot) + 1)
                resolution.resolve(state, direct_use(tower, slot, "tower", picks))
