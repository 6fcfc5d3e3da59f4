"""Tells English from other languages. A rare name or a made-up word is neither."""

import gzip
import re
from functools import cache

from voicegame.assets import ASSETS
from voicegame.match.pronunciation import pronunciation

FOREIGN_WORDS = ASSETS / "lists" / "foreign.txt.gz"


@cache
def _foreign_words() -> frozenset[str]:
    return frozenset(gzip.decompress(FOREIGN_WORDS.read_bytes()).decode("ascii").split())


def is_foreign(text: str) -> bool:
    """Whether it has an everyday word of another language, or letters that English lacks."""
    return any(
        word in _foreign_words() or not (word.isascii() or pronunciation(word))
        for word in re.findall(r"[^\W\d_]+", text.lower())
    )


def is_english(text: str) -> bool:
    return pronunciation(text) is not None and not is_foreign(text)
