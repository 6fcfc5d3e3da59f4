"""The speakers, and the effects that they play."""
