"""One player's drill against the clock."""
