"""What factions, schools, terrains and difficulties are called. A mod's own is its id, tidied."""

import re

from oldensim.speech import later, tr

FACTIONS = {
    "human": later("faction::Temple"),
    "undead": later("faction::Necropolis"),
    "nature": later("faction::Grove"),
    "demon": later("faction::Hive"),
    "unfrozen": later("faction::Schism"),
    "dungeon": later("faction::Dungeon"),
    "neutral": later("faction::neutral"),
}
_SCHOOLS = {
    "day": later("school::Daylight"),
    "night": later("school::Nightshade"),
    "primal": later("school::Primal"),
    "space": later("school::Arcane"),
    "neutral": later("school::bonus"),
}
# By table and id, the rows that the game's texts do not name.
UNNAMED = {
    "terrains": {
        "Grass": later("terrain::Grass"),
        "Deathland": later("terrain::Deathland"),
        "Dirt": later("terrain::Dirt"),
        "Autumn": later("terrain::Autumn"),
        "Lava": later("terrain::Lava"),
        "Snow": later("terrain::Snow"),
        "Sand": later("terrain::Sand"),
    },
    "difficulties": {
        "easy": later("difficulty::Easy"),
        "normal": later("difficulty::Normal"),
        "hard": later("difficulty::Hard"),
        "impossible": later("difficulty::Impossible"),
        "deadly": later("difficulty::Deadly"),
        "hell": later("difficulty::Hell"),
    },
    "arenas": {"testing_grounds": later("place::Testing Grounds"), "vanguard": later("place::Vanguard")},
    "sites": {"vanguard": later("place::Vanguard")},
    "statuses": {"wisp_silence": later("unawakened::")},  # in English its id says enough
    "passives": {"hero": later("row::Every hero")},
}


def faction(word: str) -> str:
    return term(FACTIONS, word)


def school(word: str) -> str:
    return term(_SCHOOLS, word)


def terrain(word: str) -> str:
    return term(UNNAMED["terrains"], word)


def difficulty(word: str) -> str:
    return term(UNNAMED["difficulties"], word)


def term(known: dict[str, str], word: str) -> str:
    return tr(known[word]) if word in known else spaced(word)


def spaced(word: str) -> str:
    return re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", word)
