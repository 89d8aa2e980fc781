"""The player's own copy of the game: finding it, reading it, and translating it into a pack."""
