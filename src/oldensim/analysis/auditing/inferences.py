"""What an audit took for granted or had to suppose, where the scenario is silent."""

from collections.abc import Iterator
from typing import Any

from oldensim.analysis.auditing.wording import Names
from oldensim.engine.board import HEXES
from oldensim.records.following.search import Followed
from oldensim.records.following.watching import MIDDLE, Point

_SUPPOSED = {
    "lucky": "{} was lucky",
    "unlucky": "{} was unlucky",
    "morale": "{} had good morale",
    "bad_morale": "{} lost its turn to bad morale",
    "effect": "an effect that comes by chance came to {}",
}


def inferences(followed: Followed, names: Names) -> Iterator[dict[str, Any]]:
    for step in followed.steps:
        for point in step.points:
            number, what, who, _ = point.moment
            if point.seen or what == "roll":
                continue
            if what == "pick":
                text = f"from {names.who(who)}, chance chose {list(HEXES[int(point.taken)])}"
            elif point.taken and point.others:
                text = _SUPPOSED[what].format(names.who(who))
            else:
                continue
            yield {"action": number, "what": what, "id": who, "text": text}
        for packet in step.packets:
            if _moved(packet.roll):
                rolled = (
                    "rolled off the middle" if packet.event["prevented"] else f"dealt about {packet.event['amount']}"
                )
                text = f"{names.packet(packet)} {rolled}, to fit what followed"
                yield {"action": step.number, "what": "roll", "id": packet.pieces[1], "text": text}


def _moved(roll: Point | None) -> bool:
    return roll is not None and roll.taken != MIDDLE


def unseen_rolls(followed: Followed) -> list[int]:
    """The action of each roll that was left at the middle of those that fit."""
    packets = [(step.number, packet) for step in followed.steps for packet in step.packets]
    return [number for number, packet in packets if packet.roll and not _moved(packet.roll)]
