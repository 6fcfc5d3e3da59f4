"""Tells a muted microphone from a quiet one, and real channels from copies."""

import numpy as np

from voicegame.audio.blocks import Samples

DITHER = 2.5 / 2**15  # from lowest to highest sample; a muted input may still flip its last bit
WARM_UP = 1.0  # many devices begin with zeros
SILENT_FROM_START = 2.0
MUTED = 3.0
GATE = 0.1
FLOOR = 2.0
FLOOR_AFTER_GATING = 20.0
STEADY = 10 ** (12 / 10)  # a noise floor's power stays within this ratio, and speech does not
COPY = 1e-4  # the share of a channel's power that its neighbour does not explain
COMPARE_SECONDS = 1.0


class Health:
    """Follows one device's chunks. Time is counted in audio.

    A real microphone always hisses, so zeros mean that it is muted. A noise gate or a virtual
    microphone gives zeros between words, but never a steady hiss. So zeros count only after
    unbroken sound that held such a floor, and each spell of them raises how long that must be.
    """

    def __init__(self) -> None:
        self.heard_sound = False
        self._zeros = self._sound = 0.0
        self._needed = FLOOR
        self._had_floor = False
        self._steady, self._least, self._most = 0.0, 0.0, 0.0
        self._copied = 0.0

    @property
    def silent_from_start(self) -> bool:
        return not self.heard_sound and self._zeros >= SILENT_FROM_START

    @property
    def muted(self) -> bool:
        return self._had_floor and self._sound >= self._needed and self._zeros >= MUTED

    @property
    def channels_are_copies(self) -> bool:
        return self._copied >= COMPARE_SECONDS

    def add(self, chunk: Samples, seconds: float) -> None:
        channels = np.ascontiguousarray(chunk.T)  # numpy is slow along the short axis
        if np.ptp(channels, axis=1).max() <= DITHER:
            self._zeros += seconds
            return
        if self._zeros >= (GATE if self.heard_sound else WARM_UP):
            self._needed = min(2 * self._needed if self.muted else np.inf, FLOOR_AFTER_GATING)
            self._sound, self._steady, self._had_floor = 0.0, 0.0, False
        self.heard_sound, self._zeros = True, 0.0
        self._sound += seconds
        self._look_for_floor(channels, seconds)
        if len(channels) > 1:
            pair = channels[:2] - channels[:2].mean(axis=1, keepdims=True, dtype=np.float64)
            (first, shared), (_, second) = pair @ pair.T
            copied = shared**2 > (1 - COPY) * first * second > 0
            self._copied = self._copied + seconds if copied else 0.0

    def _look_for_floor(self, channels: Samples, seconds: float) -> None:
        power = float(np.square(np.diff(channels)).mean())  # without rumble, which wavers
        self._least, self._most = min(self._least, power), max(self._most, power)
        if self._most > STEADY * self._least:
            self._steady, self._least, self._most = 0.0, power, power
        self._steady += seconds
        self._had_floor = self._had_floor or self._steady >= FLOOR
