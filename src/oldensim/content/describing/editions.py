"""Which two contents `game diff` compares."""

from collections.abc import Sequence
from pathlib import Path

from oldensim.content.catalog import Content, load_content
from oldensim.content.game.versions import versions
from oldensim.errors import BadInput


def editions(old: str | None, new: str | None, game: str | None, mods: Sequence[Path]) -> tuple[Content, Content]:
    """The mods lie over the newer one alone."""
    if new is not None and game is not None:
        raise BadInput("give either NEW or --game, not both")
    if old is not None or mods:
        return load_content(old or game), load_content(new or game, mods)
    current = load_content(game).version  # so that a patch that has just arrived is kept
    # The game in use is the newer side, even if an old backup was imported after it.
    kept = sorted((version.id for version in versions()), key=lambda id: id == current)
    if len(kept) < 2:
        so_far = f"only one version of the game is kept so far, {kept[0]}" if kept else "no version of the game is kept"
        raise BadInput(f"nothing to compare: {so_far}. Try again after a patch, or give OLD and NEW, or --mod")
    return load_content(kept[-2]), load_content(kept[-1])
