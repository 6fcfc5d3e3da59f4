"""Shapes, text, pictures and cards on a stage of logical units."""
