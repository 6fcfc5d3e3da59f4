"""Power in 96 bands, every 10 ms: what all the networks see."""

import numpy as np
from numpy.typing import NDArray

from voicegame.audio.blocks import RATE
from voicegame.hearing.dsp.layers import Floats

WINDOW = 512
HOP = 160
FRAME_RATE = RATE // HOP
STEP = 2 * HOP  # the networks take two frames at a time
BANDS = 96
LEAST_POWER = 1e-11  # far under the last bit of 16-bit sound, so that digital silence has a level

HERTZ = np.fft.rfftfreq(WINDOW, 1 / RATE)
TAPER = np.hanning(WINDOW + 1)[:-1].astype(np.float32)


def _filters() -> Floats:
    """Triangles spaced nearly evenly below 1 kHz, where single harmonics show the pitch."""
    knee = 1200
    centres = np.geomspace(70 + knee, 7300 + knee, BANDS) - knee
    widths = np.maximum(np.gradient(centres), RATE / WINDOW)
    weights = np.maximum(0, 1 - np.abs(HERTZ[:, None] - centres) / widths)
    return np.asarray(weights / weights.sum(axis=0), np.float32)


FILTERS = _filters()


def power(spectrum: NDArray[np.complex64] | NDArray[np.complex128]) -> Floats:
    return np.asarray(spectrum.real**2 + spectrum.imag**2, np.float32)


def band_power(frames: Floats) -> Floats:
    """From windows of sound (..., `WINDOW`) to (..., `BANDS`)."""
    return power(np.fft.rfft(frames * TAPER)) @ FILTERS


def decibels(mean_square: float | np.floating) -> float:
    return float(10 * np.log10(max(float(mean_square), LEAST_POWER)))
