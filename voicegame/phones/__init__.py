"""The server that phones talk to, and a phone as a source of presses and sound."""
