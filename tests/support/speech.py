"""Speech of any length in a room."""

import numpy as np

from voicegame.audio.blocks import RATE


def in_a_room(*clips, gap=0.3):
    """One channel, with the clips one after another over reverberation and hiss."""
    rng, pause = np.random.default_rng(0), np.zeros(round(gap * RATE))
    dry = np.concatenate([np.r_[pause, 0.04 * clip / clip.std()] for clip in clips])
    response = rng.normal(size=6400) * 10 ** (-3 * np.arange(6400) / 6400)
    response = np.r_[1, 0.7 * response / np.linalg.norm(response)]
    size = len(dry) + RATE
    wet = np.fft.irfft(np.fft.rfft(dry, size) * np.fft.rfft(response, size), size)
    return (wet + rng.normal(0, 6e-4, size)).astype(np.float32)[:, None]
