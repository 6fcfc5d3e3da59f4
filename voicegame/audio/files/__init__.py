"""Recordings and pipes as sources of blocks."""
