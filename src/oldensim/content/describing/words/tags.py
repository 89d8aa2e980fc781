"""Tags are free words, so one that is not listed here is only spaced out."""

import re
from collections.abc import Iterable, Sequence

from oldensim.content.describing.book import Book
from oldensim.content.describing.words.phrases import (
    listed,
)
from oldensim.content.describing.words.terms import FACTIONS, spaced
from oldensim.content.describing.words.terms import difficulty as difficulty
from oldensim.content.describing.words.terms import faction as faction
from oldensim.content.describing.words.terms import school as school
from oldensim.content.describing.words.terms import terrain as terrain
from oldensim.speech import later, tr

SPARES = "spares_"  # an ability with such a tag passes over that type of creature
_TAGS = {
    "melee_attack": later("tag::melee"),
    "range_attack": later("tag::Long Reach"),
    "shoot_attack": later("tag::ranged"),
    "counter_attack": later("tag::counterattack"),
    "basic_attack": later("tag::basic attack"),
    "normal_damage": later("tag::physical"),
    "absolute_damage": later("tag::pure"),
    "eats_corpse": later("tag::corpse-eating"),
    "overTime_effect": later("tag::over-time"),
    "overTime_effect_blood": later("tag::bleeding"),
    "overTime_effect_curse": later("tag::curse"),
    "overTime_effect_fire": later("tag::burning"),
    "overTime_effect_poison": later("tag::poison"),
    "overTime_effect_normal": later("tag::physical over-time"),
    "buff_effect_poison": later("tag::poison"),
    "movementNegative": later("tag::hindering"),
    "movementPositive": later("tag::speeding"),
    "spares_demon": later("tag::Hive spawn"),
    "spares_magic_creature": later("tag::magical"),
    "bubble": later("tag::barrier"),
}
# Tags that English only spaces out.
_PLAIN = {
    text.removeprefix("tag::"): text
    for text in (
        later("tag::ability"),
        later("tag::avatar"),
        later("tag::construct"),
        later("tag::decimate"),
        later("tag::demon"),
        later("tag::demons egg"),
        later("tag::destroy creatures"),
        later("tag::destroy summon"),
        later("tag::dispel"),
        later("tag::dragon"),
        later("tag::embodiment"),
        later("tag::enlarge shadow"),
        later("tag::haste"),
        later("tag::heal"),
        later("tag::lava larva"),
        later("tag::living"),
        later("tag::magic"),
        later("tag::negative"),
        later("tag::parry"),
        later("tag::positive"),
        later("tag::primal 6 magic ice bolt"),
        later("tag::primal 13 magic avalanche"),
        later("tag::primal 16 magic stone fangs"),
        later("tag::provoke"),
        later("tag::shackles"),
        later("tag::shorten shadow"),
        later("tag::side buff dungeon ability defence"),
        later("tag::side buff dungeon ability defence effect negative"),
        later("tag::side buff dungeon ability offence"),
        later("tag::side buff dungeon ability offence effect negative"),
        later("tag::side buff dungeon ability spell power"),
        later("tag::side buff dungeon ability spell power effect negative"),
        later("tag::siege tower"),
        later("tag::silence"),
        later("tag::sleep"),
        later("tag::slow"),
        later("tag::spellbook ban"),
        later("tag::summoned"),
        later("tag::twilight"),
        later("tag::undead"),
    )
}
_STYLE = "armed_ability"
_NOISE = re.compile(rf"^{SPARES}|(_damage|_effect|Effect|_attack)$")


def tag(book: Book, word: str) -> str:
    """An adjective. The id of a row is a tag too, as is a spell's id with an ending."""
    if word in _TAGS:
        return tr(_TAGS[word])
    if word.startswith(_STYLE):
        return tr("tag::fighting style")
    stem = _NOISE.sub("", word)
    names = (book.title((table, id)) for id in (word, stem) for table in ("statuses", "abilities", "spells"))
    plain = spaced(stem).lower()
    return next(filter(None, names), None) or (tr(_PLAIN[plain]) if plain in _PLAIN else plain)


def tags(book: Book, words: Iterable[str], last: str = "or") -> str:
    return listed((tag(book, word) for word in words), last)


def counts_as(book: Book, words: Iterable[str]) -> list[str]:
    """Nothing if no rule of the content looks for any of them."""
    heeded = [word for word in words if word in book.heeded_tags]
    return [classed(book, heeded)] if heeded else []


def classed(book: Book, words: Iterable[str]) -> str:
    return tr("counts as {tags}", tags=tags(book, words, "and"))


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
