"""The voice that names a card: the user's own take, else a shipped clip, else a synthetic one."""

import numpy as np
import soxr

from voicegame.audio.blocks import RATE, Samples
from voicegame.decks.clips import NARRATOR, load_clip
from voicegame.decks.synthesis import synthesise
from voicegame.errors import UserError
from voicegame.match.spoken import spoken_forms
from voicegame.storage import notices
from voicegame.storage.takes import load_take

_FRAME = RATE // 50
_QUIETEST = 0.004  # RMS, about -48 dBFS
_OVER_THE_ROOM = 4.0
_UNDER_THE_PEAK = 0.06
_FRAMES_AROUND = 6  # keeps a soft first and last consonant
_PEAK = 0.6


def name_aloud(word: str, rate: int) -> Samples | None:
    take = load_take(word)
    if take is not None and len(take):
        return np.asarray(soxr.resample(take, RATE, rate), dtype=np.float32)
    if (clip := load_clip(NARRATOR, word, rate=rate)) is not None:
        return clip
    try:
        return synthesise(spoken_forms(word)[:2][-1], rate)
    except UserError as error:
        notices.post(str(error))
        return None


def word_in(sound: Samples) -> Samples | None:
    """A recording without the quiet around its word, as loud as the clips. None if all is quiet."""
    frames = sound[: len(sound) // _FRAME * _FRAME].reshape(-1, _FRAME)
    levels = frames.std(axis=1)
    if not len(levels):
        return None
    floor = max(_QUIETEST, _OVER_THE_ROOM * np.percentile(levels, 10))
    loud = np.flatnonzero(levels > max(floor, _UNDER_THE_PEAK * levels.max()))
    if len(loud) < _FRAMES_AROUND:  # no more than the click of the button
        return None
    word = frames[max(0, loud[0] - _FRAMES_AROUND) : loud[-1] + 1 + _FRAMES_AROUND].ravel()
    return word * np.float32(_PEAK / np.abs(word).max())
