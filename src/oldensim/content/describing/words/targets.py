"""Whom a filter takes, and what a player picks."""

from oldensim.content.describing.book import Book
from oldensim.content.describing.words.phrases import (
    HEX,
    a,
    counted,
    joined,
    listed,
    percent,
    plural,
    qualified,
    said,
    within,
)
from oldensim.content.describing.words.tags import faction, piece_tags
from oldensim.content.describing.words.voice import ITSELF
from oldensim.content.schema.selection import Pick, Who
from oldensim.speech import later, tr

_SIDES = {
    "self": "",
    "friend": later("side::other friendly"),
    "ally": later("side::friendly"),
    "enemy": later("side::enemy"),
    "other": later("side::other"),
    "any": "",
}
_ORIGINS = {
    "any": "",
    "army": later("origin::unsummoned"),
    "summoned": later("origin::summoned"),
    "reborn": later("origin::reborn"),
}
_KINDS = {
    "stack": later("piece::stack"),
    "corpse": later("piece::corpse"),
    "object": later("piece::object"),
    "structure": later("piece::structure"),
    "hero": later("piece::hero"),
    "trap": later("piece::trap"),
}


def many(book: Book, who: Who) -> str:
    return _called(book, who, listed(plural(tr(_KINDS[kind])) for kind in who.kinds))


def each(book: Book, who: Who) -> str:
    """With no article."""
    return _called(book, who, listed((tr(_KINDS[kind]) for kind in who.kinds), "or"))


def one(book: Book, who: Who) -> str:
    noun = each(book, who)
    if who.side == "self":
        return noun
    if who.side == "any":
        return tr("article::any {noun}", noun=noun)
    if who.kinds != ("hero",):
        return a(noun)
    if who.side == "enemy":
        return tr("article::the {noun}", noun=noun)
    return noun.replace(tr(_SIDES[who.side]), tr("side::its"), 1)


def _called(book: Book, who: Who, kinds: str) -> str:
    tags = piece_tags(book, who.tags) if who.tags else ""
    noun = joined([tr(_SIDES[who.side]), tr(_ORIGINS[who.origin]), faction(who.faction), tags, kinds], " ")
    clauses = said(
        (who.min_tier or who.max_tier, _tiers(who.min_tier, who.max_tier)),
        (who.native, tr("filter::on native terrain")),
        (who.down_to, tr("down to {share} of the starting count", share=percent(who.down_to))),
    )
    noun = qualified(noun, clauses)
    if who.side != "self":
        return noun
    return tr("itself (if {noun})", noun=a(noun)) if who.narrow else tr(ITSELF)


def _tiers(low: int, high: int) -> str:
    if low == high:
        return tr("of tier {tier}", tier=low)
    if low and high:
        return tr("of tier {low} or higher and {high} or lower", low=low, high=high)
    return tr("of tier {tier} or higher" if low else "of tier {tier} or lower", tier=low or high)


def picked(book: Book, pick: Pick, *, second: bool) -> str:
    what = {"piece": one(book, pick.who), "hex": tr("pick::a hex"), "free_hex": tr("pick::a free hex")}[pick.what]
    from_first = tr("within {hexes} of the first", hexes=counted(pick.range, HEX))
    clauses = said(
        (pick.range, from_first if second else within(pick.range)),
        (pick.near, tr("within {hexes} of a friendly stack", hexes=counted(pick.near, HEX))),
    )
    return qualified(what, clauses)
