"""Stacks, packets and ranges in a player's words."""

from collections.abc import Sequence

from oldensim.content.languages import in_language
from oldensim.content.names import fold
from oldensim.engine.state import SIDES, State
from oldensim.records.following.watching import Packet
from oldensim.records.pinning import PLAIN
from oldensim.speech import later, tr
from oldensim.speech.joining import aside, closed_up, hero_of, series

_CAUSES = {
    "strike": later("packet::strike"),
    "preemptive": later("packet::preemptive counter"),
    "counter": later("packet::counter"),
    "assist": later("packet::assist"),
    "extra": later("packet::extra strike"),
    "overwatch": later("packet::overwatch"),
    "berserk": later("packet::berserk strike"),
    "spell": later("packet::spell"),
    "ability": later("packet::ability {ability}"),
    "trap": later("packet::trap {ability}"),
    "effect": later("packet::effect {ability}"),
    "reflect": later("packet::reflection {ability}"),
}
# Luck, what prevents damage, the ledger's evidence, and the factors of the damage formula.
_TERMS = (
    *(later("audit::lucky"), later("audit::plain"), later("audit::unlucky")),
    *(later("audit::barrier"), later("audit::deferred"), later("audit::last stand")),
    *(later("audit::open"), later("audit::assumed"), later("audit::reported")),
    *(later("audit::recorded"), later("audit::configuration")),
    *(later("audit::count"), later("audit::min damage"), later("audit::max damage")),
    *(later("audit::amount"), later("audit::high amount"), later("audit::share"), later("audit::area")),
    *(later("audit::attack"), later("audit::defence"), later("audit::attack factor")),
    *(later("audit::dealt"), later("audit::dealt tags"), later("audit::taken"), later("audit::taken tags")),
    *(later("audit::against"), later("audit::sorcery"), later("audit::range"), later("audit::tier")),
    *(later("audit::charge"), later("audit::walls"), later("audit::luck")),
)


def term(key: str) -> str:
    words = key.replace("_", " ")
    return tr(text) if (text := f"audit::{words}") in _TERMS else words


class Names:
    def __init__(self, state: State, language: str) -> None:
        self.rows = {piece.id: piece.kit.row for piece in [*state.pieces[2:], *state.objects]}
        self.spells, self.language = state.setting.pack.spells, language

    def who(self, id: str) -> str:
        """By the id, which is what the scenario needs, and by the name where that says more."""
        if id in SIDES:
            return hero_of(id)
        row = self.rows.get(id)
        name = in_language(row.names, self.language) if row and row.id != PLAIN else ""
        return id if fold(name) in fold(id) else aside(id, name)

    def packet(self, packet: Packet) -> str:
        dealer, target = map(self.who, packet.pieces)
        cause, ability = packet.event["cause"], packet.event["ability"]
        if cause == "spell" and ability in self.spells:
            what = tr("packet::spell {name}", name=in_language(self.spells[ability].names, self.language) or ability)
        else:
            what = tr(_CAUSES.get(cause) or cause, ability=ability)
        return closed_up(tr("the {what} of {dealer} on {target}", what=what, dealer=dealer, target=target))


def span(ends: Sequence[int]) -> str:
    return str(ends[0]) if ends[0] == ends[1] else f"{ends[0]}-{ends[1]}"


def so_many_packets(count: int) -> str:
    return tr("{count} packet" if count == 1 else "{count} packets", count=count)


def in_actions(numbers: Sequence[int]) -> str:
    """The latest few, which matter most."""
    places = [number or tr("the opening") for number in sorted(set(numbers))]
    if set(numbers) == {0}:
        return tr("before the first action")
    shown = series(["..."] * (len(places) > 8) + places[-8:])
    return tr("in actions {numbers}" if len(places) > 1 else "in action {numbers}", numbers=shown)
