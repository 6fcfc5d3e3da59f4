"""Seating the players and learning their voices."""
