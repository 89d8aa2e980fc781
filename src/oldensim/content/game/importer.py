"""The game's archive as a pack. Its misspellings and positional strings stop here."""

from oldensim.content.game.archive import Archive
from oldensim.content.game.imported import Imported
from oldensim.content.game.reading import Import


def translate(archive: Archive) -> Imported:
    work = Import(archive)
    return work.result
