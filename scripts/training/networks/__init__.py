"""The networks in PyTorch. Each has a twin in numpy, which the game runs."""
