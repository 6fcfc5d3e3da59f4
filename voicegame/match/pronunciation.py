"""The sounds of English words, from the CMU Pronouncing Dictionary."""

import gzip
from functools import cache, lru_cache

from voicegame.assets import ASSETS
from voicegame.match.spoken import spoken_forms

DICTIONARY = ASSETS / "pronunciations" / "english.txt.gz"

Sounds = tuple[str, ...]


@cache
def dictionary() -> dict[str, str]:
    """Each English word's sounds, with spaces between them."""
    with gzip.open(DICTIONARY, "rt", encoding="ascii") as lines:
        entries = (line.rstrip().partition(" ") for line in lines)
        return {word: sounds for word, _, sounds in entries if word}


@lru_cache(maxsize=4096)
def pronunciation(phrase: str) -> Sounds | None:
    """The sounds of an English word or phrase, or None if the dictionary lacks any of it."""
    for form in spoken_forms(phrase.lower()):
        words = [dictionary().get(word, "") for word in form.split()]
        if all(words):
            return tuple(" ".join(words).split())
    return None
