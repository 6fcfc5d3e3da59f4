"""What the game keeps: settings, profiles, records, saved games and the model."""
