"""Makes the listener's weights. docs/models.md has the command."""
