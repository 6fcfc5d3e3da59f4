"""Levels each microphone by itself, so that a phone with less gain does not lose its calls."""

import numpy as np

from voicegame.audio.blocks import Samples
from voicegame.hearing.dsp.layers import Floats

MEMORY_STEPS = 750
FEWEST_STEPS = 10
UPDATE_STEPS = 10
AVERAGED_SAMPLES = 16  # under 500 Hz the floor is the room's, and not a microphone's own hiss
QUIET_SHARE = 0.15  # of the time, at the least
LEAST_FLOOR = 1e-13  # in power; a lower one is a gate's silence, and says nothing of the gain
MOST_GAIN = 16  # 24 dB, up or down


class Leveller:
    """All microphones hear the same quiet room, so their noise floors show their gains.

    `gains` has the factor for each channel that brings its floor to that of the others.
    """

    def __init__(self, channels: int) -> None:
        self.gains: Floats = np.ones(channels, np.float32)
        self._powers = np.zeros((MEMORY_STEPS, channels))
        self._steps = 0

    def add(self, step: Samples) -> None:
        """Take 20 ms, frames by channels."""
        low = step.reshape(-1, AVERAGED_SAMPLES, step.shape[1]).mean(axis=1)
        self._powers[self._steps % MEMORY_STEPS] = low.var(axis=0)
        self._steps += 1
        if self._steps < FEWEST_STEPS or self._steps % UPDATE_STEPS:
            return
        floors = np.quantile(self._powers[: self._steps], QUIET_SHARE, axis=0)
        is_known = floors > LEAST_FLOOR
        if is_known.any():  # a phone that has stalled keeps its gain
            usual = np.exp(np.log(floors[is_known]).mean())
            self.gains[is_known] = np.sqrt(usual / floors[is_known]).clip(1 / MOST_GAIN, MOST_GAIN)
