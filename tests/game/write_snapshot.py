"""Rewrite the snapshot that `game check` measures drift from: python tests/game/write_snapshot.py Core.zip"""

import sys
from pathlib import Path

import tomlkit

from oldensim.content.catalog import load_content
from oldensim.content.describing.drift import SNAPSHOT

if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    game = load_content(sys.argv[1])
    prints = {table: dict(sorted(rows.items())) for table, rows in sorted(game.imported.prints.items())}
    heading = "# A hash of the battle keys of each row of the game. tests/game/write_snapshot.py writes this file.\n"
    path = Path(__file__).parents[2] / "src" / "oldensim" / "content" / "describing" / SNAPSHOT
    path.write_text(heading + tomlkit.dumps({"version": game.version} | prints), encoding="utf-8", newline="\n")
