"""What one action would do, by running the engine on copies of a view; and the rules against a real battle."""
