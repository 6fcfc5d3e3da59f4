"""The synthetic voice clips that ship with the game: card names, and players for the demo."""

import re
from pathlib import Path

import numpy as np
import soundfile
import soxr

from voicegame.assets import ASSETS
from voicegame.audio.blocks import RATE, Samples

VOICES = ("linda", "john", "cori")
# The voice that names the cards. Only it has the second deck, the colours and the groceries.
NARRATOR = "linda"
TABLE_TALK = (
    "whose turn is it",
    "that was really close",
    "can somebody pass me my drink",
    "i think you should go first this time",
)

_FOLDER = ASSETS / "clips"


def clip_path(voice: str, words: str, take: int = 0) -> Path:
    return _FOLDER / voice / f"{'-'.join(words.casefold().split())}.{take}.ogg"


def _exists(voice: str, words: str, take: int) -> bool:
    # Words come from people's decks, and must not be read as a path.
    plain = voice in VOICES and re.fullmatch(r"[A-Za-z ]{1,60}", words) is not None
    return plain and clip_path(voice, words, take).is_file()


def takes(voice: str, words: str) -> int:
    """How many takes of `words` this voice has. Even ones are calm, odd ones like a shout."""
    count = 0
    while _exists(voice, words, count):
        count += 1
    return count


def load_clip(voice: str, words: str, take: int = 0, rate: int = RATE) -> Samples | None:
    """A mono clip with no silence around it, or None if there is no such take."""
    if not _exists(voice, words, take):
        return None
    samples, stored_rate = soundfile.read(clip_path(voice, words, take), dtype="float32")
    return np.asarray(soxr.resample(samples, stored_rate, rate), dtype=np.float32).clip(-1, 1)
