"""Gradient-boosted trees. scripts/training/boosting.py grows them."""

import numpy as np

from voicegame.hearing.dsp.layers import Floats, Weights


class Trees:
    """All are complete and equally deep, with their nodes numbered level by level.

    `columns` and `thresholds` are (outputs, trees, inner nodes), and `leaves` has one more.
    """

    def __init__(self, weights: Weights) -> None:
        self._outputs, _, self._inner = weights["columns"].shape
        self._columns = weights["columns"].astype(np.intp).ravel()
        self._thresholds, self._leaves = weights["thresholds"].ravel(), weights["leaves"].ravel()
        self._trees = np.arange(len(self._columns) // self._inner)
        self._roots = self._trees * self._inner

    def __call__(self, x: Floats) -> Floats:
        """From rows by inputs to rows by outputs."""
        rows, nodes = np.arange(len(x))[:, None] * x.shape[1], np.zeros_like(self._roots)
        for _ in range(self._inner.bit_length()):
            at = self._roots + nodes
            nodes = 2 * nodes + 1 + (x.take(rows + self._columns[at]) > self._thresholds[at])
        leaves = self._leaves[self._roots + self._trees + nodes - self._inner]
        return np.asarray(leaves.reshape(len(x), self._outputs, -1).sum(axis=2), np.float32)
