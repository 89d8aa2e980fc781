"""The lines of play that have been tried from one start: a tree whose every path is a record."""

from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any

from oldensim.engine import checking
from oldensim.engine.actions import describe
from oldensim.engine.state import Choice
from oldensim.errors import BadInput
from oldensim.records.battle import Battle
from oldensim.records.forms import MAX_ACTIONS
from oldensim.records.record import sealed
from oldensim.records.replay import replay
from oldensim.records.scenario import action_of
from oldensim.speech import tr

_KEPT = 32  # of so many steps that are only passed through, one keeps its battle


@dataclass(eq=False)
class Node:
    """A position, and the step of a record that led to it. The root's step is the opening."""

    number: int
    parent: "Node | None"
    step: dict[str, Any]
    at: int = 0  # its place in a line
    choice: Choice | None = None
    kept: Battle | None = None
    children: list["Node"] = field(default_factory=list)

    @property
    def battle(self) -> Battle:
        """Played on from the nearest one that is kept. A record that can only be watched has none."""
        way, node = [], self
        while (battle := node.kept) is None:
            assert node.parent is not None
            way.append(node)
            node = node.parent
        if way:
            battle = battle.clone()
        for node in reversed(way):
            assert node.choice is not None
            battle.perform(node.choice)
            if node is self or node.at % _KEPT == 0:
                node.kept = battle if node is self else battle.clone()
        return battle

    def outcome(self) -> str | None:
        return next((event["outcome"] for event in self.step["events"] if event["type"] == "end"), None)

    def line(self) -> list["Node"]:
        """From the root, through this, and on by the latest tries."""
        nodes = [self]
        while (parent := nodes[-1].parent) is not None:
            nodes.append(parent)
        nodes.reverse()
        while nodes[-1].children:
            nodes.append(nodes[-1].children[-1])
        return nodes


class Lines:
    def __init__(self, record: dict[str, Any], played: Battle | None, fault: str | None = None) -> None:
        """`played` is the battle at the record's end. With a `fault` in its place, the record can only be watched."""
        self.frame, self.fault = {key: value for key, value in record.items() if key != "steps"}, fault
        self.nodes = [
            Node(0, None, record["opening"], kept=played and Battle(played.start.state.clone(), played.start))
        ]
        for step, choice in zip_longest(record["steps"], played.choices() if played else ()):
            self._add(self.nodes[-1], step).choice = choice

    @staticmethod
    def of_frame(frame: dict[str, Any], fault: str | None) -> "Lines":
        """With no steps yet. `frame` is a record without them."""
        lines = Lines(frame | {"steps": []}, None, fault)
        if fault is None:
            try:
                lines.nodes[0].kept = replay(lines.record(lines.nodes))
            except BadInput as error:
                lines.fault = str(error)
        return lines

    def restore(self, parent: Node, step: dict[str, Any]) -> Node:
        """Add a step that was recorded, and play it again."""
        node = self._add(parent, step)
        if self.fault is None:
            node.kept = parent.battle
            if parent.at % _KEPT:
                parent.kept = None
            else:
                node.kept = node.kept.clone()
            try:
                node.choice = checking.choice_for(node.kept.state, action_of(step["action"]))
                same = node.kept.perform(node.choice) == step["events"]
            except BadInput:
                same = False
            if not same:
                self.fault = tr("a step goes another way when it is played again")
        return node

    def play(self, parent: Node, choice: Choice) -> Node:
        """The position after a legal, whole choice. One that has been tried before leads where it did."""
        action = describe(parent.battle.state, choice).to_json()
        for child in parent.children:
            if child.step["action"] == action:
                return child
        if len(self.nodes) > MAX_ACTIONS:
            raise BadInput(tr("a battle holds at most {most} steps in all its lines", most=MAX_ACTIONS))
        battle = parent.battle.clone()
        step = {"action": action, "events": battle.perform(choice), "draws": battle.draws}
        node = self._add(parent, sealed(parent.step["checksum"], step))
        node.kept, node.choice = battle, choice
        return node

    def record(self, line: list[Node]) -> dict[str, Any]:
        """One that does not verify keeps the end that it came with."""
        if self.fault is not None and len(line) == len(self.nodes):
            return self._ended(line, None) | {"end": self.frame["end"]}
        return self._ended(line, line[-1].outcome())

    def _ended(self, line: list[Node], outcome: str | None) -> dict[str, Any]:
        end = sealed(line[-1].step["checksum"], {"steps": len(line) - 1, "outcome": outcome})
        head = {key: value for key, value in self.frame.items() if key != "end"}
        return head | {"steps": [node.step for node in line[1:]], "end": end}

    def _add(self, parent: Node, step: dict[str, Any]) -> Node:
        node = Node(len(self.nodes), parent, step, parent.at + 1)
        self.nodes.append(node)
        parent.children.append(node)
        return node
