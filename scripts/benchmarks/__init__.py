"""Measurements of the listener, the window and the bots: see docs/benchmarks.md."""
