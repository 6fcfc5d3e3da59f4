"""Finds the emoji of a name, and its OpenMoji drawing."""

import atexit
import sqlite3
import threading
import zlib
from functools import cache

from voicegame.assets import ASSETS
from voicegame.match.plurals import other_numbers
from voicegame.match.spoken import without_accents, without_article

ARCHIVE = ASSETS / "pictures" / "openmoji.sqlite"
NAMES = ASSETS / "pictures" / "emoji-names.txt"
# Keyboards disagree on whether to add these after a symbol.
_PRESENTATION_SELECTORS = "\ufe0e\ufe0f"
_reading = threading.Lock()


def archive_name(emoji: str) -> str:
    codes = (f"{ord(char):04X}" for char in emoji if char not in _PRESENTATION_SELECTORS)
    return "-".join(codes) + ".svg"


def emoji_svg(emoji: str) -> bytes | None:
    """The drawing, or None if the text is not exactly one emoji."""
    with _reading:
        query = "SELECT svg FROM drawings WHERE name = ?"
        row = _archive().execute(query, (archive_name(emoji),)).fetchone()
    return zlib.decompress(row[0]) if row else None


@cache
def _archive() -> sqlite3.Connection:
    """Not a zip, whose index of 4,000 names would hold up the menu."""
    archive = sqlite3.connect(ARCHIVE, check_same_thread=False)
    atexit.register(archive.close)
    return archive


def name_key(name: str) -> str:
    return "".join(filter(str.isalnum, without_accents(name.lower())))


@cache
def _by_name() -> dict[str, str]:
    lines = NAMES.read_text(encoding="utf-8").splitlines()
    return dict(line.split() for line in lines if not line.startswith("#"))


def emoji_named(word: str) -> str:
    """The emoji of that English name or of its singular, or nothing. "To fly" is no insect."""
    word = word if word.startswith("to ") else without_article(word)
    singulars = (form for form in other_numbers(word) if len(form) < len(word))
    return next(filter(None, map(_by_name().get, map(name_key, (word, *singulars)))), "")
