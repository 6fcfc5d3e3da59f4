"""A small network over named evidence. scripts/training/networks/scorer.py is its twin."""

from collections.abc import Sequence
from math import nan

import numpy as np
from numpy.typing import ArrayLike

from voicegame.hearing.layers import Floats, Weights, affine, rectified

Evidence = dict[str, ArrayLike]

WIDEST = 5  # standard deviations
SCALE = "scale: "  # the weights hold each figure's mean and deviation under this and its name


def table(evidence: Evidence, names: Sequence[str], rows: int) -> Floats:
    figures = np.empty((rows, len(names)), np.float32)
    for column, name in enumerate(names):
        figures[:, column] = evidence.get(name, nan)
    return figures


def inputs(figures: Floats, scales: Floats) -> Floats:
    """Each figure standardised, against its mean over the rows, and whether it is missing."""
    missing = np.isnan(figures)
    x = np.where(missing, 0, (figures - scales[:, 0]) / scales[:, 1]).clip(-WIDEST, WIDEST)
    mean = x.sum(axis=0) / np.maximum(len(x) - missing.sum(axis=0), 1)
    return np.hstack([x, np.where(missing, 0, x - mean), missing], dtype=np.float32)


class Scorer:
    """Treats all rows alike, so it serves any number of players or words (a deep set).

    It is an ensemble: the weights of its members are stacked, and their outputs averaged. Evidence
    that it was not fitted on has no effect.
    """

    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self.names = sorted(key.removeprefix(SCALE) for key in weights if key.startswith(SCALE))
        self._scales = np.array([weights[SCALE + name] for name in self.names])

    def __call__(self, evidence: Evidence, rows: int) -> Floats:
        """Return log odds: rows by outputs."""
        x = inputs(table(evidence, self.names, rows), self._scales)
        own = rectified(self._weights, "own", x)
        pooled = own.max(axis=1, keepdims=True) @ self._weights["pooled"]
        mixed = np.maximum(affine(self._weights, "mixed", own) + pooled, 0)
        odds = affine(self._weights, "odds", mixed) + x @ self._weights["direct"]
        return np.asarray(odds.mean(axis=0), np.float32)
