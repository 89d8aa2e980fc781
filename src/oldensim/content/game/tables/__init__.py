"""One reader for each kind of row in the game's archive."""
