"""Turns a quiet phone up to the level of the laptop's microphone.

Without echo cancelling an iPhone has no gain control, so every call would seem to be made at some
other microphone. A call is louder at the microphone near it, but its reverberation is equally loud
all over the room. So the two are compared while a sound dies away.
"""

from collections import deque

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voicegame.audio.blocks import RATE, Samples

FRAME = RATE // 50
BAND = slice(300 * FRAME // RATE, 4000 * FRAME // RATE)
TAIL_FRAMES = 15  # after a peak
BELOW_PEAK_DB = 12.0
ABOVE_NOISE_DB = 5.0
FALLING_FRAMES = 4
WAVERING_DB = 1.0  # by which a falling level may rise
LEAST_FRAMES = 3
MOST_DB = 26.0
STEP_DB = 1.5  # a smaller change is not worth disturbing what is known of each player's place
RAMP_DB = 0.4  # for each block, since a leap in the noise would sound like the start of a call


class Gain:
    def __init__(self) -> None:
        self._differences: deque[float] = deque(maxlen=200)
        self._wanted_db = self._db = 0.0

    def measure(self, phone: Samples, laptop: Samples) -> None:
        """Take the same second of sound from both microphones."""
        levels = np.stack([_levels(phone), _levels(laptop)])
        noise = np.percentile(levels, 10, axis=1, keepdims=True)
        recent = sliding_window_view(levels, TAIL_FRAMES, axis=1)
        now = recent[..., -1]
        is_tail = (now < recent.max(axis=2) - BELOW_PEAK_DB) & (now > noise + ABOVE_NOISE_DB)
        is_tail &= np.diff(recent[..., -FALLING_FRAMES:]).max(axis=2) < WAVERING_DB
        self._differences.extend((now[1] - now[0])[is_tail.all(axis=0)])
        if len(self._differences) >= LEAST_FRAMES:
            found = float(np.clip(np.median(self._differences), 0, MOST_DB))
            if abs(found - self._wanted_db) > STEP_DB:
                self._wanted_db = found

    def apply(self, block: Samples) -> Samples:
        self._db += max(-RAMP_DB, min(RAMP_DB, self._wanted_db - self._db))
        return (block * np.float32(10 ** (self._db / 20))).clip(-1, 1)


def _levels(sound: Samples) -> Samples:
    """Each frame's level in dB, in the band of speech."""
    spectra = np.fft.rfft(sound.reshape(-1, FRAME) * np.hanning(FRAME))[:, BAND]
    return np.asarray(10 * np.log10(np.square(np.abs(spectra)).sum(axis=1) + 1e-12), np.float32)
