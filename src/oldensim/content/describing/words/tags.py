"""Tags, factions and schools. Tags are free words, so one that is not listed here is only spaced out."""

import re
from collections.abc import Iterable, Sequence

from oldensim.content.describing.book import Book
from oldensim.content.describing.words.phrases import listed
from oldensim.content.describing.words.terms import FACTIONS, spaced
from oldensim.content.describing.words.terms import difficulty as difficulty
from oldensim.content.describing.words.terms import faction as faction
from oldensim.content.describing.words.terms import school as school
from oldensim.content.describing.words.terms import terrain as terrain

SPARES = "spares_"  # an ability with such a tag passes over that type of creature
_TAGS = {
    "melee_attack": "melee",
    "range_attack": "Long Reach",
    "shoot_attack": "ranged",
    "counter_attack": "counterattack",
    "basic_attack": "basic attack",
    "normal_damage": "physical",
    "absolute_damage": "pure",
    "eats_corpse": "corpse-eating",
    "overTime_effect": "over-time",
    "overTime_effect_blood": "bleeding",
    "overTime_effect_curse": "curse",
    "overTime_effect_fire": "burning",
    "overTime_effect_poison": "poison",
    "overTime_effect_normal": "physical over-time",
    "buff_effect_poison": "poison",
    "movementNegative": "hindering",
    "movementPositive": "speeding",
    "spares_demon": "Hive spawn",
    "spares_magic_creature": "magical",
    "bubble": "barrier",
}
_STYLE = "armed_ability"
_NOISE = re.compile(rf"^{SPARES}|(_damage|_effect|Effect|_attack)$")


def tag(book: Book, word: str) -> str:
    """An adjective. The id of a row is a tag too, as is a spell's id with an ending."""
    if word in _TAGS:
        return _TAGS[word]
    if word.startswith(_STYLE):
        return "fighting style"
    stem = _NOISE.sub("", word)
    names = (book.title((table, id)) for id in (word, stem) for table in ("statuses", "abilities", "spells"))
    return next(filter(None, names), None) or spaced(stem).lower()


def tags(book: Book, words: Iterable[str], last: str = "or") -> str:
    return listed((tag(book, word) for word in words), last)


def counts_as(book: Book, words: Iterable[str]) -> list[str]:
    """Nothing if no rule of the content looks for any of them."""
    heeded = [word for word in words if word in book.heeded_tags]
    return [f"counts as {tags(book, heeded, 'and')}"] if heeded else []


def piece_tags(book: Book, words: Sequence[str]) -> str:
    """A creature gets its id if the filter leaves out another of its name."""
    creatures = {word: ("creatures", word) for word in words if word not in FACTIONS}
    unclear = {word: book.called(key) for word, key in creatures.items() if key in book and book.kin(key) - set(words)}
    return listed((unclear.get(word) or piece_tag(book, word) for word in words), "or")


def piece_tag(book: Book, word: str) -> str:
    return (
        faction(word)
        if word in FACTIONS
        else book.title(("creatures", word)) or book.title(("objects", word)) or tag(book, word)
    )
