"""The release's number. The package's metadata and the app take it from here."""

VERSION = "0.2.0"
