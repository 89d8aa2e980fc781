"""What holds in every position of every battle. They read the state itself, as the soak cannot wait for reports."""

from oldensim.content.schema.selection import STACK, TRAP
from oldensim.content.schema.stats import HP
from oldensim.engine import board, turns
from oldensim.engine.pools import focus_cap
from oldensim.engine.state import DONE
from oldensim.records.scene import Scene


def check_position(state):
    stacks = [piece for piece in state.pieces if piece.kind == STACK]
    living = [stack for stack in stacks if stack.count]

    taken = [board.HEXES[stack.cell] for stack in living] + list(board.hexes(state.setting.obstacles))
    for thing in state.objects:
        if thing.kind != TRAP and thing.hp():
            taken += board.hexes(thing.footprint())
    assert len(set(taken)) == len(taken), "two pieces share a hex"
    waiting = [stack.id for stack in living if stack.phase != DONE]
    assert state.outcome or sorted(turns.queue(state)) == sorted(waiting), "the queue is not those still to act"

    for side in (0, 1):
        assert 0 <= state.side(side).focus <= focus_cap(state.hero(side)), "Focus is out of bounds"
        assert state.side(side).mana >= 0, "mana is negative"
    for stack in stacks:
        assert stack.count == -(-stack.hp() // stack.stat(HP)), f"{stack.id}: its count does not fit its HP"
        assert 0 <= stack.count - stack.temporary <= stack.start, f"{stack.id}: its count is out of bounds"


def check_end(position):
    standing = {stack["side"] for stack in position["stacks"].values() if stack["count"]}
    expected = {"left": {"left"}, "right": {"right"}, "draw": set(), "truncated": {"left", "right"}}
    assert standing == expected[position["outcome"]], "the outcome does not fit who is standing"


def check_events_redraw(events, position):
    scene = Scene()
    for event in events:
        scene.show(event)
    drawn = {id: (one.count, one.hp, list(one.at), one.corpse) for id, one in scene.stacks.items()}
    stacks = {id: (one["count"], one["hp"], one["at"], one["corpse"]) for id, one in position["stacks"].items()}
    assert drawn == stacks, "the events draw other stacks"
    objects = {id: one["hp"] for id, one in position["objects"].items()}
    assert {id: one.hp for id, one in scene.objects.items()} == objects, "the events draw other objects"
