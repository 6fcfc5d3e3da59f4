"""Microphones: their drivers, and one time line for whatever they deliver."""
