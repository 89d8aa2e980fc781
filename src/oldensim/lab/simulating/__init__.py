"""Many battles of one scenario: the chance to win, and what it costs."""
