"""Keeps recent sound, and measures its power in a few bands every hundredth of a second."""

import numpy as np

from voicegame.audio.blocks import RATE, Samples
from voicegame.hearing.ring import Floats, Ring

HOP = 160
FRAME_RATE = RATE // HOP
KEPT_FRAMES = 4 * FRAME_RATE
LEAST_POWER = 1e-11  # far under the last bit of 16-bit sound, so that digital silence has a level

BAND_EDGES = np.array([
    200, 350, 500, 650, 800, 1000, 1200, 1450, 1750, 2100, 2500, 3000, 3600, 4300, 5200, 6300, 7800
])  # fmt: skip
BANDS = len(BAND_EDGES) - 1
VOWEL_BANDS = slice(0, 10)
HISS_BANDS = slice(10, BANDS)
TREBLE_BANDS = slice(13, BANDS)  # what a telephone leaves out

_TAPER = np.hanning(2 * HOP + 1)[:-1].astype(np.float32)
_HERTZ = np.fft.rfftfreq(2 * HOP, 1 / RATE)[:, None]
_IN_BAND = (BAND_EDGES[:-1] <= _HERTZ) & (BAND_EDGES[1:] > _HERTZ)
_TO_BANDS = (_IN_BAND / (HOP * np.sum(_TAPER**2))).astype(np.float32)  # sums to the mean square


class Tape:
    """Frame `n` is centred on sample `n * HOP`, counted from the tape's start."""

    def __init__(self, channels: int) -> None:
        self.channels = channels
        self.frames = 0
        self._sound = Ring(KEPT_FRAMES * HOP, (channels,))
        self._unmeasured = np.zeros((HOP, channels), np.float32)

    @property
    def length(self) -> int:
        return self._sound.end

    def record(self, samples: Samples) -> Floats:
        """Add frames by channels; return the power of each new frame, by channel and band."""
        self._sound.append(samples)
        sound = np.concatenate([self._unmeasured, samples])
        count = len(sound) // HOP - 1
        self._unmeasured = sound[count * HOP :]
        self.frames += count
        hops = sound[: (count + 1) * HOP].reshape(count + 1, HOP, self.channels).swapaxes(1, 2)
        spectrum = np.fft.rfft(np.concatenate([hops[:-1], hops[1:]], axis=2) * _TAPER)
        power: Floats = (spectrum.real**2 + spectrum.imag**2).astype(np.float32) @ _TO_BANDS
        return power + np.float32(LEAST_POWER / BANDS)

    def sound(self, first: int, end: int) -> Samples:
        """Return the sound between two frames. Before the tape's start there is silence."""
        kept = self._sound.read(first * HOP, end * HOP)
        missing = min(end * HOP, self.length) - first * HOP - len(kept)
        return np.pad(kept, ((max(missing, 0), 0), (0, 0)))


def decibels(power: float | np.floating) -> float:
    return float(10 * np.log10(max(float(power), LEAST_POWER)))


def ratio(db: float) -> float:
    """The power ratio of so many decibels."""
    return float(10 ** (db / 10))
