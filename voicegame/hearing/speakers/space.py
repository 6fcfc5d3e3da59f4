"""Places calls among the voices of one table, on scales that are fitted to its samples."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from voicegame.hearing.dsp.layers import WEIGHTS, Floats, load_weights, unit
from voicegame.hearing.speakers.encoder import by_step
from voicegame.hearing.speakers.regression import Regression
from voicegame.hearing.speakers.sample import Sample

EFFORT = WEIGHTS / "effort.npz"
STEPS = 14  # of 20 ms; later ones are mostly the room and the other callers
FADING = 0.1  # with each step, once another voice is likely to have joined in
SHRINKAGE = 3  # directions in which the table's frames vary more than this count for less
RIDGE = 0.2  # of the regression
LEAST_SPREAD = 0.1  # of a feature, against the mean of all


@dataclass(frozen=True, eq=False)
class Placed:
    """`frames` has an embedding for each 40 ms, and `weights` how much of each is the caller's.

    `trace` is the sample's, scaled.
    """

    sample: Sample
    frames: Floats
    weights: Floats
    trace: Floats
    effort: float


class Scale:
    """Standardises the last axis as in `rows`."""

    def __init__(self, rows: Floats) -> None:
        self._centre, spread = rows.mean(axis=0), rows.std(axis=0)
        self._spread = spread + LEAST_SPREAD * spread.mean() + 1e-3

    def __call__(self, rows: Floats) -> Floats:
        return np.asarray((rows - self._centre) / self._spread, np.float32)


class Space:
    """Fitted to one or more players who each have at least one sample."""

    def __init__(self, players: Sequence[Sequence[Sample]]) -> None:
        samples = [sample for own in players for sample in own]
        owners = np.repeat(np.arange(len(players)), [len(own) for own in players])
        frames = np.vstack([_frames(sample)[0] for sample in samples])
        self._frames = Scale(frames)
        scaled = self._frames(frames)
        variation = scaled.T @ scaled / len(scaled) + SHRINKAGE * np.eye(scaled.shape[1])
        self._whitening = np.linalg.inv(np.linalg.cholesky(variation)).T.astype(np.float32)
        parts = np.array([sample.parts for sample in samples])
        self._parts = Scale(np.concatenate(parts))
        self._steps = Scale(np.vstack([_steps(sample) for sample in samples]))
        self.regression = Regression(unit(self._parts(parts)), owners, RIDGE)

    def place(self, sample: Sample) -> Placed:
        frames, weights = _frames(sample)
        frames = unit(self._frames(frames) @ self._whitening)
        trace = unit(self._steps(sample.trace))
        return Placed(sample, frames, weights, trace, effort_of(sample))

    def regressed(self, sample: Sample) -> Floats:
        """For each player: near 1 if it is them, and near 0 if not."""
        return self.regression.scores(unit(self._parts(sample.parts)))


def effort_of(sample: Sample) -> float:
    """From 0 (calm) to 1 (shouted), by the sound of the voice and not by its level."""
    weights = load_weights(EFFORT)["effort"]
    return float(np.clip(np.concatenate([sample.parts.mean(axis=0), [1.0]]) @ weights, 0, 1))


def fading(sample: Sample, steps: int) -> Floats:
    """How far each step from a call's start can be trusted to be its caller's."""
    return np.asarray(np.exp(-FADING * sample.overlap * np.arange(steps)), np.float32)


def _steps(sample: Sample) -> Floats:
    """A sample of the first format has no trace."""
    return sample.trace[:STEPS] if len(sample.trace) > 1 else sample.parts


def _frames(sample: Sample) -> tuple[Floats, Floats]:
    frames, shares = ((rows[1:] + rows[:-1]) / 2 for rows in by_step(_steps(sample)))
    weights = (shares + 1e-3) * fading(sample, len(shares))
    return frames, np.asarray(weights / weights.sum(), np.float32)
