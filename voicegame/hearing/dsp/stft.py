"""Sound to a short-time spectrum and back."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from voicegame.audio.blocks import RATE, Samples
from voicegame.hearing.dsp.filter_bank import WINDOW

HERTZ = np.fft.rfftfreq(WINDOW, 1 / RATE)
_STEP = WINDOW // 2
_TAPER = np.sqrt(np.hanning(WINDOW + 1)[:-1]).astype(np.float32)

Spectrum = NDArray[np.complex64]


def to_spectrum(sound: Samples) -> Spectrum:
    """Time is the last axis of `sound`, and becomes frames by frequencies."""
    padded = np.pad(sound, [(0, 0)] * (sound.ndim - 1) + [(_STEP, WINDOW)])
    windows = sliding_window_view(padded, WINDOW, axis=-1)[..., ::_STEP, :]
    return np.fft.rfft(windows * _TAPER).astype(np.complex64)


def from_spectrum(spectrum: Spectrum, length: int) -> Samples:
    pieces = np.fft.irfft(spectrum) * _TAPER
    return (pieces[:-1, _STEP:] + pieces[1:, :_STEP]).ravel()[:length].astype(np.float32)
