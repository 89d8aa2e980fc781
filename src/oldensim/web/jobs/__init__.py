"""Long jobs. The compiled engine holds the GIL, so they run in other processes, and play goes on meanwhile."""
