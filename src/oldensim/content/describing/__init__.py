"""Telling a player about content: one row, what a patch changed, and what is supported."""
