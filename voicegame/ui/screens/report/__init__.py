"""The report of a game, and the list of past games."""
