"""Brings a clip to the level and tone at which Vosk hears best.

A single word is too short for Vosk to adapt to, so it has to arrive sounding like the speech that
the model was trained on. The cleaner is trained for these very settings.
"""

import numpy as np
from numpy.typing import NDArray

from voicegame.audio.blocks import RATE, Samples
from voicegame.hearing.spectra import HERTZ, from_spectrum, to_spectrum
from voicegame.hearing.tape import HOP, LEAST_POWER

LOUDEST_RMS = 6000  # of 32767. At a tenth of this, Vosk makes about twice the errors.
CLEANED_RMS = 4000  # the cleaner may turn a voice up as well as down
OWN_FRAMES = 35  # the voice's level is taken from its start, before others are likely to join
PAD = 15 * HOP  # a word that is cut off at its very end is not seen to have ended

# A raised voice is brighter than read speech: take 2.5 dB off each octave above 500 Hz.
TONE = (np.maximum(HERTZ / 500, 1) ** (-2.5 / 6)).astype(np.float32) * (HERTZ > 40)
# Vosk takes digital silence for sound, so every clip lies on the same faint hiss.
_WHITE = np.random.default_rng(0).normal(0, LOUDEST_RMS / 300, RATE).astype(np.float32)
HISS = from_spectrum(to_spectrum(_WHITE) * TONE, RATE)
# Where a headset has cut off the treble, Vosk is sure that there was no "s". Noise leaves it open.
_FALSE_TREBLE = from_spectrum(to_spectrum(_WHITE) * TONE * (HERTZ > 3800) * 45, RATE) + HISS


def for_vosk(sound: Samples, start: int, narrow_band: bool) -> bytes:
    """Level the voice that begins at frame `start`. Anything louder is turned down to match it."""
    frames = len(sound) // HOP
    sound = from_spectrum(to_spectrum(sound) * TONE, frames * HOP)
    power = _smoothed_power(sound)[5 : frames + 5]
    start = min(start, frames - 1)
    limit = np.maximum(power, power[start : start + OWN_FRAMES].max() + LEAST_POWER)
    limit[start:] = np.maximum.accumulate(limit[start:])
    gain = np.interp(np.arange(len(sound)), (np.arange(frames) + 0.5) * HOP, limit**-0.5)
    return _on_hiss(sound * gain * LOUDEST_RMS, narrow_band)


def scale_for(sound: Samples, start: int) -> float:
    """The factor for a cleaned voice that begins at frame `start` of this raw sound.

    It goes by the raw sound, so that what the cleaner has turned down stays faint.
    """
    own = sound[start * HOP : (start + OWN_FRAMES) * HOP]
    own = np.pad(own, (0, max(0, HOP - len(own))))
    own = from_spectrum(to_spectrum(own) * TONE, len(own) // HOP * HOP)
    return float(CLEANED_RMS / np.sqrt(_smoothed_power(own).max() + LEAST_POWER))


def cleaned_for_vosk(sound: Samples, scale: float, narrow_band: bool) -> bytes:
    return _on_hiss(from_spectrum(to_spectrum(sound) * TONE, len(sound)) * scale, narrow_band)


def _smoothed_power(sound: Samples) -> NDArray[np.float64]:
    """Over the 100 ms that end with each frame, and with the nine after the last."""
    return np.convolve(sound.reshape(-1, HOP).var(axis=1), np.full(10, 0.1))


def _on_hiss(sound: Samples, narrow_band: bool) -> bytes:
    clip = np.pad(sound, (0, PAD))
    clip += np.resize(_FALSE_TREBLE if narrow_band else HISS, len(clip))
    return bytes(np.clip(clip, -32767, 32767).astype("<i2"))
