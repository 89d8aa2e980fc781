"""What an audit took for granted or had to suppose, where the scenario is silent."""

from collections.abc import Iterator
from typing import Any

from oldensim.analysis.auditing.wording import Names
from oldensim.engine.board import HEXES
from oldensim.records.following.search import Followed
from oldensim.records.following.watching import MIDDLE, Point
from oldensim.speech import later, tr

_SUPPOSED = {
    "lucky": later("{who} was lucky"),
    "unlucky": later("{who} was unlucky"),
    "morale": later("{who} had good morale"),
    "bad_morale": later("{who} lost its turn to bad morale"),
    "effect": later("an effect that comes by chance came to {who}"),
}


def inferences(followed: Followed, names: Names) -> Iterator[dict[str, Any]]:
    for step in followed.steps:
        for point in step.points:
            number, what, who, _ = point.moment
            if point.seen or what == "roll":
                continue
            if what == "pick":
                text = tr("from {who}, chance chose {hex}", who=names.who(who), hex=list(HEXES[int(point.taken)]))
            elif point.taken and point.others:
                text = tr(_SUPPOSED[what], who=names.who(who))
            else:
                continue
            yield {"action": number, "what": what, "id": who, "text": text}
        for packet in step.packets:
            if _moved(packet.roll):
                rolled = (
                    tr("rolled off the middle")
                    if packet.event["prevented"]
                    else tr("dealt about {amount}", amount=packet.event["amount"])
                )
                text = tr("{packet} {rolled}, to fit what followed", packet=names.packet(packet), rolled=rolled)
                yield {"action": step.number, "what": "roll", "id": packet.pieces[1], "text": text}


def _moved(roll: Point | None) -> bool:
    return roll is not None and roll.taken != MIDDLE


def unseen_rolls(followed: Followed) -> list[int]:
    """The action of each roll that was left at the middle of those that fit."""
    packets = [(step.number, packet) for step in followed.steps for packet in step.packets]
    return [number for number, packet in packets if packet.roll and not _moved(packet.roll)]
