"""Levels, in decibels under full scale."""

import math

import numpy as np

from voicegame.audio.blocks import Samples

SILENCE_DB = -120.0
METER_RANGE_DB = 60.0


def decibels(power: float) -> float:
    return max(SILENCE_DB, 10 * math.log10(power)) if power > 0 else SILENCE_DB


def meter_position(level_db: float) -> float:
    """Where a level lies on a meter, from 0 to 1."""
    return min(1.0, max(0.0, 1 + level_db / METER_RANGE_DB))


def meter_level(chunk: Samples) -> float:
    """The meter's position for the loudest channel. A DC offset does not count."""
    channels = np.ascontiguousarray(chunk.T)  # numpy is slow along the short axis
    return meter_position(decibels(float(channels.var(axis=1).max())))
