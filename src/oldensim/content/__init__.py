"""Definitions, and the packs that they are read from."""
