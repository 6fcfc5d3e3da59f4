"""Finds the emoji of a name, and its OpenMoji drawing."""

import zipfile
from functools import cache

from voicegame.assets import ASSETS
from voicegame.match.plurals import other_numbers
from voicegame.match.spoken import without_accents, without_article

ARCHIVE = ASSETS / "pictures" / "openmoji.zip"
NAMES = ASSETS / "pictures" / "emoji-names.txt"
# Keyboards disagree on whether to add these after a symbol.
_PRESENTATION_SELECTORS = "\ufe0e\ufe0f"


def archive_name(emoji: str) -> str:
    codes = (f"{ord(char):04X}" for char in emoji if char not in _PRESENTATION_SELECTORS)
    return "-".join(codes) + ".svg"


@cache
def _archive() -> zipfile.ZipFile:
    return zipfile.ZipFile(ARCHIVE)


def emoji_svg(emoji: str) -> bytes | None:
    """The drawing, or None if the text is not exactly one emoji."""
    try:
        return _archive().read(archive_name(emoji))
    except KeyError:
        return None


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
