"""How each game looks: a file for each."""
