"""The last few seconds of one channel, written and read by position."""

import numpy as np

from voicegame.audio.blocks import RATE, Samples

KEPT = 8 * RATE  # more than the listener can fall behind


class Track:
    """What was never written, or has been forgotten, reads as zeros."""

    def __init__(self) -> None:
        self._ring: Samples = np.zeros(KEPT, np.float32)
        self.end = 0

    def write(self, first: int, samples: Samples) -> None:
        self._ring[np.arange(max(self.end, first - KEPT), first) % KEPT] = 0
        self.end = first + len(samples)
        self._ring[np.arange(first, self.end) % KEPT] = samples

    def read(self, first: int, length: int) -> Samples:
        places = np.arange(first, first + length)
        is_kept = (places >= self.end - KEPT) & (places < self.end)
        return np.where(is_kept, self._ring[places % KEPT], np.float32(0))
