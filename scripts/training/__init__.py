"""Trains and measures the voice network. docs/voices.md has the commands."""
