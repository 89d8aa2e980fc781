"""Tags, factions and schools. Tags are free words, so one that is not listed here is only spaced out."""

import re
from collections.abc import Iterable, Sequence

from oldensim.content.describing.book import Book
from oldensim.content.describing.words.phrases import listed

SPARES = "spares_"  # an ability with such a tag passes over that type of creature
_FACTIONS = {
    "human": "Temple",
    "undead": "Necropolis",
    "nature": "Grove",
    "demon": "Hive",
    "unfrozen": "Schism",
    "dungeon": "Dungeon",
    "neutral": "neutral",
}
_SCHOOLS = {"day": "Daylight", "night": "Nightshade", "primal": "Primal", "space": "Arcane", "neutral": "bonus"}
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


def faction(word: str) -> str:
    return _FACTIONS.get(word, word)


def school(word: str) -> str:
    return _SCHOOLS.get(word, word)


def tag(book: Book, word: str) -> str:
    """An adjective. The id of a row is a tag too, as is a spell's id with an ending."""
    if word in _TAGS:
        return _TAGS[word]
    if word.startswith(_STYLE):
        return "fighting style"
    stem = _NOISE.sub("", word)
    names = (book.title((table, id)) for id in (word, stem) for table in ("statuses", "abilities", "spells"))
    return next(filter(None, names), None) or re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", stem).lower()


def tags(book: Book, words: Iterable[str], last: str = "or") -> str:
    return listed((tag(book, word) for word in words), last)


def counts_as(book: Book, words: Iterable[str]) -> list[str]:
    """Nothing if no rule of the content looks for any of them."""
    heeded = [word for word in words if word in book.heeded_tags]
    return [f"counts as {tags(book, heeded, 'and')}"] if heeded else []


def piece_tags(book: Book, words: Sequence[str]) -> str:
    """A creature gets its id if the filter leaves out another of its name."""
    creatures = {word: ("creatures", word) for word in words if word not in _FACTIONS}
    unclear = {word: book.called(key) for word, key in creatures.items() if key in book and book.kin(key) - set(words)}
    return listed((unclear.get(word) or piece_tag(book, word) for word in words), "or")


def piece_tag(book: Book, word: str) -> str:
    return _FACTIONS.get(word) or book.title(("creatures", word)) or book.title(("objects", word)) or tag(book, word)
