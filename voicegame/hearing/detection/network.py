"""The detector's network. scripts/training/networks/detector.py is its twin, which trains it."""

from typing import NamedTuple

import numpy as np

from voicegame.hearing.detection.features import VIEWS
from voicegame.hearing.filter_bank import BANDS
from voicegame.hearing.layers import Floats, Weights, affine, rectified, sigmoid, softmax

WIDTH = 128
DILATIONS = (1, 2, 4, 8, 16)
LAG = 9  # steps that it hears beyond a frame before it says whether a sound began there
ONSET_TAPS = (0, 2, 4, 6, LAG)
# Each of the two convolutions over frequency reads these views: (steps back, view).
BAND_TAPS = ((0, 1), (0, 0), (1, 1), (1, 0), (2, 1), (4, 1), (0, 2))
PITCH_TAPS = ((0, -1), (1, -1), (2, -1), (4, -1))
REACH = max(back for back, _ in BAND_TAPS)
KERNEL, STRIDE = 8, 4
COUNTS = 4  # of the calls that sound at once


class Progress(NamedTuple):
    """Chances about the sound that began at an onset, as far as it has been heard."""

    ended: float
    held: float  # this step is in the middle of a vowel that is drawn out
    call: float  # it is no talk, laughter or noise
    overlapped: float  # another call has sounded with it
    tie: float
    noisy: float  # there is talk or music in the room


def cells(taps: tuple[tuple[int, int], ...]) -> np.ndarray:
    """For each place of a convolution, its inputs among the last steps' flattened views."""
    rows = np.array([(REACH - back) * VIEWS + view % VIEWS for back, view in taps])
    bands = np.arange(0, BANDS - STRIDE, STRIDE)[:, None] + np.arange(KERNEL)
    return np.asarray(rows[:, None] * BANDS + bands[:, None]).reshape(len(bands), -1)


CELLS = {"bands": cells(BAND_TAPS), "pitches": cells(PITCH_TAPS)}
PATCHES = np.arange(0, len(CELLS["bands"]) - 2, 2)[:, None] + np.arange(3)


class Trunk:
    """Convolutions over frequency and then, causally, over time. It remembers about 1.3 s."""

    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._views = np.zeros((REACH + 1, VIEWS, BANDS), np.float32)
        self._inputs = [np.zeros((2 * dilation + 1, WIDTH), np.float32) for dilation in DILATIONS]
        self._states = np.zeros((LAG + 1, WIDTH), np.float32)

    def step(self, views: Floats) -> tuple[Floats, Floats, Floats]:
        """Return the state, and two sets of chances about the step `LAG` before.

        One is of an onset in each of its frames, the other of none, one, two or more calls in it.
        """
        weights, seen, parts = self._weights, _shifted(self._views, views).ravel(), []
        for name, inputs in CELLS.items():
            x = rectified(weights, f"{name}.stem", seen[inputs])
            parts.append(
                rectified(weights, f"{name}.patches", x[PATCHES].reshape(len(PATCHES), -1))
            )
        x = rectified(weights, "entry", np.concatenate(parts, axis=None))
        for number, past in enumerate(self._inputs):
            taps = _shifted(past, x)[:: DILATIONS[number]].ravel()
            x = x + rectified(weights, f"blocks.{number}", taps)
        around = _shifted(self._states, x).take(ONSET_TAPS, 0).ravel()
        around = rectified(weights, "around", around)
        onsets, counts = affine(weights, "onsets", around), affine(weights, "counts", around)
        return x, sigmoid(onsets), softmax(counts)


class Tracker:
    """A gated recurrent unit that follows one sound through the trunk's states, from its onset."""

    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._memory = np.zeros(len(weights["recurrent"]), np.float32)

    def step(self, state: Floats) -> Progress:
        weights = self._weights
        given = affine(weights, "given", state).reshape(-1, len(self._memory))
        kept = affine(weights, "recurrent", self._memory).reshape(given.shape)
        reset, update = sigmoid(given[:2] + kept[:2])
        new = np.tanh(given[2] + reset * kept[2])
        self._memory = new + update * (self._memory - new)
        return Progress(*sigmoid(affine(weights, "progress", self._memory)).tolist())


def _shifted(rows: Floats, newest: Floats) -> Floats:
    rows[:-1], rows[-1] = rows[1:], newest
    return rows
