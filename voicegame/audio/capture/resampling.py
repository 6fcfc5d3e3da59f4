"""Resamples a live stream. soxr would hold back up to 40 ms; this holds back 2.5 ms."""

import math

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voicegame.audio.blocks import RATE, Samples

REACH = 0.0025  # seconds to each side of an output sample
CUTOFF = 0.485  # of the lower rate
KAISER_BETA = 7.0


class Resampler:
    """A polyphase windowed sinc. Output frame `n` lies exactly `n / RATE` s into the input."""

    def __init__(self, rate: int, channels: int) -> None:
        common = math.gcd(rate, RATE)
        self._up, self._down = RATE // common, rate // common
        self._reach = reach = math.ceil(REACH * rate)
        distance = np.arange(-reach + 1, reach + 1) - np.arange(self._up)[:, None] / self._up
        window = np.i0(KAISER_BETA * np.sqrt(np.maximum(0, 1 - (distance / reach) ** 2)))
        taps = np.sinc(2 * CUTOFF * min(rate, RATE) / rate * distance) * window
        self._taps = (taps / taps.sum(axis=1, keepdims=True)).astype(np.float32)
        self._held: Samples = np.zeros((channels, reach - 1), np.float32)  # a row for each channel
        self._next = 0  # the next output's place in `_held`, in steps of 1 / up

    def __call__(self, chunk: Samples) -> Samples:
        if self._up == self._down:
            return chunk
        self._held = held = np.concatenate([self._held, chunk.T], axis=1)
        windows = held.shape[1] - 2 * self._reach + 1
        places = np.arange(self._next, windows * self._up, self._down)
        if not len(places):
            return chunk[:0]
        spans = sliding_window_view(np.ascontiguousarray(held), 2 * self._reach, axis=1)
        resampled: Samples
        if self._up == 1:  # as from 48 kHz: one phase, so nothing need be copied
            resampled = np.einsum("cnw,w->nc", spans[:, self._next :: self._down], self._taps[0])
        else:
            starts, phases = np.divmod(places, self._up)
            resampled = np.einsum("cnw,nw->nc", spans[:, starts], self._taps[phases])
        used, self._next = divmod(int(places[-1]) + self._down, self._up)
        self._held = held[:, used:]
        return np.ascontiguousarray(resampled)
