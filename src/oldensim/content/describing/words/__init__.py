"""Definitions in plain words, made from the definitions alone."""
