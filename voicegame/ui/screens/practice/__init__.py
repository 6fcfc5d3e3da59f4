"""The screens for one player."""
