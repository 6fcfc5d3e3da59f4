"""The microphone check: its steps, its measures and its verdict."""
