"""The best action in a position."""
