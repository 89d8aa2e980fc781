"""Playing rivals on the same seeds, and telling which is better."""
