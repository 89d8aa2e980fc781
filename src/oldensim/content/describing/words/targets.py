"""Whom a filter takes, and what a player picks."""

from oldensim.content.describing.book import Book
from oldensim.content.describing.words.phrases import a, counted, listed, percent, plural, said
from oldensim.content.describing.words.tags import faction, piece_tags
from oldensim.content.schema.selection import Pick, Who

_SIDES = {"self": "", "friend": "other friendly", "ally": "friendly", "enemy": "enemy", "other": "other", "any": ""}
_ORIGINS = {"any": "", "army": "unsummoned", "summoned": "summoned", "reborn": "reborn"}


def many(book: Book, who: Who) -> str:
    return _called(book, who, listed(map(plural, who.kinds)))


def each(book: Book, who: Who) -> str:
    """With no article."""
    return _called(book, who, listed(who.kinds, "or"))


def one(book: Book, who: Who) -> str:
    noun = each(book, who)
    if who.side == "self":
        return noun
    if who.kinds == ("hero",) and who.side != "any":
        return f"the {noun}" if who.side == "enemy" else noun.replace(_SIDES[who.side], "its", 1)
    return f"an{noun}" if noun.startswith("other ") else f"any {noun}" if who.side == "any" else a(noun)


def _called(book: Book, who: Who, kinds: str) -> str:
    tags = piece_tags(book, who.tags) if who.tags else ""
    noun = " ".join(filter(None, [_SIDES[who.side], _ORIGINS[who.origin], faction(who.faction), tags, kinds]))
    tiers = said((who.min_tier, f"{who.min_tier} or higher"), (who.max_tier, f"{who.max_tier} or lower"))
    exact = who.min_tier == who.max_tier
    clauses = said(
        (tiers, f"of tier {who.min_tier if exact else listed(tiers)}"),
        (who.native, "on native terrain"),
        (who.down_to, f"down to {percent(who.down_to)} of the starting count"),
    )
    noun = " ".join([noun, *clauses])
    return noun if who.side != "self" else f"itself (if {a(noun)})" if who.narrow else "itself"


def picked(book: Book, pick: Pick, *, second: bool) -> str:
    what = {"piece": one(book, pick.who), "hex": "a hex", "free_hex": "a free hex"}[pick.what]
    clauses = said(
        (pick.range, f"within {counted(pick.range, 'hex')}" + (" of the first" if second else "")),
        (pick.near, f"within {counted(pick.near, 'hex')} of a friendly stack"),
    )
    return " ".join([what, *clauses])
