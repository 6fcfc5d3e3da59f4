"""The release's number. The package's metadata and the app take it from here."""

VERSION = "0.1.0"
