"""Log odds from named evidence. scripts/training/networks/scorer.py is its network's twin."""

from collections.abc import Sequence
from math import nan

import numpy as np
from numpy.typing import ArrayLike

from voicegame.hearing.dsp.layers import Floats, Weights, affine, check_names, rectified
from voicegame.hearing.fusion.inputs import Form

Evidence = dict[str, ArrayLike]

WIDEST = 5  # standard deviations
SCALE = "scale: "  # the weights hold each figure's mean and deviation under this and its name


def table(evidence: Evidence, names: Sequence[str], rows: int) -> Floats:
    """Rows by names, with NaN for what is left out. Raises `KeyError` for any other name."""
    if unknown := evidence.keys() - names:
        raise KeyError(f"not among this scorer's inputs: {sorted(unknown)}")
    figures = np.empty((rows, len(names)), np.float32)
    for column, name in enumerate(names):
        figures[:, column] = evidence.get(name, nan)
    return figures


def standardised(figures: Floats, scales: Floats, compares: bool) -> Floats:
    """Each figure in standard deviations, and whether it is missing.

    A scorer that `compares` its rows also gets each against their mean, and against the highest of
    the others.
    """
    missing = np.isnan(figures)
    x = np.where(missing, 0, (figures - scales[:, 0]) / scales[:, 1]).clip(-WIDEST, WIDEST)
    if not compares:
        return np.hstack([x, missing], dtype=np.float32)
    mean = x.sum(axis=0) / np.maximum(len(x) - missing.sum(axis=0), 1)
    second, first = np.sort(np.vstack([x.min(axis=0), x]), axis=0)[-2:]
    lead = x - np.where(x == first, second, first)
    return np.hstack([x, missing, np.where(missing, 0, x - mean), lead], dtype=np.float32)


def networks(weights: Weights, x: Floats) -> Floats:
    """The mean of a few deep sets, whose weights are stacked."""
    own = rectified(weights, "own", x)
    pooled = own.max(axis=1, keepdims=True) @ weights["pooled"]
    mixed = np.maximum(affine(weights, "mixed", own) + pooled, 0)
    odds = affine(weights, "odds", mixed) + x @ weights["direct"]
    return np.asarray(odds.mean(axis=0), np.float32)


class Scorer:
    """Treats all rows alike, so it serves any number of players or words.

    Raises `UserError` for weights that were fitted to other evidence than `form` names.
    """

    def __init__(self, weights: Weights, form: Form) -> None:
        fitted = {key.removeprefix(SCALE) for key in weights if key.startswith(SCALE)}
        check_names(fitted, set(form.names))
        self._weights = weights
        self._form = form
        self._scales = np.array([weights[SCALE + name] for name in form.names])

    def __call__(self, evidence: Evidence, rows: int) -> Floats:
        """Return log odds: rows by outputs."""
        figures = table(evidence, self._form.names, rows)
        return networks(self._weights, standardised(figures, self._scales, self._form.compares))
