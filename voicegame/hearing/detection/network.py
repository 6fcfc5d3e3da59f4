"""The detector's network. scripts/training/networks/detector.py is its twin, which trains it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from voicegame.hearing.detection.features import VIEWS
from voicegame.hearing.dsp.filter_bank import BANDS
from voicegame.hearing.dsp.layers import Floats, Weights, affine, rectified, sigmoid, softmax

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


class Tracking(NamedTuple):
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
        self._views = Taps(range(REACH + 1), VIEWS * BANDS)
        self._blocks = [Taps((0, dilation, 2 * dilation), WIDTH) for dilation in DILATIONS]
        self._states = Taps(ONSET_TAPS, WIDTH)

    def run(self, views: Floats) -> tuple[Floats, Floats, Floats]:
        """For each further step, return the state and two sets of chances about `LAG` steps before.

        One is of an onset in each of its frames, the other of none, one, two or more calls in it.
        Several steps at once cost little more than one.
        """
        weights = self._weights
        steps = len(views)
        seen = self._views.push(views.reshape(steps, -1))
        parts = []
        for name, inputs in CELLS.items():
            x: Floats = seen.take(inputs, axis=1).reshape(-1, inputs.shape[1])
            x = rectified(weights, f"{name}.stem", x).reshape(steps, len(inputs), -1)
            x = x.take(PATCHES, axis=1).reshape(steps * len(PATCHES), -1)
            parts.append(rectified(weights, f"{name}.patches", x).reshape(steps, -1))
        x = rectified(weights, "entry", np.concatenate(parts, axis=1))
        for number, taps in enumerate(self._blocks):
            x = x + rectified(weights, f"blocks.{number}", taps.push(x))
        around = rectified(weights, "around", self._states.push(x))
        onsets = sigmoid(affine(weights, "onsets", around))
        counts = softmax(affine(weights, "counts", around).T).T
        return x, onsets, counts


class Taps:
    """The inputs of a causal convolution. The last of the `offsets` is that of the newest row."""

    def __init__(self, offsets: Sequence[int], width: int) -> None:
        self._offsets = np.array(offsets)
        self._past = np.zeros((offsets[-1], width), np.float32)

    def push(self, rows: Floats) -> Floats:
        """Return each row side by side with those before it."""
        known = np.concatenate([self._past, rows])
        self._past = known[len(rows) :]
        wanted = np.arange(len(rows))[:, None] + self._offsets
        return np.asarray(known.take(wanted, axis=0).reshape(len(rows), -1))


class Tracker:
    """A gated recurrent unit that follows one sound through the trunk's states, from its onset."""

    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._memory = np.zeros(len(weights["recurrent"]), np.float32)

    def step(self, state: Floats) -> Tracking:
        weights = self._weights
        given = affine(weights, "given", state).reshape(-1, len(self._memory))
        kept = affine(weights, "recurrent", self._memory).reshape(given.shape)
        reset, update = sigmoid(given[:2] + kept[:2])
        new = np.tanh(given[2] + reset * kept[2])
        self._memory = new + update * (self._memory - new)
        return Tracking(*sigmoid(affine(weights, "progress", self._memory)).tolist())
