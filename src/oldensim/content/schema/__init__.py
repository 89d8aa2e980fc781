"""The vocabulary: immutable definitions, shared by all battles."""
