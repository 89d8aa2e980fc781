"""The arena: two agents compared on paired games."""
