"""A file for each screen, and a folder for those that belong together."""
