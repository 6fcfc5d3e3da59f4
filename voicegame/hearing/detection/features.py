"""What the detector sees of each 20 ms. Nothing in it depends on the microphone's gain."""

from collections.abc import Callable

import numpy as np

from voicegame.audio.blocks import Samples
from voicegame.hearing.dsp import pitch
from voicegame.hearing.dsp.filter_bank import BANDS, HOP, LEAST_POWER, STEP, WINDOW, band_power
from voicegame.hearing.dsp.layers import Floats

VIEWS = 4  # two frames of bands, the background, and the pitches
PEAK_DECAY = 0.0025  # in nepers of power a step: half a decibel a second
BACKGROUND_RATE = 0.01
FLOOR = 1e-7  # of the peak
SCALE = 4


class Features:
    """Bands are measured against the loudest recent sound, whose log power is `peak`."""

    def __init__(self, peak: float = -np.inf) -> None:
        self._peak = peak
        self._background: Floats | None = None
        self._past: Samples | None = None

    def push(self, sound: Samples, keep: Callable[[Floats], Floats] | None = None) -> Floats:
        """From whole steps of sound to (steps, `VIEWS`, `BANDS`).

        `keep` makes one channel's band powers of several: `sound` then has a row for each, and the
        pitches are those of the first.
        """
        if self._past is None:
            self._past = np.zeros((*sound.shape[:-1], pitch.WINDOW - STEP), np.float32)
        sound = np.concatenate([self._past, sound], axis=-1, dtype=np.float32)
        self._past = sound[..., STEP - pitch.WINDOW :]
        steps, size = (sound.shape[-1] - pitch.WINDOW) // STEP + 1, sound.itemsize
        shape, strides = (
            (*sound.shape[:-1], steps, pitch.WINDOW),
            (*sound.strides[:-1], STEP * size, size),
        )
        windows: Floats = np.ndarray(shape, np.float32, sound, 0, strides)
        frames = np.stack([windows[..., -WINDOW - HOP : -HOP], windows[..., -WINDOW:]], -2)
        bands = band_power(frames)
        if keep:
            bands, windows = keep(bands), windows[0]
        bands += np.float32(LEAST_POWER)

        fall = PEAK_DECAY * np.arange(1, steps + 1)
        levels = np.log(bands.mean(axis=2).max(axis=1))
        peaks = np.maximum.accumulate(np.maximum(levels + fall, self._peak)) - fall
        self._peak, tops = peaks[-1], peaks.astype(np.float32)[:, None, None]
        views: Floats = np.empty((steps, VIEWS, BANDS), np.float32)
        views[:, :2] = np.log(bands + FLOOR * np.exp(tops))
        background: Floats = views[0, 1] if self._background is None else self._background
        for step in views:
            step[2] = background = background + BACKGROUND_RATE * (step[1] - background)
        self._background = background
        views[:, :-1] = np.maximum(views[:, :-1] - tops, np.log(FLOOR)) / SCALE + 2
        views[:, -1] = pitch.salience(windows[:, None])[:, 0]
        return views


def peak_of(sound: Samples) -> float:
    """The `peak` of a whole recording, which is at least a window long."""
    frames = sound[: len(sound) // WINDOW * WINDOW].reshape(-1, WINDOW)
    return float(np.log(band_power(frames).mean(axis=1).max() + LEAST_POWER))
