"""Learns what separates the players of one table."""

import numpy as np
from numpy.typing import NDArray

from voicegame.hearing.dsp.layers import Floats

SHARPNESS = 3.5


class Regression:
    """Kernel ridge regression from unit vectors to their players: near 1 for the right one.

    `points` is samples by parts by features. Unlike a likeness, it learns what separates these
    particular players, and cancels what a word sounds like when several have said it.
    """

    def __init__(self, points: Floats, owners: NDArray[np.intp], ridge: float) -> None:
        self._samples, self._parts = points.shape[:2]
        self._points = points.reshape(self._samples * self._parts, -1)
        counts = np.bincount(owners)
        self._targets = np.eye(len(counts), dtype=np.float32)[np.repeat(owners, self._parts)]
        fairness = np.sqrt(counts / counts.mean())[owners]  # many samples must not buy more say
        self._ridge = ridge * np.repeat(fairness, self._parts)
        self._weights = np.linalg.solve(self._system(), self._targets)

    def held_back(self) -> Floats:
        """Return each sample's scores (samples, players) had it been left out."""
        shape, each = (self._samples, self._parts), np.arange(self._samples)
        blocks = np.linalg.inv(self._system()).reshape(shape + shape)[each, :, each]
        errors = np.linalg.solve(blocks, self._weights.reshape(*shape, -1))
        return np.asarray((self._targets.reshape(errors.shape) - errors).mean(axis=1), np.float32)

    def scores(self, parts: Floats) -> Floats:
        return np.asarray(self._kernel(parts).mean(axis=0) @ self._weights, np.float32)

    def _system(self) -> Floats:
        kernel = self._kernel(self._points)
        kernel[np.diag_indices_from(kernel)] += self._ridge
        return kernel

    def _kernel(self, points: Floats) -> Floats:
        return np.asarray(np.exp(SHARPNESS * (points @ self._points.T - 1)), np.float32)
