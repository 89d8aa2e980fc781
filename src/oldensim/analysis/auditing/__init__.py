"""Telling a player how what the real game showed compares with the rules."""
