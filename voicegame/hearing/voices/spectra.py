"""What the voice network sees: log power in 96 bands, every 10 ms, around the start of a call."""

import numpy as np
from numpy.typing import NDArray

from voicegame.audio.blocks import RATE

Floats = NDArray[np.float32]

WINDOW = 512
HOP = 160
BANDS = 96
LEAD_FRAMES = 20  # frames before the one that is centred on the call's start
MOST_FRAMES = 100
FLOOR = 1e-6  # of the call's own power, so that gain does not matter

TAPER = np.hanning(WINDOW + 1)[:-1].astype(np.float32)


def _filters() -> Floats:
    """Triangles spaced nearly evenly below 1 kHz, where single harmonics show the pitch."""
    knee = 1200
    centres = np.geomspace(70 + knee, 7300 + knee, BANDS) - knee
    widths = np.maximum(np.gradient(centres), RATE / WINDOW)
    hertz = np.fft.rfftfreq(WINDOW, 1 / RATE)
    weights = np.maximum(0, 1 - np.abs(hertz[:, None] - centres) / widths)
    return np.asarray(weights / weights.sum(axis=0), np.float32)


FILTERS = _filters()


def band_power(spectrum: NDArray[np.complex64] | NDArray[np.complex128]) -> Floats:
    return np.asarray((spectrum.real**2 + spectrum.imag**2) @ FILTERS, np.float32)


def levels(power: Floats) -> Floats:
    """Scale band powers (..., frames, bands) by the call's own power, to about -2 to 2."""
    own = power[..., LEAD_FRAMES : LEAD_FRAMES + 30, :].mean(axis=(-2, -1), keepdims=True)
    return np.asarray(np.log(power / (own + 1e-12) + FLOOR) / 3 + 1.3, np.float32)


def unit(vectors: Floats) -> Floats:
    """Scale to length one, along the last axis."""
    norms = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / (norms + 1e-6), np.float32)
