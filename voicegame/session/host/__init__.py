"""The voice that runs the party: its script, its manners, and what it makes of a match."""
