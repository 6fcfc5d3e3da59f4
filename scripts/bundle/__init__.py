"""Builds the app with PyInstaller. scripts/package.py starts it."""
