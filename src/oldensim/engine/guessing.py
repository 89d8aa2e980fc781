"""Putting a guessed hero into a view, in the place of the enemy's."""

from librt.vecs import append
from mypy_extensions import i64

from oldensim.content.packs import links
from oldensim.content.schema.definitions import Pack
from oldensim.content.schema.modifiers import BATTLE_START, ROUND_START, WAITED
from oldensim.engine import knowledge, stats, triggers
from oldensim.engine.kits import Kit
from oldensim.engine.state import WAITING, State


def with_hero(view: State, enemy: i64, kit: Kit, pack: Pack) -> State:
    """What can be seen stays as it is, so whatever the guess does not explain is still an anonymous modifier."""
    state = view.clone()
    state.setting = view.setting.with_pack(pack)
    state.setting.nameless.update(view.setting.nameless)
    knowledge.drop_hidden_statuses(state, enemy)
    knowledge.change_kit(state.hero(enemy), kit)
    knowledge.set_boosts(state, enemy, {key: slot.power for slot in kit.slots for _, key in links(slot.ability)})
    knowledge.keep_effects(state, enemy)
    trial = _replayed(state)
    for piece in state.pieces:
        for held in trial.pieces[piece.index].statuses:
            shows = held.status.flag_set & ~piece.sheet.flags == 0  # or it has been used up
            if held.status.hidden and held.source == enemy and held.until >= state.round and shows:
                piece.statuses = append(piece.statuses[:], held)
    knowledge.keep_effects(state, enemy)
    knowledge.estimate_pools(state, enemy)
    return state


def _replayed(state: State) -> State:
    """A copy that has had again the moments at which a hero gives hidden statuses to its army."""
    trial = state.clone()
    stats.refresh_all(trial)
    trial.round = 1
    triggers.fire_for_all(trial, BATTLE_START)
    trial.round = state.round
    if state.round > 0:
        triggers.fire_for_all(trial, ROUND_START)
    for stack in trial.pieces:
        if stack.phase == WAITING and stack.fights():
            triggers.fire(trial, WAITED, stack)
    return trial
