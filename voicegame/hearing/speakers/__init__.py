"""Whose voice: the encoder, the stored samples, and the speaker models of a table."""
