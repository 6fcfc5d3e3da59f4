"""What phones do at a table, and what they are shown of it."""
