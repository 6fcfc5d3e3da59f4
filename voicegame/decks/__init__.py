"""Reading, checking and pronouncing a deck."""
