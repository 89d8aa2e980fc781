"""Policies that play a side from what it can see."""
