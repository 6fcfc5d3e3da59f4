"""The networks' second view: how strongly each of 96 pitches sounds, every 20 ms.

Its window is twice as long as that of the bands, so that two low voices show as two pitches.
"""

import numpy as np

from voicegame.audio.blocks import RATE
from voicegame.hearing.dsp import filter_bank
from voicegame.hearing.dsp.layers import Floats

PITCHES = filter_bank.BANDS
WINDOW = 2 * filter_bank.WINDOW
BINS = 224  # up to 3.5 kHz

TAPER = np.hanning(WINDOW + 1)[:-1].astype(np.float32)

_HERTZ = np.arange(BINS) * RATE / WINDOW


def _combs() -> Floats:
    """For each pitch, plus on its harmonics and minus between them."""
    harmonic = _HERTZ[:, None] / np.geomspace(72, 680, PITCHES)
    weight = np.exp(-((harmonic / 11) ** 2)) * np.clip(4 * harmonic - 1, 0, 1)
    combs = weight * np.cos(2 * np.pi * harmonic)
    combs -= weight * combs.sum(axis=0) / weight.sum(axis=0)
    return np.asarray(8 * combs / weight.sum(axis=0), np.float32)


def _smoothing() -> Floats:
    weights = np.exp(-(((_HERTZ[:, None] - _HERTZ) / 300) ** 2))
    return np.asarray(weights / weights.sum(axis=0), np.float32)


_COMBS, _SMOOTHING = _combs(), _smoothing()


def salience(steps: Floats) -> Floats:
    """From windows of sound (..., steps, `WINDOW`) to (..., steps, `PITCHES`)."""
    power = filter_bank.power(np.fft.rfft(steps * TAPER)[..., :BINS])
    height = np.sqrt(np.sqrt(power))
    usual = height.mean(axis=(-2, -1), keepdims=True)
    flat = height.reshape(-1, BINS)
    envelope = (flat @ _SMOOTHING).reshape(height.shape) + 0.5 * usual + 1e-9
    scores = (height / envelope).reshape(-1, BINS) @ _COMBS
    return np.asarray(scores.reshape(*power.shape[:-1], PITCHES), np.float32)
