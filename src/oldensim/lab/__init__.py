"""Many battles: simulation, advice, plans and the arena, on many cores."""
