"""Finds the OpenMoji drawing of an emoji."""

import zipfile
from functools import cache

from voicegame.assets import ASSETS

ARCHIVE = ASSETS / "pictures" / "openmoji.zip"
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
