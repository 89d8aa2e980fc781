"""Scenario and record files."""
