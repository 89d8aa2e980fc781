"""A position as plain text, for a spectator: nothing is hidden."""

from oldensim.engine import board
from oldensim.records.match import Match
from oldensim.records.scene import Scene


def picture(battle: Match) -> str:
    scene = Scene()
    scene.enter(battle.to_json())
    living = [stack for stack in scene.stacks.values() if stack.count]
    marks = dict.fromkeys(scene.obstacles, "##")
    marks |= {spot: "^" if thing.hp is None else "()" for thing in scene.objects.values() for spot in thing.covers}
    marks |= {stack.at: stack.token for stack in living}

    status = f"{battle.to_act} to act" if battle.outcome is None else f"outcome: {battle.outcome}"
    lines = [f"Round {battle.round}, {status}"]
    for row in range(board.ROWS):
        hexes = "".join(f"{marks.get((column, row), '.'):^4}" for column in range(12 + row % 2))
        lines.append((hexes if row % 2 else f"  {hexes}").rstrip())
    for stack in living:
        turn = " (active)" if stack.id == battle.active else ""
        lines.append(f"{stack.token:<4}{stack.count} {stack.row}, {stack.hp} HP{turn}")
    return "\n".join(lines)
