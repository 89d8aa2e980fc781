"""Stacks, packets and ranges in a player's words."""

from collections.abc import Sequence

from oldensim.content.languages import in_language
from oldensim.content.names import fold
from oldensim.engine.state import SIDES, State
from oldensim.records.following.watching import Packet
from oldensim.records.pinning import PLAIN


class Names:
    def __init__(self, state: State, language: str) -> None:
        self.rows = {piece.id: piece.kit.row for piece in [*state.pieces[2:], *state.objects]}
        self.spells, self.language = state.setting.pack.spells, language

    def who(self, id: str) -> str:
        """By the id, which is what the scenario needs, and by the name where that says more."""
        if id in SIDES:
            return f"the {id} hero"
        row = self.rows.get(id)
        name = in_language(row.names, self.language) if row and row.id != PLAIN else ""
        return id if fold(name) in fold(id) else f"{id} ({name})"

    def packet(self, packet: Packet) -> str:
        dealer, target = map(self.who, packet.pieces)
        cause, ability = packet.event["cause"], packet.event["ability"]
        what = {"preemptive": "preemptive counter", "extra": "extra strike", "berserk": "berserk strike"}.get(cause)
        if cause == "spell" and ability in self.spells:
            what = f"spell {in_language(self.spells[ability].names, self.language) or ability}"
        elif cause in ("ability", "trap", "effect", "reflect"):
            what = f"{'reflection' if cause == 'reflect' else cause} {ability}"
        return f"the {what or cause} of {dealer} on {target}"


def span(ends: Sequence[int]) -> str:
    return str(ends[0]) if ends[0] == ends[1] else f"{ends[0]}-{ends[1]}"


def so_many(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def in_actions(numbers: Sequence[int]) -> str:
    """The latest few, which matter most."""
    places = [str(number or "the opening") for number in sorted(set(numbers))]
    if places == ["the opening"]:
        return "before the first action"
    return f"in action{'s' * (len(places) > 1)} {'..., ' * (len(places) > 8)}{', '.join(places[-8:])}"
