"""Brings a clip to the level and tone at which Vosk hears best.

A single word is too short for Vosk to adapt to, so it has to arrive sounding like the speech that
the model was trained on. The extractor is trained for these very settings.
"""

import numpy as np
from numpy.typing import NDArray

from voicegame.audio.blocks import RATE, Samples
from voicegame.hearing.dsp.filter_bank import HOP, LEAST_POWER, TAPER, WINDOW, power
from voicegame.hearing.dsp.stft import HERTZ, from_spectrum, to_spectrum

LOUDEST_RMS = 6000  # of 32767. At a tenth of this, Vosk makes about twice the errors.
EXTRACTED_RMS = 4000  # the extractor may turn a voice up as well as down
OWN_FRAMES = 35  # the voice's level is taken from its start, before others are likely to join
PAD = 15 * HOP  # a word that is cut off at its very end is not seen to have ended

# A raised voice is brighter than read speech: take 2.5 dB off each octave above 500 Hz.
TONE = (np.maximum(HERTZ / 500, 1) ** (-2.5 / 6)).astype(np.float32) * (HERTZ > 40)
# Vosk takes digital silence for sound, so every clip lies on the same faint hiss.
_WHITE = np.random.default_rng(0).normal(0, LOUDEST_RMS / 300, RATE).astype(np.float32)
HISS = from_spectrum(to_spectrum(_WHITE) * TONE, RATE)
# Where a headset has cut off the treble, Vosk is sure that there was no "s". Noise leaves it open.
_FALSE_TREBLE = from_spectrum(to_spectrum(_WHITE) * TONE * (HERTZ > 3800) * 45, RATE) + HISS
_TREBLE, _MIDDLE, _NO_TREBLE = HERTZ > 4600, abs(HERTZ - 3000) < 400, 1e-4
_SMOOTHING = 10  # frames
_FULL_SCALE = np.iinfo(np.int16).max


def plain_for_vosk(sound: Samples, start: int) -> bytes:
    """Level the voice that begins at frame `start`. Anything louder is turned down to match it."""
    toned = _toned(sound)
    levels = _smoothed_power(toned)[_SMOOTHING // 2 :][: len(toned) // HOP]
    limit = np.maximum(levels, levels[start : start + OWN_FRAMES].max() + LEAST_POWER)
    limit[start:] = np.maximum.accumulate(limit[start:])
    gain = np.interp(np.arange(len(toned)), np.arange(len(limit)) * HOP + HOP / 2, limit**-0.5)
    return _on_hiss(toned * gain * LOUDEST_RMS, sound)


def extracted_for_vosk(extracted: Samples, sound: Samples, start: int) -> bytes:
    return _on_hiss(_toned(extracted) * scale_for(sound, start), sound)


def scale_for(sound: Samples, start: int) -> float:
    """The factor for the voice that is extracted from frame `start` of this sound.

    It goes by the whole sound, so that what the extractor has turned down stays faint.
    """
    own = _toned(sound[start * HOP : (start + OWN_FRAMES) * HOP])
    return float(EXTRACTED_RMS / np.sqrt(_smoothed_power(own).max() + LEAST_POWER))


def _toned(sound: Samples) -> Samples:
    return from_spectrum(to_spectrum(sound) * TONE, len(sound) // HOP * HOP)


def _smoothed_power(sound: Samples) -> NDArray[np.float64]:
    return np.convolve(sound.reshape(-1, HOP).var(axis=1), np.ones(_SMOOTHING) / _SMOOTHING)


def _on_hiss(levelled: Samples, sound: Samples) -> bytes:
    spectrum = power(
        np.fft.rfft(sound[: len(sound) // WINDOW * WINDOW].reshape(-1, WINDOW) * TAPER)
    )
    is_narrow = spectrum[:, _TREBLE].mean() < _NO_TREBLE * spectrum[:, _MIDDLE].mean()
    clip = np.pad(levelled, (0, PAD))
    clip += np.resize(_FALSE_TREBLE if is_narrow else HISS, len(clip))
    return bytes(np.clip(clip, -_FULL_SCALE, _FULL_SCALE).astype("<i2"))
