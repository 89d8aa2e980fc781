"""The definitions that a view holds. A battle's own would name the enemy's spells, skills and traps."""

from oldensim.content.packs import Key, links, used_by
from oldensim.content.schema.selection import STACK
from oldensim.engine.kits import Kit
from oldensim.engine.state import Piece, Setting, State


def narrowed(state: State, viewer: object) -> Setting:
    """A setting with only what the pieces of this state lead to. `viewer` tells apart the views of one battle."""
    whole = state.setting
    usual = whole.narrowed.get(viewer)
    if usual is None:
        usual = whole.narrowed[viewer] = whole.with_pack(used_by(whole.pack, _lasting(state)))
    shown: list[Key] = []
    for piece in state.pieces:
        _add_shown(usual, piece, shown)
    for thing in state.objects:
        _add_shown(usual, thing, shown)
    if len(shown) == 0:
        return usual
    key = (viewer, frozenset(shown))
    if key not in whole.narrowed:
        whole.narrowed[key] = whole.with_pack(used_by(whole.pack, _lasting(state) + shown))
    return whole.narrowed[key]


def _lasting(state: State) -> list[Key]:
    """What is the same in every position of the battle."""
    armies = [piece for piece in state.pieces if piece.kind == STACK and piece.came_with_army()]
    rows = [("creatures", stack.kit.row.id) for stack in armies]
    return rows + _of_hero(state.setting.bare_hero) + _of_hero(state.hero(0).kit) + _of_hero(state.hero(1).kit)


def _of_hero(kit: Kit) -> list[Key]:
    rows = [row for trigger in kit.triggers for row in links(trigger)]
    for slot in kit.slots:
        rows += [("spells", slot.id)] if slot.tier > 0 else links(slot.ability)
    return rows


def _add_shown(usual: Setting, piece: Piece, shown: list[Key]) -> None:
    """What the enemy has brought into sight."""
    pack, row = usual.pack, piece.kit.row.id
    if piece.kind == STACK:
        if row not in pack.creatures:
            shown.append(("creatures", row))
    elif row != "" and row not in pack.objects:
        shown.append(("objects", row))
    for held in piece.statuses:
        status = held.status.id or held.status.tags[0]  # a nameless one, in the view of a sample
        if status not in pack.statuses:
            shown.append(("statuses", status))
