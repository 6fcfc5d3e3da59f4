"""A box-shaped room with places in it, for several microphones at once. Lengths are in metres."""

from itertools import product

import numpy as np

from voicegame.audio.blocks import RATE

SPEED_OF_SOUND = 343
SIZE = 1 << 15  # samples, of a sound with its echo
REFLECTED = 0.7  # of the pressure, by a wall
MOUTH_HEIGHT = 0.35


class Shoebox:
    """Early reflections by the image method, and a diffuse tail. The laptop is at the origin."""

    def __init__(self, rng: np.random.Generator) -> None:
        self._rng = rng
        self._size = rng.uniform([3.5, 4, 2.3], [5, 6, 2.8])
        self._centre = np.array([*self._size[:2] / 2 + rng.uniform(-0.4, 0.4, 2), 0.85])
        self._rt60 = rng.uniform(0.3, 0.6)

    def seat(self, angle: float) -> np.ndarray:
        metres = self._rng.uniform(0.65, 1.05)
        return np.array([metres * np.sin(angle), metres * np.cos(angle), MOUTH_HEIGHT])

    def ring(
        self, dry: np.ndarray, mouth: np.ndarray, microphones: np.ndarray, echo: float = 1
    ) -> np.ndarray:
        """`SIZE` samples by microphones. The tail is `echo` times as strong as the voice at 1 m."""
        flips = np.array(list(product((-1, 0, 1), repeat=3)))
        source = self._centre + mouth
        images = np.where(flips, (flips + 1) * self._size - source, source)
        metres = np.linalg.norm((self._centre + microphones)[:, None] - images, axis=2)
        hertz = np.fft.rfftfreq(SIZE, 1 / RATE).astype(np.float32)
        turns = (2 * np.pi * metres[..., None] / SPEED_OF_SOUND).astype(np.float32) * hertz
        strength = (REFLECTED ** np.abs(flips).sum(axis=1) / metres)[..., None]
        early = (strength * np.cos(turns)).sum(axis=1) - 1j * (strength * np.sin(turns)).sum(axis=1)
        time = np.arange(SIZE // 4) / RATE
        tails = self._rng.normal(size=(len(microphones), len(time)))
        tails *= 10 ** (-3 * time / self._rt60) * (time > 0.02)
        responses = early + np.fft.rfft(echo * tails / np.linalg.norm(tails[0]), SIZE)
        return np.fft.irfft(responses * np.fft.rfft(dry, SIZE)).T
