"""Each game as one object, and the list of them."""
