"""An evening without a window: the party, the play under way, listening and saving."""
