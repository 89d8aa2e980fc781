"""Battles that people play, as the web app and the terminal app share them."""
